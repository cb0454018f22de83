package graph

import (
	"context"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/tally"
	"github.com/quorate-project/quorate/internal/workflow"
)

type (
	decisionResolver  struct{}
	ballotResolver    struct{}
	inboxItemResolver struct{}
)

func (queryResolver) Decision(ctx context.Context, decisionID string) (*workflow.Decision, error) {
	return read(ctx).Decision(keyOf(idOf(id.Decision, decisionID)))
}

func (queryResolver) Decisions(ctx context.Context, filter *loaders.DecisionFilter, first *int, after *string) (*model.DecisionConnection, error) {
	return read(ctx).DecisionPage(filter, loaders.Window{First: first, After: after})
}

func (decisionResolver) StepRun(ctx context.Context, decision *workflow.Decision) (*workflow.StepRun, error) {
	return read(ctx).StepRun(workflow.StepRef{RunID: decision.RunID, StepKey: decision.Step})
}

func (decisionResolver) Seat(ctx context.Context, decision *workflow.Decision) (*workflow.Seat, error) {
	return read(ctx).Seat(workflow.Key{RunID: decision.RunID, Number: decision.SeatNumber})
}

func (decisionResolver) Decider(ctx context.Context, decision *workflow.Decision) (model.Member, error) {
	return memberByID(ctx, decision.DeciderID)
}

func (decisionResolver) Token(ctx context.Context, decision *workflow.Decision) (*member.Token, error) {
	return read(ctx).Token(decision.TokenID)
}

func (decisionResolver) AgentRevision(ctx context.Context, decision *workflow.Decision) (*member.AgentRevision, error) {
	return read(ctx).AgentRevisionOf(decision)
}

func (ballotResolver) Holder(ctx context.Context, ballot *tally.Ballot) (model.Member, error) {
	return memberByID(ctx, ballot.HolderID)
}

func (ballotResolver) Decision(ctx context.Context, ballot *tally.Ballot) (*workflow.Decision, error) {
	return read(ctx).Decision(workflow.Key{RunID: ballot.RunID, Number: ballot.DecisionNumber})
}

func (inboxItemResolver) StepRun(ctx context.Context, item *workflow.InboxItem) (*workflow.StepRun, error) {
	return read(ctx).StepRun(item.Step)
}

func (r mutationResolver) RecordDecision(ctx context.Context, in workflow.Decide) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) WithdrawDecision(ctx context.Context, in workflow.Withdraw) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) OverrideReview(ctx context.Context, in workflow.Override) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) SupersedeDecisions(ctx context.Context, in workflow.SupersedeDecisions) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) ClearDecisions(ctx context.Context, in workflow.ClearDecisions) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}
