// Package graph serves the schema in this folder. Resolvers read through loaders and write through commands.
package graph

//go:generate go run ./generate

import (
	"github.com/99designs/gqlgen/graphql"

	"github.com/quorate-project/quorate/graph/generated"
	"github.com/quorate-project/quorate/internal/catalog"
	"github.com/quorate-project/quorate/internal/engine"
	"github.com/quorate-project/quorate/internal/live"
)

// Services are what the resolvers call.
type Services struct {
	Engine  *engine.Engine
	Catalog *catalog.Catalog
	Hub     *live.Hub
}

// NewSchema returns the executable schema. It must be served with a Scoping extension.
func NewSchema(services *Services) graphql.ExecutableSchema {
	return generated.NewSchema(root{services})
}

type (
	root                 struct{ services *Services }
	queryResolver        struct{ *Services }
	mutationResolver     struct{ *Services }
	subscriptionResolver struct{ *Services }
)

func (r root) Query() generated.QueryResolver               { return queryResolver{r.services} }
func (r root) Mutation() generated.MutationResolver         { return mutationResolver{r.services} }
func (r root) Subscription() generated.SubscriptionResolver { return subscriptionResolver{r.services} }

func (r root) SingleSignOn() generated.SingleSignOnResolver { return singleSignOnResolver{r.services} }

func (root) Agent() generated.AgentResolver                       { return agentResolver{} }
func (root) AgentRevision() generated.AgentRevisionResolver       { return agentRevisionResolver{} }
func (root) Attempt() generated.AttemptResolver                   { return attemptResolver{} }
func (root) AuditEntry() generated.AuditEntryResolver             { return auditEntryResolver{} }
func (root) Away() generated.AwayResolver                         { return awayResolver{} }
func (root) Ballot() generated.BallotResolver                     { return ballotResolver{} }
func (root) ContextItem() generated.ContextItemResolver           { return contextItemResolver{} }
func (root) Decision() generated.DecisionResolver                 { return decisionResolver{} }
func (root) InboxItem() generated.InboxItemResolver               { return inboxItemResolver{} }
func (root) MemberChoices() generated.MemberChoicesResolver       { return memberChoicesResolver{} }
func (root) MemberConnection() generated.MemberConnectionResolver { return memberConnectionResolver{} }
func (root) Question() generated.QuestionResolver                 { return questionResolver{} }
func (root) Revision() generated.RevisionResolver                 { return revisionResolver{} }
func (root) Run() generated.RunResolver                           { return runResolver{} }
func (root) RunEvent() generated.RunEventResolver                 { return runEventResolver{} }
func (root) Seat() generated.SeatResolver                         { return seatResolver{} }
func (root) SeatPayload() generated.SeatPayloadResolver           { return seatPayloadResolver{} }
func (root) StepDefinition() generated.StepDefinitionResolver     { return stepDefinitionResolver{} }
func (root) StepRun() generated.StepRunResolver                   { return stepRunResolver{} }
func (root) Task() generated.TaskResolver                         { return taskResolver{} }
func (root) TemplateSeat() generated.TemplateSeatResolver         { return templateSeatResolver{} }
func (root) Token() generated.TokenResolver                       { return tokenResolver{} }
func (root) User() generated.UserResolver                         { return userResolver{} }
func (r root) Viewer() generated.ViewerResolver                   { return viewerResolver{r.services} }
func (root) Wait() generated.WaitResolver                         { return waitResolver{} }
func (r root) WorkflowPayload() generated.WorkflowPayloadResolver {
	return workflowPayloadResolver{r.services}
}
func (root) Workflow() generated.WorkflowResolver             { return workflowResolver{} }
func (root) WorkflowAccess() generated.WorkflowAccessResolver { return workflowAccessResolver{} }
