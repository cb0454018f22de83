import { retryAfterMs } from "../backoff.js";
import { codeOf, QuorateError } from "../errors.js";
import { HeartbeatTaskDocument, type TaskFragment } from "../generated.js";
import { sleep } from "../signals.js";
import type { Session } from "./session.js";

/** Bounds how long a handler goes on after its run is canceled. */
const longestBeatMs = 5000;
const shortestBeatMs = 100;
/** Short, because a lease runs out by itself. */
const handBackTimeoutMs = 2000;

/**
 * Sends heartbeats until `held` aborts, and aborts it when the lease is lost.
 * It measures the lease on this machine's clock, from before each request, so the two clocks need not agree.
 */
export async function keepLease(session: Session, task: TaskFragment, held: AbortController): Promise<void> {
  const { leaseSeconds } = session.settings;
  const leaseMs = leaseSeconds * 1000;
  const interval = Math.min(leaseMs / 3, longestBeatMs);
  const deadline = task.deadlineAt ? Date.parse(task.deadlineAt) : Infinity;
  const input = { taskRunId: task.taskRunId, leaseSeconds };
  let expires = performance.now() + leaseMs;
  let wait = interval;
  for (;;) {
    // A heartbeat just after the deadline stops the handler promptly.
    const untilDeadline = Math.max(deadline - Date.now() + shortestBeatMs, interval / 5);
    if (!(await sleep(Math.min(wait, untilDeadline, expires - performance.now()), held.signal))) return;
    const sent = performance.now();
    if (sent >= expires) {
      held.abort(new QuorateError("LEASE_LOST", "the lease ran out before a heartbeat could reach the server"));
      return;
    }
    try {
      const timeoutMs = Math.min(expires - sent, leaseMs / 2);
      await session.send(HeartbeatTaskDocument, { input }, { signal: held.signal, timeoutMs });
      expires = sent + leaseMs;
      wait = interval - (performance.now() - sent);
    } catch (error) {
      if (codeOf(error) === "LEASE_LOST") {
        held.abort(error);
        return;
      }
      wait = Math.max(interval / 3, retryAfterMs(error));
    }
  }
}

/** Cuts the lease to a second, so that another worker gets the task without its counting as a failure. */
export async function handBack(session: Session, taskRunId: string): Promise<void> {
  const input = { taskRunId, leaseSeconds: 1 };
  await Promise.allSettled([session.send(HeartbeatTaskDocument, { input }, { timeoutMs: handBackTimeoutMs })]);
}
