import { CombinedGraphQLErrors } from "@apollo/client";
import { sentence } from "../ui/words";
import type { ErrorCode } from "./generated";

/** The request got no GraphQL answer. A write may or may not have happened. */
export class Unreachable extends Error {
  constructor() {
    super("The server cannot be reached. Check your connection and try again.");
  }
}

export function codeOf(error: unknown): ErrorCode | undefined {
  return CombinedGraphQLErrors.is(error) ? (error.errors[0]?.extensions?.code as ErrorCode | undefined) : undefined;
}

/** The error as a sentence for a person. */
export function messageOf(error: unknown): string {
  return sentence(error instanceof Error ? error.message : String(error));
}

/** Whether the same request may succeed later. */
export function isTransient(error: unknown): boolean {
  const code = codeOf(error);
  return error instanceof Unreachable || code === "UNAVAILABLE" || code === "RATE_LIMITED";
}
