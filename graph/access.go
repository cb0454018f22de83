package graph

import (
	"context"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/catalog"
	"github.com/quorate-project/quorate/internal/member"
)

type workflowAccessResolver struct{}

func nullIfEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func (workflowAccessResolver) Owners(_ context.Context, access *member.WorkflowAccess) (*string, error) {
	return nullIfEmpty(access.Owners), nil
}

func (workflowResolver) ViewerCanStart(ctx context.Context, flow *blueprint.Workflow) (bool, error) {
	viewer, err := caller(ctx)
	return err == nil && flow.Status == blueprint.Published && flow.Access.MayStart(viewer), err
}

func (workflowResolver) ViewerCanEdit(ctx context.Context, flow *blueprint.Workflow) (bool, error) {
	viewer, err := caller(ctx)
	return err == nil && flow.Access.MayEdit(viewer), err
}

func (agentResolver) Owners(_ context.Context, agent *model.Agent) (*string, error) {
	return nullIfEmpty(agent.Owners), nil
}

func (agentResolver) ViewerCanEdit(ctx context.Context, agent *model.Agent) (bool, error) {
	viewer, err := caller(ctx)
	return err == nil && viewer.RequireEditorOf(agent.Member, "editing an agent") == nil, err
}

func (r mutationResolver) SetWorkflowAccess(ctx context.Context, in catalog.SetWorkflowAccess) (*model.WorkflowPayload, error) {
	return workflowPayload(r.Catalog.SetWorkflowAccess(ctx, in))
}

func (r mutationResolver) SetAgentOwners(ctx context.Context, in catalog.SetAgentOwners) (*model.UpdateAgentPayload, error) {
	agent, err := r.Catalog.SetAgentOwners(ctx, in)
	return &model.UpdateAgentPayload{Agent: &model.Agent{Member: agent}}, err
}
