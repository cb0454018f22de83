import assert from "node:assert/strict";
import { test } from "node:test";
import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { parse } from "graphql";
import { Client, QuorateError, RawJSON } from "../src/index.js";
import { first, startProxy } from "./support/proxy.js";
import { admin, collect, newToken, publish, quiet, server, stepOf } from "./support/scene.js";

const signalled = await publish({ step_id: "go", type: "signal" });
const clientAt = (url: string) => new Client({ url, token: server.adminToken, logger: quiet });
const start = () => admin.startRun({ workflowId: signalled });
const finish = (runId: string) => admin.signalRun({ runId, stepId: "go", payload: "done" });

test("a run is started, signalled, submitted, approved and followed to its end", async () => {
  const workflowId = await publish(
    { step_id: "go", type: "signal" },
    { step_id: "write", type: "human_task", target: "admin", prompt: "Write." },
    { step_id: "check", type: "review", exclude: [], seats: [{ role: "approver", member: "admin" }] },
  );
  const { id } = await admin.startRun({ workflowId, title: "Notes", input: { n: 1 } });
  const versions = [];
  for await (const run of admin.watch(id)) {
    versions.push(run.version);
    const step = run.waitingOn[0]?.stepRun;
    if (step?.stepId === "go") await admin.signalRun({ runId: id, stepId: "go" });
    if (step?.stepId === "write") await admin.submitStep({ stepRunId: step.id, output: "text" });
    if (step?.stepId === "check") await admin.recordDecision({ stepRunId: step.id, verdict: "APPROVED" });
  }
  const run = await admin.wait(id);
  assert.deepEqual([run.status, run.title, run.input, versions.length], ["SUCCEEDED", "Notes", { n: 1 }, 4]);
  assert.equal((await stepOf(run, 1)).output, "text");
  assert.equal((await stepOf(run, 2)).decisions[0]?.decider.handle, "admin");

  const events = await collect(admin.watchEvents(id, { afterSeq: run.version - 2 }));
  assert.deepEqual(
    events.map((event) => event.seq),
    [run.version - 1, run.version],
  );
});

test("a canceled run is retried once, even if the answer is lost", async (t) => {
  const proxy = await startProxy(t, first("RetryRun", "lose answer"));
  const { id } = await start();
  assert.equal((await admin.cancelRun({ runId: id })).status, "CANCELED");
  assert.equal((await clientAt(proxy.url).retryRun({ runId: id })).status, "RUNNING");
  assert.equal(proxy.count("RetryRun"), 2);
});

test("a start whose answer is lost makes one run", async (t) => {
  const proxy = await startProxy(t, first("StartRun", "lose answer"));
  const run = await clientAt(proxy.url).startRun({ workflowId: signalled, issueId: "lost" });
  assert.equal(proxy.count("StartRun"), 2);
  assert.deepEqual(
    (await collect(admin.runs({ issueId: "lost" }))).map(({ id }) => id),
    [run.id],
  );
});

test("runs are listed across pages", async () => {
  const runs = Array.from({ length: 51 }, () => ({ workflowId: signalled, issueId: "many" }));
  await admin.request("mutation ($runs: [StartRunInput!]!) { startRuns(input: {runs: $runs}) { __typename } }", {
    runs,
  });
  const listed = await collect(admin.runs({ issueId: "many" }));
  assert.deepEqual([listed.length, new Set(listed.map(({ id }) => id)).size], [51, 51]);
});

test("any other document is repeated only if it was rate limited, or is said to be safe", async (t) => {
  const document = "query Who { __typename }";
  const lossy = await startProxy(t, first("Who", "lose answer"));
  await assert.rejects(clientAt(lossy.url).request(document), { code: "UNAVAILABLE" });
  assert.equal(lossy.count("Who"), 1);

  const limited = await startProxy(
    t,
    first("Who", (response) => response.writeHead(429).end("slow down")),
  );
  assert.deepEqual(await clientAt(limited.url).request(document), { __typename: "Query" });

  const lossyAgain = await startProxy(t, first("Who", "lose answer"));
  assert.deepEqual(await clientAt(lossyAgain.url).request(document, {}, { repeatable: true }), { __typename: "Query" });
});

