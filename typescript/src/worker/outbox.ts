import { setImmediate } from "node:timers/promises";
import type { QuorateError } from "../errors.js";
import type { CompleteTaskInput } from "../generated.js";
import type { RawJSON } from "../json.js";

/** The most completions, and the most claims, that one request takes. */
export const maxBatch = 100;
/** Keeps a batch well inside the server's limit on a request. A larger output travels alone. */
const maxBatchBytes = 1 << 20;

export type Completion = CompleteTaskInput & { output: RawJSON };

/** The completions that the server refused, by attempt. */
export type Refusals = Map<string, QuorateError>;

interface Parcel {
  completion: Completion;
  bytes: number;
  resolve: (refusals: Promise<Refusals>) => void;
}

/** Sends, in one request, the completions that gathered during the last. An idle worker sends at once. */
export class Outbox {
  readonly #waiting: Parcel[] = [];
  #sending = false;

  constructor(private readonly send: (batch: Completion[]) => Promise<Refusals>) {}

  /** Resolves to the refusals of the batch that carried the completion, and rejects if that whole request failed. */
  post(completion: Completion): Promise<Refusals> {
    return new Promise((resolve) => {
      this.#waiting.push({ completion, bytes: Buffer.byteLength(completion.output.text), resolve });
      if (!this.#sending) void this.#sendAll();
    });
  }

  async #sendAll(): Promise<void> {
    this.#sending = true;
    while (this.#waiting.length > 0) {
      // Handlers that end in the same turn of the event loop share a request.
      await setImmediate();
      const batch = this.#gather();
      const answer = this.send(batch.map((parcel) => parcel.completion));
      for (const parcel of batch) parcel.resolve(answer);
      await Promise.allSettled([answer]);
    }
    this.#sending = false;
  }

  #gather(): Parcel[] {
    let bytes = 0;
    const leftOver = this.#waiting.findIndex((parcel, i) => (bytes += parcel.bytes) > maxBatchBytes || i === maxBatch);
    return this.#waiting.splice(0, leftOver < 0 ? maxBatch : Math.max(leftOver, 1));
  }
}
