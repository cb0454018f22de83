package limits

import "context"

// FieldCounter is the part of an Answer that sees every field.
type FieldCounter interface {
	// Stopped returns an error once the answer has passed a limit. No field should be resolved after that.
	Stopped() error
	// Count adds a field's result to the answer. An error takes the result's place. It may wait, as Expect may.
	Count(ctx context.Context, result any) error
}

// FieldCounterOf returns the counter of the answer that ctx belongs to. It panics if there is none.
func FieldCounterOf(ctx context.Context) FieldCounter { return ctx.Value(answerKey{}).(FieldCounter) }
