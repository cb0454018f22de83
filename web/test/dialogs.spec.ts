import { button, card, expect, overtake, test } from "./support/fixtures";

test.beforeEach(({ space }) => space.releaseNotes());

test("a dialog keeps its text when the run moves, on Esc and after a refusal", async ({ space, signIn }) => {
  const run = await space.start("release-notes");
  await space.work("writer", "A draft.");
  const page = await signIn("admin", `/runs/${run}`);
  const dialog = page.getByRole("dialog");
  await button(page, "Override").click();
  await page.keyboard.press("Escape");
  await expect(dialog).toBeHidden();

  await button(page, "Override").click();
  await page.getByLabel("Verdict").selectOption("Reject");
  await page.getByLabel("Reason").fill("Wrong release.");
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Escape");
  await expect(dialog).toContainText("has not been sent");

  // The page moves on to another step, which has no such button.
  for (const reviewer of ["ana", "ben"]) await space.decide(reviewer, run, "review", "APPROVED");
  await expect(page.locator("#step h2").first()).toHaveText("publish");
  await button(dialog, "Override").click();
  await expect(dialog.getByRole("alert")).toContainText("has ended");
  await expect(page.getByLabel("Reason")).toHaveValue("Wrong release.");
  await button(dialog, "Close").click();
  await expect(dialog).toBeHidden();
});

test("a demotion reaches an open console, and the refusal names no mutation", async ({ space, signIn }) => {
  const page = await signIn("ana", "/members");
  const dialog = page.getByRole("dialog");
  await button(page, "Add agent").click();
  await dialog.getByLabel("Handle").fill("critic");
  await space.mutate("admin", "updateMember", { memberId: "ana", access: "MEMBER" });
  await expect(page.locator(".page-header button")).toHaveCount(0);

  await button(dialog, "Add").click();
  await expect(dialog.getByRole("alert")).toContainText("an admin can change that.");
  await expect(dialog.getByLabel("Handle")).toHaveValue("critic");
});

test("saving a profile sends only what was edited", async ({ space, signIn }) => {
  const groups = ["finance", "legal", "Risk, Compliance"];
  await space.mutate("admin", "updateMember", { memberId: "ben", access: "ADMIN", groups });
  const page = await signIn("admin", "/members/ben");
  await button(page, "Edit profile").click();
  await page.getByLabel("Name").fill("Benjamin");
  await page.getByRole("checkbox", { name: "legal" }).uncheck();
  await page.getByLabel("New groups").fill("audit");
  await overtake(page, "UpdateMember", () =>
    space.mutate("admin", "updateMember", { memberId: "ben", access: "VIEWER", email: "", removeGroups: ["finance"] }),
  );
  await button(page.getByRole("dialog"), "Save").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await space.query(`{ member(id: "ben") { name access groups ... on User { email } } }`)).toEqual({
    name: "Benjamin",
    access: "VIEWER",
    groups: ["audit", "risk, compliance"],
    email: null,
  });
});

test("instructions can be saved after someone else has saved first", async ({ space, signIn }) => {
  const page = await signIn("ana", "/members/writer");
  const dialog = page.getByRole("dialog");
  await button(page, "Edit instructions").click();
  await dialog.getByLabel("Instructions").fill("Write briefly.");
  const theirs = { agentId: "writer", expectedRevision: 1, description: "Writes notes", instructions: "Cite commits." };
  await overtake(page, "UpdateAgent", () => space.mutate("admin", "updateAgent", theirs));
  await button(dialog, "Save").click();
  await expect(dialog).toContainText(/Someone saved revision 2.*Cite commits\./);
  await expect(dialog.getByLabel("Instructions")).toHaveValue("Write briefly.");

  await dialog.getByLabel("I have read revision 2").check();
  await button(dialog, "Save").click();
  await expect(card(page, "Instructions")).toContainText(/revision 3.*Writes notes.*Write briefly\./);
});
