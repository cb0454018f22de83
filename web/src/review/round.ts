import type { RoundFragment, SaidFragment, StepRunStatus, SupersededReason, VoicedFragment } from "../api/generated";

export function isOpen(status: StepRunStatus): boolean {
  return status === "READY" || status === "RUNNING" || status === "WAITING";
}

/** The decisions that stand, or that stood when the round ended. */
export function standing(round: RoundFragment): VoicedFragment[] {
  return round.decisions.filter((decision) => !decision.supersededAt || decision.supersededReason === "REWORK");
}

const supersededBy: Record<SupersededReason, string | undefined> = {
  REPLACED: "replaced",
  WITHDRAWN: "withdrawn",
  SEAT_CHANGED: "the seat changed",
  REWORK: "the work went back",
  RESET: "the vote was reset",
};

/** Why a decision no longer counts, in a few words. Undefined for one that does. */
export function whySuperseded({ supersededReason }: Pick<SaidFragment, "supersededReason">): string | undefined {
  return supersededReason ? (supersededBy[supersededReason] ?? "superseded") : undefined;
}
