import type { ErrorCode } from "./generated.js";

/** What the server says of a refusal beside its code. */
export interface ErrorExtensions {
  /** The wrong argument of INVALID_INPUT. */
  field?: string;
  /** The faults of INVALID_DEFINITION, and of INVALID_INPUT for a value that fails its schema. */
  problems?: { path: string; message: string }[];
  /** Finds INTERNAL in the server's log. */
  requestId?: string;
  /** How long RATE_LIMITED asks the caller to wait. */
  retryAfterSeconds?: number;
  [other: string]: unknown;
}

/** A refusal by the server, or a failure to reach it. */
export class QuorateError extends Error {
  override readonly name = "QuorateError";

  /**
   * @param code UNAVAILABLE also stands for a request that got no answer, so a write may or may not have happened.
   * There is no code when the answer did not come from a Quorate server.
   */
  constructor(
    readonly code: ErrorCode | undefined,
    message: string,
    readonly extensions: ErrorExtensions = {},
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function codeOf(error: unknown): ErrorCode | undefined {
  return error instanceof QuorateError ? error.code : undefined;
}

const isObject = (value: unknown): boolean => typeof value === "object";

/** The text of anything that was thrown. */
export function messageOf(error: unknown): string {
  if (error instanceof Error) return error.message || error.name;
  try {
    return isObject(error) ? JSON.stringify(error) : String(error);
  } catch {
    return "an object that is not an Error";
  }
}

export const isRateLimited = (error: unknown) => codeOf(error) === "RATE_LIMITED";

/** Whether the same request may well succeed later. */
export const isPassing = (error: unknown) => isRateLimited(error) || codeOf(error) === "UNAVAILABLE";

/** Whether a loop that runs for days should carry on after this error. */
export const isSurvivable = (error: unknown) => isPassing(error) || codeOf(error) === "INTERNAL";
