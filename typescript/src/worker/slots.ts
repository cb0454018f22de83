/** Counts the room for tasks. A slot is taken by each task in hand, and by each that a claim in flight may bring. */
export class Slots {
  #free: number;
  #wake: (() => void) | undefined;

  constructor(
    count: number,
    private readonly closed: AbortSignal,
  ) {
    this.#free = count;
    closed.addEventListener("abort", () => this.#wake?.());
  }

  /** Waits for a free slot and takes as many as are free, up to a limit. It gives 0 once closed. For one caller at a time. */
  async reserve(limit: number): Promise<number> {
    while (this.#free === 0 && !this.closed.aborted) await new Promise<void>((resolve) => (this.#wake = resolve));
    const taken = this.closed.aborted ? 0 : Math.min(this.#free, limit);
    this.#free -= taken;
    return taken;
  }

  release(count: number): void {
    this.#free += count;
    this.#wake?.();
  }
}
