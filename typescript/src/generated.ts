/** Internal type. DO NOT USE DIRECTLY. */
type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
/** Internal type. DO NOT USE DIRECTLY. */
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
export type AnswerQuestionInput = {
  /** At most as long as a comment. */
  answer?: unknown;
  questionId: string;
};

export type AskQuestionInput = {
  /** A JSON Schema for the answer, of at most 8 KiB. By default, text. */
  answerSchema?: unknown;
  /** Handed to the next attempt, so that it can go on from here. */
  checkpoint?: unknown;
  taskRunId: string;
  text: string;
  /** An active person who can read the run. Defaults to whoever started it. */
  toId?: string | null | undefined;
  usage?: UsageInput | null | undefined;
};

export type AttemptStatus =
  /** It ended with a question. */
  | 'ASKED'
  | 'CANCELED'
  | 'FAILED'
  /** Its lease expired. */
  | 'LOST'
  | 'RUNNING'
  | 'SUCCEEDED'
  | 'TIMED_OUT';

export type CancelRunInput = {
  /** Ends the run at once, without its `finally` steps. For editors. */
  force?: boolean;
  reason?: string | null | undefined;
  runId: string;
};

export type ClaimTasksInput = {
  /** From 1 to 3600. */
  leaseSeconds?: number;
  /** At most 100. */
  max?: number;
  /** How long to wait for work when there is none, at most 60. */
  waitSeconds?: number;
  worker?: string | null | undefined;
};

export type CompleteTaskInput = {
  output?: unknown;
  outputSummary?: string | null | undefined;
  taskRunId: string;
  usage?: UsageInput | null | undefined;
};

export type ContextSource =
  /** The task's questions so far, with their answers. */
  | 'ANSWERS'
  /** What the agent saved when it last asked. */
  | 'CHECKPOINT'
  /** The comments that sent the work back, each until its review has judged the work again. */
  | 'FEEDBACK'
  | 'INPUT'
  /** This step's output in the round before. */
  | 'PREVIOUS_OUTPUT'
  | 'STEP';

/**
 * The value of `extensions.code` on every error. A refused mutation changes nothing.
 * Losing a guard is no error: the mutation answers `applied: false` with the current state.
 */
export type ErrorCode =
  /** The handle, key or slug is taken. */
  | 'ALREADY_EXISTS'
  /** The caller's access does not allow this. */
  | 'FORBIDDEN'
  /** The document is not GraphQL. */
  | 'GRAPHQL_PARSE_FAILED'
  /** The document or its variables do not fit the schema. */
  | 'GRAPHQL_VALIDATION_FAILED'
  /** The idempotency key was used before with other arguments. */
  | 'IDEMPOTENCY_MISMATCH'
  /** A fault in the server; `extensions.requestId` finds it in the log. */
  | 'INTERNAL'
  /** The definition has errors; `extensions.problems` lists them as `DefinitionProblem` does. */
  | 'INVALID_DEFINITION'
  /** An argument is wrong; `extensions.field` names it. For a value that fails its schema, `extensions.problems` has a `path` and a `message` for each of up to 100 places. */
  | 'INVALID_INPUT'
  /** The object is not in a state that allows this, such as a draft workflow or an ended run. */
  | 'INVALID_STATE'
  /** The state machine has no such move. */
  | 'INVALID_TRANSITION'
  /** The attempt expired or was canceled. The worker must stop. */
  | 'LEASE_LOST'
  /** The request is past a documented limit; the message names it. */
  | 'LIMIT_EXCEEDED'
  /** No such object in the caller's space. */
  | 'NOT_FOUND'
  /** The caller holds no deciding seat at this review. */
  | 'NOT_SEATED'
  /** The server does not know this hash of a persisted query: send the document with it. */
  | 'PERSISTED_QUERY_NOT_FOUND'
  /** Too many requests; `extensions.retryAfterSeconds` says how long to wait. */
  | 'RATE_LIMITED'
  /** Someone else saved first; `extensions.currentRevision` is the revision to start from. */
  | 'REVISION_CONFLICT'
  /** The named seat was removed, waived or handed to someone else. */
  | 'SEAT_CHANGED'
  /** The review excludes this member, for instance as an author of the work. */
  | 'SELF_REVIEW'
  /** The step run has ended, or a later round replaced it. */
  | 'STEP_CLOSED'
  /** The token is missing, unknown, expired or revoked, or its member is inactive. */
  | 'UNAUTHENTICATED'
  /** The database or server is briefly unavailable. A write may or may not have happened: read again, or repeat it if it is safe to repeat or has an idempotency key. */
  | 'UNAVAILABLE';

export type FailTaskInput = {
  errorMessage: string;
  /** False ends the task whatever its retry policy. A review task's failure never ends the review. */
  retryable?: boolean;
  taskRunId: string;
  usage?: UsageInput | null | undefined;
};

export type HeartbeatTaskInput = {
  leaseSeconds?: number;
  taskRunId: string;
};

export type LabelInput = {
  /** Up to 63 letters, digits, `_`, `-`, `.` and `/`. */
  name: string;
  value: string;
};

/** An agent's tasks are claimed by priority, then oldest first. */
export type Priority =
  | 'HIGH'
  | 'LOW'
  | 'NORMAL';

