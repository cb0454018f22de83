package graph

import (
	"context"
	"errors"
	"io"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/live"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

type subscriptionKey struct{}

// subscription lets Scoping pull a stream from the transport's own goroutine, so a subscriber needs no other.
type subscription struct {
	// advance waits for the next value and leaves it for gqlgen. It returns the value's loaders, or nil at the end.
	advance func(context.Context) *loaders.Loaders
}

// serve ties a stream to the subscription that ctx belongs to.
func serve[T any](ctx context.Context, open func() (live.Stream[T], error)) (<-chan T, error) {
	stream, err := open()
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, stream.Close)
	values := make(chan T, 1)
	ctx.Value(subscriptionKey{}).(*subscription).advance = func(ctx context.Context) *loaders.Loaders {
		if ctx.Err() != nil {
			return nil
		}
		value, l, err := stream.Next(ctx)
		if err != nil {
			if !errors.Is(err, io.EOF) {
				fault.Abort(ctx, err)
			}
			return nil
		}
		values <- value
		return l
	}
	return values, nil
}

func (r subscriptionResolver) RunStatus(ctx context.Context, runID string) (<-chan *workflow.Run, error) {
	return serve(ctx, func() (live.Stream[*workflow.Run], error) { return r.Hub.RunStatus(ctx, runID) })
}

func (r subscriptionResolver) RunEvents(ctx context.Context, runID string, afterSeq int) (<-chan *workflow.Event, error) {
	return serve(ctx, func() (live.Stream[*workflow.Event], error) { return r.Hub.RunEvents(ctx, runID, afterSeq) })
}

func (r subscriptionResolver) RunsChanged(ctx context.Context, workflowID, issueID *string) (<-chan *workflow.Run, error) {
	return serve(ctx, func() (live.Stream[*workflow.Run], error) { return r.Hub.RunsChanged(ctx, workflowID, issueID) })
}

func (r subscriptionResolver) InboxChanged(ctx context.Context) (<-chan *member.Viewer, error) {
	return serve(ctx, func() (live.Stream[*member.Viewer], error) { return r.Hub.Inbox(ctx) })
}
