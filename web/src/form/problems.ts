import { extensionOf } from "../api/errors";
import { tokensOf } from "../content/schema";

/** One thing that is wrong with a value. The message completes a sentence about the part at the JSON Pointer. */
export interface Problem {
  path: string;
  message: string;
}

/** The places at which the server says that a value fails its schema. */
export function problemsIn(error: unknown): Problem[] {
  if (extensionOf(error, "code") !== "INVALID_INPUT") return [];
  return (extensionOf(error, "problems") ?? []) as Problem[];
}

export function isWithin(path: string, outer: string): boolean {
  return path === outer || path.startsWith(`${outer}/`);
}

/** A problem as a sentence about the field at a path, which may hold the part at fault rather than be it. */
export function sentenceOf(problem: Problem, label: string, path: string): string {
  const inner = tokensOf(problem.path.slice(path.length));
  return `${[label, ...inner].join(" › ")} ${problem.message}.`;
}
