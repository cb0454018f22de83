import { button, card, expect, test } from "./support/fixtures";

test.beforeEach(({ space }) => space.releaseNotes());

const oneReview = `steps: [{step_id: check, type: review, timeout: 2d, seats: [{role: approver, member: ben}]}]`;

test("j and k keep their place after a verdict, and pass the end of the first page", async ({ space, signIn }) => {
  await space.publish("check", "Check", oneReview);
  for (let n = 1; n <= 33; n++) await space.start("check", { title: `Item ${n}` });
  const page = await signIn("ben");
  const press = async (key: string, n: number) => {
    await page.keyboard.press(key);
    await expect(page.getByRole("heading", { name: `Item ${n}`, exact: true })).toBeVisible();
  };
  await expect(page.locator("article time").first()).toHaveText(/Due in 2 days · .*\d:\d\d/);
  await press("j", 2);
  for (const [key, next] of [
    ["j", 3],
    ["k", 1],
  ] as const) {
    await page.keyboard.press("a");
    await button(page, "Confirm approval").click();
    await expect(page.getByText("You approved.")).toBeVisible();
    await press(key, next);
  }

  const list = page.getByRole("list", { name: "Waiting for you" });
  await list.getByRole("link", { name: /^Item 31/ }).click();
  await expect(list.getByRole("listitem")).toHaveCount(31);
  await press("j", 32);
  await press("j", 33);
  await page.reload();
  await expect(list.getByRole("link", { name: /^Item 33/ })).toBeInViewport();
});

test("a reviewer finds an approval among their decisions, and withdraws it", async ({ space, signIn }) => {
  const rejected = await space.start("release-notes", { title: "Old notes" });
  await space.work("writer", "Old.");
  await space.decide("ben", rejected, "review", "REJECTED");
  const run = await space.start("release-notes", { title: "New notes" });
  await space.work("writer", "New.");
  await space.decide("ben", run, "review", "APPROVED");

  const page = await signIn("ben");
  await page.getByRole("link", { name: "Decided" }).click();
  const rows = page.getByRole("list", { name: "Decided by you" }).getByRole("listitem");
  await expect(rows).toHaveText([/New notes.*still open.*Approved/, /Old notes.*Rejected/]);
  await button(page, "Withdraw my verdict").click();
  await expect(rows.first()).toContainText("withdrawn");

  await page.keyboard.press("j");
  await expect(page.locator(".notice.bad")).toContainText("You rejected. The review has ended: rejected.");
  await page.getByRole("combobox", { name: "Verdict" }).selectOption("Rejected");
  await expect(rows).toHaveText([/Old notes/]);
});

test("an item shows verdicts on the same work, and who handed the seat over", async ({ space, signIn }) => {
  await space.add("User", "dana");
  const earlier = await space.start("release-notes", { title: "First try" });
  await space.work("writer", "The same words.");
  await space.decide("cleo", earlier, "review", "REJECTED");
  await space.start("release-notes");
  await space.work("writer", "The same words.");

  const ben = await signIn("ben");
  await button(ben, "Hand over").click();
  await ben.getByRole("radio", { name: /Dana/ }).check();
  await ben.getByLabel("Reason").fill("Away this week.");
  await button(ben.getByRole("dialog"), "Hand over").click();

  const dana = await signIn("dana");
  await expect(dana.getByText(/Ben handed you their seat .*: Away this week\./)).toBeVisible();
  await expect(card(dana, "Verdicts on the same work")).toContainText(/Cleo.*Rejected.*First try: review, round 1/);
});

test("an unsent comment can be reached after its review has closed", async ({ space, signIn }) => {
  const run = await space.start("release-notes");
  await space.work("writer", "A draft.");
  const page = await signIn("cleo");
  await button(page, "Request changes").click();
  await page.getByLabel("What should change?").fill("The date is wrong.");
  await page.getByRole("link", { name: "Runs" }).click();
  for (const reviewer of ["ana", "ben"]) await space.decide(reviewer, run, "review", "APPROVED");

  await page.goto("/inbox");
  await page.getByRole("link", { name: /Unsent comment/ }).click();
  await expect(page.getByLabel("Your unsent comment")).toHaveValue("The date is wrong.");
  await button(page, "Discard comment").click();
  await expect(page.getByText(/unsent comment/i)).toHaveCount(0);
});
