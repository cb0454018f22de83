import assert from "node:assert/strict";
import { describe, test, type TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { print } from "graphql";
import { createClient as createSSEClient } from "graphql-sse";
import { createClient as createWSClient } from "graphql-ws";
import WebSocket from "ws";

import { publishNote, RunStatus, startNote } from "./fixtures";
import { graphql } from "./generated";
import { Server } from "./server";

const RunEvents = graphql(`
  subscription RunEvents($runId: ID!, $afterSeq: Int!) {
    runEvents(runId: $runId, afterSeq: $afterSeq) {
      seq
    }
  }
`);
const RunVersion = graphql(`
  query RunVersion($runId: ID!) {
    run(id: $runId) {
      version
    }
  }
`);
const CreateToken = graphql(`
  mutation CreateToken {
    createToken(input: {}) {
      secret
      token {
        id
      }
    }
  }
`);
const RevokeToken = graphql(`
  mutation RevokeToken($tokenId: ID!) {
    revokeToken(input: { tokenId: $tokenId }) {
      token {
        id
      }
    }
  }
`);

const server = await Server.start();
await publishNote(server);

interface Result<Data> {
  data?: Data | null;
  errors?: readonly { extensions?: Record<string, unknown> }[];
}

interface Client {
  iterate(request: { query: string; variables: Record<string, unknown> }): AsyncIterableIterator<unknown>;
  dispose(): unknown;
}

const retryWait = () => sleep(50);

const transports: Record<string, (token: string, retryAttempts: number) => Client> = {
  "graphql-ws": (token, retryAttempts) =>
    createWSClient({
      url: server.url.replace("http", "ws"),
      webSocketImpl: WebSocket,
      connectionParams: { Authorization: `Bearer ${token}` },
      shouldRetry: () => true,
      retryAttempts,
      retryWait,
    }),
  "graphql-sse": (token, retryAttempts) =>
    createSSEClient({
      url: server.url,
      headers: { Authorization: `Bearer ${token}` },
      retryAttempts,
      retry: retryWait,
    }),
};

async function next<Data>(stream: AsyncIterator<Result<Data>>): Promise<Result<Data>> {
  const step = await stream.next();
  assert.ok(!step.done, "the stream ended early");
  return step.value;
}

async function rest<Data>(stream: AsyncIterable<Result<Data>>): Promise<Result<Data>[]> {
  const results = [];
  for await (const result of stream) results.push(result);
  return results;
}

for (const [name, connect] of Object.entries(transports)) {
  function subscribe<Data, Variables extends Record<string, unknown>>(
    t: TestContext,
    document: TypedDocumentNode<Data, Variables>,
    variables: Variables,
    { token = server.adminToken, retries = 0 } = {},
  ) {
    const client = connect(token, retries);
    t.after(async () => {
      await Promise.resolve(client.dispose()).catch(() => undefined); // a client that was refused says so again
    });
    return client.iterate({ query: print(document), variables }) as AsyncIterableIterator<Result<Data>>;
  }

  describe(name, { timeout: 120_000 }, () => {
    test("follows a run, with fresh steps, until it ends", async (t) => {
      const { runId, finish } = await startNote(server);
      const stream = subscribe(t, RunStatus, { runId });
      assert.equal((await next(stream)).data?.runStatus.steps[0]?.status, "WAITING");
      await finish();
      const last = (await rest(stream)).at(-1)?.data?.runStatus;
      assert.deepEqual([last?.status, last?.steps[0]?.status], ["SUCCEEDED", "SUCCEEDED"]);
    });

    test("is told that a run does not exist", async (t) => {
      const [result] = await rest(subscribe(t, RunStatus, { runId: "run_none" }));
      assert.equal(result?.errors?.[0]?.extensions?.code, "NOT_FOUND");
    });

    test("is refused with an unknown token", async (t) => {
      const stream = subscribe(t, RunStatus, { runId: "run_none" }, { token: "qrt_unknown" });
      await assert.rejects(
        stream.next(),
        (error: { code?: number; response?: Response }) => error.code === 4403 || error.response?.status === 401,
      );
    });

    test("is told when its token is revoked", async (t) => {
      const created = (await server.request(CreateToken, {})).createToken;
      assert.ok(created);
      const { runId } = await startNote(server);
      const stream = subscribe(t, RunStatus, { runId }, { token: created.secret });
      await next(stream);
      await server.request(RevokeToken, { tokenId: created.token.id });
      assert.deepEqual(
        (await rest(stream)).map((result) => result.errors?.[0]?.extensions?.code),
        ["UNAUTHENTICATED"],
      );
    });

    test("reconnects after SIGTERM and resumes with no gap or repeat", async (t) => {
      const { runId, finish } = await startNote(server);
      const version = async () => (await server.request(RunVersion, { runId })).run?.version ?? 0;
      const stored = await version();
      const variables = { runId, afterSeq: 0 }; // both clients read it again when they reconnect
      const seen: number[] = [];
      for await (const { data } of subscribe(t, RunEvents, variables, { retries: Infinity })) {
        assert.ok(data);
        seen.push((variables.afterSeq = data.runEvents.seq));
        if (seen.length === stored) {
          await server.stop();
          await server.run();
          await finish();
        }
      }
      assert.ok(seen.length > stored);
      assert.deepEqual(
        seen,
        Array.from({ length: await version() }, (_, i) => i + 1),
      );
    });
  });
}
