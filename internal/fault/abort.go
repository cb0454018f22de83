package fault

import "context"

type abortKey struct{}

// WithAbort returns the context of one stream. Whoever serves the stream
// sends context.Cause to the client as its last message, if that is an *Error.
func WithAbort(ctx context.Context) (context.Context, context.CancelCauseFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	return context.WithValue(ctx, abortKey{}, cancel), cancel
}

// Abort ends the stream that ctx belongs to, and says why.
func Abort(ctx context.Context, cause error) {
	if cancel, ok := ctx.Value(abortKey{}).(context.CancelCauseFunc); ok {
		cancel(cause)
	}
}
