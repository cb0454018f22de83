import type { Page, Route } from "@playwright/test";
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
  await expect(card(page, "Timeline")).toContainText(/by override\s*Agreed in the meeting\./);
});

test("a tab never shows another tab's rows while the server is slow or down", async ({ space, signIn }) => {
  await space.start("release-notes");
  const page = await signIn("ana", "/runs");
  await expect(rows(page)).toHaveCount(1);
  const held: Route[] = [];
  await page.route("**/graphql", (route) => void held.push(route));
  await button(page, "Failed 0").click();
  await expect(page.getByRole("status", { name: "Loading" })).toBeVisible();
  await expect(rows(page)).toHaveCount(0);

  await page.route("**/graphql", (route) => route.abort());
  await Promise.all(held.map((route) => route.abort()));
  await expect(page.getByText("This did not load")).toBeVisible();
  await expect(rows(page)).toHaveCount(0);
});

test("a list's address means the same to everyone, and the way back keeps it", async ({ space, signIn }) => {
  const runs = Array.from({ length: 50 }, () => ({ workflowId: "release-notes", title: "By Ben" }));
  await space.mutate("ben", "startRuns", { runs });
  await space.start("release-notes", { title: "By Cleo" }, "cleo");
  const ben = await signIn("ben", "/runs?mine=started");
  await expect(ben).toHaveURL(/\/runs\?whose=started-ben$/);
  await ben.getByRole("link", { name: "Next" }).click();
  await expect(ben.getByRole("link", { name: "Previous" })).toBeAttached();
  await expect(ben.getByRole("heading", { name: "Runs" })).toBeInViewport();

  const second = ben.url();
  await rows(ben).first().getByRole("link").click();
  await ben.locator(".page-header").getByRole("link", { name: "Runs" }).click();
  await expect(ben).toHaveURL(second);

  const cleo = await signIn("cleo", "/runs?whose=started-ben");
  await expect(button(cleo, "All 50")).toBeVisible();
  await expect(cleo.getByLabel("Whose").locator(":checked")).toHaveText("Started by ben");
});

test("a stuck run opens on its stuck step, lists every wait, and learns of its retry", async ({ space, signIn }) => {
  const healthy = [1, 2, 3, 4, 5].map((n) => `  - {step_id: part-${n}, needs: [], target: writer, prompt: Write.}`);
  await space.publish("wide", "Wide", `steps:\n${healthy.join("\n")}\n  - {step_id: gate, needs: [], type: review}`);
  const run = await space.start("wide");
  const page = await signIn("ana", `/runs/${run}`);
  await expect(page.getByRole("heading", { name: "gate" })).toBeVisible();
  await button(page, "Show 2 more").click();
  await page
    .getByRole("alert")
    .getByRole("link", { name: /part-5/ })
    .click();
  await expect(page.getByRole("heading", { name: "part-5" })).toBeVisible();

  await space.mutate("admin", "cancelRun", { runId: run });
  await page.reload();
  await expect(card(page, "Timeline")).toContainText(/Admin just now\s*the run was canceled/i);
  await space.mutate("admin", "retryRun", { runId: run });
  await expect(page.getByRole("link", { name: "Open its retry" })).toBeVisible();
});

test("an agent's earlier instructions show on its page and on the run that used them", async ({ space, signIn }) => {
  await space.add("Agent", "critic", { instructions: "Be strict." });
  const review = "  - {step_id: check, type: review, seats: [{role: reviewer, member: critic}]}";
  await space.publish("checked", "Checked", `steps:\n  - {step_id: draft, target: writer, prompt: Write.}\n${review}`);
  const run = await space.start("checked");
  await space.work("writer", "A draft.");
  await space.work("critic", { verdict: "approved" });
  for (const agentId of ["writer", "critic"]) {
    await space.mutate("ana", "updateAgent", { agentId, expectedRevision: 1, instructions: "Anything goes." });
  }

  const page = await signIn("admin", `/runs/${run}?step=draft`);
  await page.getByText("Instructions, revision 1 (changed since)").click();
  await expect(page.getByText("Write plainly. Invent nothing.")).toBeVisible();
  await button(page, /^check/).click();
  await card(page, "Quorum").getByText("Instructions, revision 1").click();
  await expect(card(page, "Quorum")).toContainText(/the token “Worker”.*saved by admin.*Be strict\./i);

  await page.goto("/members/critic");
  const revisions = card(page, "Revisions").getByRole("listitem");
  await expect(revisions).toHaveText([/Revision 2, saved by Ana/, /Revision 1/]);
  await revisions.getByText("Revision 1").click();
  await expect(revisions.last()).toContainText("Be strict.");
});
