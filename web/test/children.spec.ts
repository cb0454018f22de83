import { button, card, expect, test } from "./support/fixtures";

const invoice = `title_from: '"Invoice " + string(input)'
steps:
  - {step_id: pay, target: payer, prompt: Pay it.}
`;

const batch = `priority: low
steps:
  - {step_id: collect, target: reader, prompt: List the new invoices.}
  - {step_id: each, type: workflow, workflow: invoice, for_each: {from_step: collect}, max_parallel: 21, on_child_failure: continue}
  - {step_id: summary, target: reader, prompt: Sum up.}
`;

test("a parent follows its children, page by page, and a child leads back to it", async ({ space, signIn }) => {
  await space.add("Agent", "reader");
  await space.add("Agent", "payer");
  await space.publish("invoice", "Invoice", invoice);
  await space.publish("batch", "Nightly batch", batch);
  const run = await space.start("batch");
  await space.work(
    "reader",
    Array.from({ length: 25 }, (_, index) => index + 1),
  );

  const page = await signIn("admin", `/runs/${run}`);
  const children = card(page, "Child runs");
  await expect(page.getByText("Low priority")).toBeVisible();
  await expect(children).toContainText("21 running, 4 not started");
  await expect(children.getByRole("listitem")).toHaveCount(20);

  await space.work("payer", "Paid.");
  const { taskRunId } = await space.claim("payer");
  await space.mutate("payer", "failTask", { taskRunId, errorMessage: "The account is closed.", retryable: false });
  await expect(children).toContainText("1 succeeded, 1 failed or canceled, 21 running, 2 not started");
  await expect(children).toContainText("The account is closed.");
  await expect(button(page, /^each \w+ · 2\/25.*runs the workflow invoice/)).toBeVisible();

  await button(children, "Next").click();
  await expect(children.getByRole("link")).toHaveText(["Invoice 21", "Invoice 22", "Invoice 23"]);
  await children.getByRole("link", { name: "Invoice 22" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Invoice 22");
  await page.getByRole("link", { name: "Child of Nightly batch" }).click();

  await space.mutate("admin", "cancelRun", { runId: run });
  await expect(children.getByText("Canceled", { exact: true })).toHaveCount(18);
});
