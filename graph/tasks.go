package graph

import (
	"context"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/engine"
	"github.com/quorate-project/quorate/internal/fault"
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
