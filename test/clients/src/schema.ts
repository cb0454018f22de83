import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

import { buildSchema, lexicographicSortSchema, printSchema, type GraphQLSchema } from "graphql";

/** The schema as it was last released. */
export const snapshotPath = join(import.meta.dirname, "../released.graphql");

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
