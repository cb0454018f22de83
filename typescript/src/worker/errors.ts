/** A handler's error that no retry will cure: the task fails whatever its retry policy. */
export class PermanentError extends Error {
  override readonly name = "PermanentError";
}

/**
 * A handler's error that is the worker's fault and not the task's, such as a revoked API key.
 * The task goes back for another worker, and `work` drains and throws the error.
 */
export class FatalError extends Error {
  override readonly name = "FatalError";
}

/** Lists an error and its causes, outermost first. */
export function causesOf(error: unknown): unknown[] {
  const chain = [error];
  while (error instanceof Error && error.cause !== undefined && !chain.includes(error.cause)) {
    chain.push((error = error.cause));
  }
  return chain;
}
