import assert from "node:assert/strict";
import { test } from "node:test";
import { QuorateError, RawJSON } from "../src/index.js";
import { FatalError, PermanentError, work, type Review, type Task } from "../src/worker/index.js";
import { first, startProxy, type Call } from "./support/proxy.js";
import {
  aborted,
  admin,
  attemptStatuses,
  gate,
  newAgent,
  scene,
  server,
  startWorker,
  stepOf,
  until,
} from "./support/scene.js";

const retried = { retry: { max_attempts: 3, backoff: "1ms" } };
const completionsOf = (call: Call) => (call.variables.completions as unknown[] | undefined)?.length ?? 0;

test("a task's values reach the handler, and its output the run, with every digit", async (t) => {
  const { start, worker } = await scene(t);
  const run = await start({ id: 9007199254740993n, text: "é\u0000" });
  const seen = gate<Task>();
  const { done } = worker(
    (task) => {
      seen.open(task);
      return new RawJSON(task.context[0]?.json ?? "");
    },
    { maxTasks: 1, name: "desk" },
  );
  await done;

  const task = await seen.opened;
  assert.deepEqual([task.kind, task.prompt, task.agentRevision.instructions], ["WORK", "Do it.", "Be brief."]);
  assert.deepEqual([task.stepRun.run.id, task.value("input"), task.value("other")], [run.id, run.input, undefined]);
  assert.equal(task.signal.aborted, false);
  assert.equal((await stepOf(run)).attempts[0]?.worker, "desk");
  assert.match(JSON.stringify(await admin.request(`{ run(id: "${run.id}") { resultText } }`)), /9007199254740993/);
});

test("an agent reviews, and the work is done again with its feedback", async (t) => {
  const critic = await newAgent();
  const review = { step_id: "check", type: "review", seats: [{ role: "approver", member: critic.handle }] };
  const { start, worker } = await scene(t, {}, review);
  worker((task) => (JSON.stringify(task.value("feedback") ?? "").includes("Shorter.") ? "short" : "long"));
  startWorker(t, critic, (task): Review => {
    const short = task.context.some(({ value }) => value === "short");
    return short ? { verdict: "approved", comment: "" } : { verdict: "changes_requested", comment: "Shorter." };
  });
  const run = await admin.wait((await start()).id);
  assert.deepEqual([run.status, run.steps[0]?.round], ["SUCCEEDED", 2]);
});

test("no more tasks run than the concurrency, and outputs share requests", async (t) => {
  const { start, worker } = await scene(t);
  const proxy = await startProxy(t);
  const runs = await Promise.all(Array.from({ length: 60 }, (_, n) => start(n)));
  const full = gate();
  let running = 0;
  let most = 0;
  const handle = async (task: Task) => {
    most = Math.max(most, ++running);
    if (running === 20) full.open();
    await full.opened;
    running--;
    return task.value("input");
  };
  worker(handle, { url: proxy.url, concurrency: 20 });
  for (const run of runs) assert.equal((await admin.wait(run.id)).result, run.input);
  assert.equal(most, 20);
  assert.equal(Math.max(...proxy.calls.map(completionsOf)), 20);
});

test("maxTasks leaves the other tasks unclaimed", async (t) => {
  const { start, worker } = await scene(t);
  const runs = [await start(), await start(), await start()];
  await worker(() => undefined, { concurrency: 8, maxTasks: 2 }).done;
  assert.deepEqual(await Promise.all(runs.map(attemptStatuses)), [["SUCCEEDED"], ["SUCCEEDED"], []]);
});

test("errors and refused outputs fail the attempt with their reason, and a permanent one ends the task", async (t) => {
  const { start, worker } = await scene(t, {
    output_schema: { type: "string" },
    retry: { max_attempts: 9, backoff: "1ms" },
  });
  const tries = [
    () => Promise.reject(new Error("fetch failed", { cause: new Error("no route") })),
    () => 7,
    () => NaN,
    () => "x".repeat(9 << 20),
    () => Promise.reject(new Error("y".repeat(9 << 20))),
    () => Promise.reject(new Error("gave up", { cause: new PermanentError("no such order") })),
  ];
  worker((task) => tries[task.attempt - 1]?.());
  const run = await admin.wait((await start()).id);
  const reasons = (await stepOf(run)).attempts.map(({ errorMessage }) => errorMessage ?? "");
  const wanted = [
    /^fetch failed: no route$/,
    /^the output was refused: .*string/,
    /^the output cannot be written as JSON: JSON has no NaN$/,
    /^the output was refused: .*(max-request-bytes|max-payload-bytes)/,
    /^yyy/,
    /^gave up: no such order$/,
  ];
  assert.deepEqual([run.status, reasons.length], ["FAILED", wanted.length]);
  wanted.forEach((pattern, i) => assert.match(reasons[i] ?? "", pattern));
});

test("heartbeats keep a task for longer than its lease", async (t) => {
  const { start, worker } = await scene(t);
  const proxy = await startProxy(t);
  const run = await start();
  await worker(() => until(() => proxy.count("HeartbeatTask") > 3), { url: proxy.url, leaseSeconds: 4, maxTasks: 1 })
    .done;
  assert.deepEqual(await attemptStatuses(run), ["SUCCEEDED"]);
});

