import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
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

import { snapshotFolder, snapshotNames, sourceSchema } from "./schema";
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

test("the served schema breaks no client of a released one", async () => {
  const [served, names] = await Promise.all([servedSchema(), snapshotNames()]);
  assert.ok(names.includes("released.graphql"));
  for (const name of names) {
    const released = buildSchema(await readFile(join(snapshotFolder, name), "utf8"));
    assert.deepEqual(findBreakingChanges(released, served), [], name);
  }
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
