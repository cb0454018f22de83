import type { Page } from "@playwright/test";
import { button, card, expect, test } from "./support/fixtures";
import type { Space } from "./support/space";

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
  await expect(page.getByLabel("Amount")).toHaveAccessibleDescription("Amount must be a number.");
  await page.getByLabel("Amount").fill("0.5");
  await button(page, "Submit").click();
  await expect(page.getByLabel("Amount")).toHaveAccessibleDescription("Amount must be at least 1, not 0.5.");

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

/** Opens Ana's form for a task with this output schema, which Ben then reviews. */
async function formFor(space: Space, signIn: (handle: string, path: string) => Promise<Page>, schema: object) {
  for (const person of ["ana", "ben"]) await space.add("User", person);
  const steps = [
    { step_id: "fill", type: "human_task", target: "ana", prompt: "Fill this in.", output_schema: schema },
    { step_id: "check", type: "review", seats: [{ role: "reviewer", member: "ben" }] },
  ];
  await space.publish("form", "Form", JSON.stringify({ steps }));
  const run = await space.start("form");
  const page = await signIn("ana", "/inbox");
  const submitted = async () => {
    await button(page, "Submit").click();
    await expect(page.getByText("You submitted this.")).toBeVisible();
    return JSON.parse((await space.step(run, "fill")).outputText ?? "") as unknown;
  };
  return { run, page, submitted };
}

test("an answer that was being typed can be reached after its step has closed", async ({ space, signIn }) => {
  const { run, page } = await formFor(space, signIn, { properties: { findings: { type: "string" } } });
  await page.getByLabel("findings").fill("Two hours of notes.");
  await space.mutate("admin", "cancelRun", { runId: run });
  await expect(card(page, "Your unsent answer")).toContainText("Two hours of notes.");
  await button(page, "Discard answer").click();
  await expect(card(page, "Your unsent answer")).toBeHidden();
});

const withDefaults = {
  properties: {
    priority: { type: "integer", default: 3 },
    shipping: {
      required: ["street"],
      properties: { street: { type: "string" }, country: { type: "string", default: "NL" } },
    },
    options: { properties: { gift: { type: "boolean", default: false } } },
    tags: { type: "array", items: { type: "string" } },
  },
};

test("an optional object is left out until it is added", async ({ space, signIn }) => {
  const { page, submitted } = await formFor(space, signIn, withDefaults);
  await button(page, "Add shipping").click();
  await expect(page.getByLabel("country")).toHaveValue("NL");
  await button(page, "Remove shipping").click();
  expect(await submitted()).toEqual({ priority: 3 });
});

test("going from JSON to the form adds nothing and drops nothing", async ({ space, signIn }) => {
  const { page, submitted } = await formFor(space, signIn, withDefaults);
  await button(page, "JSON").click();
  const json = page.getByRole("textbox", { name: "Answer" });
  await json.fill(`{"other": 1}`);
  await button(page, "Form").click();
  await expect(json).toHaveAccessibleDescription(/has parts that the form cannot show/);

  const value = { shipping: { street: "Dam 1" }, options: {}, tags: [] };
  await json.fill(JSON.stringify(value));
  await button(page, "Form").click();
  await expect(page.getByLabel("country")).toHaveValue("");
  expect(await submitted()).toEqual(value);
});

test("every mistake is marked at its field, until that field is changed", async ({ space, signIn }) => {
  const { page, submitted } = await formFor(space, signIn, {
    required: ["owner"],
    properties: {
      name: { title: "Name", type: "string", minLength: 3 },
      age: { title: "Age", type: "integer" },
      price: { title: "Price", anyOf: [{ type: "null" }, { type: "number", maximum: 10 }] },
      owner: { title: "Owner", type: "string" },
      codes: { title: "Codes", type: "array", minItems: 2, items: { type: "string", maxLength: 2 } },
    },
  });
  await button(page, "Add to Codes").click();
  const mistakes = [
    ["Name", "a", "Name must have at least 3 characters, not 1.", "abc"],
    ["Age", "ten", "Age must be a whole number.", "10"],
    ["Price", "11", "Price must be at most 10, not 11.", "9"],
    ["Owner", "", "Owner is required.", "me"],
    ["Codes 1", "long", "Codes 1 must have at most 2 characters, not 4.", "ok"],
  ] as const;
  const field = (name: string) => page.getByRole("textbox", { name, exact: true });
  for (const [name, wrong] of mistakes) await field(name).fill(wrong);
  await button(page, "Submit").click();
  await expect(field("Name")).toBeFocused();
  await expect(card(page, "Codes optional")).toContainText("Codes must have at least 2 items, not 1.");
  for (const [name, , problem, right] of mistakes) {
    await expect(field(name)).toHaveAccessibleDescription(problem);
    await field(name).fill(right);
    await expect(field(name)).toHaveAttribute("aria-invalid", "false");
  }

  await button(page, "Add to Codes").click();
  await button(page, "Submit").click();
  await expect(field("Codes 2")).toHaveAccessibleDescription(/is empty/);
  await field("Codes 2").fill("no");
  expect(await submitted()).toEqual({ name: "abc", age: 10, price: 9, owner: "me", codes: ["ok", "no"] });
});

test("a field that allows null can be null", async ({ space, signIn }) => {
  const properties = {
    text: { type: ["string", "null"] },
    choice: { enum: ["a", null] },
    either: { anyOf: [{ type: "number" }, { type: "null" }] },
    group: { type: ["object", "null"], properties: { inner: { type: "string" } } },
  };
  const { page, submitted } = await formFor(space, signIn, { required: Object.keys(properties), properties });
  await page.getByRole("textbox", { name: "text" }).fill("typed");
  await page.getByLabel("No value for text").check();
  await page.getByLabel("No value for text").uncheck();
  await expect(page.getByRole("textbox", { name: "text" })).toHaveValue("typed");
  for (const name of Object.keys(properties)) await page.getByLabel(`No value for ${name}`).check();
  expect(await submitted()).toEqual({ text: null, choice: null, either: null, group: null });
});

test("a reworked task opens on the earlier answer", async ({ space, signIn }) => {
  const { run, page, submitted } = await formFor(space, signIn, withDefaults);
  await page.getByLabel("priority").fill("");
  await button(page, "Add shipping").click();
  await page.getByLabel("street").fill("Dam 1");
  await submitted();
  await space.decide("ben", run, "check", "CHANGES_REQUESTED", "Wrong number.");

  await page.goto(`/inbox/${(await space.step(run, "fill")).id}`);
  await expect(page.getByLabel("street")).toHaveValue("Dam 1");
  await page.getByLabel("street").fill("Dam 2");
  expect(await submitted()).toEqual({ shipping: { street: "Dam 2", country: "NL" } });
});
