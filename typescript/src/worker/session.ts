import { setMaxListeners } from "node:events";
import { Backoff, type Logger } from "../backoff.js";
import { codeOf, isSurvivable, QuorateError } from "../errors.js";
import { CompleteTasksDocument, type ClaimTasksInput, type TaskFragment } from "../generated.js";
import { payload, Transport, type CallOptions, type Operation } from "../transport.js";
import type { Settings } from "./options.js";
import type { Completion, Refusals } from "./outbox.js";

type SendOptions = CallOptions & { timeoutMs?: number };

/** What the parts of one worker share: its settings, its way to the server, and how far it is in stopping. */
export class Session {
  /** Aborts when the worker starts to drain. */
  readonly claiming = new AbortController();
  /** Aborts when the worker must let go of everything. */
  readonly alive = new AbortController();
  /** The first error that stopped the worker. */
  failure: { error: unknown } | undefined;
  readonly #transport: Transport;

  constructor(readonly settings: Settings) {
    this.#transport = new Transport(settings);
    // Each task in hand listens, which Node.js would report as a leak.
    setMaxListeners(0, this.alive.signal);
  }

  get logger(): Logger {
    return this.#transport.logger;
  }

  /** Makes the worker drain and then throw. */
  stop(error: unknown): void {
    this.failure ??= { error };
    this.claiming.abort();
  }

  /** Sends a request once. If the token no longer works, the worker lets go of everything. */
  async send<Data, Variables>(operation: Operation<Data, Variables>, variables: Variables, options: SendOptions) {
    try {
      return await this.#transport.send(operation, variables, options);
    } catch (error) {
      if (codeOf(error) === "UNAUTHENTICATED") {
        this.stop(error);
        this.alive.abort(error);
      }
      throw error;
    }
  }

  /** Hands in completions and claims tasks, in one request. */
  async exchange(
    completions: Completion[],
    claim: ClaimTasksInput | undefined,
    options: SendOptions = { signal: this.alive.signal },
  ): Promise<{ tasks: TaskFragment[]; refusals: Refusals }> {
    const data = await this.send(CompleteTasksDocument, { completions, claim }, options);
    const { tasks, refusals } = payload(data.completeTasks);
    return { tasks, refusals: new Map(refusals.map((r) => [r.taskRunId, new QuorateError(r.code, r.message)])) };
  }

  /**
   * Repeats a write that is safe to repeat, for the length of a lease. It ignores the heartbeats:
   * they also report a lost lease when the write went through and its answer did not.
   */
  async persist(write: (options: CallOptions) => Promise<unknown>): Promise<void> {
    const { signal } = this.alive;
    const backoff = new Backoff();
    const giveUp = performance.now() + this.settings.leaseSeconds * 1000;
    for (;;) {
      try {
        await write({ signal });
        return;
      } catch (error) {
        if (!isSurvivable(error) || performance.now() > giveUp || !(await backoff.pause(error, signal))) throw error;
      }
    }
  }
}
