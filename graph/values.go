package graph

import (
	"context"

	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/loaders"
)

// One stored value can be asked for thousands of times, so each copy is counted against the answer's size before it is made.

// valueOf returns the part of an input or output that a field shows, or null if its pointer finds nothing.
func valueOf(ctx context.Context, field loaders.Field) (jsontext.Value, error) {
	if err := limits.Prepare(ctx, field.Blob.Size); err != nil {
		return nil, err
	}
	value, err := read(ctx).Value(field)
	if err != nil || field.Pointer == "" {
		return value, err
	}
	if err := limits.Expect(ctx, len(value)); err != nil {
		return nil, err
	}
	part, _ := value.At(field.Pointer)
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
