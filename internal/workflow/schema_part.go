package workflow

import "github.com/quorate-project/quorate/internal/definition"

// SchemaPart describes a value as the part at Pointer of an input or output that meets Schema. Schema is nil if there is none.
type SchemaPart struct {
	Schema  *definition.Schema
	Pointer string
}

// Schema describes a context item. The pointer is the binding's, since an item that holds a small part keeps none.
func (v *GivenValue) Schema() SchemaPart {
	var part SchemaPart
	plan := v.Receiver.Run.Plan
	switch v.Source {
	case SourceFeedback, SourceAnswers, SourceCheckpoint:
		return part
	case SourceInput:
		part.Schema = plan.InputSchema
	case SourceStep, SourcePreviousOutput:
		part.Schema = plan.StepByID(string(v.FromStep)).OutputSchema
	}
	for _, binding := range plan.Steps[v.Receiver.Index].Bindings {
		if binding.Name == v.Name {
			part.Pointer = binding.Pointer
		}
	}
	return part
}

// ResultSchema describes the run's result.
func (r *Run) ResultSchema() SchemaPart {
	step, pointer := r.resultStep()
	if step == nil {
		return SchemaPart{}
	}
	return SchemaPart{Schema: r.Plan.Steps[step.Index].OutputSchema, Pointer: pointer}
}
