import { Backoff } from "../backoff.js";
import { codeOf, isSurvivable, messageOf, QuorateError } from "../errors.js";
import { ReportTaskDocument, type ReportTaskInput, type UsageInput } from "../generated.js";
import { Scope, sleep } from "../signals.js";
import type { Session } from "./session.js";

/** How long news gathers before it is sent. */
const gatherMs = 250;
/** The server's limits on one report. */
const maxLogBytes = 64 << 10;
const maxProgressLength = 255;
const maxUsage = 1e15;
/** Bounds the memory of a log that is written faster than the server takes it. */
const maxUnsentLength = 4 << 20;
const leftOut = "\n[Some of the log is left out here: it was written faster than it could be sent.]\n";

/** Sends an attempt's log, progress and usage in the background, one report at a time. Trouble with that never fails the task. */
export class Reporter {
  /** The attempt's totals, if there are any. */
  usage: UsageInput | undefined;
  #usageUnsent = false;
  #progress: string | undefined;
  #log = "";
  #logOverflowed = false;
  #logOffset = 0;
  #sending: Promise<void> | undefined;
  /** Aborts when the handler has ended, so that nothing more is gathered. */
  readonly #closing = new AbortController();
  /** Aborts when nothing more is to be sent. */
  readonly #open = new Scope();

  /** @param held It is aborted if a report finds that the lease is lost. */
  constructor(
    private readonly session: Session,
    private readonly taskRunId: string,
    private readonly held: AbortController,
  ) {}

  write(text: string): void {
    if (this.#logOverflowed || !this.#listening) return;
    const room = Math.max(maxUnsentLength - this.#log.length, 0);
    this.#logOverflowed = text.length > room;
    this.#log += this.#logOverflowed ? text.slice(0, room) + leftOut : text;
    this.#wake();
  }

  setProgress(line: string): void {
    if (!this.#listening) return;
    this.#progress = line.slice(0, maxProgressLength).toWellFormed();
    this.#wake();
  }

  addUsage(more: UsageInput): void {
    const sum = (name: keyof UsageInput) => {
      const amount = more[name] ?? 0;
      if (Number.isFinite(amount) && amount >= 0) return Math.min((this.usage?.[name] ?? 0) + amount, maxUsage);
      throw new RangeError(`${name} must be a number that is not negative, not ${amount}`);
    };
    this.usage = { inputTokens: sum("inputTokens"), outputTokens: sum("outputTokens"), costUsd: sum("costUsd") };
    this.#usageUnsent = true;
    if (this.#listening) this.#wake();
  }

  /**
   * Sends what is left, for no longer than the given time, and nothing afterwards.
   * @param usageFollows Whether the mutation that ends the attempt will carry the usage, which then needs no report.
   */
  async close(timeoutMs: number, usageFollows: boolean): Promise<void> {
    this.#closing.abort();
    if (!this.#sending) return;
    if (usageFollows) this.#usageUnsent = false;
    this.#open.setTimeout(timeoutMs);
    await this.#sending;
    this.#open.release();
  }

  get #listening(): boolean {
    return !this.#closing.signal.aborted && !this.#open.signal.aborted;
  }

  #wake(): void {
    this.#sending ??= this.#sendAll();
  }

  async #sendAll(): Promise<void> {
    try {
      do {
        await sleep(this.#log.length < maxLogBytes ? gatherMs : 0, this.#closing.signal);
        if (this.#hasNews) await this.#send(this.#takeReport());
      } while (this.#hasNews);
    } catch (error) {
      this.#open.abort();
      this.#log = "";
      if (codeOf(error) === "LEASE_LOST") this.held.abort(error);
      else this.session.logger.warn(`quorate: gave up reporting on attempt ${this.taskRunId}: ${messageOf(error)}`);
    }
    this.#sending = undefined;
  }

  get #hasNews(): boolean {
    return this.#log !== "" || this.#progress !== undefined || this.#usageUnsent;
  }

  #takeReport(): ReportTaskInput & { log: string } {
    // This never splits a character.
    const { read } = new TextEncoder().encodeInto(this.#log, new Uint8Array(maxLogBytes));
    const log = this.#log.slice(0, read).toWellFormed();
    const report = { taskRunId: this.taskRunId, log, progress: this.#progress, usage: this.usage };
    this.#log = this.#log.slice(read);
    this.#logOverflowed &&= this.#log.length > maxUnsentLength / 2;
    this.#progress = undefined;
    this.#usageUnsent = false;
    return report;
  }

  /** Repeats a report until it is accepted. Its offset keeps a repeat from appending twice. */
  async #send(report: ReportTaskInput & { log: string }): Promise<void> {
    const { signal } = this.#open;
    const backoff = new Backoff();
    for (;;) {
      try {
        await this.session.send(ReportTaskDocument, { input: { ...report, logOffset: this.#logOffset } }, { signal });
        this.#logOffset += Buffer.byteLength(report.log);
        return;
      } catch (error) {
        // A database that failed over may have lost the end of the log.
        const expected = error instanceof QuorateError ? error.extensions.expectedOffset : undefined;
        if (typeof expected === "number" && expected < this.#logOffset) this.#logOffset = expected;
        else if (!isSurvivable(error) || !(await backoff.pause(error, signal))) throw error;
      }
    }
  }
}
