package graph

import (
	"context"
	"slices"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

type (
	stepRunResolver     struct{}
	contextItemResolver struct{}
)

func (queryResolver) StepRun(ctx context.Context, stepRunID string) (*workflow.StepRun, error) {
	return read(ctx).StepRun(workflow.RefOf(idOf(id.StepRun, stepRunID)))
}

func (queryResolver) StepRunByTask(ctx context.Context, taskID string) (*workflow.StepRun, error) {
	return read(ctx).StepRunByTask(taskID)
}

func (queryResolver) StepRunByTaskRun(ctx context.Context, taskRunID string) (*workflow.StepRun, error) {
	return read(ctx).StepRunByTaskRun(taskRunID)
}

func (stepRunResolver) PreviousRound(ctx context.Context, step *workflow.StepRun) (*workflow.StepRun, error) {
	return read(ctx).StepOf(step.Run, workflow.StepKey{Index: step.Index, Round: step.Round - 1})
}

func (stepRunResolver) Reviewed(ctx context.Context, step *workflow.StepRun) ([]*workflow.StepRun, error) {
	return read(ctx).Reviewed(step)
}

func (stepRunResolver) Definition(_ context.Context, step *workflow.StepRun) (*model.StepDefinition, error) {
	return &model.StepDefinition{Revision: step.Run.RevisionKey(), Plan: step.Run.Plan, Index: step.Index}, nil
}

func (stepRunResolver) Runner(ctx context.Context, step *workflow.StepRun) (model.Member, error) {
	return memberByID(ctx, step.Doer().MemberID)
}

func (stepRunResolver) AgentRevision(ctx context.Context, step *workflow.StepRun) (*member.AgentRevision, error) {
	doer := step.Doer()
	return read(ctx).AgentRevision(workflow.AgentRevisionKey{AgentID: doer.MemberID, Number: doer.AgentRevision})
}

func (stepRunResolver) Attempts(ctx context.Context, step *workflow.StepRun) ([]*workflow.Attempt, error) {
	return read(ctx).Attempts(step)
}

func (stepRunResolver) Output(ctx context.Context, step *workflow.StepRun) (jsontext.Value, error) {
	return valueOf(ctx, loaders.OutputOf(step))
}

func (r stepRunResolver) OutputText(ctx context.Context, step *workflow.StepRun) (*string, error) {
	return asText(ctx)(r.Output(ctx, step))
}

func (stepRunResolver) CompletedBy(ctx context.Context, step *workflow.StepRun) (model.Member, error) {
	return memberByID(ctx, step.CompletedByID)
}

func (stepRunResolver) ReusedFrom(ctx context.Context, step *workflow.StepRun) (*workflow.StepRun, error) {
	earlier, err := read(ctx).EarlierRun(step.Reused.RunID)
	if earlier == nil {
		return nil, err
	}
	return read(ctx).StepOf(earlier, step.Reused.StepKey)
}

func (stepRunResolver) Seats(ctx context.Context, step *workflow.StepRun, role *definition.Role) ([]*workflow.Seat, error) {
	return listSeats(ctx, step.SeatsInForce(), role)
}

func (stepRunResolver) Decisions(ctx context.Context, step *workflow.StepRun, includeSuperseded bool) ([]*workflow.Decision, error) {
	if step.Digest == "" {
		return nil, nil
	}
	decisions, err := read(ctx).Decisions(step.Run, includeSuperseded)
	return slices.DeleteFunc(decisions, func(decision *workflow.Decision) bool { return decision.Step != step.Key() }), err
}

func (stepRunResolver) WaitingOn(ctx context.Context, step *workflow.StepRun) (*workflow.Wait, error) {
	return loaders.WithRoster(read(ctx), step.Wait)
}

func (stepRunResolver) ViewerSeats(ctx context.Context, step *workflow.StepRun) ([]*workflow.Seat, error) {
	viewer, err := caller(ctx)
	if err != nil {
		return nil, err
	}
	return listSeats(ctx, step.SeatsOf(viewer), nil)
}

func (stepRunResolver) ViewerCanSubmit(ctx context.Context, step *workflow.StepRun) (bool, error) {
	viewer, err := caller(ctx)
	return err == nil && step.CanSubmit(viewer), err
}

func (contextItemResolver) Value(ctx context.Context, item *workflow.GivenValue) (jsontext.Value, error) {
	return valueOf(ctx, loaders.ValueOf(item))
}

func (r contextItemResolver) Text(ctx context.Context, item *workflow.GivenValue) (string, error) {
	text, err := asText(ctx)(r.Value(ctx, item))
	if text == nil {
		return "null", err
	}
	return *text, err
}

func (r mutationResolver) TransitionStepRun(ctx context.Context, in workflow.TransitionStep) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) RequestRework(ctx context.Context, in workflow.RequestRework) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) SubmitStep(ctx context.Context, in workflow.Submit) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) SignalRun(ctx context.Context, in workflow.SendSignal) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}
