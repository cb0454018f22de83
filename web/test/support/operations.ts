import { startReceiver } from "./receiver";
import { server, type Space } from "./space";

const invoice = `title_from: '"Invoice " + input.number'
labels: {supplier: input.supplier, invoice: input.number}
steps:
  - {step_id: read, target: reader, prompt: Read the invoice.}
  - {step_id: approve, type: review, seats: [{role: approver, member: ben}]}
  - {step_id: pay, target: payer, prompt: Pay it.}
`;

const invoices = `triggers:
  - {name: yearly, schedule: "30 2 1 1 *", as: reader}
  - {name: scanner, webhook: token, as: reader}
priority: low
concurrency: {key: '"ledger"', limit: 1}
steps:
  - {step_id: each, type: workflow, workflow: invoice, for_each: {from_input: ""}, max_parallel: 5, on_child_failure: continue}
  - {step_id: summary, target: reader, prompt: Sum up.}
`;

/** Adds a batch of invoices at work: children, a slot, a question for Ana, a live log, triggers and a webhook. */
export async function buildOperations(space: Space) {
  await space.add("Agent", "reader");
  await space.add("Agent", "payer");
  await space.publish("invoice", "Invoice", invoice);
  await space.publish("invoices", "Invoice batch", invoices);

  const receiver = await startReceiver();
  receiver.status = 503;
  const hook = { url: receiver.url, description: "Accounts channel", types: ["RUN_FAILED", "INBOX_ADDED"] };
  type Created = { webhook: { id: string } };
  const { webhook } = await space.mutate<Created>("admin", "createWebhook", hook, "webhook { id }");

  const suppliers = ["Print shop", "Courier", "Cleaners"];
  const input = Array.from({ length: 8 }, (_, index) => ({ number: `A-10${index}`, supplier: suppliers[index % 3] }));
  const batch = await space.start("invoices", { title: "Invoices for March", input });
  const secret = "a-secret-for-the-scanner";
  await space.mutate("admin", "setTriggerSecret", { workflowId: "invoices", name: "scanner", secret });
  type Triggered = { triggers: { path: string | null }[] };
  const { triggers } = await space.query<Triggered>(`{ workflow(id: "invoices") { triggers { path } } }`);
  const headers = { Authorization: `Bearer ${secret}`, "Content-Type": "application/json" };
  const post = (body: string) => fetch(server().url + (triggers[1]?.path ?? ""), { method: "POST", headers, body });
  await post("[");
  const { runId: waiting } = (await (await post("[]")).json()) as { runId: string };

  const claim = async () => {
    const { taskRunId } = await space.claim("reader");
    const query = `query($taskRunId: String!) { stepRunByTaskRun(taskRunId: $taskRunId) { id run { id } } }`;
    const step = await space.query<{ id: string; run: { id: string } }>(query, { taskRunId });
    const act = (field: string, more: object) => space.mutate("reader", field, { taskRunId, ...more });
    return { stepRunId: step.id, runId: step.run.id, act };
  };
  const approved = await claim();
  await approved.act("completeTask", { output: { total: 420 } });
  await space.decide("ben", approved.runId, "approve", "APPROVED");
  await space.work("payer", "Paid.");
  await (await claim()).act("failTask", { errorMessage: "The scan is blank.", retryable: false });
  await (await claim()).act("completeTask", { output: { total: 96.5 } });
  const asking = await claim();
  await asking.act("askQuestion", {
    toId: "ana",
    text: "The total is 1,240 but the lines add up to 1,204. Which should be paid?",
    answerSchema: { type: "object", required: ["amount"], properties: { amount: { type: "number", title: "Amount" } } },
  });
  const working = await claim();
  await working.act("reportTask", {
    progress: "Reading page 2 of 3",
    log: "Fetched the scan (3 pages)\nPage 1: supplier and date found\nPage 2: 14 lines so far\n",
    usage: { inputTokens: 8200, outputTokens: 310, costUsd: 0.031 },
  });
  const erased = await space.start("invoice", { input: input[0], hold: true });
  await space.mutate("admin", "cancelRun", { runId: erased });
  await space.mutate("admin", "redactRun", { runId: erased, reason: "Asked for." });
  const [from, until] = [7, 14].map((days) => new Date(Date.now() + days * 86_400_000));
  await space.mutate("ana", "setAway", { from, until, delegateId: "cleo" });
  const definition = invoice.replace("Pay it.", "Pay it within 30 days.");
  await space.mutate("admin", "updateWorkflow", { workflowId: "invoice", expectedRevision: 1, definition });

  return {
    "inbox-question": `/inbox/${asking.stepRunId}`,
    "run-parent": `/runs/${batch}`,
    "run-slot": `/runs/${waiting}`,
    "run-log": `/runs/${working.runId}`,
    "run-erased": `/runs/${erased}`,
    "runs-filtered": "/runs?workflow=invoice&revision=1",
    board: "/workflows/invoice/board",
    triggers: "/workflows/invoices/triggers",
    webhooks: "/webhooks",
    webhook: `/webhooks/${webhook.id}`,
  };
}
