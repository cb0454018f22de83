package graph

import (
	"context"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/workflow"
)

func (r contextItemResolver) ExactValue(ctx context.Context, item *workflow.GivenValue) (*model.ExactValue, error) {
	exact, err := asExact(ctx, item.Schema())(r.Value(ctx, item))
	if exact == nil && err == nil {
		exact = &model.ExactValue{JSON: "null"}
	}
	return exact, err
}

func (r stepRunResolver) ExactOutput(ctx context.Context, step *workflow.StepRun) (*model.ExactValue, error) {
	return asExact(ctx, workflow.SchemaPart{Schema: step.Run.Plan.Steps[step.Index].OutputSchema})(r.Output(ctx, step))
}

func (r runResolver) ExactInput(ctx context.Context, run *workflow.Run) (*model.ExactValue, error) {
	return asExact(ctx, workflow.SchemaPart{Schema: run.Plan.InputSchema})(r.Input(ctx, run))
}

func (r runResolver) ExactResult(ctx context.Context, run *workflow.Run) (*model.ExactValue, error) {
	return asExact(ctx, run.ResultSchema())(r.Result(ctx, run))
}

// asExact turns a JSON field's result into that of its ExactValue field, which is null where the JSON field is.
func asExact(ctx context.Context, part workflow.SchemaPart) func(jsontext.Value, error) (*model.ExactValue, error) {
	return func(value jsontext.Value, err error) (*model.ExactValue, error) {
		if err != nil || value.IsNull() {
			return nil, err
		}
		if err := limits.Expect(ctx, len(value)); err != nil {
			return nil, err
		}
		schemaText, err := asText(ctx)(part.Schema.JSON(), nil)
		return &model.ExactValue{JSON: string(value), SchemaText: schemaText, Pointer: part.Pointer}, err
	}
}
