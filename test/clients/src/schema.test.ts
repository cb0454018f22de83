import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { generate } from "@graphql-codegen/cli";
import {
  buildClientSchema,
  buildSchema,
  findBreakingChanges,
  getIntrospectionQuery,
  validateSchema,
  type IntrospectionQuery,
} from "graphql";

import { snapshotPath, sourceSchema } from "./schema";
import { Server } from "./server";

const server = await Server.start();

async function servedSchema() {
  const query = getIntrospectionQuery({
    specifiedByUrl: true,
    directiveIsRepeatable: true,
    schemaDescription: true,
    inputValueDeprecation: true,
    oneOf: true,
  });
  const response = await fetch(server.url, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ query }),
  });
  const { data, errors } = (await response.json()) as { data: IntrospectionQuery; errors?: unknown };
  assert.equal(errors, undefined);
  return buildClientSchema(data);
}

test("introspection needs no token, and shows all of a valid schema", async () => {
  const served = await servedSchema();
  assert.deepEqual(validateSchema(served), []);
  assert.deepEqual(findBreakingChanges(await sourceSchema(), served), []);
});

test("the served schema breaks no client of the released one", async () => {
  const released = buildSchema(await readFile(snapshotPath, "utf8"));
  assert.deepEqual(findBreakingChanges(released, await servedSchema()), []);
});

test("graphql-codegen reads the schema from the server", async () => {
  const config = {
    schema: server.url,
    documents: ["src/fixtures.ts"],
    generates: { "unwritten/": { preset: "client" as const } },
    silent: true,
  };
  const files = (await generate(config, false)) as { content: string }[];
  assert.ok(files.some((file) => file.content.includes("export type RunStatusSubscription ")));
});
