import type { Page } from "@playwright/test";
import { button, card, expect, test } from "./support/fixtures";

test.beforeEach(({ space }) => space.releaseNotes());

const unstaffed = `steps:
  - {step_id: draft, prompt: Write it.}
  - {step_id: sign-off, type: review}
`;

const rows = (page: Page) => page.getByRole("list", { name: "Runs" }).getByRole("listitem");
const confirm = (page: Page, name: string) => button(page.getByRole("dialog"), name).click();

test("the list is live, counts by status, and keeps its filters and page in the address", async ({ space, signIn }) => {
  await space.publish("unstaffed", "Unstaffed", unstaffed);
  const page = await signIn("ana", "/runs");
  await expect(page.getByText("No runs yet")).toBeVisible();

  await space.start("unstaffed", { title: "Nobody’s job", issueId: "OPS-1" });
  await space.mutate("admin", "startRuns", {
    runs: Array.from({ length: 26 }, () => ({ workflowId: "release-notes" })),
  });
  await expect(button(page, "Running 27")).toBeVisible();
  await expect(rows(page)).toHaveCount(25);
  await page.getByRole("link", { name: "Next" }).click();
  await expect(rows(page)).toHaveCount(2);

  await button(page, "Stuck 1").click();
  await expect(page).toHaveURL(/\/runs\?status=stuck$/);
  await page.reload();
  await expect(rows(page)).toHaveText([/Nobody’s job/]);

  await page.getByRole("combobox", { name: "Workflow" }).selectOption("Release notes");
  await expect(button(page, "All 26")).toBeVisible();
  await page.getByRole("link", { name: "Clear the filters" }).click();
  await page.getByLabel("Exact issue ID").fill("OPS-1");
  await expect(page).toHaveURL(/\/runs\?issue=OPS-1$/);
  await expect(rows(page)).toHaveText([/Nobody’s job/]);
});

test("an editor frees a stuck run with a runner and a seat, then cancels and retries it", async ({ space, signIn }) => {
  await space.publish("unstaffed", "Unstaffed", unstaffed);
  const run = await space.start("unstaffed");
  const [page, member] = await Promise.all([signIn("ana", `/runs/${run}`), signIn("ben", `/runs/${run}`)]);
  await expect(page.getByRole("alert")).toContainText("runner");
  await expect(card(member, "Timeline")).toBeVisible();
  await expect(button(member, /Set runner|Add seat|Cancel run/)).toHaveCount(0);

  await button(page, "Set runner").click();
  await page.getByRole("radio", { name: /Writer/ }).check();
  await confirm(page, "Set runner");
  await space.work("writer", "Written.");
  await expect(button(page, /^sign-off Stuck/)).toBeVisible();

  await button(page, "Add seat").click();
  await page.getByRole("radio", { name: /Ben/ }).check();
  await confirm(page, "Add seat");
  await expect(member.getByRole("link", { name: "Review it" })).toBeVisible();
  await button(page, "Remove Ben’s seat").click();
  await confirm(page, "Remove");
  await expect(button(member, /^sign-off Stuck/)).toBeVisible();

  await button(page, "Cancel run").click();
  await page.getByLabel("Reason").fill("Wrong week.");
  await confirm(page, "Cancel the run");
  await button(page, "Retry").click();
  await confirm(page, "Retry the run");
  await button(page, /^draft Succeeded/).click();
  await page.getByRole("link", { name: "Retries an earlier run" }).click();
  await expect(page.getByRole("link", { name: "Open its retry" })).toBeVisible();
});

test("an admin starts a held run, waives a seat, sends work back and overrides", async ({ space, signIn }) => {
  const run = await space.start("release-notes", { hold: true });
  const page = await signIn("admin", `/runs/${run}?step=review`);
  await button(page, "Start").click();
  await confirm(page, "Start the run");
  await space.work("writer", "One.");
  await expect(card(page, "Quorum")).toContainText("Cleo");
  await button(page, "Waive Cleo’s seat").click();
  await confirm(page, "Waive");
  await expect(card(page, "Quorum")).not.toContainText("Cleo");

  await button(page, /^draft/).click();
  await button(page, "Request rework").click();
  await page.getByLabel("What should change?").fill("Count higher.");
  await confirm(page, "Send back");
  await space.work("writer", "Two.");
  await expect(card(page, "Output")).toContainText("Two.");
  await expect(card(page, "Attempts")).toContainText("worker-1");
  await page.getByLabel("Round").selectOption("1");
  await expect(card(page, "Output")).toContainText("One.");
  await expect(card(await signIn("ben"), "Earlier feedback")).toContainText("Count higher.");

  await button(page, /^review/).click();
  await button(page, "Override").click();
  await page.getByLabel("Verdict").selectOption("Approve");
  await page.getByLabel("Reason").fill("Agreed in the meeting.");
  await confirm(page, "Override");
  await expect(card(page, "Quorum")).toContainText("An admin’s override");
  await expect(button(page, /^publish Ready/)).toBeVisible();
});
