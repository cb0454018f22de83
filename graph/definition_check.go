package graph

import (
	"cmp"
	"context"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
)

type workflowPayloadResolver struct{ *Services }

func (r queryResolver) CheckDefinition(ctx context.Context, text string, defaultName *string) (*model.DefinitionCheck, error) {
	result, err := r.Catalog.Check(ctx, text)
	check := &model.DefinitionCheck{
		Valid: result.Plan != nil, Steps: model.StepDefinitions(blueprint.RevisionKey{}, result.Plan),
		Name: unlessEmpty(result.Name), Description: unlessEmpty(result.Description),
	}
	if name := cmp.Or(check.Name, defaultName); name != nil {
		check.Key = unlessEmpty(blueprint.KeyFor(*name))
	}
	for i := range result.Problems {
		check.Problems = append(check.Problems, &result.Problems[i])
	}
	if result.Plan != nil {
		read(ctx).SeePlan(result.Plan)
	}
	return check, err
}

func unlessEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func (r workflowPayloadResolver) Warnings(ctx context.Context, saved *model.WorkflowPayload) (warnings []*definition.Problem, err error) {
	text, err := read(ctx).Definition(saved.Workflow.Newest())
	if err != nil {
		return nil, err
	}
	result, err := r.Catalog.Check(ctx, text)
	for _, problem := range result.Problems {
		if problem.Severity == definition.SeverityWarning {
			warnings = append(warnings, &problem)
		}
	}
	return warnings, err
}
