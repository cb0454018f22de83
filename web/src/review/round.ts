import type { RoundFragment, SaidFragment, StepRunStatus } from "../api/generated";

export function isOpen(status: StepRunStatus): boolean {
  return status === "READY" || status === "RUNNING" || status === "WAITING";
}

/** The decisions that stand, or that stood when the round ended. */
export function standing(round: RoundFragment): SaidFragment[] {
  return round.decisions.filter((decision) => !decision.supersededAt || decision.supersededReason === "REWORK");
}
