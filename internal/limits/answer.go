package limits

import "context"

// Answer measures an answer while it is being made. The HTTP server puts it in the context.
// Its methods are described at the functions of the same names, which do nothing in a context that has no Answer.
type Answer interface {
	Expect(ctx context.Context, bytes int) error
	Prepare(ctx context.Context, bytes int) error
	Reserve(bytes int) error
}

type answerKey struct{}

// WithAnswer returns a context whose resolvers report to answer.
func WithAnswer(ctx context.Context, answer Answer) context.Context {
	return context.WithValue(ctx, answerKey{}, answer)
}

// Expect counts a copy of a stored value against the answer's limits, before the copy is made.
// Otherwise one resolver could make many copies before any was seen in the answer.
// In a subscription it may wait for memory, so the caller must hold nothing that other subscribers need.
func Expect(ctx context.Context, bytes int) error {
	if answer, ok := ctx.Value(answerKey{}).(Answer); ok {
		return answer.Expect(ctx, bytes)
	}
	return nil
}

// Prepare takes the memory to show a stored value of the given size, before the value is read.
// It may wait, as Expect may.
func Prepare(ctx context.Context, bytes int) error {
	if answer, ok := ctx.Value(answerKey{}).(Answer); ok {
		return answer.Prepare(ctx, bytes)
	}
	return nil
}

// Reserve takes the memory to show stored values of the given total size. A mutation calls it
// before it commits something that must reach the caller, such as the lease of a task.
// Once it has returned nil, the answer is never refused for lack of memory. An error takes nothing.
//
// It never waits, and may be called from any goroutine. The size is a total, not an increment:
// a second call with the same size takes nothing more.
func Reserve(ctx context.Context, bytes int) error {
	if answer, ok := ctx.Value(answerKey{}).(Answer); ok {
		return answer.Reserve(bytes)
	}
	return nil
}
