package model

import (
	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// StepDefinition is a step of a plan. Revision is zero for a definition that has not been saved.
type StepDefinition struct {
	Revision blueprint.RevisionKey
	Plan     *definition.Plan
	Index    int
}

// StepDefinitions lists a plan's steps. A nil plan has none.
func StepDefinitions(revision blueprint.RevisionKey, plan *definition.Plan) []*StepDefinition {
	if plan == nil {
		return nil
	}
	steps := make([]*StepDefinition, len(plan.Steps))
	for index := range steps {
		steps[index] = &StepDefinition{revision, plan, index}
	}
	return steps
}

// Spec is the step as the plan has it.
func (d *StepDefinition) Spec() *definition.Step { return d.Plan.Steps[d.Index] }

// The methods below are the type's fields, which the schema describes.

func (d *StepDefinition) ID() *string {
	if d.Revision.Number == 0 {
		return nil
	}
	return new(id.StepDefinition.Format(d.Revision.WorkflowID, d.Revision.Number, d.Index))
}

func (d *StepDefinition) StepID() string                   { return d.Spec().ID }
func (d *StepDefinition) Type() definition.StepType        { return d.Spec().Type }
func (d *StepDefinition) Final() bool                      { return d.Spec().Final }
func (d *StepDefinition) Prompt() string                   { return d.Spec().Prompt }
func (d *StepDefinition) Bindings() []definition.Binding   { return d.Spec().Bindings }
func (d *StepDefinition) Seats() []definition.TemplateSeat { return d.Spec().Seats }
func (d *StepDefinition) OutputSchema() jsontext.Value     { return d.Spec().OutputSchema.JSON() }
func (d *StepDefinition) Needs() []string                  { return d.stepIDs(d.Spec().Needs) }
func (d *StepDefinition) ReworkTargets() []string          { return d.stepIDs(d.Plan.ReworkTargets(d.Index)) }

func (d *StepDefinition) When() *string {
	if d.Spec().When == nil {
		return nil
	}
	return new(d.Spec().When.Source())
}

func (d *StepDefinition) Undoes() *string {
	if d.Spec().Undoes == nil {
		return nil
	}
	return &d.Plan.Steps[*d.Spec().Undoes].ID
}

func (d *StepDefinition) WorkflowKey() *string {
	if d.Spec().Child == nil {
		return nil
	}
	return &d.Spec().Child.Workflow
}

func (d *StepDefinition) TimeoutSeconds() *float64 {
	if d.Spec().Timeout == 0 {
		return nil
	}
	return new(d.Spec().Timeout.Seconds())
}

func (d *StepDefinition) stepIDs(indexes []int) []string {
	stepIDs := make([]string, len(indexes))
	for i, index := range indexes {
		stepIDs[i] = d.Plan.Steps[index].ID
	}
	return stepIDs
}
