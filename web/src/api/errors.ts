import { CombinedGraphQLErrors } from "@apollo/client";
import { sentence } from "../ui/words";
import { mutationNames, type ErrorCode } from "./generated";

/** The request got no GraphQL answer. A write may or may not have happened. */
export class Unreachable extends Error {
  constructor() {
    super("The server cannot be reached. Check your connection and try again.");
  }
}

/** One of the extensions of the server's refusal. */
export function extensionOf(error: unknown, name: string): unknown {
  return CombinedGraphQLErrors.is(error) ? error.errors[0]?.extensions?.[name] : undefined;
}

export function codeOf(error: unknown): ErrorCode | undefined {
  return extensionOf(error, "code") as ErrorCode | undefined;
}

/** The part of the server's advice that names a mutation and its arguments, which only a program can use. */
const apiAdvice = new RegExp(`,? (with|from|through) (${mutationNames.join("|")})\\b( (and \\w+: |or )\\w+)?`, "g");

/** The error as a sentence for a person. */
export function messageOf(error: unknown): string {
  return sentence((error instanceof Error ? error.message : String(error)).replace(apiAdvice, ""));
}

/** Whether the same request may succeed later. */
export function isTransient(error: unknown): boolean {
  const code = codeOf(error);
  return error instanceof Unreachable || code === "UNAVAILABLE" || code === "RATE_LIMITED";
}
