import { button, card, expect, test } from "./support/fixtures";

const definition = `input_schema:
  type: object
  required: [account]
  properties:
    account: {type: integer, title: Account}
steps:
  - step_id: price
    target: pricer
    prompt: Price the order.
  - step_id: confirm
    type: human_task
    target: ana
    prompt: Confirm the payment.
    bindings: [{name: quote, from_step: price}]
    output_schema:
      type: object
      required: [paid, amount, ledger]
      properties:
        paid: {type: boolean, title: Paid}
        amount: {type: number, title: Amount, minimum: 1}
        ledger: {title: Ledger, enum: [9007199254740993, main]}
        note: {type: string, title: Note}
        tags: {type: array, title: Tags, items: {type: string}}
`;

test("forms follow their schemas, and no number is rounded on the way in or out", async ({ space, signIn }) => {
  await space.add("User", "ana");
  await space.add("Agent", "pricer");
  await space.publish("payment", "Payment", definition);
  const page = await signIn("ana", "/workflows/payment");

  await button(page, "Start a run").click();
  await page.getByLabel("Account", { exact: true }).fill("12345678901234567890");
  await button(page, "Start").click();
  await expect(card(page, "Input")).toContainText("12345678901234567890");
  const run = new URL(page.url()).pathname.replace("/runs/", "");
  const message = await space.workAsText("pricer", `{"total": 0.10000000000000000001, "__proto__": {"fee": 1.50}}`);
  expect(message).toContain("12345678901234567890");

  await page.getByRole("link", { name: "Do this step" }).click();
  await expect(page).toHaveURL(/inbox/);
  await expect(card(page, "quote")).toContainText(/__proto__.*1\.50.*0\.10000000000000000001/);
  await page.getByLabel("Paid").selectOption("Yes");
  await page.getByLabel("Ledger").selectOption("9007199254740993");
  await button(page, "Add to Tags").click();
  await page.getByLabel("Tags 1", { exact: true }).fill('"urgent"');

  await page.getByLabel("Amount").fill("1,5");
  await button(page, "Submit").click();
  await expect(page.getByRole("alert")).toContainText("Amount must be a number");
  await page.getByLabel("Amount").fill("0.5");
  await button(page, "Submit").click();
  await expect(page.getByRole("alert")).toContainText("/amount");

  await page.getByLabel("Amount").fill("19.990000000000000001");
  await page.reload();
  await button(page, "JSON").click();
  await expect(page.getByRole("textbox", { name: "Answer" })).toHaveValue(/"amount": 19\.990000000000000001/);
  await button(page, "Form").click();
  await button(page, "Submit").click();
  await expect(page.getByText("You submitted this.")).toBeVisible();

  const { outputText } = await space.step(run, "confirm");
  expect(outputText).toMatch(/"amount": ?19\.990000000000000001/);
  expect(outputText).toMatch(/"ledger": ?9007199254740993/);
  const output = JSON.parse(outputText ?? "") as object;
  expect(output).toMatchObject({ paid: true, tags: ['"urgent"'] });
  expect(output).not.toHaveProperty("note");
});
