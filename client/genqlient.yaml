# Operations have lower-case names, so that all generated code is private.
# The types that callers see are bound here; TestTypesMatchTheSchema keeps them true.
schema: ../graph/*.graphqls
operations: operations/*.graphql
generated: generated.go
package: client
bindings:
  DateTime: {type: time.Time}
  JSON: {type: encoding/json.RawMessage}
  Agent: {type: github.com/quorate-project/quorate/client.Member}
  AskQuestionInput: {type: github.com/quorate-project/quorate/client.AskQuestionInput}
  AuditEntry: {type: github.com/quorate-project/quorate/client.AuditEntry}
  AuditFilter: {type: github.com/quorate-project/quorate/client.AuditFilter}
  ClaimTasksInput: {type: github.com/quorate-project/quorate/client.ClaimTasksInput}
  CompleteTaskInput: {type: github.com/quorate-project/quorate/client.CompleteTaskInput}
  CreateAgentInput: {type: github.com/quorate-project/quorate/client.CreateAgentInput}
  CreateTokenInput: {type: github.com/quorate-project/quorate/client.CreateTokenInput}
  CreateUserInput: {type: github.com/quorate-project/quorate/client.CreateUserInput}
  CreateWebhookInput: {type: github.com/quorate-project/quorate/client.CreateWebhookInput}
  CreateWorkflowInput: {type: github.com/quorate-project/quorate/client.CreateWorkflowInput}
  Decision: {type: github.com/quorate-project/quorate/client.Decision}
  DecisionFilter: {type: github.com/quorate-project/quorate/client.DecisionFilter}
  DefinitionCheck: {type: github.com/quorate-project/quorate/client.DefinitionCheck}
  Delivery: {type: github.com/quorate-project/quorate/client.Delivery}
  DeliveryStatus: {type: github.com/quorate-project/quorate/client.DeliveryStatus}
  ErrorCode: {type: github.com/quorate-project/quorate/client.ErrorCode}
  Firing: {type: github.com/quorate-project/quorate/client.Firing}
  InboxItem: {type: github.com/quorate-project/quorate/client.InboxItem}
  LinkMemberInput: {type: github.com/quorate-project/quorate/client.LinkMemberInput}
  LogChunk: {type: github.com/quorate-project/quorate/client.LogChunk}
  Member: {type: github.com/quorate-project/quorate/client.Member}
  NotificationType: {type: github.com/quorate-project/quorate/client.NotificationType}
  PageInfo: {type: github.com/quorate-project/quorate/client.pageInfo}
  Question: {type: github.com/quorate-project/quorate/client.Question}
  Receipt: {type: github.com/quorate-project/quorate/client.Receipt}
  RecordDecisionInput: {type: github.com/quorate-project/quorate/client.RecordDecisionInput}
  ReportTaskInput: {type: github.com/quorate-project/quorate/client.ReportTaskInput}
  RetryRunInput: {type: github.com/quorate-project/quorate/client.RetryRunInput}
  RetryStep: {type: github.com/quorate-project/quorate/client.RetryStep}
  Run: {type: github.com/quorate-project/quorate/client.Run}
  RunEvent: {type: github.com/quorate-project/quorate/client.Event}
  RunFilter: {type: github.com/quorate-project/quorate/client.RunFilter}
  SetAwayInput: {type: github.com/quorate-project/quorate/client.SetAwayInput}
  SignalRunInput: {type: github.com/quorate-project/quorate/client.SignalRunInput}
  SingleSignOn: {type: github.com/quorate-project/quorate/client.SingleSignOn}
  SetWorkflowAccessInput: {type: github.com/quorate-project/quorate/client.SetWorkflowAccessInput}
  SigningKey: {type: github.com/quorate-project/quorate/client.SigningKey}
  Space: {type: github.com/quorate-project/quorate/client.Space}
  StartRunInput: {type: github.com/quorate-project/quorate/client.StartRunInput}
  StepCount: {type: github.com/quorate-project/quorate/client.StepCount}
  StepRun: {type: github.com/quorate-project/quorate/client.StepRun}
  Task: {type: github.com/quorate-project/quorate/client.Task}
  Token: {type: github.com/quorate-project/quorate/client.Token}
  Trigger: {type: github.com/quorate-project/quorate/client.Trigger}
  UpdateAgentInput: {type: github.com/quorate-project/quorate/client.UpdateAgentInput}
  UpdateMemberInput: {type: github.com/quorate-project/quorate/client.UpdateMemberInput}
  UpdateWebhookInput: {type: github.com/quorate-project/quorate/client.UpdateWebhookInput}
  UpdateWorkflowInput: {type: github.com/quorate-project/quorate/client.UpdateWorkflowInput}
  Usage: {type: github.com/quorate-project/quorate/client.Usage}
  UsageInput: {type: github.com/quorate-project/quorate/client.Usage}
  User: {type: github.com/quorate-project/quorate/client.Member}
  Webhook: {type: github.com/quorate-project/quorate/client.Webhook}
  Workflow: {type: github.com/quorate-project/quorate/client.Workflow}