export type RecordDecisionInput = {
  /** Required with CHANGES_REQUESTED. */
  comment?: string | null | undefined;
  note?: string | null | undefined;
  /** Needed only by a caller who holds both roles and names no seat. */
  role?: SeatRole | null | undefined;
  /** A guard: SEAT_CHANGED unless the caller still holds this seat. */
  seatId?: string | null | undefined;
  /** The round being judged. A verdict on an earlier round gets STEP_CLOSED and never counts for a later one. */
  stepRunId: string;
  verdict: Verdict;
};

export type ReportTaskInput = {
  /** Text to append, at most 65,536 bytes. */
  log?: string | null | undefined;
  /**
   * How many bytes of log, in UTF-8, the worker sent before this, so that a repeat appends nothing. Without it, the text is always appended.
   * An offset past what the server has is INVALID_INPUT, and `extensions.expectedOffset` says where to go on from.
   */
  logOffset?: number | null | undefined;
  /** Replaces the line of status, and is cut to 255 bytes. An empty one clears it. */
  progress?: string | null | undefined;
  taskRunId: string;
  usage?: UsageInput | null | undefined;
};

export type RetryRunInput = {
  /** Cancels a run that is in flight, in the same transaction and without its `finally` steps, and so moves it. For editors. */
  cancel?: boolean;
  idempotencyKey?: string | null | undefined;
  /** Retries on a newer revision that was published, keeping what it leaves unchanged. For editors. */
  revisionNumber?: number | null | undefined;
  runId: string;
};

export type RunEventType =
  | 'ATTEMPT_FAILED'
  /** An agent claimed a review task. For other tasks the step's status says so. */
  | 'ATTEMPT_STARTED'
  /** More of a `for_each`'s children have ended. */
  | 'CHILDREN_ENDED'
  | 'DECISIONS_CLEARED'
  | 'DECISION_RECORDED'
  | 'DECISION_SUPERSEDED'
  /** The ordinary steps have ended and `finally` steps follow. `to` is the outcome. */
  | 'OUTCOME_FIXED'
  | 'QUESTION_ANSWERED'
  | 'QUESTION_ASKED'
  | 'REVIEW_ESCALATED'
  | 'REWORK_STARTED'
  | 'RUN_CREATED'
  /** An admin erased the run's content. */
  | 'RUN_REDACTED'
  | 'RUN_STATUS_CHANGED'
  | 'SEAT_ADDED'
  | 'SEAT_CHANGED'
  | 'SEAT_REMOVED'
  | 'SIGNAL_RECEIVED'
  /** The run began to wait for a concurrency slot, took one, or gave one back before its end. */
  | 'SLOT_CHANGED'
  | 'STEP_STATUS_CHANGED'
  /** A change to a member made the run stuck, or freed it. */
  | 'STUCK_CHANGED'
  /** An editor gave a reviewing agent new attempts. */
  | 'TASK_RETRIED';

/** All given conditions must hold. */
export type RunFilter = {
  /** Runs in which this step is open. Needs `workflowId`. */
  atStep?: string | null | undefined;
  createdAfter?: string | null | undefined;
  createdBefore?: string | null | undefined;
  createdById?: string | null | undefined;
  endedAfter?: string | null | undefined;
  endedBefore?: string | null | undefined;
  issueId?: string | null | undefined;
  /** Runs that have every one of these labels, with exactly this value. At most 20. */
  labels?: Array<LabelInput> | null | undefined;
  /** Runs in which this member holds a seat, or is the runner or target of a step. */
  participantId?: string | null | undefined;
  /** Needs `workflowId`. */
  revisionNumber?: number | null | undefined;
  /**
   * Each word must begin a word of the title, the issue or a label's value, whatever its letter case and accents.
   * Punctuation only divides words. A blank search narrows nothing.
   */
  search?: string | null | undefined;
  status?: Array<RunStatus> | null | undefined;
  stuck?: boolean | null | undefined;
  workflowId?: string | null | undefined;
};

export type RunStatus =
  | 'CANCELED'
  | 'FAILED'
  /** Created on hold; no step has started. */
  | 'PENDING'
  | 'RUNNING'
  | 'SUCCEEDED';

export type SeatInput = {
  /** Defaults to true for reviewers and approvers. False waives a seat that this one shadows. */
  decisionRequired?: boolean | null | undefined;
  holderId: string;
  position?: number | null | undefined;
  role: SeatRole;
  /** Omit it to seat the holder at every step. */
  stepId?: string | null | undefined;
};

export type SeatRole =
  | 'APPROVER'
  /** May submit a person's step beside its runner. */
  | 'COLLABORATOR'
  | 'REVIEWER'
  /** Does the step's work. */
  | 'RUNNER'
  /** Follows the run. */
  | 'WATCHER';

export type SignalRunInput = {
  /** Becomes the step's output. */
  payload?: unknown;
  /** A guard: STEP_CLOSED unless this is the step's latest round. Required from round 2. */
  round?: number | null | undefined;
  runId: string;
  stepId: string;
};

export type StartRunInput = {
  /** Leaves the run PENDING until `transitionRun` starts it. */
  hold?: boolean;
  /** The same key returns the same run, for as long as that run is kept. */
  idempotencyKey?: string | null | undefined;
  input?: unknown;
  issueId?: string | null | undefined;
  /** Added to the definition's, which win. A run has at most 20. */
  labels?: Array<LabelInput> | null | undefined;
  /** Defaults to the definition's. */
  priority?: Priority | null | undefined;
  /** Runs an earlier revision of a published workflow. For editors. */
  revisionNumber?: number | null | undefined;
  /** Seats to add before any step opens. Needs the access that `addSeat` needs. */
  seats?: Array<SeatInput> | null | undefined;
  title?: string | null | undefined;
  workflowId: string;
};

