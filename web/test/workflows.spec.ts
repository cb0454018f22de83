import type { Page } from "@playwright/test";
import { button, card, expect, overtake, test } from "./support/fixtures";
import { example, type Space } from "./support/space";

test.beforeEach(({ space }) => space.releaseNotes());

const editor = (page: Page) => page.getByRole("textbox", { name: "Definition" });

async function append(page: Page, text: string) {
  await editor(page).click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(text);
}

function saved(space: Space) {
  return space.query<{ definition: string; revisionNumber: number }>(
    `{ workflow(id: "release-notes") { definition revisionNumber } }`,
  );
}

test("the editor marks problems as one types, and a new workflow runs", async ({ signIn }) => {
  const page = await signIn("ana", "/workflows");
  await page.getByRole("link", { name: "New workflow" }).click();
  await expect(button(card(page, "Graph"), /^review/)).toBeVisible();

  await append(page, "  - step_id: post\n    target: publisher\n    promt: Post it.");
  await expect(page.getByRole("status", { name: "Problems" })).toContainText(/Line 15: .*promt/);
  await expect(page.locator(".cm-lintRange-error").filter({ hasText: "promt" })).toBeVisible();
  await page.keyboard.press("Shift+Home");
  await page.keyboard.insertText("prompt: Post it.");
  await expect(button(card(page, "Graph"), /^post/)).toBeVisible();
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);

  await page.getByLabel("Name").fill("Blog post");
  await button(page, "Create workflow").click();
  await button(page, "Start a run").click();
  await button(page, "Start").click();
  await page.getByRole("link", { name: "Do this step" }).click();
  await page.getByRole("textbox", { name: "Answer" }).fill("Hello, world.");
  await button(page, "Submit").click();
  await page.getByRole("link", { name: "Next item" }).click();
  await expect(card(page, "draft")).toContainText("Hello, world.");
});

test("a conflicting save loses neither text, and a revision can be restored", async ({ space, signIn }) => {
  const original = await example("release-notes.yaml");
  const theirs = original.replace("from the commit log", "from the merged changes");
  const page = await signIn("ana", "/workflows/release-notes");
  await overtake(page, "UpdateWorkflow", () =>
    space.mutate("admin", "updateWorkflow", { workflowId: "release-notes", expectedRevision: 1, definition: theirs }),
  );

  await append(page, "    timeout: 5m\n");
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("saved revision 2 while you were editing");
  await expect(card(page, "What they changed")).toContainText("merged changes");
  expect((await saved(space)).definition).toBe(theirs);

  await page.reload();
  await button(page, "Combine both").click();
  await button(page, "Save").click();
  await expect(page.getByText("Saved as revision 3.")).toBeVisible();
  expect((await saved(space)).definition).toBe(`${theirs}    timeout: 5m\n`);

  await page.getByRole("link", { name: "Revisions" }).click();
  await expect(card(page, "Revision 3").locator(".added")).toHaveText(/timeout: 5m/);
  await button(page, /^Revision 1/).click();
  await button(page, "Restore").click();
  await button(page.getByRole("dialog"), "Restore").click();
  await expect(card(page, "Revision 4")).toBeVisible();
  expect((await saved(space)).definition).toBe(original);
});

test("edits of the same line are not combined, and the editor's can replace the other", async ({ space, signIn }) => {
  const original = await example("release-notes.yaml");
  const page = await signIn("ana", "/workflows/release-notes");
  await append(page, "    timeout: 5m\n");
  const definition = `${original}    timeout: 9m\n`;
  await space.mutate("admin", "updateWorkflow", { workflowId: "release-notes", expectedRevision: 1, definition });

  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.getByRole("alert")).toContainText("You both changed the same part");
  await expect(button(page, "Combine both")).toHaveCount(0);
  await button(page, "Save mine instead").click();
  await expect(page.getByText("Saved as revision 3.")).toBeVisible();
  expect((await saved(space)).definition).toBe(`${original}    timeout: 5m\n`);
});
