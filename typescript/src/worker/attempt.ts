import { codeOf, isSurvivable, messageOf } from "../errors.js";
import { AskQuestionDocument, FailTaskDocument, type TaskFragment } from "../generated.js";
import { RawJSON, stringify } from "../json.js";
import { Scope } from "../signals.js";
import { causesOf, FatalError, PermanentError } from "./errors.js";
import { handBack, keepLease } from "./lease.js";
import type { Completion, Outbox, Refusals } from "./outbox.js";
import { Reporter } from "./reporter.js";
import type { Session } from "./session.js";
import { taskOf, type AskOptions, type Handler, type Task } from "./task.js";

/** The server cuts an error message at 64 KiB, and a far longer one would not fit in a request. */
const maxFailureLength = 64 << 10;
/** How long the end of a log may hold up the outcome, and how long a task that is being handed back. */
const lastReportMs = { settling: 10_000, handingBack: 2000 };

type Question = AskOptions & { text: string };
type Outcome = { output: RawJSON } | { question: Question } | { error: Error };

/** One task in a worker's hands. */
export class Attempt {
  /** Turns false when a batch passes the slot on to the task that it claimed. */
  hasSlot = true;
  /** Whether the server is known to have ended the attempt. If not, it is handed back. */
  #ended = false;
  /** Aborts when the lease is lost or the worker lets go. */
  readonly #held: Scope;
  /** The handler's signal: it follows `#held` only while the handler runs. */
  readonly #handling: Scope;
  readonly #reporter: Reporter;
  readonly #task: Task;
  #question: Question | undefined;

  constructor(
    private readonly session: Session,
    private readonly outbox: Outbox,
    private readonly claimed: TaskFragment,
  ) {
    this.#held = new Scope(session.alive.signal);
    this.#handling = new Scope(this.#held.signal);
    this.#reporter = new Reporter(session, claimed.taskRunId, this.#held);
    this.#task = taskOf(claimed, this.#handling.signal, this.#reporter, (text, options) => this.#ask(text, options));
  }

  async run(handle: Handler): Promise<void> {
    const { session, claimed } = this;
    const beating = keepLease(session, claimed, this.#held);
    const outcome = await this.#call(handle);
    const error = await this.#settle(this.#question ? { question: this.#question } : outcome);
    this.#held.abort();
    this.#held.release();
    await beating;
    if (!this.#ended) await handBack(session, claimed.taskRunId);

    if (session.settings.onFinished) {
      await session.settings.onFinished(this.#task, error);
    } else if (error) {
      const { stepId, run } = claimed.stepRun;
      // Quoting keeps the control characters of users' text out of the terminal.
      session.logger.warn(
        `quorate: step ${stepId} of run ${run.id} was not completed: ${JSON.stringify(explain(error))}`,
      );
    }
  }

  async #call(handle: Handler): Promise<Outcome> {
    let output: unknown;
    try {
      output = await handle(this.#task);
    } catch (error) {
      return { error: asError(error) };
    } finally {
      this.#handling.release();
    }
    try {
      return { output: new RawJSON(stringify(output)) };
    } catch (cause) {
      return { error: new Error("the output cannot be written as JSON", { cause }) };
    }
  }

  /** Keeps the handler's first question, and stops the handler. */
  #ask(text: string, { toId, answerSchema, checkpoint }: AskOptions = {}): never {
    // The checkpoint is written now, since the handler may change it as it unwinds.
    this.#question ??= { text, toId, answerSchema, checkpoint: new RawJSON(stringify(checkpoint)) };
    const asked = new Error("the task has asked a question, and goes on in another attempt");
    this.#handling.abort(asked);
    throw asked;
  }

  /** Tells the server what came of the handler. It returns why, if that was not accepted. */
  async #settle(outcome: Outcome): Promise<Error | undefined> {
    const fatal = "error" in outcome && causesOf(outcome.error).some((cause) => cause instanceof FatalError);
    if (fatal) this.session.stop(outcome.error);
    const settling = !fatal && !this.#held.signal.aborted;
    await this.#reporter.close(settling ? lastReportMs.settling : lastReportMs.handingBack, settling);
    if (fatal) return outcome.error;
    if (this.#held.signal.aborted) {
      const reason = asError(this.#held.signal.reason);
      this.#ended = codeOf(reason) === "LEASE_LOST";
      return reason;
    }
    if ("error" in outcome) return this.#fail(outcome.error);
    const ending = { taskRunId: this.claimed.taskRunId, usage: this.#reporter.usage };
    const what = "question" in outcome ? "the question" : "the output";
    try {
      if ("question" in outcome) {
        const input = { ...ending, ...outcome.question };
        await this.session.persist((options) => this.session.send(AskQuestionDocument, { input }, options));
      } else {
        await this.#complete({ ...ending, output: outcome.output });
      }
      this.#ended = true;
      return undefined;
    } catch (cause) {
      this.#ended = codeOf(cause) === "LEASE_LOST";
      if (this.#ended) return asError(cause);
      if (this.session.alive.signal.aborted || isSurvivable(cause)) {
        return new Error(`${what} was not acknowledged`, { cause });
      }
      return this.#fail(new Error(`${what} was refused`, { cause }));
    }
  }

  /** Hands in an output: first in a batch, then alone, so that it neither suffers for its neighbours nor claims again. */
  #complete(completion: Completion): Promise<void> {
    let batched = false;
    return this.session.persist(async () => {
      let refusals: Refusals | undefined;
      if (!batched) {
        batched = true;
        try {
          refusals = await this.outbox.post(completion);
          this.hasSlot = false;
        } catch (error) {
          if (isSurvivable(error)) throw error;
        }
      }
      refusals ??= (await this.session.exchange([completion], undefined)).refusals;
      const refusal = refusals.get(completion.taskRunId);
      if (refusal) throw refusal;
    });
  }

  async #fail(error: Error): Promise<Error> {
    const input = {
      taskRunId: this.claimed.taskRunId,
      errorMessage: explain(error).slice(0, maxFailureLength).toWellFormed(),
      retryable: !causesOf(error).some((cause) => cause instanceof PermanentError),
      usage: this.#reporter.usage,
    };
    try {
      await this.session.persist((options) => this.session.send(FailTaskDocument, { input }, options));
      this.#ended = true;
    } catch (unreported) {
      this.#ended = codeOf(unreported) === "LEASE_LOST";
    }
    return error;
  }
}

function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(messageOf(thrown));
}

/** An error's message, then those of its causes that add to it. */
function explain(error: Error): string {
  return causesOf(error)
    .map(messageOf)
    .reduce((text, cause) => (text.includes(cause) ? text : `${text}: ${cause}`));
}
