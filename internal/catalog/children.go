package catalog

import (
	"context"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/store"
)

// checkChildren reports each workflow step whose child does not exist, or has other owners. A workflow may start itself.
// With no parent, the definition has not been saved yet: only a missing child is reported, as a warning.
func checkChildren(ctx context.Context, space store.Reader, plan *definition.Plan, parent *blueprint.Workflow) (problems []definition.Problem, err error) {
	var steps []*definition.Child
	var keys []string
	for _, step := range plan.Steps {
		if step.Child != nil && (parent == nil || step.Child.Workflow != parent.Key) {
			steps, keys = append(steps, step.Child), append(keys, step.Child.Workflow)
		}
	}
	if len(keys) == 0 {
		return nil, nil
	}
	found, err := space.Workflows(ctx, keys)
	for _, step := range steps {
		problem := definition.Problem{Severity: definition.SeverityWarning, Path: step.At.Path, Line: new(step.At.Line), Column: new(step.At.Column)}
		if child := found[step.Workflow]; parent != nil {
			problem.Severity, problem.Message = definition.SeverityError, blueprint.WhyNoChild(step.Workflow, child, parent.Access)
		} else if child == nil {
			problem.Message = blueprint.NoSuchChild(step.Workflow)
		}
		if problem.Message != "" {
			problems = append(problems, problem)
		}
	}
	return problems, err
}
