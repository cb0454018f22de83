// Turns the tour's files into GraphiQL's tabs, at build time.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Tab } from "../src/tour.ts";

interface Entry {
  file: string;
  token?: string;
  variables?: Record<string, string>;
}

const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");

/** The latest commits, or a few lines in their place outside a checkout. */
function commitLog(): string[] {
  try {
    const log = execFileSync("git", ["log", "-20", "--no-merges", "--format=%h %s"], { encoding: "utf8", stdio: "pipe" });
    return log.trim().split("\n");
  } catch {
    return ["Publish workflows as revisions", "Let agents claim tasks under a lease", "Close a review when it has a quorum"];
  }
}

export function buildTour(): Tab[] {
  const definition = read("../../examples/release-notes.yaml").trimEnd().replace(/^(?=.)/gm, "      ");
  const fill = (_: string, value: unknown) => (value === "{{commits}}" ? commitLog() : value);
  return (JSON.parse(read("tabs.json")) as Entry[]).map(({ file, token, variables }) => ({
    query: read(file).replace("{{definition}}", () => definition),
    variables: variables ? JSON.stringify(variables, fill, 2) : "",
    headers: token ? JSON.stringify({ Authorization: `Bearer ${token}` }, null, 2) : "",
  }));
}
