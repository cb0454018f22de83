package graph

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/engine"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/prompt"
	"github.com/quorate-project/quorate/internal/workflow"
)

type (
	taskResolver    struct{}
	attemptResolver struct{}
)

func (taskResolver) AgentRevision(ctx context.Context, task *workflow.ClaimedTask) (*member.AgentRevision, error) {
	return read(ctx).AgentRevision(task.Agent)
}

func (taskResolver) Message(ctx context.Context, task *workflow.ClaimedTask) (string, error) {
	items := task.Context()
	texts := make([]string, len(items))
	for i := range items {
		var err error
		if texts[i], err = (contextItemResolver{}).Text(ctx, &items[i]); err != nil {
			return "", err
		}
	}
	return prompt.Message(task, texts), nil
}

func (taskResolver) IdempotencyKey(ctx context.Context, task *workflow.ClaimedTask) (key string, err error) {
	key = task.IdempotencyKey(func(item workflow.ContextItem) jsontext.Value {
		value, failure := valueOf(ctx, loaders.ValueOf(&workflow.GivenValue{ContextItem: item, Receiver: task.StepRun}))
		err = cmp.Or(err, failure)
		return value
	})
	return key, err
}

func (attemptResolver) Member(ctx context.Context, attempt *workflow.Attempt) (model.Member, error) {
	return memberByID(ctx, attempt.MemberID)
}

func (r mutationResolver) completeAndClaim(ctx context.Context, completions []*workflow.Complete, claim *engine.Claim) ([]*fault.Error, *engine.Claimed, error) {
	refusals, claimed, err := r.Engine.CompleteAndClaim(ctx, completions, claim)
	for _, task := range claimed.Tasks {
		read(ctx).Adopt(claimed.Catalog, task.StepRun.Run)
	}
	return refusals, &claimed, err
}

func (r mutationResolver) ClaimTasks(ctx context.Context, in engine.Claim) (*engine.Claimed, error) {
	_, claimed, err := r.completeAndClaim(ctx, nil, &in)
	return claimed, err
}

func (r mutationResolver) CompleteTasks(ctx context.Context, in model.CompleteTasksInput) (*model.CompleteTasksPayload, error) {
	taskRunIDs := make([]string, len(in.Completions))
	for i, completion := range in.Completions {
		taskRunIDs[i] = completion.TaskRunID
	}
	refusals, claimed, err := r.completeAndClaim(ctx, in.Completions, in.Claim)
	payload := &model.CompleteTasksPayload{Tasks: claimed.Tasks}
	for i, refusal := range refusals {
		if refusal != nil {
			payload.Refusals = append(payload.Refusals, &model.Refusal{TaskRunID: taskRunIDs[i], Code: refusal.Code, Message: refusal.Message})
		}
	}
	return payload, err
}

func (r mutationResolver) HeartbeatTask(ctx context.Context, in workflow.Heartbeat) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) CompleteTask(ctx context.Context, in workflow.Complete) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) FailTask(ctx context.Context, in workflow.Fail) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) RetryTask(ctx context.Context, in workflow.RetryTask) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (stepRunResolver) RetryableAgents(ctx context.Context, step *workflow.StepRun) ([]model.Member, error) {
	viewer, err := caller(ctx)
	if err != nil {
		return nil, err
	}
	agentIDs, err := loaders.WithRoster(read(ctx), func(roster workflow.Roster) []uuid.UUID { return step.RetryableAgents(viewer, roster) })
	if err != nil {
		return nil, err
	}
	return membersByID(ctx, agentIDs)
}