test("canceling the run aborts the handler, whose output is not sent", async (t) => {
  const { start, worker } = await scene(t);
  const proxy = await startProxy(t);
  const run = await start();
  let reason: unknown;
  const handle = async (task: Task) => {
    await admin.cancelRun({ runId: run.id });
    reason = await aborted(task.signal);
  };
  await worker(handle, { url: proxy.url, leaseSeconds: 3, maxTasks: 1 }).done;
  assert.ok(reason instanceof QuorateError && reason.code === "LEASE_LOST");
  assert.equal(Math.max(...proxy.calls.map(completionsOf)), 0);
});

test("the handler is aborted when no heartbeat is answered for a whole lease", async (t) => {
  const { start, worker } = await scene(t);
  const proxy = await startProxy(t, ({ name }) => (name === "HeartbeatTask" ? () => undefined : undefined));
  await start();
  const finished = gate<Error | undefined>();
  worker((task) => aborted(task.signal), {
    url: proxy.url,
    leaseSeconds: 1,
    maxTasks: 1,
    onFinished: (_, error) => finished.open(error),
  });
  assert.match(String(await finished.opened), /the lease ran out before a heartbeat/);
});

test("a completion and a failure whose answers are lost count once", async (t) => {
  const { start, worker } = await scene(t, retried);
  const [failure, completion] = [
    first("FailTask", "lose answer"),
    first((call) => completionsOf(call) > 0, "lose answer"),
  ];
  const proxy = await startProxy(t, (call) => failure(call) ?? completion(call));
  const run = await start();
  const ends: (string | undefined)[] = [];
  worker((task) => (task.attempt === 1 ? Promise.reject(new Error("once")) : "done"), {
    url: proxy.url,
    onFinished: (_, error) => void ends.push(error?.message),
  });
  await until(() => ends.length === 2);
  assert.deepEqual(ends, ["once", undefined]);
  assert.deepEqual(await attemptStatuses(run), ["FAILED", "SUCCEEDED"]);
  assert.equal(proxy.count("FailTask"), 2);
  const claims = proxy.calls.filter(completionsOf).map((call) => "claim" in call.variables);
  assert.deepEqual(claims, [true, false], "only the first try claims");
});

test("a draining worker finishes what it has, and claims no more", async (t) => {
  const { start, worker } = await scene(t);
  const runs = [await start(), await start()];
  const draining = worker(async () => {
    draining.stop();
    await stepOf(runs[0] ?? assert.fail());
  });
  await draining.done;
  assert.deepEqual(await Promise.all(runs.map(attemptStatuses)), [["SUCCEEDED"], []]);
});

test("a task that outlasts the drain goes to another worker, without failing", async (t) => {
  const { start, worker } = await scene(t);
  const run = await start();
  const handle = (task: Task) => {
    draining.stop();
    return aborted(task.signal);
  };
  const draining = worker(handle, { drainSeconds: 0, leaseSeconds: 3600 });
  await draining.done;
  await worker(() => "done", { maxTasks: 1 }).done;
  assert.deepEqual(await attemptStatuses(run), ["LOST", "SUCCEEDED"]);
});

test("a fatal error stops the worker and hands the task back", async (t) => {
  const { start, worker } = await scene(t);
  const run = await start();
  await assert.rejects(
    worker(() => Promise.reject(new FatalError("no credit")), { leaseSeconds: 3600 }).done,
    /no credit/,
  );
  await worker(() => "done", { maxTasks: 1 }).done;
  assert.deepEqual(await attemptStatuses(run), ["LOST", "SUCCEEDED"]);
});

test("a revoked token aborts the handlers and stops the worker", async (t) => {
  const { agent, start, worker } = await scene(t);
  await start();
  const handle = async (task: Task) => {
    await agent.revoke();
    await aborted(task.signal);
  };
  await assert.rejects(worker(handle, { concurrency: 2 }).done, { code: "UNAUTHENTICATED" });
});

test("a worker that cannot work says why", async () => {
  const options = { url: server.url, token: server.adminToken };
  const handle = () => assert.fail("there is no task");
  await assert.rejects(work(handle, options), { code: "FORBIDDEN" });
  await assert.rejects(work(handle, { ...options, concurrency: 0 }), /concurrency must be a whole number from 1/);
  await assert.rejects(work(handle, { ...options, leaseSeconds: 0.5 }), /leaseSeconds must be/);
  assert.equal(process.listenerCount("SIGTERM"), 0);
});

test("a worker outlasts a restart of the server, and hands in what it finished meanwhile", async (t) => {
  const { start, worker } = await scene(t);
  const run = await start();
  const [begun, away] = [gate(), gate()];
  const said: string[] = [];
  const logger = { info: (line: string) => said.push(line), warn: (line: string) => said.push(line) };
  const handle = () => {
    begun.open();
    return away.opened;
  };
  worker(handle, { concurrency: 2, leaseSeconds: 600, logger });
  await begun.opened;
  await server.stop();
  away.open();
  await until(() => said.length > 0);
  await server.run();

  await admin.wait(run.id);
  assert.deepEqual(await attemptStatuses(run), ["SUCCEEDED"]);
  assert.equal((await admin.wait((await start()).id)).status, "SUCCEEDED");
  await until(() => said.length > 1);
  assert.match(said.join("\n"), /^quorate: waiting for the server.*\nquorate: the server is back$/);
});
