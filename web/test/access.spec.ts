import { button, card, expect, test } from "./support/fixtures";

test.beforeEach(({ space }) => space.releaseNotes());

test("an admin gives a workflow and an agent to a group, and other editors can no longer change them", async ({
  signIn,
  space,
}) => {
  const admin = await signIn("admin", "/workflows/release-notes/access");
  await expect(card(admin, "Access")).toContainText("Every editor");
  await button(admin, "Edit access").click();
  await admin.getByLabel("Owners").fill("Legal");
  await admin.getByLabel("Limit who may start it").check();
  await admin.getByLabel("Limit who may read all its runs").check();
  await admin.getByRole("group", { name: "Readers" }).getByLabel("finance").check();
  await admin.getByLabel("New readers").fill("audit");
  await button(admin, "Save").click();
  await expect(card(admin, "Access")).toContainText("Only owners and admins");
  expect(await space.query(`{ workflow(id: "release-notes") { access { owners starters readers } } }`)).toEqual({
    access: { owners: "legal", starters: [], readers: ["audit", "finance"] },
  });

  await admin.goto("/members/writer");
  await button(admin, "Edit owners").click();
  await admin.getByRole("dialog").getByLabel("Owners").fill("legal");
  await button(admin, "Save").click();
  await expect(card(admin, "Owners")).toContainText("Only editors in legal");

  const editor = await signIn("ana", "/workflows/release-notes");
  await expect(card(editor, "Graph")).toBeVisible();
  for (const name of ["Save", "Archive", "Start a run"]) await expect(button(editor, name)).toHaveCount(0);
  await editor.goto("/members/writer");
  await expect(card(editor, "Instructions")).toContainText("Write plainly");
  await expect(editor.getByRole("button", { name: /^Edit/ })).toHaveCount(0);
});

test("a guest starts and follows their own run, and finds nobody else's", async ({ signIn, space }) => {
  const hidden = await space.start("release-notes", { title: "Somebody else's" });
  await space.add("User", "customer", { groups: ["acme"] });
  await space.mutate("admin", "setWorkflowAccess", { workflowId: "release-notes", starters: ["acme"] });
  const admin = await signIn("admin", "/members/customer");
  await button(admin, "Edit profile").click();
  await admin.getByLabel(/^Guest/).check();
  await button(admin, "Save").click();
  await expect(card(admin, "Profile")).toContainText("Member, guest");

  const guest = await signIn("customer", "/workflows/release-notes");
  await expect(button(card(guest, "Graph"), /^review/)).toBeVisible();
  await button(guest, "Start a run").click();
  await guest.getByLabel("Title").fill("Our own");
  await button(guest, "Start").click();
  await expect(guest.getByRole("heading", { name: "Our own" })).toBeVisible();
  await guest.goto("/runs");
  await expect(guest.getByRole("link", { name: "Our own" })).toBeVisible();
  await expect(guest.getByText("Somebody else's")).toHaveCount(0);
  await guest.goto(`/runs/${hidden}`);
  await expect(guest.getByText(/no such run/i)).toBeVisible();
});
