import { firstPauseMs, Outage } from "../backoff.js";
import { isSurvivable } from "../errors.js";
import type { ClaimTasksInput, TaskFragment } from "../generated.js";
import { sleep } from "../signals.js";
import { answerTimeoutMs } from "../transport.js";
import { Attempt } from "./attempt.js";
import { settingsOf, type WorkOptions } from "./options.js";
import { maxBatch, Outbox, type Completion, type Refusals } from "./outbox.js";
import { Session } from "./session.js";
import { Slots } from "./slots.js";
import type { Handler } from "./task.js";

/** Below the idle timeouts of common proxies. */
const claimWaitSeconds = 25;

/**
 * Claims the tasks of the agent whose token it is given, and calls `handle` for each.
 * It keeps their leases alive, hands in outputs in batches, and waits for a server that is away.
 *
 * When told to stop it claims no more, lets the tasks in hand finish for up to `drainSeconds`, hands back
 * the rest, and resolves. It rejects if the server refuses the worker itself, as for a revoked token,
 * or if a handler throws a FatalError. No handler outlives it.
 */
export async function work(handle: Handler, options: WorkOptions = {}): Promise<void> {
  if (typeof handle !== "function") throw new TypeError("the first argument of work must be a function");
  const session = new Session(settingsOf(options));
  const { claiming, alive, settings } = session;

  let drainTimer: NodeJS.Timeout | undefined;
  claiming.signal.addEventListener("abort", () => {
    const letGo = () => alive.abort(new Error("the worker stopped before the task was done"));
    drainTimer = setTimeout(letGo, settings.drainSeconds * 1000);
  });
  const stopListening = onStop(options.signal, () => claiming.abort());
  try {
    await new Worker(session, handle).run();
  } finally {
    stopListening();
    clearTimeout(drainTimer);
  }
  if (session.failure) throw session.failure.error;
}

/** Calls `stop` when the signal aborts or, with none, at the first SIGINT or SIGTERM. A second one ends the process. */
function onStop(signal: AbortSignal | undefined, stop: () => void): () => void {
  if (signal) {
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop);
    return () => signal.removeEventListener("abort", stop);
  }
  const stopListening = () => void process.off("SIGINT", heard).off("SIGTERM", heard);
  const heard = () => {
    stopListening();
    stop();
  };
  process.on("SIGINT", heard).on("SIGTERM", heard);
  return stopListening;
}

class Worker {
  readonly #slots: Slots;
  readonly #outbox = new Outbox((batch) => this.#sendBatch(batch));
  readonly #attempts = new Set<Promise<void>>();

  constructor(
    private readonly session: Session,
    private readonly handle: Handler,
  ) {
    this.#slots = new Slots(session.settings.concurrency, session.claiming.signal);
  }

  async run(): Promise<void> {
    await this.#claim();
    while (this.#attempts.size > 0) await Promise.all(this.#attempts);
  }

  /** Keeps one waiting claim open for the free slots, until the worker drains or has had `maxTasks`. */
  async #claim(): Promise<void> {
    const { session } = this;
    const { signal } = session.claiming;
    const outage = new Outage(session.logger);
    for (let left = session.settings.maxTasks; left > 0;) {
      const slots = await this.#slots.reserve(Math.min(left, maxBatch));
      if (slots === 0) return;
      // After an outage the first claim does not wait, so that its end is known at once.
      const waitSeconds = outage.ongoing ? 0 : claimWaitSeconds;
      const timeoutMs = waitSeconds * 1000 + answerTimeoutMs;
      const asked = performance.now();
      try {
        const { tasks } = await session.exchange([], this.#claimFor(slots, waitSeconds), { signal, timeoutMs });
        left -= tasks.length;
        this.#start(tasks, slots);
        outage.end();
        // A server that is shutting down answers at once.
        if (tasks.length === 0 && waitSeconds > 0) await sleep(firstPauseMs - (performance.now() - asked), signal);
      } catch (error) {
        this.#slots.release(slots);
        if (signal.aborted) return;
        if (isSurvivable(error)) await outage.pause(error, signal);
        else session.stop(error);
      }
    }
  }

  /** Hands in a batch and claims a task for each slot that it frees. That claim does not wait, which would hold back the refusals. */
  async #sendBatch(batch: Completion[]): Promise<Refusals> {
    const { claiming, settings } = this.session;
    // Under maxTasks only the claim loop claims, since it keeps the count.
    const claims = !claiming.signal.aborted && settings.maxTasks === Infinity;
    const { tasks, refusals } = await this.session.exchange(
      batch,
      claims ? this.#claimFor(batch.length, 0) : undefined,
    );
    this.#start(tasks, batch.length);
    return refusals;
  }

  #claimFor(max: number, waitSeconds: number): ClaimTasksInput {
    const { leaseSeconds, name } = this.session.settings;
    return { max, waitSeconds, leaseSeconds, worker: name };
  }

  /** Gives each task one of the reserved slots, and frees the rest. */
  #start(tasks: TaskFragment[], slots: number): void {
    for (const task of tasks) {
      const attempt = new Attempt(this.session, this.#outbox, task);
      const running: Promise<void> = attempt
        .run(this.handle)
        .catch((error: unknown) => this.session.stop(error))
        .finally(() => {
          this.#attempts.delete(running);
          if (attempt.hasSlot) this.#slots.release(1);
        });
      this.#attempts.add(running);
    }
    this.#slots.release(slots - tasks.length);
  }
}
