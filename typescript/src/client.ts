import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { print } from "graphql";
import { isPassing, isRateLimited, QuorateError } from "./errors.js";
import { follow } from "./follow.js";
import * as api from "./generated.js";
import { randomKey } from "./json.js";
import { payload, Transport, type CallOptions, type ClientOptions, type Operation } from "./transport.js";
import type { Decision, LogChunk, Question, Run, RunEvent, RunSummary, StepRun, StepSummary } from "./types.js";

/** A document as text, or as graphql-codegen writes it in either of its modes. */
export type Document<Data, Variables> = string | Operation<Data, Variables> | TypedDocumentNode<Data, Variables>;

/** Whether a run with this status will never change again. */
export function hasEnded(status: api.RunStatus): boolean {
  return status === "SUCCEEDED" || status === "FAILED" || status === "CANCELED";
}

/**
 * Acts as the member whose token it holds. A refusal is thrown as a {@link QuorateError}.
 *
 * A call that is safe to repeat is tried up to four times while the server is unavailable.
 * Any other is repeated only when it was rate limited, and so did nothing.
 */
export class Client {
  readonly #transport: Transport;

  /** Makes no request. */
  constructor(options: ClientOptions) {
    this.#transport = new Transport(options);
  }

  /** Starts a run. Given no idempotency key it makes one, so its own retries never start a second run. */
  async startRun(input: api.StartRunInput, options?: CallOptions): Promise<Run> {
    const keyed = { ...input, idempotencyKey: input.idempotencyKey || randomKey() };
    return payload((await this.#repeatable(api.StartRunDocument, { input: keyed }, options)).startRun).run;
  }

  /** Returns a run as it is now. */
  async run(id: string, options?: CallOptions): Promise<Run> {
    return (await this.#repeatable(api.GetRunDocument, { id }, options)).run ?? notFound("run", id);
  }

  /** Returns one round of a step, with what it received, what it made, and its attempts, questions and decisions. */
  async stepRun(id: string, options?: CallOptions): Promise<StepRun> {
    return (await this.#repeatable(api.GetStepRunDocument, { id }, options)).stepRun ?? notFound("step run", id);
  }

  /** Yields the runs that meet every condition, newest first, and fetches each page when it is reached. */
  async *runs(filter: api.RunFilter = {}, options?: CallOptions): AsyncGenerator<RunSummary, void> {
    for (let after: string | null = null; ;) {
      const { runs }: api.ListRunsQuery = await this.#repeatable(api.ListRunsDocument, { filter, after }, options);
      yield* runs.nodes;
      if (!runs.pageInfo.hasNextPage) return;
      after = runs.pageInfo.endCursor;
    }
  }

  /**
   * Yields a run now and after each change, never older than before, and stops after the run has ended.
   * Quick changes may merge. Once it has reached the server, it reconnects by itself.
   */
  async *watch(runId: string, options: CallOptions = {}): AsyncGenerator<Run, void> {
    let version = 0;
    for await (const { runStatus: run } of follow(this.#transport, api.WatchRunDocument, { runId }, options)) {
      if (run.version <= version) continue;
      version = run.version;
      yield run;
    }
  }

  /** Returns a run once it has ended, however it ended. */
  async wait(runId: string, options?: CallOptions): Promise<Run> {
    for await (const run of this.watch(runId, options)) if (hasEnded(run.status)) return run;
    throw new QuorateError("INTERNAL", `the server completed the stream of run ${runId}, which has not ended`);
  }

  /** Yields each event whose `seq` is above `afterSeq`, once and in order, until the run has ended. It reconnects too. */
  async *watchEvents(runId: string, options: CallOptions & { afterSeq?: number } = {}): AsyncGenerator<RunEvent, void> {
    const position = { runId, afterSeq: options.afterSeq ?? 0 };
    for await (const { runEvents: event } of follow(this.#transport, api.WatchEventsDocument, position, options)) {
      position.afterSeq = event.seq;
      yield event;
    }
  }

  /**
   * Yields an attempt's log, stored and then live, until the attempt has ended. It reconnects too.
   * A chunk has no text when only the progress has changed.
   */
  async *watchLog(
    taskRunId: string,
    options: CallOptions & { fromOffset?: number } = {},
  ): AsyncGenerator<LogChunk, void> {
    const position = { taskRunId, fromOffset: options.fromOffset ?? 0 };
    for await (const { attemptLog: chunk } of follow(this.#transport, api.WatchLogDocument, position, options)) {
      position.fromOffset = chunk.nextOffset;
      yield chunk;
    }
  }

  /** Cancels a run. Without `force`, one with `finally` steps stays running until they have ended. */
  async cancelRun(input: api.CancelRunInput, options?: CallOptions): Promise<Run> {
    return payload((await this.#repeatable(api.CancelRunDocument, { input }, options)).cancelRun).run;
  }

  /** Starts a new run from a failed or canceled one, keeping the steps that succeeded. */
  async retryRun(input: api.RetryRunInput, options?: CallOptions): Promise<Run> {
    const keyed = { ...input, idempotencyKey: input.idempotencyKey || randomKey() };
    return payload((await this.#repeatable(api.RetryRunDocument, { input: keyed }, options)).retryRun).run;
  }

  /** Completes a signal step, or leaves the signal for when that step opens. */
  async signalRun(input: api.SignalRunInput, options?: CallOptions): Promise<StepSummary> {
    return payload((await this.#repeatable(api.SignalRunDocument, { input }, options)).signalRun).stepRun;
  }

  /** Completes a step that waits for a person. It is not repeated: after UNAVAILABLE, read the step. */
  async submitStep(input: api.SubmitStepInput, options?: CallOptions): Promise<StepSummary> {
    return payload((await this.request(api.SubmitStepDocument, { input }, options)).submitStep).stepRun;
  }

  /** Records the caller's verdict at a review. */
  async recordDecision(input: api.RecordDecisionInput, options?: CallOptions): Promise<Decision> {
    return payload((await this.#repeatable(api.RecordDecisionDocument, { input }, options)).recordDecision).decision;
  }

  /** Answers what an agent asked, which makes its task ready again. */
  async answerQuestion(input: api.AnswerQuestionInput, options?: CallOptions): Promise<Question> {
    return payload((await this.#repeatable(api.AnswerQuestionDocument, { input }, options)).answerQuestion).question;
  }

  /** Sends any query or mutation, and returns its data. Set `repeatable` if it is safe to send twice. */
  request<Data = unknown, Variables = Record<string, unknown>>(
    document: Document<Data, Variables>,
    variables?: NoInfer<Variables>,
    { signal, repeatable }: CallOptions & { repeatable?: boolean } = {},
  ): Promise<Data> {
    const repeatOn = repeatable ? isPassing : isRateLimited;
    return this.#transport.send(textOf(document), variables as Variables, { signal, repeatOn });
  }

  /** Yields the results of any subscription. It reconnects, and reads `variables` again each time that it does. */
  subscribe<Data = unknown, Variables = Record<string, unknown>>(
    document: Document<Data, Variables>,
    variables?: NoInfer<Variables>,
    options: CallOptions = {},
  ): AsyncGenerator<Data, void> {
    return follow(this.#transport, textOf(document), variables as Variables, options);
  }

  #repeatable<Data, Variables>(operation: Operation<Data, Variables>, variables: Variables, options?: CallOptions) {
    return this.#transport.send(operation, variables, { signal: options?.signal, repeatOn: isPassing });
  }
}

function textOf<Data, Variables>(document: Document<Data, Variables>): Operation<Data, Variables> {
  return typeof document === "object" && "kind" in document ? print(document) : document;
}

function notFound(kind: string, id: string): never {
  throw new QuorateError("NOT_FOUND", `there is no ${kind} ${JSON.stringify(id)} in this space`);
}
