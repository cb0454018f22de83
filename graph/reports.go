package graph

import (
	"context"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/live"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

func (attemptResolver) Progress(ctx context.Context, attempt *workflow.Attempt) (*string, error) {
	reported, err := read(ctx).Reported(attempt)
	if reported.Progress == "" {
		return nil, err
	}
	return new(string(reported.Progress)), err
}

func (attemptResolver) Usage(ctx context.Context, attempt *workflow.Attempt) (*workflow.Usage, error) {
	reported, err := read(ctx).Reported(attempt)
	return &reported.Usage, err
}

func (attemptResolver) Log(ctx context.Context, attempt *workflow.Attempt) (string, error) {
	reported, err := read(ctx).Reported(attempt)
	if err != nil {
		return "", err
	}
	if err := limits.Expect(ctx, reported.Log.Stored); err != nil {
		return "", err
	}
	return read(ctx).Log(attempt)
}

func (runResolver) Usage(ctx context.Context, run *workflow.Run) (*workflow.Usage, error) {
	usage, err := read(ctx).Usage(run)
	return &usage, err
}

func (r mutationResolver) ReportTask(ctx context.Context, in workflow.Report) (*model.AttemptPayload, error) {
	if err := require(ctx, member.AccessMember, "working on a task"); err != nil {
		return nil, err
	}
	attempt, err := read(ctx).AttemptByTaskRun(in.TaskRunID)
	if err != nil {
		return nil, err
	}
	if attempt == nil {
		return nil, workflow.NotFound("task run", in.TaskRunID)
	}
	return &model.AttemptPayload{Attempt: attempt}, r.Engine.Report(ctx, attempt, &in)
}

func (r subscriptionResolver) AttemptLog(ctx context.Context, taskRunID string, fromOffset int, withProgress bool) (<-chan *live.LogChunk, error) {
	return serve(ctx, func() (live.Stream[*live.LogChunk], error) {
		return r.Hub.AttemptLog(ctx, taskRunID, fromOffset, withProgress)
	})
}
