/**
 * Wraps a job so that it never overlaps itself and rests between passes, at least as long as the last one took.
 * Calls made meanwhile share one more pass. Each call's promise is settled by a pass that began after it.
 */
export function coalesce(job: () => Promise<void>, restMs: number): () => Promise<void> {
  let rested: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | undefined;
  return () => {
    if (next) return next;
    let began = 0;
    const pass = rested.then(() => {
      next = undefined;
      began = performance.now();
      return job();
    });
    const rest = () => new Promise((done) => setTimeout(done, Math.max(restMs, performance.now() - began)));
    rested = pass.then(rest, rest);
    return (next = pass);
  };
}
