import { button, card, expect, test } from "./support/fixtures";

const change = `steps:
  - {step_id: implement, target: coder, prompt: Make the change.}
  - {step_id: check, type: review, seats: [{role: reviewer, member: critic}]}
`;

test.beforeEach(async ({ space }) => {
  await space.add("Agent", "coder");
  await space.add("Agent", "critic");
  await space.publish("change", "Change", change);
});

test("an attempt's log, progress and cost are live, and the log stays text", async ({ space, signIn }) => {
  const run = await space.start("change");
  const { taskRunId } = await space.claim("coder");
  const report = (input: object) => space.mutate("coder", "reportTask", { taskRunId, ...input });
  await report({ log: "Reading the café's code\n" });

  const page = await signIn("admin", `/runs/${run}?step=implement`);
  const log = card(page, "Log of attempt 1");
  await expect(log).toHaveText("Reading the café's code");
  const usage = { inputTokens: 12000, outputTokens: 300, costUsd: 0.042 };
  await report({ log: "<img src=x> \u001b[2J\n", progress: "Running the tests", usage });
  await expect(log).toHaveText("Reading the café's code <img src=x> U+001B[2J");
  await expect(card(page, "Attempts")).toContainText("Running the tests");
  await expect(page.getByText("$0.042 · 12,000 tokens in · 300 tokens out")).toHaveCount(2);

  await report({ log: `${"ok\n".repeat(1000)}All passed\n` });
  await space.mutate("coder", "completeTask", { taskRunId, output: "Done.", usage: { ...usage, costUsd: 1.5 } });
  await expect(page.getByText("$1.50")).toHaveCount(2);
  await expect(log).toContainText("All passed");
  await page.reload();
  await page.getByText("Log", { exact: true }).click();
  await expect(log).toContainText(/^Reading[^]*All passed/);
});

test("a log is followed where WebSockets are blocked", async ({ space, signIn }) => {
  const run = await space.start("change");
  const { taskRunId } = await space.claim("coder");
  const page = await signIn("admin");
  await page.routeWebSocket("**/graphql", (socket) => socket.close());
  await expect(page.getByRole("heading", { name: "Inbox" })).toBeVisible();
  await page.goto(`/runs/${run}`);
  await expect(page.getByText("Nothing has been logged yet.")).toBeVisible();
  await space.mutate("coder", "reportTask", { taskRunId, log: "Still here\n" });
  await expect(card(page, "Log of attempt 1")).toHaveText("Still here");
});

test("an editor gives a reviewing agent new attempts", async ({ space, signIn }) => {
  const run = await space.start("change");
  await space.work("coder", "Done.");
  const { taskRunId } = await space.claim("critic");
  await space.mutate("critic", "failTask", { taskRunId, errorMessage: "Out of credit.", retryable: false });

  const page = await signIn("admin", `/runs/${run}`);
  await button(page, "Let Critic try again").click();
  await button(page.getByRole("dialog"), "Try again").click();
  await expect(button(page, "Let Critic try again")).toHaveCount(0);
  await space.work("critic", { verdict: "approved", comment: "Fine." });
  await expect(button(page, /^check Succeeded/)).toBeVisible();
});
