import {
  Archive,
  Ban,
  Circle,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CirclePause,
  CirclePlay,
  CircleX,
  Hourglass,
  MessageCircleQuestion,
  PencilLine,
  SkipForward,
  TriangleAlert,
  Undo2,
  type LucideIcon,
} from "lucide-react";
import type {
  AttemptStatus,
  DeliveryStatus,
  QuorumOutcome,
  RunStatus,
  StepRunStatus,
  Verdict,
  WorkflowStatus,
} from "../api/generated";
import { label } from "./words";

export type Tone = "neutral" | "info" | "good" | "warn" | "bad";

export type AnyStatus =
  | RunStatus
  | StepRunStatus
  | AttemptStatus
  | Verdict
  | QuorumOutcome
  | WorkflowStatus
  | DeliveryStatus
  | "STUCK"
  | "ON_HOLD";

const looks: Partial<Record<AnyStatus, readonly [Tone, LucideIcon]>> = {
  PENDING: ["neutral", CircleDashed],
  ON_HOLD: ["neutral", CirclePause],
  READY: ["info", CircleDot],
  RUNNING: ["info", CirclePlay],
  WAITING: ["warn", Hourglass],
  ASKED: ["warn", MessageCircleQuestion],
  SUCCEEDED: ["good", CircleCheck],
  APPROVED: ["good", CircleCheck],
  PUBLISHED: ["good", CircleCheck],
  DELIVERED: ["good", CircleCheck],
  RETURNED: ["warn", Undo2],
  CHANGES_REQUESTED: ["warn", Undo2],
  FAILED: ["bad", CircleX],
  REJECTED: ["bad", CircleX],
  LOST: ["bad", CircleX],
  TIMED_OUT: ["bad", CircleX],
  STUCK: ["bad", TriangleAlert],
  CANCELED: ["neutral", Ban],
  BLOCKED: ["neutral", Ban],
  SKIPPED: ["neutral", SkipForward],
  DRAFT: ["neutral", PencilLine],
  ARCHIVED: ["neutral", Archive],
};

/** Each status has an icon as well as a colour. */
export function lookOf(status: AnyStatus): readonly [Tone, LucideIcon] {
  return looks[status] ?? ["neutral", Circle];
}

/** A run's status as the list's counts name it. */
export function statusOfRun({ status, stuck }: { status: RunStatus; stuck: boolean }): AnyStatus {
  if (stuck) return "STUCK";
  return status === "PENDING" ? "ON_HOLD" : status;
}

export function Status({ of }: { of: AnyStatus }) {
  const [tone, Icon] = lookOf(of);
  return (
    <span className={`badge ${tone}`}>
      <Icon />
      {label(of)}
    </span>
  );
}
