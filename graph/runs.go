package graph

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/engine"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/workflow"
)

type (
	runResolver  struct{}
	waitResolver struct{}
)

func (queryResolver) Run(ctx context.Context, runID string) (*workflow.Run, error) {
	return read(ctx).Run(idOf(id.Run, runID).UUID)
}

func (queryResolver) Runs(ctx context.Context, filter *loaders.RunFilter, order loaders.RunOrder, first *int, after *string, offset *int) (*model.RunConnection, error) {
	return read(ctx).RunPage(filter, order, loaders.Window{First: first, After: after, Offset: offset})
}

func (r queryResolver) PreviewRetry(ctx context.Context, runID string, revisionNumber *int) ([]*workflow.RetryStep, error) {
	run, err := r.Run(ctx, runID)
	if run == nil {
		return nil, cmp.Or[error](err, workflow.NotFound("run", runID))
	}
	return read(ctx).PreviewRetry(run, revisionNumber)
}

func (runResolver) Workflow(ctx context.Context, run *workflow.Run) (*blueprint.Workflow, error) {
	return read(ctx).Workflow(run.WorkflowID)
}

func (runResolver) Revision(ctx context.Context, run *workflow.Run) (*blueprint.Revision, error) {
	return read(ctx).Revision(run.RevisionKey())
}

func (runResolver) Input(ctx context.Context, run *workflow.Run) (jsontext.Value, error) {
	return valueOf(ctx, loaders.InputOf(run))
}

func (r runResolver) InputText(ctx context.Context, run *workflow.Run) (*string, error) {
	return asText(ctx)(r.Input(ctx, run))
}

func (runResolver) Result(ctx context.Context, run *workflow.Run) (jsontext.Value, error) {
	return valueOf(ctx, loaders.ResultOf(run))
}

func (r runResolver) ResultText(ctx context.Context, run *workflow.Run) (*string, error) {
	return asText(ctx)(r.Result(ctx, run))
}

func (runResolver) Steps(ctx context.Context, run *workflow.Run, history bool) ([]*workflow.StepRun, error) {
	return read(ctx).Steps(run, history)
}

func (runResolver) Runner(ctx context.Context, run *workflow.Run, stepID string) (model.Member, error) {
	step := run.Step(stepID)
	if step == nil {
		return nil, nil
	}
	return memberByID(ctx, run.RunnerAt(step.Index).MemberID)
}

func (runResolver) Seats(ctx context.Context, run *workflow.Run, role *definition.Role) ([]*workflow.Seat, error) {
	return listSeats(ctx, slices.Clone(run.LiveSeats), role)
}

func (runResolver) Decisions(ctx context.Context, run *workflow.Run, includeSuperseded bool) ([]*workflow.Decision, error) {
	return read(ctx).Decisions(run, includeSuperseded)
}

func (runResolver) WaitingOn(ctx context.Context, run *workflow.Run) ([]*workflow.Wait, error) {
	return loaders.WithRoster(read(ctx), run.Waits)
}

func (runResolver) Stuck(ctx context.Context, run *workflow.Run) (bool, error) {
	return loaders.WithRoster(read(ctx), run.Stuck)
}

func (runResolver) Events(ctx context.Context, run *workflow.Run, first *int, after *string) (*model.RunEventConnection, error) {
	return read(ctx).EventPage(run, loaders.Window{First: first, After: after})
}

func (runResolver) RetryOf(ctx context.Context, run *workflow.Run) (*workflow.Run, error) {
	return read(ctx).EarlierRun(run.RetryOfID)
}

func (runResolver) RetriedAs(ctx context.Context, run *workflow.Run) (*workflow.Run, error) {
	return read(ctx).Retry(run)
}

func (runResolver) CreatedBy(ctx context.Context, run *workflow.Run) (model.Member, error) {
	return memberByID(ctx, run.CreatedByID)
}

func (waitResolver) Members(ctx context.Context, wait *workflow.Wait) ([]model.Member, error) {
	return membersByID(ctx, wait.MemberIDs)
}

func membersByID(ctx context.Context, memberIDs []uuid.UUID) ([]model.Member, error) {
	members := make([]model.Member, len(memberIDs))
	for i, memberID := range memberIDs {
		var err error
		if members[i], err = memberByID(ctx, memberID); err != nil {
			return nil, err
		}
	}
	return members, nil
}

// do applies a command, and answers from the state that it committed.
func (r mutationResolver) do(ctx context.Context, command workflow.Command) (*workflow.Answer, error) {
	result, err := r.Engine.Do(ctx, command)
	if err != nil {
		return nil, err
	}
	read(ctx).Adopt(result.Catalog, result.Run)
	return result.Answer, nil
}

func startPayloads(ctx context.Context, started ...engine.Result) ([]*model.StartRunPayload, error) {
	l := read(ctx)
	for _, one := range started {
		if one.Created {
			l.Adopt(one.Catalog, one.Run)
		} else {
			l.Expect(one.RunID)
		}
	}
	payloads := make([]*model.StartRunPayload, len(started))
	for i, one := range started {
		run, err := l.Run(one.RunID)
		if err != nil {
			return nil, err
		}
		payloads[i] = &model.StartRunPayload{Run: run, Created: one.Created}
	}
	return payloads, nil
}

func startPayload(ctx context.Context, started engine.Result) (*model.StartRunPayload, error) {
	payloads, err := startPayloads(ctx, started)
	if err != nil {
		return nil, err
	}
	return payloads[0], nil
}

func (r mutationResolver) StartRun(ctx context.Context, in workflow.Start) (*model.StartRunPayload, error) {
	started, err := r.Engine.Start(ctx, &in)
	if err != nil {
		return nil, err
	}
	return startPayload(ctx, started[0])
}

func (r mutationResolver) StartRuns(ctx context.Context, in model.StartRunsInput) (*model.StartRunsPayload, error) {
	started, err := r.Engine.Start(ctx, in.Runs...)
	if err != nil {
		return nil, err
	}
	results, err := startPayloads(ctx, started...)
	return &model.StartRunsPayload{Results: results}, err
}

func (r mutationResolver) RetryRun(ctx context.Context, in workflow.Retry) (*model.StartRunPayload, error) {
	started, err := r.Engine.Retry(ctx, &in)
	if err != nil {
		return nil, err
	}
	return startPayload(ctx, started)
}

func (r mutationResolver) TransitionRun(ctx context.Context, in workflow.TransitionRun) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) CancelRun(ctx context.Context, in workflow.Cancel) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}
