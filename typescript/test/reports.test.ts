import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, QuorateError, type Run } from "../src/index.js";
import { FatalError, type Task } from "../src/worker/index.js";
import { first, startProxy } from "./support/proxy.js";
import { aborted, admin, collect, gate, quiet, scene, server, stepOf, until } from "./support/scene.js";

async function logOf(run: Run): Promise<string> {
  const chunks = await collect(admin.watchLog((await stepOf(run)).taskRunId ?? ""));
  return chunks.map(({ text }) => text).join("");
}

test("a log is followed live, across a lost connection, with its progress", async (t) => {
  const { start, worker } = await scene(t);
  const proxy = await startProxy(t);
  await start();
  const [begun, read] = [gate<string>(), gate()];
  worker(async (task) => {
    task.log("naïve", { n: 1 });
    task.progress("half way");
    begun.open(task.taskRunId);
    await read.opened;
    task.write("the end");
  });
  const chunks = new Client({ url: proxy.url, token: server.adminToken, logger: quiet }).watchLog(await begun.opened);
  assert.deepEqual((await chunks.next()).value, { text: "naïve { n: 1 }\n", nextOffset: 16, progress: "half way" });
  proxy.cut();
  read.open();
  assert.equal((await collect(chunks)).map(({ text }) => text).join(""), "the end");
});

test("a long log arrives whole and once, though an answer is lost", async (t) => {
  const { start, worker } = await scene(t);
  const proxy = await startProxy(t, first("ReportTask", "lose answer"));
  const run = await start();
  const text = `a${"😀é".repeat(40_000)}\u0000\ud83d.`;
  await worker((task) => task.write(text), { url: proxy.url, maxTasks: 1 }).done;
  assert.equal(await logOf(run), text.toWellFormed());
  assert.equal(proxy.count("ReportTask"), 5);
});

test("a flood of log is bounded in the worker, and the task succeeds", async (t) => {
  const { start, worker } = await scene(t);
  const proxy = await startProxy(t, ({ name }) => {
    return name === "ReportTask" ? (response) => response.end('{"data": {"reportTask": {}}}') : undefined;
  });
  const run = await start();
  const flood = (task: Task) => {
    for (let i = 0; i < 100; i++) task.write("x".repeat(1 << 20));
    return until(() => sent().includes("left out"));
  };
  const sent = () => proxy.calls.map((call) => (call.variables.input as { log?: string } | undefined)?.log).join("");
  await worker(flood, { url: proxy.url, maxTasks: 1 }).done;
  assert.equal(sent().indexOf("\n[Some of the log is left out"), 4 << 20);
  assert.equal((await admin.run(run.id)).status, "SUCCEEDED");
});

test("usage is summed over attempts, and needs no request of its own", async (t) => {
  const { start, worker } = await scene(t, { retry: { max_attempts: 2, backoff: "1ms" } });
  const proxy = await startProxy(t);
  const handle = (task: Task) => {
    task.addUsage({ inputTokens: 10, costUsd: 0.25 });
    task.addUsage({ inputTokens: 5, outputTokens: 2 });
    if (task.attempt === 1) task.addUsage({ costUsd: NaN });
  };
  worker(handle, { url: proxy.url });
  const run = await admin.wait((await start()).id);
  assert.deepEqual(run.usage, { inputTokens: 30, outputTokens: 4, costUsd: 0.5 });
  assert.match((await stepOf(run)).attempts[0]?.errorMessage ?? "", /costUsd must be a number/);
  assert.equal(proxy.count("ReportTask"), 0);
});

test("a task that is handed back keeps its log and usage", async (t) => {
  const { start, worker } = await scene(t);
  const run = await start();
  const handle = (task: Task) => {
    task.log("trying");
    task.addUsage({ costUsd: 2 });
    throw new FatalError("no credit");
  };
  await assert.rejects(worker(handle).done, /no credit/);
  assert.deepEqual([await logOf(run), (await admin.run(run.id)).usage.costUsd], ["trying\n", 2]);
});

test("a report that is refused does not fail the task", async (t) => {
  const { start, worker } = await scene(t);
  const proxy = await startProxy(
    t,
    first("ReportTask", (response) => response.writeHead(403).end()),
  );
  const run = await start();
  const warnings: string[] = [];
  const logger = { ...quiet, warn: (line: string) => warnings.push(line) };
  await worker((task) => task.log("hello"), { url: proxy.url, maxTasks: 1, logger }).done;
  assert.equal((await admin.run(run.id)).status, "SUCCEEDED");
  assert.match(warnings.join(), /gave up reporting.*403/);
});

test("a report learns of a canceled run without a heartbeat", async (t) => {
  const { start, worker } = await scene(t);
  const proxy = await startProxy(t, ({ name }) => (name === "HeartbeatTask" ? "lose request" : undefined));
  const run = await start();
  let reason: unknown;
  const handle = async (task: Task) => {
    await admin.cancelRun({ runId: run.id });
    task.progress("still here");
    reason = await aborted(task.signal);
  };
  await worker(handle, { url: proxy.url, leaseSeconds: 3600, maxTasks: 1 }).done;
  assert.ok(reason instanceof QuorateError && reason.code === "LEASE_LOST");
});
