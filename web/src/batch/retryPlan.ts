import type { PickedFragment } from "../api/generated";

export interface RetryChoice {
  /** Each run's own revision, the newest of its workflow, or a number. */
  revision: "own" | "newest" | number;
  /** Whether runs in flight are moved. */
  move: boolean;
}

/** The arguments of `retryRun` for one run, or the reason to leave it alone. */
export type RetryPlan = { skip: string } | { revisionNumber: number | null; cancel: boolean };

export function inFlight({ status }: PickedFragment): boolean {
  return status === "RUNNING" || status === "PENDING";
}

export function planRetry(run: PickedFragment, { revision, move }: RetryChoice): RetryPlan {
  const own = run.revision.number;
  const wanted = revision === "own" ? own : revision === "newest" ? run.workflow.revisionNumber : revision;
  if (run.status === "SUCCEEDED") return { skip: "It has succeeded." };
  if (run.redactedAt) return { skip: "It was erased." };
  if (wanted < own) return { skip: "It is on a later revision." };
  if (!inFlight(run)) return { revisionNumber: wanted === own ? null : wanted, cancel: false };
  if (!move || revision === "own") return { skip: "It is in flight." };
  if (wanted === own) return { skip: "It is in flight on that revision." };
  if (run.outcome) return { skip: "Its finally steps are at work." };
  if (run.parent && !run.retryOf) return { skip: "Its parent waits for it." };
  return { revisionNumber: wanted, cancel: true };
}
