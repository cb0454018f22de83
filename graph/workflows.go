package graph

import (
	"context"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/catalog"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

type (
	workflowResolver       struct{}
	revisionResolver       struct{}
	stepDefinitionResolver struct{}
	templateSeatResolver   struct{}
)

func (queryResolver) Workflow(ctx context.Context, ref string) (*blueprint.Workflow, error) {
	return read(ctx).WorkflowByRef(ref)
}

func (queryResolver) Workflows(ctx context.Context, status []blueprint.Status, search *string, first *int, after *string) (*model.WorkflowConnection, error) {
	return read(ctx).WorkflowPage(loaders.WorkflowQuery{Statuses: status, Search: search, Window: loaders.Window{First: first, After: after}})
}

func (workflowResolver) Space(ctx context.Context, _ *blueprint.Workflow) (*member.Space, error) {
	return read(ctx).Space()
}

func (workflowResolver) Definition(ctx context.Context, flow *blueprint.Workflow) (string, error) {
	return read(ctx).Definition(flow.Newest())
}

func (workflowResolver) CurrentRevision(ctx context.Context, flow *blueprint.Workflow) (*blueprint.Revision, error) {
	return read(ctx).Revision(flow.Newest())
}

func (workflowResolver) RevisionAt(ctx context.Context, flow *blueprint.Workflow, number int) (*blueprint.Revision, error) {
	return read(ctx).RevisionAt(flow, number)
}

func (workflowResolver) Revisions(ctx context.Context, flow *blueprint.Workflow, first *int, after *string, offset *int) (*model.RevisionConnection, error) {
	return read(ctx).RevisionPage(flow, loaders.Window{First: first, After: after, Offset: offset})
}

func (workflowResolver) Runs(ctx context.Context, flow *blueprint.Workflow, status []workflow.RunStatus, first *int, after *string, offset *int) (*model.RunConnection, error) {
	return read(ctx).RunsOf(flow, status, loaders.Window{First: first, After: after, Offset: offset})
}

func (workflowResolver) CreatedBy(ctx context.Context, flow *blueprint.Workflow) (model.Member, error) {
	return memberByID(ctx, flow.CreatedByID)
}

func (revisionResolver) Workflow(ctx context.Context, revision *blueprint.Revision) (*blueprint.Workflow, error) {
	return read(ctx).Workflow(revision.WorkflowID)
}

func (revisionResolver) Definition(ctx context.Context, revision *blueprint.Revision) (string, error) {
	return read(ctx).Definition(revision.RevisionKey)
}

func (revisionResolver) Steps(ctx context.Context, revision *blueprint.Revision) ([]*model.StepDefinition, error) {
	plan, err := read(ctx).Plan(revision.RevisionKey)
	return model.StepDefinitions(revision.RevisionKey, plan), err
}

func (revisionResolver) InputSchema(ctx context.Context, revision *blueprint.Revision) (jsontext.Value, error) {
	plan, err := read(ctx).Plan(revision.RevisionKey)
	if err != nil {
		return nil, err
	}
	return plan.InputSchema.JSON(), nil
}

func (r revisionResolver) InputSchemaText(ctx context.Context, revision *blueprint.Revision) (*string, error) {
	return asText(ctx)(r.InputSchema(ctx, revision))
}

func (revisionResolver) Mermaid(ctx context.Context, revision *blueprint.Revision) (string, error) {
	plan, err := read(ctx).Plan(revision.RevisionKey)
	if err != nil {
		return "", err
	}
	return plan.Mermaid(), nil
}

func (revisionResolver) CreatedBy(ctx context.Context, revision *blueprint.Revision) (model.Member, error) {
	return memberByID(ctx, revision.CreatedByID)
}

func (stepDefinitionResolver) OutputSchemaText(ctx context.Context, step *model.StepDefinition) (*string, error) {
	return asText(ctx)(step.OutputSchema(), nil)
}

func (stepDefinitionResolver) Target(ctx context.Context, step *model.StepDefinition) (model.Member, error) {
	return memberByID(ctx, step.Spec().TargetID)
}

func (templateSeatResolver) Holder(ctx context.Context, seat *definition.TemplateSeat) (model.Member, error) {
	return memberByID(ctx, seat.HolderID)
}

func workflowPayload(saved *blueprint.Workflow, err error) (*model.WorkflowPayload, error) {
	return &model.WorkflowPayload{Workflow: saved}, err
}

func (r mutationResolver) CreateWorkflow(ctx context.Context, in catalog.CreateWorkflow) (*model.WorkflowPayload, error) {
	return workflowPayload(r.Catalog.CreateWorkflow(ctx, in))
}

func (r mutationResolver) UpdateWorkflow(ctx context.Context, in catalog.UpdateWorkflow) (*model.WorkflowPayload, error) {
	return workflowPayload(r.Catalog.UpdateWorkflow(ctx, in))
}

func (r mutationResolver) RestoreRevision(ctx context.Context, in catalog.RestoreRevision) (*model.WorkflowPayload, error) {
	return workflowPayload(r.Catalog.RestoreRevision(ctx, in))
}

func (r mutationResolver) SetTemplateSeat(ctx context.Context, in catalog.TemplateSeat) (*model.WorkflowPayload, error) {
	return workflowPayload(r.Catalog.SetTemplateSeat(ctx, in))
}

func (r mutationResolver) RemoveTemplateSeat(ctx context.Context, in catalog.TemplateSeat) (*model.WorkflowPayload, error) {
	return workflowPayload(r.Catalog.RemoveTemplateSeat(ctx, in))
}
