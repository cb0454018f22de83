package graph

import (
	"context"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/workflow"
)

type runEventResolver struct{}

func (runEventResolver) Actor(ctx context.Context, event *workflow.Event) (model.Member, error) {
	return memberByID(ctx, event.ActorID)
}

func (runEventResolver) Member(ctx context.Context, event *workflow.Event) (model.Member, error) {
	return memberByID(ctx, event.MemberID)
}

func (runEventResolver) Run(ctx context.Context, event *workflow.Event) (*workflow.Run, error) {
	return read(ctx).Run(event.RunID)
}

func (runEventResolver) StepRun(ctx context.Context, event *workflow.Event) (*workflow.StepRun, error) {
	return read(ctx).StepRun(workflow.StepRef{RunID: event.RunID, StepKey: event.Step})
}

func (runEventResolver) Seat(ctx context.Context, event *workflow.Event) (*workflow.Seat, error) {
	return read(ctx).Seat(workflow.Key{RunID: event.RunID, Number: event.SeatNumber})
}

func (runEventResolver) Decision(ctx context.Context, event *workflow.Event) (*workflow.Decision, error) {
	return read(ctx).Decision(workflow.Key{RunID: event.RunID, Number: event.DecisionNumber})
}
