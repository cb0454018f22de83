import assert from "node:assert/strict";
import { test } from "node:test";
import type { Question, Run } from "../src/index.js";
import type { Task } from "../src/worker/index.js";
import { first, startProxy } from "./support/proxy.js";
import { admin, attemptStatuses, scene, stepOf } from "./support/scene.js";

async function openQuestion({ id }: Run): Promise<Question> {
  for await (const run of admin.watch(id)) {
    const step = run.waitingOn.find(({ reason }) => reason === "ANSWER")?.stepRun;
    if (step) return (await admin.stepRun(step.id)).questions.find((q) => q.viewerCanAnswer) ?? assert.fail();
  }
  assert.fail("the run ended with no question");
}

test("a task asks once though the server's reply is lost, and goes on from its checkpoint", async (t) => {
  const { start, worker } = await scene(t, { bindings: [{ name: "answers", from_input: "" }] });
  const proxy = await startProxy(t, first("AskQuestion", "lose answer"));
  const handle = (task: Task) => {
    task.addUsage({ costUsd: 1 });
    if (task.answers.length > 0) return [task.checkpoint, task.answers];
    return task.ask("Book it?", { toId: "admin", answerSchema: { type: "boolean" }, checkpoint: { price: 7 } });
  };
  worker(handle, { url: proxy.url });
  const run = await start(["a binding that is no answer"]);

  const question = await openQuestion(run);
  assert.deepEqual([question.text, question.askedOf.handle], ["Book it?", "admin"]);
  await assert.rejects(admin.answerQuestion({ questionId: question.id, answer: "yes" }), { code: "INVALID_INPUT" });
  assert.equal((await admin.answerQuestion({ questionId: question.id, answer: true })).answer, true);

  const { result, usage } = await admin.wait(run.id);
  assert.deepEqual(result, [{ price: 7 }, [{ question: "Book it?", answer: true, by: "admin" }]]);
  assert.deepEqual([usage.costUsd, proxy.count("AskQuestion")], [2, 2]);
  assert.deepEqual(await attemptStatuses(run), ["ASKED", "SUCCEEDED"]);
});

test("a question stands though the handler catches it", async (t) => {
  const { start, worker } = await scene(t);
  const run = await start();
  const handle = (task: Task) => {
    assert.throws(() => task.ask("Which one?"), /has asked a question/);
    task.log("aborted:", task.signal.aborted);
    return "a guess";
  };
  await worker(handle, { maxTasks: 1 }).done;
  assert.equal((await openQuestion(run)).text, "Which one?");
  assert.equal((await admin.watchLog((await stepOf(run)).taskRunId ?? "").next()).value?.text, "aborted: true\n");
});

test("a question that is refused fails the attempt, and the next is told why", async (t) => {
  const { start, worker } = await scene(t, { retry: { max_attempts: 2, backoff: "1ms" } });
  worker((task) => task.previousError ?? task.ask("Anyone?", { toId: "nobody" }));
  assert.match(String((await admin.wait((await start()).id)).result), /^the question was refused: .*nobody/);
});

test("the idempotency key survives a retry of the run", async (t) => {
  const { start, worker } = await scene(t);
  const keys: string[] = [];
  worker((task) => {
    if (keys.push(task.idempotencyKey) === 1) throw new Error("timed out after paying");
  });
  const failed = await admin.wait((await start()).id);
  await admin.wait((await admin.retryRun({ runId: failed.id })).id);
  await admin.wait((await start()).id);
  assert.deepEqual([keys.length, keys[0] === keys[1], keys[0] === keys[2]], [3, true, false]);
});
