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
  if (wanted < own) return { skip: "It is on a later revision." };
  if (inFlight(run) && (!move || revision === "own")) return { skip: "It is in flight." };
  if (inFlight(run) && wanted === own) return { skip: "It is in flight on that revision." };
  return { revisionNumber: wanted === own ? null : wanted, cancel: inFlight(run) };
}