export type StepRunStatus =
  /** Never started, because the run ended first. */
  | 'BLOCKED'
  | 'CANCELED'
  | 'FAILED'
  /** Its needs have not ended, or it waits for a concurrency slot. */
  | 'PENDING'
  /** Queued for an agent's worker. */
  | 'READY'
  /** A review that sent the work back. */
  | 'RETURNED'
  | 'RUNNING'
  /** Its `when` was false. */
  | 'SKIPPED'
  | 'SUCCEEDED'
  /** Waiting for something other than a worker. `waitingOn` says what. */
  | 'WAITING';

export type StepType =
  | 'AGENT_TASK'
  /** Waits for a time. */
  | 'DELAY'
  | 'HUMAN_TASK'
  | 'REVIEW'
  /** Waits for a value from outside. */
  | 'SIGNAL'
  /** Runs another workflow, once or for each item of a list. */
  | 'WORKFLOW';

export type SubmitStepInput = {
  output?: unknown;
  stepRunId: string;
};

export type TaskKind =
  /** The agent holds a seat at a review. The output, `{verdict, comment}`, is recorded as its decision. */
  | 'REVIEW'
  | 'WORK';

/** The attempt's totals so far, so that a repeat counts once. Each is from 0 to 10¹⁵, and the highest that was reported counts. */
export type UsageInput = {
  costUsd?: number | null | undefined;
  inputTokens?: number | null | undefined;
  outputTokens?: number | null | undefined;
};

export type Verdict =
  | 'APPROVED'
  /** Sends the work back, or rejects it when no round is left. */
  | 'CHANGES_REQUESTED'
  | 'REJECTED';

export type WaitReason =
  /** For `answerQuestion`. */
  | 'ANSWER'
  /** For the runs that a workflow step has started. */
  | 'CHILDREN'
  /** Other runs hold the slots of its concurrency key. */
  | 'CONCURRENCY'
  | 'DECISIONS'
  /** Those who could act are inactive, no longer eligible, or out of attempts. */
  | 'HOLDER_UNAVAILABLE'
  | 'NO_RUNNER'
  | 'ON_HOLD'
  | 'RETRY_BACKOFF'
  /** For `signalRun`. */
  | 'SIGNAL'
  | 'SUBMISSION'
  /** For a delay to end, at `until`. */
  | 'TIME'
  | 'TOO_FEW_SEATS'
  /** Ready, and no worker has claimed it. */
  | 'WORKER';

type MemberRef_Agent_Fragment = { id: string, handle: string, name: string };

type MemberRef_User_Fragment = { id: string, handle: string, name: string };

export type MemberRefFragment =
  | MemberRef_Agent_Fragment
  | MemberRef_User_Fragment
;

export type WaitFragment = { reason: WaitReason, stuck: boolean, message: string, since: string, until: string | null, stepRun: { id: string, stepId: string } | null, members: Array<
    | MemberRef_Agent_Fragment
    | MemberRef_User_Fragment
  > };

export type RunSummaryFragment = { id: string, title: string, issueId: string | null, priority: Priority, status: RunStatus, outcome: RunStatus | null, version: number, stuck: boolean, errorMessage: string | null, createdAt: string, startedAt: string | null, endedAt: string | null, labels: Array<{ name: string, value: string }>, workflow: { id: string, key: string }, waitingOn: Array<WaitFragment>, createdBy:
    | MemberRef_Agent_Fragment
    | MemberRef_User_Fragment
   };

export type RunFragment = (
  { input: unknown, result: unknown, usage: UsageFragment, steps: Array<StepSummaryFragment> }
  & RunSummaryFragment
);

export type StepSummaryFragment = { id: string, stepId: string, type: StepType, status: StepRunStatus, round: number, taskRunId: string | null, outputSummary: string | null, errorMessage: string | null, startedAt: string | null, endedAt: string | null, runner:
    | MemberRef_Agent_Fragment
    | MemberRef_User_Fragment
   | null };

export type StepRunFragment = (
  { prompt: string, output: unknown, deadlineAt: string | null, run: { id: string }, definition: { outputSchema: unknown }, context: Array<{ name: string, source: ContextSource, fromStep: string | null, value: unknown }>, attempts: Array<AttemptFragment>, questions: Array<QuestionFragment>, decisions: Array<DecisionFragment> }
  & StepSummaryFragment
);

export type UsageFragment = { inputTokens: number, outputTokens: number, costUsd: number };

export type LogChunkFragment = { text: string, nextOffset: number, progress: string | null };

export type AttemptFragment = { taskRunId: string, number: number, status: AttemptStatus, worker: string | null, progress: string | null, errorMessage: string | null, startedAt: string, endedAt: string | null, usage: UsageFragment };

export type QuestionFragment = { id: string, text: string, answerSchema: unknown, answer: unknown, askedAt: string, answeredAt: string | null, viewerCanAnswer: boolean, askedBy:
    | MemberRef_Agent_Fragment
    | MemberRef_User_Fragment
  , askedOf:
    | MemberRef_Agent_Fragment
    | MemberRef_User_Fragment
   };

