package graph

import (
	"context"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/forecast"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/tally"
	"github.com/quorate-project/quorate/internal/workflow"
)

type (
	trial                 = *forecast.Trial
	memberChoicesResolver struct{}
)

// try answers a question by trying commands on a run as the caller.
func try[T any](ctx context.Context, run *workflow.Run, ask func(trial) T) (none T, err error) {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil {
		return none, err
	}
	return loaders.Try(read(ctx), viewer, run, ask)
}

// tryOn is try for a part that only names its run.
func tryOn[T any](ctx context.Context, runID uuid.UUID, ask func(trial) T) (none T, err error) {
	run, err := read(ctx).Run(runID)
	if run == nil {
		return none, err
	}
	return try(ctx, run, ask)
}

func choices(ctx context.Context, runID uuid.UUID, seating forecast.Seating, search *string, first *int) (*loaders.Choices, error) {
	pool, err := read(ctx).ChoicePool(search, first)
	if err != nil {
		return nil, err
	}
	chosen, err := tryOn(ctx, runID, func(t trial) loaders.Choices { return pool.Choose(t, seating) })
	return &chosen, err
}

func (memberChoicesResolver) Nodes(_ context.Context, chosen *loaders.Choices) ([]model.Member, error) {
	nodes := make([]model.Member, len(chosen.Members))
	for i, m := range chosen.Members {
		nodes[i] = model.MemberOf(m)
	}
	return nodes, nil
}

func (runResolver) ViewerCanStart(ctx context.Context, run *workflow.Run) (bool, error) {
	return try(ctx, run, trial.CanStart)
}

func (runResolver) ViewerCanCancel(ctx context.Context, run *workflow.Run) (bool, error) {
	return try(ctx, run, trial.CanCancel)
}

func (runResolver) ViewerCanForceCancel(ctx context.Context, run *workflow.Run) (bool, error) {
	return try(ctx, run, trial.CanForceCancel)
}

func (runResolver) ViewerCanRetry(ctx context.Context, run *workflow.Run) (bool, error) {
	return try(ctx, run, trial.CanRetry)
}

func (stepRunResolver) ViewerCanRequestRework(ctx context.Context, step *workflow.StepRun) (bool, error) {
	return try(ctx, step.Run, func(t trial) bool { return t.CanRequestRework(step) })
}

func (stepRunResolver) ViewerCanOverride(ctx context.Context, step *workflow.StepRun) (bool, error) {
	return try(ctx, step.Run, func(t trial) bool { return t.Override(step, tally.Approved) != nil })
}

func (stepRunResolver) ViewerCanSignal(ctx context.Context, step *workflow.StepRun) (bool, error) {
	return try(ctx, step.Run, func(t trial) bool { return t.CanSignal(step) })
}

func (stepRunResolver) ViewerCanSetRunner(ctx context.Context, step *workflow.StepRun) (bool, error) {
	return try(ctx, step.Run, func(t trial) bool { return t.CanSeat(forecast.SetRunner(step)) })
}

func (stepRunResolver) ViewerCanAddSeatAs(ctx context.Context, step *workflow.StepRun) ([]definition.Role, error) {
	return try(ctx, step.Run, func(t trial) []definition.Role { return t.SeatRoles(step) })
}

func (stepRunResolver) VerdictForecast(ctx context.Context, step *workflow.StepRun, verdict tally.Verdict, seatID *string) (*forecast.Forecast, error) {
	if seatID == nil {
		seatID = new("")
	}
	return try(ctx, step.Run, func(t trial) *forecast.Forecast { return t.Verdict(step, verdict, *seatID) })
}

func (stepRunResolver) OverrideForecast(ctx context.Context, step *workflow.StepRun, verdict tally.Verdict) (*forecast.Forecast, error) {
	return try(ctx, step.Run, func(t trial) *forecast.Forecast { return t.Override(step, verdict) })
}

func (stepRunResolver) RunnerChoices(ctx context.Context, step *workflow.StepRun, search *string, first *int) (*loaders.Choices, error) {
	return choices(ctx, step.Run.ID, forecast.SetRunner(step), search, first)
}

func (stepRunResolver) SeatChoices(ctx context.Context, step *workflow.StepRun, role definition.Role, everyStep bool, search *string, first *int) (*loaders.Choices, error) {
	return choices(ctx, step.Run.ID, forecast.AddSeat(step, role, everyStep), search, first)
}

func (seatResolver) ViewerCanReassign(ctx context.Context, seat *workflow.Seat) (bool, error) {
	return tryOn(ctx, seat.RunID, func(t trial) bool { return t.CanSeat(forecast.HandOver(seat)) })
}

func (seatResolver) ViewerCanWaive(ctx context.Context, seat *workflow.Seat) (bool, error) {
	return tryOn(ctx, seat.RunID, func(t trial) bool { return t.Waiver(seat) != nil })
}

func (seatResolver) ViewerCanRemove(ctx context.Context, seat *workflow.Seat) (bool, error) {
	return tryOn(ctx, seat.RunID, func(t trial) bool { return t.Removal(seat) != nil })
}

func (seatResolver) WaiverForecast(ctx context.Context, seat *workflow.Seat) (*forecast.Forecast, error) {
	return tryOn(ctx, seat.RunID, func(t trial) *forecast.Forecast { return t.Waiver(seat) })
}

func (seatResolver) RemovalForecast(ctx context.Context, seat *workflow.Seat) (*forecast.Forecast, error) {
	return tryOn(ctx, seat.RunID, func(t trial) *forecast.Forecast { return t.Removal(seat) })
}

func (seatResolver) HolderChoices(ctx context.Context, seat *workflow.Seat, search *string, first *int) (*loaders.Choices, error) {
	return choices(ctx, seat.RunID, forecast.HandOver(seat), search, first)
}

func (decisionResolver) ViewerCanWithdraw(ctx context.Context, decision *workflow.Decision) (bool, error) {
	return tryOn(ctx, decision.RunID, func(t trial) bool { return t.CanWithdraw(decision) })
}
