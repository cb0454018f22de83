import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test, type TestContext } from "node:test";

import { ApolloClient, ApolloLink, CombinedGraphQLErrors, HttpLink, InMemoryCache } from "@apollo/client";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { relayStylePagination } from "@apollo/client/utilities";
import { OperationTypeNode } from "graphql";
import { createClient } from "graphql-ws";
import { firstValueFrom, lastValueFrom, share } from "rxjs";
import WebSocket from "ws";

import { publishNote, RunStatus, startNote, StartRun, SubmitStep } from "./fixtures";
import { graphql } from "./generated";
import { Server } from "./server";

const Me = graphql(`
  query Me {
    viewer {
      id
      member {
        id
        handle
        ... on User {
          email
        }
      }
    }
  }
`);
const RunById = graphql(`
  query RunById($id: ID!) {
    run(id: $id) {
      id
      status
    }
  }
`);
const RunPage = graphql(`
  query RunPage($after: String) {
    runs(first: 2, after: $after) {
      totalCount
      edges {
        cursor
        node {
          id
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

const server = await Server.start();
await publishNote(server);

function connect(t: TestContext, token: string, http: ApolloLink = httpLink(token)): ApolloClient {
  const sockets = createClient({
    url: server.url.replace("http", "ws"),
    webSocketImpl: WebSocket,
    connectionParams: { Authorization: `Bearer ${token}` },
  });
  t.after(() => sockets.dispose());
  return new ApolloClient({
    link: ApolloLink.split(
      ({ operationType }) => operationType === OperationTypeNode.SUBSCRIPTION,
      new GraphQLWsLink(sockets),
      http,
    ),
    cache: new InMemoryCache({
      possibleTypes: { Member: ["User", "Agent"] },
      typePolicies: { Query: { fields: { runs: relayStylePagination(["filter", "order"]) } } },
    }),
  });
}

function httpLink(token: string, send: typeof fetch = fetch): HttpLink {
  return new HttpLink({ uri: server.url, headers: { Authorization: `Bearer ${token}` }, fetch: send });
}

test("a subscription keeps the cache's run current", { timeout: 60_000 }, async (t) => {
  const client = connect(t, server.adminToken);
  const input = { text: "a\u0000b", list: [] };
  const run = (await client.mutate({ mutation: StartRun, variables: { input } })).data?.startRun?.run;
  assert.ok(run?.steps[0]);
  assert.deepEqual(run.input, input);
  const variables = { id: run.id };
  assert.equal((await client.query({ query: RunById, variables })).data?.run?.status, "RUNNING");

  const changes = client.subscribe({ query: RunStatus, variables: { runId: run.id } }).pipe(share());
  const ended = lastValueFrom(changes);
  await firstValueFrom(changes);
  await client.mutate({ mutation: SubmitStep, variables: { stepRunId: run.steps[0].id } });
  await ended;
  assert.equal(client.readQuery({ query: RunById, variables })?.run?.status, "SUCCEEDED");
});

test("Relay-style paging reads every run once", async (t) => {
  for (let i = 0; i < 5; i++) await startNote(server);
  const client = connect(t, server.adminToken);
  let after: string | null | undefined;
  let runs;
  do {
    await client.query({ query: RunPage, variables: { after }, fetchPolicy: "network-only" });
    runs = client.readQuery({ query: RunPage })?.runs;
    after = runs?.pageInfo.endCursor;
  } while (runs?.pageInfo.hasNextPage);
  assert.ok(runs && runs.totalCount >= 5);
  assert.equal(runs.edges.length, runs.totalCount);
  assert.equal(new Set(runs.edges.map((edge) => edge.node.id)).size, runs.totalCount);
});

test("refusals arrive as GraphQL errors with a code", async (t) => {
  const hasCode = (code: string) => (error: unknown) =>
    CombinedGraphQLErrors.is(error) && error.errors[0]?.extensions?.code === code;
  await assert.rejects(connect(t, "qrt_unknown").query({ query: Me }), hasCode("UNAUTHENTICATED"));
  await assert.rejects(
    connect(t, server.adminToken).mutate({ mutation: SubmitStep, variables: { stepRunId: "none" } }),
    hasCode("NOT_FOUND"),
  );
});

test("a persisted query is sent whole once, and by its hash after that", async (t) => {
  const methods: (string | undefined)[] = [];
  const http = httpLink(server.adminToken, (url, init) => {
    methods.push(init?.method);
    return fetch(url, init);
  });
  const sha256 = (query: string) => createHash("sha256").update(query).digest("hex");
  const client = connect(
    t,
    server.adminToken,
    new PersistedQueryLink({ sha256, useGETForHashedQueries: true }).concat(http),
  );
  for (let i = 0; i < 2; i++) {
    assert.equal((await client.query({ query: Me, fetchPolicy: "network-only" })).data?.viewer.member.handle, "admin");
  }
  assert.deepEqual(methods, ["GET", "POST", "GET"]);
});
