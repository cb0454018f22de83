import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

import { buildSchema, lexicographicSortSchema, printSchema, type GraphQLSchema } from "graphql";

/** Holds the schema of each release: `released.graphql` is the first's, and `released-2.graphql` the second's. */
export const snapshotFolder = join(import.meta.dirname, "..");

export async function snapshotNames(): Promise<string[]> {
  return (await readdir(snapshotFolder)).filter((name) => /^released(-\d+)?\.graphql$/.test(name));
}

/** Reads the schema that the server is built from. */
export async function sourceSchema(): Promise<GraphQLSchema> {
  const folder = join(import.meta.dirname, "../../../graph");
  const names = (await readdir(folder)).filter((name) => name.endsWith(".graphqls")).sort();
  const texts = await Promise.all(names.map((name) => readFile(join(folder, name), "utf8")));
  return buildSchema(texts.join("\n"));
}

export function printSorted(schema: GraphQLSchema): string {
  return `${printSchema(lexicographicSortSchema(schema))}\n`;
}