test("a typed document is sent, and big numbers keep their digits", async () => {
  const input = { id: 9007199254740993n, raw: new RawJSON('[0.10000000000000000001,"$&"]') };
  const { id } = await admin.startRun({ workflowId: signalled, input });
  const document: TypedDocumentNode<{ run: { inputText: string } }, { id: string }> = parse(
    "query ($id: ID!) { run(id: $id) { inputText } }",
  );
  const { run } = await admin.request(document, { id });
  assert.equal(run.inputText.replace(/\s/g, ""), '{"id":9007199254740993,"raw":[0.10000000000000000001,"$&"]}');
});

test("refusals carry their code and extensions", async () => {
  const workflowId = await publish({ step_id: "go", type: "signal", output_schema: { type: "number" } });
  const { id } = await admin.startRun({ workflowId });
  await assert.rejects(finish(id), (error) => {
    assert.ok(error instanceof QuorateError);
    assert.deepEqual([error.code, error.extensions.problems?.length], ["INVALID_INPUT", 1]);
    return true;
  });
  await assert.rejects(admin.run("nothing"), { code: "NOT_FOUND" });
  await assert.rejects(admin.wait("nothing"), { code: "NOT_FOUND" });
  await assert.rejects(admin.request("{ nothing }"), { code: "GRAPHQL_VALIDATION_FAILED" });
  await assert.rejects(new Client({ url: server.url, token: "wrong" }).wait(id), { code: "UNAUTHENTICATED" });
  for (const input of [NaN, new Map(), { later: Promise.resolve() }]) {
    await assert.rejects(admin.startRun({ workflowId, input }), { code: "INVALID_INPUT", message: /JSON has no/ });
  }
});

test("a wrong address or token is explained, and the token is not shown", async (t) => {
  assert.throws(() => clientAt("localhost:8080"), /must start with http/);
  assert.throws(() => clientAt("http://me:secret@127.0.0.1"), /user name or password/);
  assert.throws(() => new Client({ url: server.url, token: "" }), /token is empty/);
  assert.throws(() => new Client({ url: server.url, token: "secret\n" }), /^(?!.*secret).*position 7/);

  const page = await startProxy(t, () => (response) => response.end("<html>"));
  await assert.rejects(clientAt(page.url).run("any"), { code: undefined, message: /check that this is a Quorate/ });
  await assert.rejects(clientAt(page.url).wait("any"), /check that this is a Quorate/);
  const moved = await startProxy(t, () => (response) => response.writeHead(302, { Location: "/login" }).end());
  await assert.rejects(clientAt(`${moved.url}/api/`).run("any"), /points to \/login/);
  assert.deepEqual(
    moved.calls.map(({ path }) => path),
    ["/api/graphql"],
  );
  const dead = await startProxy(t, () => "lose request");
  await assert.rejects(clientAt(dead.url).wait("any"), { code: "UNAVAILABLE" });
  assert.equal(dead.count("WatchRun"), 4);
});

test("a watcher that is aborted throws the reason", async () => {
  const stop = new AbortController();
  const watching = admin.watch((await start()).id, { signal: stop.signal });
  await watching.next();
  const next = watching.next();
  stop.abort(new Error("enough"));
  await assert.rejects(next, /enough/);
});

test("a watcher goes on with a renewed token, and ends with a revoked one", async () => {
  const old = await newToken("admin");
  let token = old.token;
  const { id } = await start();
  const renewing = new Client({ url: server.url, token: () => token, logger: quiet }).watch(id);
  const fixed = new Client({ url: server.url, token, logger: quiet }).watch(id);
  await Promise.all([renewing.next(), fixed.next()]);
  const rest = collect(renewing);

  token = server.adminToken;
  await old.revoke();
  await assert.rejects(fixed.next(), { code: "UNAUTHENTICATED" });
  await finish(id);
  assert.equal((await rest).at(-1)?.status, "SUCCEEDED");
});

test("watchers miss and repeat nothing across a restart of the server", async () => {
  const { id } = await start();
  const [states, events] = [admin.watch(id), admin.watchEvents(id)];
  await Promise.all([states.next(), events.next()]);
  const rest = Promise.all([collect(states), collect(events)]);
  await server.stop();
  await server.run();
  await finish(id);

  const [laterStates, laterEvents] = await rest;
  assert.deepEqual(
    laterStates.map(({ status }) => status),
    ["SUCCEEDED"],
  );
  assert.deepEqual(laterEvents, (await collect(admin.watchEvents(id))).slice(1));
});
