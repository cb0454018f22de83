# The schema's types are bound to the domain's own. A field is a struct field or a method unless it needs a read.
schema:
  - graph/*.graphqls

exec:
  layout: follow-schema
  dir: graph/generated
  package: generated

model:
  filename: graph/model/inputs.generated.go
  package: model

omit_complexity: true
omit_gqlgen_version_in_file_notice: true
omit_getters: true
omit_root_models: true
skip_mod_tidy: true
skip_validation: true

models:
  ID: {model: github.com/99designs/gqlgen/graphql.ID}
  Int: {model: github.com/99designs/gqlgen/graphql.Int}
  String:
    model:
      - github.com/99designs/gqlgen/graphql.String
      - github.com/quorate-project/quorate/graph/model.Optional

  # Scalars, interfaces and enums
  DateTime: {model: github.com/quorate-project/quorate/graph/model.DateTime}
  JSON: {model: github.com/quorate-project/quorate/graph/model.JSON}
  Node: {model: github.com/quorate-project/quorate/graph/model.Node}
  Member: {model: github.com/quorate-project/quorate/graph/model.Member}
  ErrorCode: {model: github.com/quorate-project/quorate/internal/fault.Code}
  Access: {model: github.com/quorate-project/quorate/internal/member.Access}
  MemberKind: {model: github.com/quorate-project/quorate/internal/member.Kind}
  WorkflowStatus: {model: github.com/quorate-project/quorate/internal/blueprint.Status}
  StepType: {model: github.com/quorate-project/quorate/internal/definition.StepType}
  Severity: {model: github.com/quorate-project/quorate/internal/definition.Severity}
  RunStatus: {model: github.com/quorate-project/quorate/internal/workflow.RunStatus}
  StepRunStatus: {model: github.com/quorate-project/quorate/internal/workflow.StepStatus}
  ContextSource: {model: github.com/quorate-project/quorate/internal/workflow.ContextSource}
  WaitReason: {model: github.com/quorate-project/quorate/internal/workflow.WaitReason}
  RunOrder: {model: github.com/quorate-project/quorate/internal/loaders.RunOrder}
  TaskKind: {model: github.com/quorate-project/quorate/internal/workflow.TaskKind}
  AttemptStatus: {model: github.com/quorate-project/quorate/internal/workflow.AttemptStatus}
  SeatRole: {model: github.com/quorate-project/quorate/internal/definition.Role}
  SeatScope: {model: github.com/quorate-project/quorate/internal/workflow.Scope}
  SeatProvenance: {model: github.com/quorate-project/quorate/internal/workflow.Provenance}
  Verdict: {model: github.com/quorate-project/quorate/internal/tally.Verdict}
  SupersededReason: {model: github.com/quorate-project/quorate/internal/workflow.SupersededReason}
  QuorumOutcome: {model: github.com/quorate-project/quorate/internal/workflow.QuorumOutcome}
  InboxKind: {model: github.com/quorate-project/quorate/internal/workflow.InboxKind}
  RunEventType: {model: github.com/quorate-project/quorate/internal/workflow.EventType}

  # Connections
  PageInfo: {model: github.com/quorate-project/quorate/internal/loaders.PageInfo}
  MemberConnection:
    model: github.com/quorate-project/quorate/graph/model.MemberConnection
    fields:
      edges: {resolver: true}
      totalCount: {resolver: true}
  MemberEdge: {model: github.com/quorate-project/quorate/graph/model.MemberEdge}
  WorkflowConnection: {model: github.com/quorate-project/quorate/graph/model.WorkflowConnection}
  WorkflowPayload:
    fields:
      warnings: {resolver: true}
  WorkflowEdge: {model: github.com/quorate-project/quorate/graph/model.WorkflowEdge}
  RevisionConnection: {model: github.com/quorate-project/quorate/graph/model.RevisionConnection}
  RevisionEdge: {model: github.com/quorate-project/quorate/graph/model.RevisionEdge}
  AgentRevisionConnection: {model: github.com/quorate-project/quorate/graph/model.AgentRevisionConnection}
  AgentRevisionEdge: {model: github.com/quorate-project/quorate/graph/model.AgentRevisionEdge}
  RunConnection: {model: github.com/quorate-project/quorate/graph/model.RunConnection}
  RunEdge: {model: github.com/quorate-project/quorate/graph/model.RunEdge}
  DecisionConnection: {model: github.com/quorate-project/quorate/graph/model.DecisionConnection}
  DecisionEdge: {model: github.com/quorate-project/quorate/graph/model.DecisionEdge}
  InboxItemConnection: {model: github.com/quorate-project/quorate/graph/model.InboxItemConnection}
  InboxItemEdge: {model: github.com/quorate-project/quorate/graph/model.InboxItemEdge}
  RunEventConnection: {model: github.com/quorate-project/quorate/graph/model.RunEventConnection}
  RunEventEdge: {model: github.com/quorate-project/quorate/graph/model.RunEventEdge}

  # Inputs
  RunFilter: {model: github.com/quorate-project/quorate/internal/loaders.RunFilter}
  DecisionFilter: {model: github.com/quorate-project/quorate/internal/loaders.DecisionFilter}
  CreateSpaceInput: {model: github.com/quorate-project/quorate/internal/catalog.CreateSpace}
  CreateUserInput: {model: github.com/quorate-project/quorate/internal/catalog.CreateUser}
  CreateAgentInput: {model: github.com/quorate-project/quorate/internal/catalog.CreateAgent}
  UpdateAgentInput: {model: github.com/quorate-project/quorate/internal/catalog.UpdateAgent}
  UpdateMemberInput: {model: github.com/quorate-project/quorate/internal/catalog.UpdateMember}
  LinkMemberInput: {model: github.com/quorate-project/quorate/internal/catalog.LinkMember}
  SetAgentOwnersInput: {model: github.com/quorate-project/quorate/internal/catalog.SetAgentOwners}
  SetWorkflowAccessInput: {model: github.com/quorate-project/quorate/internal/catalog.SetWorkflowAccess}
  CreateTokenInput: {model: github.com/quorate-project/quorate/internal/catalog.CreateToken}
  CreateWorkflowInput: {model: github.com/quorate-project/quorate/internal/catalog.CreateWorkflow}
  UpdateWorkflowInput: {model: github.com/quorate-project/quorate/internal/catalog.UpdateWorkflow}
  RestoreRevisionInput: {model: github.com/quorate-project/quorate/internal/catalog.RestoreRevision}
  SetTemplateSeatInput: {model: github.com/quorate-project/quorate/internal/catalog.TemplateSeat}
  RemoveTemplateSeatInput: {model: github.com/quorate-project/quorate/internal/catalog.TemplateSeat}
  StartRunInput: {model: github.com/quorate-project/quorate/internal/workflow.Start}
  TransitionRunInput: {model: github.com/quorate-project/quorate/internal/workflow.TransitionRun}
  TransitionStepRunInput: {model: github.com/quorate-project/quorate/internal/workflow.TransitionStep}
  CancelRunInput: {model: github.com/quorate-project/quorate/internal/workflow.Cancel}
  RetryRunInput: {model: github.com/quorate-project/quorate/internal/workflow.Retry}
  RequestReworkInput: {model: github.com/quorate-project/quorate/internal/workflow.RequestRework}
  SignalRunInput: {model: github.com/quorate-project/quorate/internal/workflow.SendSignal}
  SubmitStepInput: {model: github.com/quorate-project/quorate/internal/workflow.Submit}
  ClaimTasksInput: {model: github.com/quorate-project/quorate/internal/engine.Claim}
  HeartbeatTaskInput: {model: github.com/quorate-project/quorate/internal/workflow.Heartbeat}
  CompleteTaskInput: {model: github.com/quorate-project/quorate/internal/workflow.Complete}
  FailTaskInput: {model: github.com/quorate-project/quorate/internal/workflow.Fail}
  SeatInput: {model: github.com/quorate-project/quorate/internal/workflow.SeatInput}
  AddSeatInput: {model: github.com/quorate-project/quorate/internal/workflow.AddSeat}
  EnsureRoleSeatInput: {model: github.com/quorate-project/quorate/internal/workflow.EnsureRoleSeat}
  RemoveSeatInput: {model: github.com/quorate-project/quorate/internal/workflow.RemoveSeat}
  ReassignSeatInput: {model: github.com/quorate-project/quorate/internal/workflow.ReassignSeat}
  SetRunnerInput: {model: github.com/quorate-project/quorate/internal/workflow.SetRunner}
  ClearRunnerInput: {model: github.com/quorate-project/quorate/internal/workflow.ClearRunner}
  RecordDecisionInput: {model: github.com/quorate-project/quorate/internal/workflow.Decide}
  WithdrawDecisionInput: {model: github.com/quorate-project/quorate/internal/workflow.Withdraw}
  OverrideReviewInput: {model: github.com/quorate-project/quorate/internal/workflow.Override}
  SupersedeDecisionsInput: {model: github.com/quorate-project/quorate/internal/workflow.SupersedeDecisions}
  ClearDecisionsInput: {model: github.com/quorate-project/quorate/internal/workflow.ClearDecisions}
  ClaimRunLeaseInput: {model: github.com/quorate-project/quorate/internal/workflow.ClaimLease}
  RenewRunLeaseInput: {model: github.com/quorate-project/quorate/internal/workflow.RenewLease}
  ReleaseRunLeaseInput: {model: github.com/quorate-project/quorate/internal/workflow.ReleaseLease}
  ReconcileRunInput: {model: github.com/quorate-project/quorate/internal/workflow.Reconcile}

  # Payloads
  TransitionRunPayload: {model: github.com/quorate-project/quorate/internal/workflow.Answer}
  TransitionStepRunPayload: {model: github.com/quorate-project/quorate/internal/workflow.Answer}
  RunPayload: {model: github.com/quorate-project/quorate/internal/workflow.Answer}
  StepRunPayload: {model: github.com/quorate-project/quorate/internal/workflow.Answer}
  HeartbeatTaskPayload: {model: github.com/quorate-project/quorate/internal/workflow.Answer}
  SeatPayload: {model: github.com/quorate-project/quorate/internal/workflow.Answer}
  DecisionPayload: {model: github.com/quorate-project/quorate/internal/workflow.Answer}
  ResetDecisionsPayload: {model: github.com/quorate-project/quorate/internal/workflow.Answer}
  RunLeasePayload: {model: github.com/quorate-project/quorate/internal/workflow.Answer}
  CreateSpacePayload: {model: github.com/quorate-project/quorate/internal/catalog.FoundedSpace}
  CreateTokenPayload: {model: github.com/quorate-project/quorate/internal/catalog.MintedToken}
  ClaimTasksPayload: {model: github.com/quorate-project/quorate/internal/engine.Claimed}

  # Objects
  Group: {model: github.com/quorate-project/quorate/internal/member.Group}
  Binding: {model: github.com/quorate-project/quorate/internal/definition.Binding}
  TemplateSeat: {model: github.com/quorate-project/quorate/internal/definition.TemplateSeat}
  DefinitionProblem: {model: github.com/quorate-project/quorate/internal/definition.Problem}
  ContextItem: {model: github.com/quorate-project/quorate/internal/workflow.GivenValue}
  ExactValue: {model: github.com/quorate-project/quorate/graph/model.ExactValue}
  Wait:
    model: github.com/quorate-project/quorate/internal/workflow.Wait
    fields:
      message: {resolver: true}
  Task:
    model: github.com/quorate-project/quorate/internal/workflow.ClaimedTask
    fields:
      idempotencyKey: {resolver: true}
  Ballot: {model: github.com/quorate-project/quorate/internal/tally.Ballot}
  Forecast: {model: github.com/quorate-project/quorate/internal/forecast.Forecast}
  Settlement: {model: github.com/quorate-project/quorate/internal/forecast.Settlement}
  MemberChoices: {model: github.com/quorate-project/quorate/internal/loaders.Choices}
  Lease: {model: github.com/quorate-project/quorate/internal/workflow.Lease}
  Space:
    model: github.com/quorate-project/quorate/internal/member.Space
    fields:
      id: {fieldName: NodeID}
  User:
    model: github.com/quorate-project/quorate/graph/model.User
    fields:
      id: {fieldName: NodeID}
  Agent:
    model: github.com/quorate-project/quorate/graph/model.Agent
    fields:
      owners: {resolver: true}
      id: {fieldName: NodeID}
  AgentRevision:
    model: github.com/quorate-project/quorate/internal/member.AgentRevision
    fields:
      id: {fieldName: NodeID}
  SingleSignOn:
    model: github.com/quorate-project/quorate/internal/member.SignOn
    fields:
      tokensLapseAt: {resolver: true}
  Token:
    model: github.com/quorate-project/quorate/internal/member.Token
    fields:
      id: {fieldName: NodeID}
  Viewer:
    model: github.com/quorate-project/quorate/internal/member.Viewer
    fields:
      id: {fieldName: NodeID}
      member: {resolver: true}
  Workflow:
    model: github.com/quorate-project/quorate/internal/blueprint.Workflow
    fields:
      id: {fieldName: NodeID}
  WorkflowAccess:
    model: github.com/quorate-project/quorate/internal/member.WorkflowAccess
    fields:
      owners: {resolver: true}
  Revision:
    model: github.com/quorate-project/quorate/internal/blueprint.Revision
    fields:
      id: {fieldName: NodeID}
  StepDefinition:
    model: github.com/quorate-project/quorate/graph/model.StepDefinition
  Run:
    model: github.com/quorate-project/quorate/internal/workflow.Run
    fields:
      id: {fieldName: NodeID}
      revision: {resolver: true}
      input: {resolver: true}
      stuck: {resolver: true}
      parent: {resolver: true}
      priority: {fieldName: PriorityOrDefault}
  StepRun:
    model: github.com/quorate-project/quorate/internal/workflow.StepRun
    fields:
      id: {fieldName: NodeID}
      output: {resolver: true}
      children: {resolver: true}
      retryableAgents: {resolver: true}
      questions: {fieldName: AskedQuestions}
  Attempt:
    model: github.com/quorate-project/quorate/internal/workflow.Attempt
    fields:
      id: {fieldName: NodeID}
  Seat:
    model: github.com/quorate-project/quorate/internal/workflow.Seat
    fields:
      id: {fieldName: NodeID}
  Decision:
    model: github.com/quorate-project/quorate/internal/workflow.Decision
    fields:
      agentRevision: {resolver: true}
      id: {fieldName: NodeID}
  Quorum:
    model: github.com/quorate-project/quorate/internal/workflow.Quorum
    fields:
      id: {fieldName: NodeID}
  QuorumRule:
    model: github.com/quorate-project/quorate/internal/tally.Rule
    fields:
      group: {fieldName: GroupName}
  InboxItem:
    model: github.com/quorate-project/quorate/internal/workflow.InboxItem
    fields:
      id: {fieldName: NodeID}
  RunEvent:
    model: github.com/quorate-project/quorate/internal/workflow.Event
    fields:
      id: {fieldName: NodeID}

  # Children, priority, labels and retries
  Priority: {model: github.com/quorate-project/quorate/internal/definition.Priority}
  ChildProgress: {model: github.com/quorate-project/quorate/internal/workflow.ChildProgress}
  Label: {model: github.com/quorate-project/quorate/internal/workflow.Label}
  LabelInput: {model: github.com/quorate-project/quorate/internal/workflow.Label}
  RetryStep: {model: github.com/quorate-project/quorate/internal/workflow.RetryStep}

  # Reports and questions
  Usage: {model: github.com/quorate-project/quorate/internal/workflow.Usage}
  UsageInput: {model: github.com/quorate-project/quorate/internal/workflow.Usage}
  ReportTaskInput: {model: github.com/quorate-project/quorate/internal/workflow.Report}
  LogChunk: {model: github.com/quorate-project/quorate/internal/live.LogChunk}
  AskQuestionInput: {model: github.com/quorate-project/quorate/internal/workflow.Ask}
  AnswerQuestionInput: {model: github.com/quorate-project/quorate/internal/workflow.AnswerQuestion}
  RetryTaskInput: {model: github.com/quorate-project/quorate/internal/workflow.RetryTask}
  QuestionPayload: {model: github.com/quorate-project/quorate/internal/workflow.Answer}
  Question:
    model: github.com/quorate-project/quorate/internal/workflow.AskedQuestion
    fields:
      id: {fieldName: NodeID}

  # Absence and redaction
  Away: {model: github.com/quorate-project/quorate/internal/member.Absence}
  SetAwayInput: {model: github.com/quorate-project/quorate/internal/catalog.SetAway}
  RedactRunInput: {model: github.com/quorate-project/quorate/internal/catalog.RedactRun}

  # Proof
  Receipt: {model: github.com/quorate-project/quorate/internal/receipt.Receipt}
  SigningKey: {model: github.com/quorate-project/quorate/internal/catalog.SigningKey}
  AuditFilter: {model: github.com/quorate-project/quorate/internal/loaders.AuditFilter}
  AuditEntryConnection: {model: github.com/quorate-project/quorate/graph/model.AuditEntryConnection}
  AuditEntryEdge: {model: github.com/quorate-project/quorate/graph/model.AuditEntryEdge}
  AuditEntry:
    model: github.com/quorate-project/quorate/internal/audit.Entry
    fields:
      id: {fieldName: NodeID}
      actor: {resolver: true}
      before: {resolver: true}
      after: {resolver: true}
      envelope: {resolver: true}

  # Webhooks, mail and triggers
  NotificationType: {model: github.com/quorate-project/quorate/internal/notice.Type}
  WebhookFormat: {model: github.com/quorate-project/quorate/internal/notice.Format}
  DeliveryStatus: {model: github.com/quorate-project/quorate/internal/notice.Status}
  DeliveryConnection: {model: github.com/quorate-project/quorate/graph/model.DeliveryConnection}
  DeliveryEdge: {model: github.com/quorate-project/quorate/graph/model.DeliveryEdge}
  CreateWebhookInput: {model: github.com/quorate-project/quorate/internal/catalog.CreateWebhook}
  UpdateWebhookInput: {model: github.com/quorate-project/quorate/internal/catalog.UpdateWebhook}
  WebhookPayload: {model: github.com/quorate-project/quorate/internal/catalog.SavedWebhook}
  SetTriggerSecretInput: {model: github.com/quorate-project/quorate/internal/catalog.SetTriggerSecret}
  TriggerKind: {model: github.com/quorate-project/quorate/internal/blueprint.TriggerKind}
  Trigger: {model: github.com/quorate-project/quorate/internal/blueprint.Trigger}
  Firing:
    model: github.com/quorate-project/quorate/internal/blueprint.Firing
    fields:
      message: {resolver: true}
  Webhook:
    model: github.com/quorate-project/quorate/internal/notice.Webhook
    fields:
      id: {fieldName: NodeID}
  Delivery:
    model: github.com/quorate-project/quorate/internal/notice.Delivery
    fields:
      id: {fieldName: NodeID}
      createdAt: {fieldName: At}
