import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Server } from "../../../test/clients/src/server.js";
import { Client, type Logger, type Run, type StepRun } from "../../src/index.js";
import { work, type Handler, type WorkOptions } from "../../src/worker/index.js";

export const server = await Server.start();
export const quiet: Logger = { info: () => undefined, warn: () => undefined };
export const admin = new Client({ url: server.url, token: server.adminToken, logger: quiet });

export interface Member {
  handle: string;
  token: string;
  revoke: () => Promise<unknown>;
}

let names = 0;

export async function newToken(handle: string): Promise<Member> {
  const { createToken } = await admin.request<{ createToken: { secret: string; token: { id: string } } }>(
    "mutation ($handle: ID!) { createToken(input: {memberId: $handle}) { secret token { id } } }",
    { handle },
  );
  const revoke = () =>
    admin.request("mutation ($id: ID!) { revokeToken(input: {tokenId: $id}) { __typename } }", createToken.token);
  return { handle, token: createToken.secret, revoke };
}

export async function newAgent(): Promise<Member> {
  const handle = `agent-${++names}`;
  await admin.request(
    'mutation ($handle: String!) { createAgent(input: {handle: $handle, instructions: "Be brief."}) { __typename } }',
    { handle },
  );
  return newToken(handle);
}

/** Publishes a workflow and returns its key. */
export async function publish(...steps: object[]): Promise<string> {
  const key = `workflow-${++names}`;
  await admin.request(
    `mutation ($key: String!, $definition: String!) {
      createWorkflow(input: {name: $key, key: $key, status: PUBLISHED, definition: $definition}) { __typename }
    }`,
    { key, definition: JSON.stringify({ steps }) },
  );
  return key;
}

/** Makes an agent, and a workflow whose first step is that agent's. The test's workers are stopped when it ends. */
export async function scene(t: TestContext, step: object = {}, ...later: object[]) {
  const agent = await newAgent();
  const workflowId = await publish({ step_id: "do", target: agent.handle, prompt: "Do it.", ...step }, ...later);
  return {
    agent,
    workflowId,
    start: (input?: unknown) => admin.startRun({ workflowId, input }),
    worker: (handle: Handler, options?: WorkOptions) => startWorker(t, agent, handle, options),
  };
}

export function startWorker(t: TestContext, agent: Member, handle: Handler, options?: WorkOptions) {
  const stopping = new AbortController();
  const done = work(handle, {
    url: server.url,
    token: agent.token,
    logger: quiet,
    signal: stopping.signal,
    ...options,
  });
  const settled = Promise.allSettled([done]);
  t.after(() => {
    stopping.abort();
    return settled;
  });
  return { done, stop: () => stopping.abort() };
}

export async function stepOf(run: Pick<Run, "id">, index = 0): Promise<StepRun> {
  const step = (await admin.run(run.id)).steps[index];
  assert.ok(step);
  return admin.stepRun(step.id);
}

export async function attemptStatuses(run: Pick<Run, "id">): Promise<string[]> {
  return (await stepOf(run)).attempts.map((attempt) => attempt.status);
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

export async function until(condition: () => unknown): Promise<void> {
  while (!(await condition())) await sleep(20);
}

/** A promise that the test resolves. */
export function gate<T = void>(): { opened: Promise<T>; open: (value: T) => void } {
  let open!: (value: T) => void;
  return { opened: new Promise<T>((resolve) => (open = resolve)), open };
}

/** Resolves to a signal's reason. */
export async function aborted(signal: AbortSignal): Promise<unknown> {
  await until(() => signal.aborted);
  return signal.reason;
}
