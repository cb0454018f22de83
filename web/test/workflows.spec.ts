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

test("a refusal goes away once the text is mended, and a taken key can be changed", async ({ signIn }) => {
  const page = await signIn("ana", "/new-workflow");
  await page.getByLabel("Name").fill("Release notes");
  await editor(page).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("steps:");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(`steps:\n  - step_id: a\n    prompt: "Write.\n    target: writer\n\n\n`);
  await button(page, "Create workflow").click();
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(page.getByRole("status", { name: "Problems" })).toContainText("Line 3:");

  await editor(page).getByText("Write.").click();
  await page.keyboard.press("End");
  await page.keyboard.type('"');
  await expect(page.getByText("No problems")).toBeVisible();
  await expect(page.getByRole("alert").or(page.locator(".cm-lintRange, .cm-lint-marker"))).toHaveCount(0);

  await button(page, "Create workflow").click();
  await expect(page.getByLabel("Key")).toHaveAccessibleDescription(/"release-notes" is taken/);
  await page.getByLabel("Key").fill("notes-2");
  await button(page, "Create workflow").click();
  await expect(page).toHaveURL(/workflows\/notes-2$/);
});

test("a demoted editor is told, and their text is kept apart from the saved definition", async ({ space, signIn }) => {
  const page = await signIn("ana", "/workflows/release-notes");
  await overtake(page, "UpdateWorkflow", () =>
    space.mutate("admin", "updateMember", { memberId: "ana", access: "MEMBER" }),
  );
  await append(page, "    timeout: 5m\n");
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("Your changes are not saved.");
  await expect(card(page, "Your unsaved text")).toContainText("timeout: 5m");
  await expect(editor(page)).toContainText("from_step: draft");
  await expect(editor(page)).not.toContainText("timeout: 5m");
});

test("starting a workflow that was unpublished meanwhile says so, and keeps the form", async ({ space, signIn }) => {
  const page = await signIn("ben", "/workflows/release-notes");
  await button(page, "Start a run").click();
  await page.getByLabel("Title").fill("Notes for 3.0");
  await space.mutate("admin", "updateWorkflow", { workflowId: "release-notes", expectedRevision: 1, status: "DRAFT" });
  await button(page, "Start").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/publish/i);
  await expect(page.getByLabel("Title")).toHaveValue("Notes for 3.0");
});

for (const [what, title, said] of [
  ["finds the same run", "Notes for 3.0", "This is its run."],
  ["with other details says that a run exists", "Notes for 3.1", "with other details than these"],
] as const) {
  test(`after a lost answer and a reload, a second Start ${what}`, async ({ space, signIn }) => {
    const page = await signIn("ben", "/workflows/release-notes");
    await page.route("**/graphql", async (route) => {
      if (!route.request().postData()?.includes("StartRun")) return route.continue();
      await route.fetch();
      await route.abort();
    });
    await button(page, "Start a run").click();
    await page.getByLabel("Title").fill("Notes for 3.0");
    await page.getByRole("textbox", { name: "Input" }).fill("The log.");
    await button(page, "Start").click();
    await expect(page.getByRole("alert")).toContainText("cannot be reached");

    await page.unrouteAll();
    await page.reload();
    await button(page, "Start a run").click();
    await expect(page.getByLabel("Title")).toHaveValue("Notes for 3.0");
    await page.getByLabel("Title").fill(title);
    await button(page, "Start").click();
    await expect(page.getByText(said)).toBeVisible();
    expect(await space.query("{ runs { totalCount } }")).toEqual({ totalCount: 1 });
  });
}

test("a search says when it matches archived workflows", async ({ space, signIn }) => {
  await space.mutate("admin", "updateWorkflow", {
    workflowId: "release-notes",
    expectedRevision: 1,
    status: "ARCHIVED",
  });
  const page = await signIn("ben", "/workflows");
  await page.getByLabel("Search workflows").fill("release");
  await expect(page.getByText("This search matches 1 archived workflow.")).toBeVisible();
  await button(page, "Show archived").click();
  await expect(page.getByRole("link", { name: "Release notes" })).toBeVisible();
});
