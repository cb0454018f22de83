package graph

import (
	"context"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/workflow"
)

// One stored value can be asked for thousands of times, so each copy is counted against the answer's size before it is made.

// valueAt returns the part of an input or output at a JSON Pointer, or null if there is none.
func valueAt(ctx context.Context, runID uuid.UUID, blob workflow.Blob, pointer string) (jsontext.Value, error) {
	if err := limits.Prepare(ctx, blob.Size); err != nil {
		return nil, err
	}
	value, err := read(ctx).Value(runID, blob)
	if err != nil || pointer == "" {
		return value, err
	}
	if err := limits.Expect(ctx, len(value)); err != nil {
		return nil, err
	}
	part, _ := value.At(pointer)
	return part, nil
}

// asText turns a JSON field's result into that of its text field: a string as it is, any other value as JSON.
func asText(ctx context.Context) func(jsontext.Value, error) (*string, error) {
	return func(value jsontext.Value, err error) (*string, error) {
		if err != nil || value.IsNull() {
			return nil, err
		}
		if err := limits.Expect(ctx, len(value)); err != nil {
			return nil, err
		}
		return new(value.Text()), nil
	}
}
