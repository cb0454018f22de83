import type { Page } from "@playwright/test";
import { button, card, expect, test } from "./support/fixtures";
import type { Space } from "./support/space";

const definition = (draft: string, pay: string) => `steps:
  - {step_id: draft, target: writer, prompt: ${draft}}
  - {step_id: approve, type: review, seats: [{role: approver, member: ana}]}
  - {step_id: pay, target: payer, prompt: ${pay}}
`;

test.beforeEach(async ({ space }) => {
  await space.add("User", "ana", { access: "EDITOR" });
  await space.add("Agent", "writer");
  await space.add("Agent", "payer");
  await space.publish("pay", "Pay", definition("Draft it.", "Pya it."));
});

async function approved(space: Space, title: string): Promise<string> {
  const run = await space.start("pay", { title });
  await space.work("writer", title);
  await space.decide("ana", run, "approve", "APPROVED");
  return run;
}

async function failed(space: Space, title: string): Promise<string> {
  const run = await approved(space, title);
  const { taskRunId } = await space.claim("payer");
  await space.mutate("payer", "failTask", { taskRunId, errorMessage: "What is pya?", retryable: false });
  return run;
}

function revise(space: Space, expectedRevision: number, draft: string) {
  const input = { workflowId: "pay", expectedRevision, definition: definition(draft, "Pay it.") };
  return space.mutate("admin", "updateWorkflow", input);
}

const preview = (page: Page) => card(page, "Preview").getByRole("listitem");

test("selected runs go on with a fix and keep their approvals, though an answer is lost", async ({ space, signIn }) => {
  await failed(space, "First");
  await failed(space, "Second");
  await approved(space, "In flight");
  await revise(space, 1, "Draft it.");
  await space.start("pay", { title: "Already fixed" });

  const page = await signIn("admin", "/runs");
  await page.getByLabel("Select First").check();
  await button(page, "Select all 4").click();
  await expect(page.getByText("4 runs selected")).toBeVisible();
  await button(page, "Retry or move").click();
  await expect(preview(page).last()).toHaveText(/^2 runs\s+Left alone It is in flight\./);
  await page.getByLabel("On revision").selectOption("newest");
  await page.getByLabel("Also move").check();
  await expect(preview(page)).toHaveText([
    /^draft 3 runs Kept/,
    /^approve 3 runs Kept/,
    /^pay 3 runs To do Its definition has changed/,
    /^1 run\s+Left alone It is in flight on that revision/,
  ]);

  let retries = 0;
  await page.route("**/graphql", async (route) => {
    if (!route.request().postData()?.includes(`"operationName":"RetryRun"`) || ++retries !== 2) return route.continue();
    await route.fetch();
    return route.abort();
  });
  await button(page, "Retry the runs").click();
  await expect(page.getByText("The server cannot be reached.")).toBeVisible();
  await expect(page.getByText("1 done, 3 to go")).toBeVisible();
  await button(page, "Try the rest").click();
  await expect(page.getByText("3 done, 1 left alone")).toBeVisible();
  await expect(page.getByRole("list", { name: "Outcomes" })).toContainText("In flightMoved.");
  await button(page, "Close").click();
  await expect(button(page, "All 7")).toBeVisible();
  await expect(card(page, "Selected runs")).toHaveCount(0);
  expect(await space.work("payer", "Paid.")).toContain("Pay it.");
});

test("canceling many reaches every page, and names the runs that were refused", async ({ space, signIn }) => {
  await space.add("User", "ben");
  await space.start("pay", { title: "Not Ben’s" });
  await space.mutate("ben", "startRuns", { runs: Array.from({ length: 26 }, () => ({ workflowId: "pay" })) });
  const page = await signIn("ben", "/runs");
  await page.getByRole("checkbox").first().check();
  await button(page, "Select all 27").click();
  await expect(page.getByText("27 runs selected")).toBeVisible();
  await button(page, "Cancel runs").click();
  await page.getByLabel("Reason").fill("Sent twice.");
  await button(page, "Cancel the runs").click();
  await expect(page.getByText("26 done, 1 refused")).toBeVisible();
  await expect(page.getByRole("list", { name: "Outcomes" }).getByRole("link").first()).toHaveText("Not Ben’s");
  await button(page, "Close").click();
  await button(page, "Canceled 26").click();
  await expect(page.getByRole("list", { name: "Runs" })).toContainText("Sent twice.");
  await expect(card(page, "Selected runs")).toHaveCount(0);
});

test("a run's page moves it, and warns of work that would be repeated", async ({ space, signIn }) => {
  const run = await approved(space, "Rent");
  await revise(space, 1, "Draft it.");
  await revise(space, 2, "Draft it well.");
  const page = await signIn("admin", `/runs/${run}`);
  await button(page, "Move to a newer revision").click();
  await expect(page.getByRole("alert")).toContainText(/done again.*draft, approve/);
  await page.getByLabel("On revision").selectOption("2");
  await expect(preview(page)).toHaveText([/Kept/, /Kept/, /To do/]);
  await button(page, "Move the run").click();
  await expect(page.getByRole("link", { name: "Pay, revision 2" })).toBeVisible();
  await expect(button(page, /^approve Succeeded/)).toBeVisible();
  await page.getByRole("link", { name: "Retries an earlier run" }).click();
  await expect(page.getByText("moved to a new run of revision 2").first()).toBeVisible();
});
