import { button, card, expect, test } from "./support/fixtures";

test.beforeEach(({ space }) => space.releaseNotes());

test("a verdict says beforehand what it will do", async ({ space, signIn }) => {
  await space.start("release-notes");
  await space.work("writer", "A draft.");
  await space.publish("gate", "Gate", "steps: [{step_id: gate, type: review, seats: [{role: approver, member: ben}]}]");
  await space.start("gate");
  const page = await signIn("ben");
  const bar = page.locator(".decision");
  const expectSaid = async (choice: string, said: RegExp) => {
    await button(page, choice).click();
    await expect(bar).toContainText(said);
    await button(page, "Cancel").click();
  };
  await expectSaid("Approve", /does not settle the review yet/);
  await expectSaid("Request changes", /The author gets this.*draft will be done again/);

  await page.keyboard.press("j");
  await expect(page.getByRole("heading", { name: "Gate", exact: true })).toBeVisible();
  await expectSaid("Approve", /settles the review as approved/);
  await button(page, "Request changes").click();
  await expect(bar).toContainText(
    "settles the review as rejected. The work cannot be sent back from here. The run fails.",
  );
  await expect(bar).not.toContainText("The author gets this");
});

const signOff = `steps:
  - {step_id: draft, type: human_task, target: ana, prompt: Write.}
  - step_id: check
    type: review
    seats: [{role: approver, member: ben}, {role: approver, member: dana}, {role: approver, member: cleo}]
    quorum: {need: all, group: finance, cast: 2}
`;

test("only what will be allowed is offered, and seats say how they stand", async ({ space, signIn }) => {
  for (const handle of ["dana", "eli"]) await space.add("User", handle, { groups: ["finance"] });
  await space.publish("sign-off", "Sign-off", signOff);
  const run = await space.start("sign-off", {}, "cleo");
  const submit = async () =>
    space.mutate("ana", "submitStep", { stepRunId: (await space.step(run, "draft")).id, output: "Text." });
  await submit();

  // Of those in finance, Ana is the author and Dana has a seat already.
  const ben = await signIn("ben");
  await button(ben, "Hand over").click();
  await expect(ben.getByRole("dialog").locator(".choices label")).toHaveText([/Eli/]);

  const author = await signIn("ana", `/runs/${run}`);
  const seats = card(author, "Seats").getByRole("listitem");
  await expect(seats.filter({ hasText: "Counts for no rule" })).toHaveText([/Cleo/]);
  await expect(button(author, /^(Waive|Reassign|Remove)/)).toHaveCount(0);

  await space.decide("ben", run, "check", "APPROVED");
  await space.mutate("admin", "updateMember", { memberId: "dana", active: false });
  const admin = await signIn("admin", `/runs/${run}`);
  await expect(card(admin, "Seats").getByRole("listitem").filter({ hasText: "Inactive" })).toHaveText([/Dana/]);
  await button(admin, "Waive Dana’s seat").click();
  await expect(admin.getByRole("dialog")).toContainText("This settles the review as approved.");
  await button(admin, "Close").click();

  await space.decide("ben", run, "check", "CHANGES_REQUESTED", "Again.");
  await submit();
  await expect(admin.getByLabel("Round")).toHaveValue("2");
  await button(admin, "Reassign Dana’s seat").click();
  await admin.getByRole("radio", { name: /Eli/ }).check();
  await button(admin.getByRole("dialog"), "Hand over").click();
  await expect(card(admin, "Seats")).toContainText("Eli");
  await admin.getByLabel("Round").selectOption("1");
  await expect(card(admin, "Seats").getByRole("listitem")).toHaveText([/Ben/, /Dana/]);

  await space.decide("eli", run, "check", "REJECTED");
  await expect(button(admin, "Retry")).toBeVisible();
  const starter = await signIn("cleo", `/runs/${run}`);
  await expect(starter.locator(".page-header")).toContainText("Failed");
  await expect(button(starter, "Retry")).toHaveCount(0);
});
