import assert from "node:assert/strict";
import { createHmac, randomUUID } from "node:crypto";
import { createRequire } from "node:module";
import { test } from "node:test";

import { graphql } from "./generated";
import { Server } from "./server";

interface Payload {
  action?: string;
  issue?: { title: string };
}

const events = createRequire(import.meta.url)("@octokit/webhooks-examples") as { name: string; examples: Payload[] }[];

const Connect = graphql(`
  mutation ConnectGitHub($definition: String!) {
    createAgent(input: { handle: "tracker" }) {
      __typename
    }
    createWorkflow(input: { name: "tickets", status: PUBLISHED, definition: $definition }) {
      __typename
    }
    setTriggerSecret(input: { workflowId: "tickets", name: "labeled" }) {
      secret
      trigger {
        path
      }
    }
  }
`);

const TriggeredRun = graphql(`
  query TriggeredRun($id: ID!) {
    run(id: $id) {
      title
      input
    }
  }
`);

const definition = JSON.stringify({
  triggers: [
    {
      name: "labeled",
      as: "tracker",
      webhook: "github",
      when: 'headers["x-github-event"] == "issues" && body.action == "labeled"',
      from_body: "/issue",
    },
  ],
  title_from: "input.title",
  steps: [{ step_id: "work", target: "tracker", prompt: "Work on it." }],
});

const server = await Server.start();
const connected = (await server.request(Connect, { definition })).setTriggerSecret;
assert.ok(connected?.trigger.path);
const { secret } = connected;
const address = new URL(connected.trigger.path, server.url);

const encodings: Record<string, (json: string) => string> = {
  "application/json": (json) => json,
  "application/x-www-form-urlencoded": (json) => new URLSearchParams({ payload: json }).toString(),
};

for (const [contentType, encode] of Object.entries(encodings)) {
  test(`of all GitHub's example payloads as ${contentType}, only a labeled issue starts a run`, async () => {
    let started = 0;
    for (const { name, examples } of events) {
      for (const payload of examples) {
        const body = encode(JSON.stringify(payload, null, 2));
        const headers = {
          "Content-Type": contentType,
          "X-GitHub-Event": name,
          "X-GitHub-Delivery": randomUUID(),
          "X-Hub-Signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
        };
        const response = await fetch(address, { method: "POST", headers, body });
        if (name !== "issues" || payload.action !== "labeled") {
          assert.equal(response.status, 204, `${name}: ${await response.text()}`);
          continue;
        }
        assert.equal(response.status, 202);
        const { runId } = (await response.json()) as { runId: string };
        const { run } = await server.request(TriggeredRun, { id: runId });
        assert.deepEqual(run, { title: payload.issue?.title, input: payload.issue });

        const repeat = await fetch(address, { method: "POST", headers, body });
        assert.deepEqual([repeat.status, await repeat.json()], [200, { runId }]);
        started++;
      }
    }
    assert.ok(started > 0);
  });
}