export type DecisionFragment = { id: string, verdict: Verdict, comment: string | null, subjectDigest: string, decidedAt: string, decider:
    | MemberRef_Agent_Fragment
    | MemberRef_User_Fragment
   };

export type RunEventFragment = { id: string, seq: number, type: RunEventType, at: string, from: string | null, to: string | null, message: string, data: unknown, actor:
    | MemberRef_Agent_Fragment
    | MemberRef_User_Fragment
   | null, stepRun: { id: string, stepId: string } | null };

export type GetRunQueryVariables = Exact<{
  id: string;
}>;


export type GetRunQuery = { run: RunFragment | null };

export type GetStepRunQueryVariables = Exact<{
  id: string;
}>;


export type GetStepRunQuery = { stepRun: StepRunFragment | null };

export type ListRunsQueryVariables = Exact<{
  filter: RunFilter;
  after?: string | null | undefined;
}>;


export type ListRunsQuery = { runs: { nodes: Array<RunSummaryFragment>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type StartRunMutationVariables = Exact<{
  input: StartRunInput;
}>;


export type StartRunMutation = { startRun: { run: RunFragment } | null };

export type CancelRunMutationVariables = Exact<{
  input: CancelRunInput;
}>;


export type CancelRunMutation = { cancelRun: { run: RunFragment } | null };

export type RetryRunMutationVariables = Exact<{
  input: RetryRunInput;
}>;


export type RetryRunMutation = { retryRun: { run: RunFragment } | null };

export type SignalRunMutationVariables = Exact<{
  input: SignalRunInput;
}>;


export type SignalRunMutation = { signalRun: { stepRun: StepSummaryFragment } | null };

export type SubmitStepMutationVariables = Exact<{
  input: SubmitStepInput;
}>;


export type SubmitStepMutation = { submitStep: { stepRun: StepSummaryFragment } | null };

export type RecordDecisionMutationVariables = Exact<{
  input: RecordDecisionInput;
}>;


export type RecordDecisionMutation = { recordDecision: { decision: DecisionFragment } | null };

export type AnswerQuestionMutationVariables = Exact<{
  input: AnswerQuestionInput;
}>;


export type AnswerQuestionMutation = { answerQuestion: { question: QuestionFragment } | null };

export type WatchRunSubscriptionVariables = Exact<{
  runId: string;
}>;


export type WatchRunSubscription = { runStatus: RunFragment };

export type WatchEventsSubscriptionVariables = Exact<{
  runId: string;
  afterSeq: number;
}>;


export type WatchEventsSubscription = { runEvents: RunEventFragment };

export type WatchLogSubscriptionVariables = Exact<{
  taskRunId: string;
  fromOffset: number;
}>;


export type WatchLogSubscription = { attemptLog: LogChunkFragment };

export type TaskFragment = { taskId: string, idempotencyKey: string, previousError: string | null, taskRunId: string, kind: TaskKind, attempt: number, prompt: string, message: string, outputSchema: unknown, deadlineAt: string | null, stepRun: { id: string, stepId: string, round: number, run: { id: string, title: string, issueId: string | null, workflow: { id: string, key: string } } }, agentRevision: { number: number, name: string, instructions: string }, context: Array<{ name: string, source: ContextSource, fromStep: string | null, exactValue: { json: string } }>, receipts: Array<{ envelope: string, keyId: string, runId: string }> };

export type CompleteTasksMutationVariables = Exact<{
  completions: Array<CompleteTaskInput> | CompleteTaskInput;
  claim?: ClaimTasksInput | null | undefined;
}>;


export type CompleteTasksMutation = { completeTasks: { refusals: Array<{ taskRunId: string, code: ErrorCode, message: string }>, tasks: Array<TaskFragment> } | null };

export type HeartbeatTaskMutationVariables = Exact<{
  input: HeartbeatTaskInput;
}>;


export type HeartbeatTaskMutation = { heartbeatTask: { leaseExpiresAt: string } | null };

export type FailTaskMutationVariables = Exact<{
  input: FailTaskInput;
}>;


export type FailTaskMutation = { failTask: { __typename: 'StepRunPayload' } | null };

export type ReportTaskMutationVariables = Exact<{
  input: ReportTaskInput;
}>;


export type ReportTaskMutation = { reportTask: { __typename: 'AttemptPayload' } | null };

export type AskQuestionMutationVariables = Exact<{
  input: AskQuestionInput;
}>;


export type AskQuestionMutation = { askQuestion: { __typename: 'QuestionPayload' } | null };

export class TypedDocumentString<TResult, TVariables>
  extends String
  implements DocumentTypeDecoration<TResult, TVariables>
{
  __apiType?: NonNullable<DocumentTypeDecoration<TResult, TVariables>['__apiType']>;
  private value: string;
  public __meta__?: Record<string, any> | undefined;

  constructor(value: string, __meta__?: Record<string, any> | undefined) {
    super(value);
    this.value = value;
    this.__meta__ = __meta__;
  }

  override toString(): string & DocumentTypeDecoration<TResult, TVariables> {
    return this.value;
  }
}
export const MemberRefFragmentDoc = new TypedDocumentString(`
    fragment MemberRef on Member {
  id
  handle
  name
}
    `, {"fragmentName":"MemberRef"}) as unknown as TypedDocumentString<MemberRefFragment, unknown>;
export const WaitFragmentDoc = new TypedDocumentString(`
    fragment Wait on Wait {
  stepRun {
    id
    stepId
  }
  reason
  members {
    ...MemberRef
  }
  stuck
  message
  since
  until
}
    fragment MemberRef on Member {
  id
  handle
  name
}`, {"fragmentName":"Wait"}) as unknown as TypedDocumentString<WaitFragment, unknown>;
export const RunSummaryFragmentDoc = new TypedDocumentString(`
    fragment RunSummary on Run {
  id
  title
  issueId
  labels {
    name
    value
  }
  priority
  workflow {
    id
    key
  }
  status
  outcome
  version
  stuck
  errorMessage
  waitingOn {
    ...Wait
  }
  createdBy {
    ...MemberRef
  }
  createdAt
  startedAt
  endedAt
}
    fragment MemberRef on Member {
  id
  handle
  name
}
fragment Wait on Wait {
  stepRun {
    id
    stepId
  }
  reason
  members {
    ...MemberRef
  }
  stuck
  message
  since
  until
}`, {"fragmentName":"RunSummary"}) as unknown as TypedDocumentString<RunSummaryFragment, unknown>;
export const UsageFragmentDoc = new TypedDocumentString(`
    fragment Usage on Usage {
  inputTokens
  outputTokens
  costUsd
}
    `, {"fragmentName":"Usage"}) as unknown as TypedDocumentString<UsageFragment, unknown>;
export const StepSummaryFragmentDoc = new TypedDocumentString(`
    fragment StepSummary on StepRun {
  id
  stepId
  type
  status
  round
  runner {
    ...MemberRef
  }
  taskRunId
  outputSummary
  errorMessage
  startedAt
  endedAt
}
    fragment MemberRef on Member {
  id
  handle
  name
}`, {"fragmentName":"StepSummary"}) as unknown as TypedDocumentString<StepSummaryFragment, unknown>;
export const RunFragmentDoc = new TypedDocumentString(`
    fragment Run on Run {
  ...RunSummary
  input
  result
  usage {
    ...Usage
  }
  steps {
    ...StepSummary
  }
}
    fragment MemberRef on Member {
  id
  handle
  name
}
fragment Wait on Wait {
  stepRun {
    id
    stepId
  }
  reason
  members {
    ...MemberRef
  }
  stuck
  message
  since
  until
}
fragment RunSummary on Run {
  id
  title
  issueId
  labels {
    name
    value
  }
  priority
  workflow {
    id
    key
  }
  status
  outcome
  version
  stuck
  errorMessage
  waitingOn {
    ...Wait
  }
  createdBy {
    ...MemberRef
  }
  createdAt
  startedAt
  endedAt
}
fragment StepSummary on StepRun {
  id
  stepId
  type
  status
  round
  runner {
    ...MemberRef
  }
  taskRunId
  outputSummary
  errorMessage
  startedAt
  endedAt
}
fragment Usage on Usage {
  inputTokens
  outputTokens
  costUsd
}`, {"fragmentName":"Run"}) as unknown as TypedDocumentString<RunFragment, unknown>;
export const AttemptFragmentDoc = new TypedDocumentString(`
    fragment Attempt on Attempt {
  taskRunId
  number
  status
  worker
  progress
  usage {
    ...Usage
  }
  errorMessage
  startedAt
  endedAt
}
    fragment Usage on Usage {
  inputTokens
  outputTokens
  costUsd
}`, {"fragmentName":"Attempt"}) as unknown as TypedDocumentString<AttemptFragment, unknown>;
export const QuestionFragmentDoc = new TypedDocumentString(`
    fragment Question on Question {
  id
  askedBy {
    ...MemberRef
  }
  askedOf {
    ...MemberRef
  }
  text
  answerSchema
  answer
  askedAt
  answeredAt
  viewerCanAnswer
}
    fragment MemberRef on Member {
  id
  handle
  name
}`, {"fragmentName":"Question"}) as unknown as TypedDocumentString<QuestionFragment, unknown>;
export const DecisionFragmentDoc = new TypedDocumentString(`
    fragment Decision on Decision {
  id
  decider {
    ...MemberRef
  }
  verdict
  comment
  subjectDigest
  decidedAt
}
    fragment MemberRef on Member {
  id
  handle
  name
}`, {"fragmentName":"Decision"}) as unknown as TypedDocumentString<DecisionFragment, unknown>;
export const StepRunFragmentDoc = new TypedDocumentString(`
    fragment StepRun on StepRun {
  ...StepSummary
  run {
    id
  }
  prompt
  output
  deadlineAt
  definition {
    outputSchema
  }
  context {
    name
    source
    fromStep
    value
  }
  attempts {
    ...Attempt
  }
  questions {
    ...Question
  }
  decisions {
    ...Decision
  }
}
    fragment MemberRef on Member {
  id
  handle
  name
}
fragment StepSummary on StepRun {
  id
  stepId
  type
  status
  round
  runner {
    ...MemberRef
  }
  taskRunId
  outputSummary
  errorMessage
  startedAt
  endedAt
}
fragment Usage on Usage {
  inputTokens
  outputTokens
  costUsd
}
fragment Attempt on Attempt {
  taskRunId
  number
  status
  worker
  progress
  usage {
    ...Usage
  }
  errorMessage
  startedAt
  endedAt
}
fragment Question on Question {
  id
  askedBy {
    ...MemberRef
  }
  askedOf {
    ...MemberRef
  }
  text
  answerSchema
  answer
  askedAt
  answeredAt
  viewerCanAnswer
}
fragment Decision on Decision {
  id
  decider {
    ...MemberRef
  }
  verdict
  comment
  subjectDigest
  decidedAt
}`, {"fragmentName":"StepRun"}) as unknown as TypedDocumentString<StepRunFragment, unknown>;
export const LogChunkFragmentDoc = new TypedDocumentString(`
    fragment LogChunk on LogChunk {
  text
  nextOffset
  progress
}
    `, {"fragmentName":"LogChunk"}) as unknown as TypedDocumentString<LogChunkFragment, unknown>;
export const RunEventFragmentDoc = new TypedDocumentString(`
    fragment RunEvent on RunEvent {
  id
  seq
  type
  at
  actor {
    ...MemberRef
  }
  stepRun {
    id
    stepId
  }
  from
  to
  message
  data
}
    fragment MemberRef on Member {
  id
  handle
  name
}`, {"fragmentName":"RunEvent"}) as unknown as TypedDocumentString<RunEventFragment, unknown>;
export const TaskFragmentDoc = new TypedDocumentString(`
    fragment Task on Task {
  taskId
  idempotencyKey
  previousError
  taskRunId
  kind
  attempt
  prompt
  message
  outputSchema
  deadlineAt
  stepRun {
    id
    stepId
    round
    run {
      id
      title
      issueId
      workflow {
        id
        key
      }
    }
  }
  agentRevision {
    number
    name
    instructions
  }
  context {
    name
    source
    fromStep
    exactValue {
      json
    }
  }
  receipts {
    envelope
    keyId
    runId
  }
}
    `, {"fragmentName":"Task"}) as unknown as TypedDocumentString<TaskFragment, unknown>;
export const GetRunDocument = new TypedDocumentString(`
    query GetRun($id: ID!) {
  run(id: $id) {
    ...Run
  }
}
    fragment MemberRef on Member {
  id
  handle
  name
}
fragment Wait on Wait {
  stepRun {
    id
    stepId
  }
  reason
  members {
    ...MemberRef
  }
  stuck
  message
  since
  until
}
fragment RunSummary on Run {
  id
  title
  issueId
  labels {
    name
    value
  }
  priority
  workflow {
    id
    key
  }
  status
  outcome
  version
  stuck
  errorMessage
  waitingOn {
    ...Wait
  }
  createdBy {
    ...MemberRef
  }
  createdAt
  startedAt
  endedAt
}
fragment Run on Run {
  ...RunSummary
  input
  result
  usage {
    ...Usage
  }
  steps {
    ...StepSummary
  }
}
fragment StepSummary on StepRun {
  id
  stepId
  type
  status
  round
  runner {
    ...MemberRef
  }
  taskRunId
  outputSummary
  errorMessage
  startedAt
  endedAt
}
fragment Usage on Usage {
  inputTokens
  outputTokens
  costUsd
}`) as unknown as TypedDocumentString<GetRunQuery, GetRunQueryVariables>;
export const GetStepRunDocument = new TypedDocumentString(`
    query GetStepRun($id: ID!) {
  stepRun(id: $id) {
    ...StepRun
  }
}
    fragment MemberRef on Member {
  id
  handle
  name
}
fragment StepSummary on StepRun {
  id
  stepId
  type
  status
  round
  runner {
    ...MemberRef
  }
  taskRunId
  outputSummary
  errorMessage
  startedAt
  endedAt
}
fragment StepRun on StepRun {
  ...StepSummary
  run {
    id
  }
  prompt
  output
  deadlineAt
  definition {
    outputSchema
  }
  context {
    name
    source
    fromStep
    value
  }
  attempts {
    ...Attempt
  }
  questions {
    ...Question
  }
  decisions {
    ...Decision
  }
}
fragment Usage on Usage {
  inputTokens
  outputTokens
  costUsd
}
fragment Attempt on Attempt {
  taskRunId
  number
  status
  worker
  progress
  usage {
    ...Usage
  }
  errorMessage
  startedAt
  endedAt
}
fragment Question on Question {
  id
  askedBy {
    ...MemberRef
  }
  askedOf {
    ...MemberRef
  }
  text
  answerSchema
  answer
  askedAt
  answeredAt
  viewerCanAnswer
}
fragment Decision on Decision {
  id
  decider {
    ...MemberRef
  }
  verdict
  comment
  subjectDigest
  decidedAt
}`) as unknown as TypedDocumentString<GetStepRunQuery, GetStepRunQueryVariables>;
export const ListRunsDocument = new TypedDocumentString(`
    query ListRuns($filter: RunFilter!, $after: String) {
  runs(filter: $filter, first: 50, after: $after) {
    nodes {
      ...RunSummary
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    fragment MemberRef on Member {
  id
  handle
  name
}
fragment Wait on Wait {
  stepRun {
    id
    stepId
  }
  reason
  members {
    ...MemberRef
  }
  stuck
  message
  since
  until
}
fragment RunSummary on Run {
  id
  title
  issueId
  labels {
    name
    value
  }
  priority
  workflow {
    id
    key
  }
  status
  outcome
  version
  stuck
  errorMessage
  waitingOn {
    ...Wait
  }
  createdBy {
    ...MemberRef
  }
  createdAt
  startedAt
  endedAt
}`) as unknown as TypedDocumentString<ListRunsQuery, ListRunsQueryVariables>;
export const StartRunDocument = new TypedDocumentString(`
    mutation StartRun($input: StartRunInput!) {
  startRun(input: $input) {
    run {
      ...Run
    }
  }
}
    fragment MemberRef on Member {
  id
  handle
  name
}
fragment Wait on Wait {
  stepRun {
    id
    stepId
  }
  reason
  members {
    ...MemberRef
  }
  stuck
  message
  since
  until
}
fragment RunSummary on Run {
  id
  title
  issueId
  labels {
    name
    value
  }
  priority
  workflow {
    id
    key
  }
  status
  outcome
  version
  stuck
  errorMessage
  waitingOn {
    ...Wait
  }
  createdBy {
    ...MemberRef
  }
  createdAt
  startedAt
  endedAt
}
fragment Run on Run {
  ...RunSummary
  input
  result
  usage {
    ...Usage
  }
  steps {
    ...StepSummary
  }
}
fragment StepSummary on StepRun {
  id
  stepId
  type
  status
  round
  runner {
    ...MemberRef
  }
  taskRunId
  outputSummary
  errorMessage
  startedAt
  endedAt
}
fragment Usage on Usage {
  inputTokens
  outputTokens
  costUsd
}`) as unknown as TypedDocumentString<StartRunMutation, StartRunMutationVariables>;
export const CancelRunDocument = new TypedDocumentString(`
    mutation CancelRun($input: CancelRunInput!) {
  cancelRun(input: $input) {
    run {
      ...Run
    }
  }
}
    fragment MemberRef on Member {
  id
  handle
  name
}
fragment Wait on Wait {
  stepRun {
    id
    stepId
  }
  reason
  members {
    ...MemberRef
  }
  stuck
  message
  since
  until
}
fragment RunSummary on Run {
  id
  title
  issueId
  labels {
    name
    value
  }
  priority
  workflow {
    id
    key
  }
  status
  outcome
  version
  stuck
  errorMessage
  waitingOn {
    ...Wait
  }
  createdBy {
    ...MemberRef
  }
  createdAt
  startedAt
  endedAt
}
fragment Run on Run {
  ...RunSummary
  input
  result
  usage {
    ...Usage
  }
  steps {
    ...StepSummary
  }
}
fragment StepSummary on StepRun {
  id
  stepId
  type
  status
  round
  runner {
    ...MemberRef
  }
  taskRunId
  outputSummary
  errorMessage
  startedAt
  endedAt
}
fragment Usage on Usage {
  inputTokens
  outputTokens
  costUsd
}`) as unknown as TypedDocumentString<CancelRunMutation, CancelRunMutationVariables>;
export const RetryRunDocument = new TypedDocumentString(`
    mutation RetryRun($input: RetryRunInput!) {
  retryRun(input: $input) {
    run {
      ...Run
    }
  }
}
    fragment MemberRef on Member {
  id
  handle
  name
}
fragment Wait on Wait {
  stepRun {
    id
    stepId
  }
  reason
  members {
    ...MemberRef
  }
  stuck
  message
  since
  until
}
fragment RunSummary on Run {
  id
  title
  issueId
  labels {
    name
    value
  }
  priority
  workflow {
    id
    key
  }
  status
  outcome
  version
  stuck
  errorMessage
  waitingOn {
    ...Wait
  }
  createdBy {
    ...MemberRef
  }
  createdAt
  startedAt
  endedAt
}
fragment Run on Run {
  ...RunSummary
  input
  result
  usage {
    ...Usage
  }
  steps {
    ...StepSummary
  }
}
fragment StepSummary on StepRun {
  id
  stepId
  type
  status
  round
  runner {
    ...MemberRef
  }
  taskRunId
  outputSummary
  errorMessage
  startedAt
  endedAt
}
fragment Usage on Usage {
  inputTokens
  outputTokens
  costUsd
}`) as unknown as TypedDocumentString<RetryRunMutation, RetryRunMutationVariables>;
export const SignalRunDocument = new TypedDocumentString(`
    mutation SignalRun($input: SignalRunInput!) {
  signalRun(input: $input) {
    stepRun {
      ...StepSummary
    }
  }
}
    fragment MemberRef on Member {
  id
  handle
  name
}
fragment StepSummary on StepRun {
  id
  stepId
  type
  status
  round
  runner {
    ...MemberRef
  }
  taskRunId
  outputSummary
  errorMessage
  startedAt
  endedAt
}`) as unknown as TypedDocumentString<SignalRunMutation, SignalRunMutationVariables>;
export const SubmitStepDocument = new TypedDocumentString(`
    mutation SubmitStep($input: SubmitStepInput!) {
  submitStep(input: $input) {
    stepRun {
      ...StepSummary
    }
  }
}
    fragment MemberRef on Member {
  id
  handle
  name
}
fragment StepSummary on StepRun {
  id
  stepId
  type
  status
  round
  runner {
    ...MemberRef
  }
  taskRunId
  outputSummary
  errorMessage
  startedAt
  endedAt
}`) as unknown as TypedDocumentString<SubmitStepMutation, SubmitStepMutationVariables>;
export const RecordDecisionDocument = new TypedDocumentString(`
    mutation RecordDecision($input: RecordDecisionInput!) {
  recordDecision(input: $input) {
    decision {
      ...Decision
    }
  }
}
    fragment MemberRef on Member {
  id
  handle
  name
}
fragment Decision on Decision {
  id
  decider {
    ...MemberRef
  }
  verdict
  comment
  subjectDigest
  decidedAt
}`) as unknown as TypedDocumentString<RecordDecisionMutation, RecordDecisionMutationVariables>;
export const AnswerQuestionDocument = new TypedDocumentString(`
    mutation AnswerQuestion($input: AnswerQuestionInput!) {
  answerQuestion(input: $input) {
    question {
      ...Question
    }
  }
}
    fragment MemberRef on Member {
  id
  handle
  name
}
fragment Question on Question {
  id
  askedBy {
    ...MemberRef
  }
  askedOf {
    ...MemberRef
  }
  text
  answerSchema
  answer
  askedAt
  answeredAt
  viewerCanAnswer
}`) as unknown as TypedDocumentString<AnswerQuestionMutation, AnswerQuestionMutationVariables>;
export const WatchRunDocument = new TypedDocumentString(`
    subscription WatchRun($runId: ID!) {
  runStatus(runId: $runId) {
    ...Run
  }
}
    fragment MemberRef on Member {
  id
  handle
  name
}
fragment Wait on Wait {
  stepRun {
    id
    stepId
  }
  reason
  members {
    ...MemberRef
  }
  stuck
  message
  since
  until
}
fragment RunSummary on Run {
  id
  title
  issueId
  labels {
    name
    value
  }
  priority
  workflow {
    id
    key
  }
  status
  outcome
  version
  stuck
  errorMessage
  waitingOn {
    ...Wait
  }
  createdBy {
    ...MemberRef
  }
  createdAt
  startedAt
  endedAt
}
fragment Run on Run {
  ...RunSummary
  input
  result
  usage {
    ...Usage
  }
  steps {
    ...StepSummary
  }
}
fragment StepSummary on StepRun {
  id
  stepId
  type
  status
  round
  runner {
    ...MemberRef
  }
  taskRunId
  outputSummary
  errorMessage
  startedAt
  endedAt
}
fragment Usage on Usage {
  inputTokens
  outputTokens
  costUsd
}`) as unknown as TypedDocumentString<WatchRunSubscription, WatchRunSubscriptionVariables>;
export const WatchEventsDocument = new TypedDocumentString(`
    subscription WatchEvents($runId: ID!, $afterSeq: Int!) {
  runEvents(runId: $runId, afterSeq: $afterSeq) {
    ...RunEvent
  }
}
    fragment MemberRef on Member {
  id
  handle
  name
}
fragment RunEvent on RunEvent {
  id
  seq
  type
  at
  actor {
    ...MemberRef
  }
  stepRun {
    id
    stepId
  }
  from
  to
  message
  data
}`) as unknown as TypedDocumentString<WatchEventsSubscription, WatchEventsSubscriptionVariables>;
export const WatchLogDocument = new TypedDocumentString(`
    subscription WatchLog($taskRunId: String!, $fromOffset: Int!) {
  attemptLog(taskRunId: $taskRunId, fromOffset: $fromOffset, withProgress: true) {
    ...LogChunk
  }
}
    fragment LogChunk on LogChunk {
  text
  nextOffset
  progress
}`) as unknown as TypedDocumentString<WatchLogSubscription, WatchLogSubscriptionVariables>;
export const CompleteTasksDocument = new TypedDocumentString(`
    mutation CompleteTasks($completions: [CompleteTaskInput!]!, $claim: ClaimTasksInput) {
  completeTasks(input: {completions: $completions, claim: $claim}) {
    refusals {
      taskRunId
      code
      message
    }
    tasks {
      ...Task
    }
  }
}
    fragment Task on Task {
  taskId
  idempotencyKey
  previousError
  taskRunId
  kind
  attempt
  prompt
  message
  outputSchema
  deadlineAt
  stepRun {
    id
    stepId
    round
    run {
      id
      title
      issueId
      workflow {
        id
        key
      }
    }
  }
  agentRevision {
    number
    name
    instructions
  }
  context {
    name
    source
    fromStep
    exactValue {
      json
    }
  }
  receipts {
    envelope
    keyId
    runId
  }
}`) as unknown as TypedDocumentString<CompleteTasksMutation, CompleteTasksMutationVariables>;
export const HeartbeatTaskDocument = new TypedDocumentString(`
    mutation HeartbeatTask($input: HeartbeatTaskInput!) {
  heartbeatTask(input: $input) {
    leaseExpiresAt
  }
}
    `) as unknown as TypedDocumentString<HeartbeatTaskMutation, HeartbeatTaskMutationVariables>;
export const FailTaskDocument = new TypedDocumentString(`
    mutation FailTask($input: FailTaskInput!) {
  failTask(input: $input) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<FailTaskMutation, FailTaskMutationVariables>;
export const ReportTaskDocument = new TypedDocumentString(`
    mutation ReportTask($input: ReportTaskInput!) {
  reportTask(input: $input) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<ReportTaskMutation, ReportTaskMutationVariables>;
export const AskQuestionDocument = new TypedDocumentString(`
    mutation AskQuestion($input: AskQuestionInput!) {
  askQuestion(input: $input) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<AskQuestionMutation, AskQuestionMutationVariables>;