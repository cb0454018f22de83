/** Waits, and resolves to false as soon as the signal aborts. */
export function sleep(ms: number, signal?: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    if (signal?.aborted) {
      resolve(false);
      return;
    }
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve(!signal?.aborted);
    };
    const timer = setTimeout(end, Math.max(ms, 0));
    signal?.addEventListener("abort", end);
  });
}

/**
 * A controller that also aborts with its parent, until it is released.
 * `AbortSignal.any` has no release, and on Node.js 20 leaves a trace of each child in a long-lived parent.
 */
export class Scope extends AbortController {
  readonly #parent: AbortSignal | undefined;
  readonly #follow = () => this.abort(this.#parent?.reason);
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(parent?: AbortSignal) {
    super();
    this.#parent = parent;
    if (parent?.aborted) this.#follow();
    else parent?.addEventListener("abort", this.#follow);
  }

  /** Aborts after a time, in place of any earlier timeout. */
  setTimeout(ms: number): this {
    this.clearTimeout();
    this.#timer = setTimeout(() => this.abort(new Error(`nothing came in ${Math.round(ms)} ms`)), ms);
    return this;
  }

  clearTimeout(): void {
    clearTimeout(this.#timer);
  }

  /** Lets go of the parent and of the timeout, without aborting. */
  release(): void {
    this.clearTimeout();
    this.#parent?.removeEventListener("abort", this.#follow);
  }
}
