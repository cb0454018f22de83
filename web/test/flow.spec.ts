import { button, expect, test } from "./support/fixtures";

const pipeline = `steps:
  - {step_id: deploy, target: writer, prompt: Deploy it.}
  - step_id: build
    type: signal
    target: ben
    output_schema: {type: object, required: [image], properties: {image: {type: string, title: Image, minLength: 3}}}
  - {step_id: soak, type: delay, for: 2d}
finally:
  - {step_id: roll-back, undoes: deploy, target: writer, prompt: Put it back.}
`;

test("a signal's target sends it, and an editor cancels the run and then skips its finally steps", async ({
  space,
  signIn,
}) => {
  await space.releaseNotes();
  await space.publish("pipeline", "Pipeline", pipeline);
  const run = await space.start("pipeline");
  await space.work("writer", "Deployed.");
  const [editor, target] = await Promise.all([signIn("ana", `/runs/${run}`), signIn("ben", `/runs/${run}`)]);
  await expect(button(editor, /^roll-back Pending.*under finally.*undoes deploy/)).toBeVisible();
  await expect(editor.getByRole("region", { name: "build" }).getByText("Signal", { exact: true })).toBeVisible();
  await expect(button(editor, "Send signal")).toHaveCount(0);

  await button(target, "Send signal").click();
  const dialog = target.getByRole("dialog");
  await dialog.getByLabel("Image").fill("a");
  await button(dialog, "Send").click();
  await expect(dialog).toContainText("Correct what is marked");
  await dialog.getByLabel("Image").fill("app:7");
  await button(dialog, "Send").click();
  await expect(button(target, /^build Succeeded · Signal/)).toBeVisible();
  await expect(button(target, "Force cancel")).toHaveCount(0);
  await expect(editor.getByRole("region", { name: "soak" })).toContainText("Ends in 2 days");

  await button(editor, "Cancel run").click();
  await button(editor.getByRole("dialog"), "Cancel the run").click();
  await expect(editor.getByText("Outcome:")).toContainText("Canceled");
  await expect(button(editor, /^roll-back Ready/)).toBeVisible();
  await expect(button(editor, "Cancel run")).toHaveCount(0);

  await button(editor, "Force cancel").click();
  await button(editor.getByRole("dialog"), "End the run").click();
  await expect(button(editor, "Retry")).toBeVisible();
  await expect(editor.getByText("Outcome:")).toHaveCount(0);
});
