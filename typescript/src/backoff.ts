import { messageOf, QuorateError } from "./errors.js";
import { sleep } from "./signals.js";

export const firstPauseMs = 200;
const longestPauseMs = 5000;

/** Where workers and watchers report trouble. `console` is one. */
export interface Logger {
  info(message: string): void;
  warn(message: string): void;
}

export function retryAfterMs(error: unknown): number {
  return error instanceof QuorateError ? (error.extensions.retryAfterSeconds ?? 0) * 1000 : 0;
}

/** Spaces out tries: each pause is longer than the last, with jitter. */
export class Backoff {
  #nextMs = firstPauseMs;

  /** Waits before the try that follows an error. Resolves to false if the signal aborted first. */
  pause(error: unknown, signal?: AbortSignal): Promise<boolean> {
    const ms = this.#nextMs * (0.75 + Math.random() / 2);
    this.#nextMs = Math.min(this.#nextMs * 2, longestPauseMs);
    return sleep(Math.max(ms, retryAfterMs(error)), signal);
  }
}

/** A backoff that logs once when the server goes away, and once when it is back. */
export class Outage {
  #backoff: Backoff | undefined;

  constructor(private readonly logger: Logger) {}

  get ongoing(): boolean {
    return this.#backoff !== undefined;
  }

  pause(error: unknown, signal?: AbortSignal): Promise<boolean> {
    if (!this.#backoff) this.logger.warn(`quorate: waiting for the server: ${messageOf(error)}`);
    return (this.#backoff ??= new Backoff()).pause(error, signal);
  }

  end(): void {
    if (this.#backoff) this.logger.info("quorate: the server is back");
    this.#backoff = undefined;
  }
}
