package limits

import "context"

// Answer is the measure of an answer that is being made. The edge puts it in the context.
type Answer interface {
	Expect(bytes int) error
}

type answerKey struct{}

// WithAnswer returns a context whose resolvers report to answer.
func WithAnswer(ctx context.Context, answer Answer) context.Context {
	return context.WithValue(ctx, answerKey{}, answer)
}

// Expect asks whether the answer has room for a copy of a stored value, before the copy is made.
// Otherwise one resolver could make many copies before any was seen in the answer.
func Expect(ctx context.Context, bytes int) error {
	if answer, ok := ctx.Value(answerKey{}).(Answer); ok {
		return answer.Expect(bytes)
	}
	return nil
}
