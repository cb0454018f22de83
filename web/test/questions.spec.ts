import { button, card, expect, test } from "./support/fixtures";
import type { Space } from "./support/space";

const answerSchema = {
  type: "object",
  required: ["limit"],
  properties: { limit: { type: "number", title: "Limit", minimum: 1 }, why: { type: "string", title: "Why" } },
};

/** Starts a run of Ben's, whose agent asks him something. */
async function ask(space: Space, question: object): Promise<string> {
  await space.add("User", "ben");
  await space.add("Agent", "buyer");
  await space.publish("buy", "Buy", "steps: [{step_id: order, target: buyer, prompt: Order paper.}]");
  const run = await space.start("buy", { title: "Paper for March" }, "ben");
  const { taskRunId } = await space.claim("buyer");
  await space.mutate("buyer", "askQuestion", { taskRunId, ...question });
  return run;
}

test("a question waits in the inbox with a form, and its answer reaches the agent", async ({ space, signIn }) => {
  await ask(space, { text: "How much may I <b>spend</b>?", answerSchema, checkpoint: { quotes: 3 } });
  const page = await signIn("ben");
  const waiting = page.getByRole("list", { name: "Waiting for you" });
  await expect(waiting).toContainText("How much may I <b>spend</b>?Question");

  await page.getByLabel("Limit").fill("0");
  await page.getByLabel("Why").fill("The budget says so.");
  await button(page, "Send answer").click();
  await expect(page.getByText("Correct what is marked")).toBeVisible();
  await page.reload();
  await page.getByLabel("Limit").fill("9007199254740993");
  await button(page, "Send answer").click();
  await expect(page.getByText("The question has been answered.")).toBeVisible();
  await expect(card(page, "Questions")).toContainText("9007199254740993");
  await expect(card(page, "Your unsent answer")).toHaveCount(0);
  await expect(waiting.getByRole("link")).toHaveCount(0);
  expect(await space.work("buyer", "Ordered.")).toMatch(/9007199254740993[^]*The budget says so/);
});

test("an editor answers on the run's page, and what the other person had typed is kept", async ({ space, signIn }) => {
  const run = await ask(space, { text: "A4 or Letter?" });
  const [asked, editor] = await Promise.all([signIn("ben"), signIn("admin", `/runs/${run}`)]);
  await asked.getByRole("textbox", { name: "Answer" }).fill("Letter, for the US office.");
  await editor.getByRole("textbox", { name: "Answer" }).fill("A4");
  await button(editor, "Send answer").click();
  await expect(card(editor, "Questions")).toContainText(/Answered.*A4$/);
  await expect(card(asked, "Your unsent answer")).toContainText("Letter, for the US office.");

  await asked.goto("/inbox");
  await asked.getByRole("link", { name: "Paper for March Unsent answer" }).click();
  await button(asked, "Discard answer").click();
  await expect(asked.getByText("Unsent answer")).toHaveCount(0);
});
