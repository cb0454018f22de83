package graph

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io"

	"github.com/99designs/gqlgen/graphql"
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/live"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

type subscriptionKey struct{}

// subscription lets Scoping pull a stream from the transport's own goroutine, so a subscriber needs no other.
type subscription struct {
	// request stands for the document and the variables.
	request [sha256.Size]byte
	source  interface {
		// advance takes the stream's next value, and returns the errors of live.Stream.
		advance(context.Context) (*loaders.Loaders, subject, error)
		// hand leaves that value for gqlgen, and drop forgets it.
		hand()
		drop()
	}
}

// subject tells apart the values that the streams of one field read through the same loaders.
// It is zero for a value that is not worth sharing.
type subject struct {
	runID uuid.UUID
	seq   int
}

// streamSource is a subscription's source.
type streamSource[T any] struct {
	stream live.Stream[T]
	value  T
	values chan T
}

func (s *streamSource[T]) advance(ctx context.Context) (l *loaders.Loaders, about subject, err error) {
	if s.value, l, err = s.stream.Next(ctx); err != nil {
		return nil, about, err
	}
	switch value := any(s.value).(type) {
	case *workflow.Run:
		about = subject{runID: value.ID}
	case *workflow.Event:
		about = subject{value.RunID, value.Seq}
	}
	return l, about, nil
}

func (s *streamSource[T]) hand() { s.values <- s.value }

func (s *streamSource[T]) drop() { s.value = *new(T) }

// serve ties a stream to the subscription that ctx belongs to.
func serve[T any](ctx context.Context, open func() (live.Stream[T], error)) (<-chan T, error) {
	op := graphql.GetOperationContext(ctx)
	request, err := json.Marshal([]any{op.RawQuery, op.Operation.Name, op.Variables})
	if err != nil {
		return nil, err
	}
	stream, err := open()
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, stream.Close)
	source := &streamSource[T]{stream: stream, values: make(chan T, 1)}
	*ctx.Value(subscriptionKey{}).(*subscription) = subscription{request: sha256.Sum256(request), source: source}
	return source.values, nil
}

// nextEvent returns the subscription's next event, or nil if its stream is idle or has ended.
func (s Scoping) nextEvent(ctx context.Context, sub *subscription, encode graphql.ResponseHandler) *graphql.Response {
	l, about, err := sub.source.advance(ctx)
	if err != nil {
		if errors.Is(err, live.ErrIdle) {
			live.SubscriberFrom(ctx).Rest()
		} else if !errors.Is(err, io.EOF) {
			fault.Abort(ctx, err)
		}
		return nil
	}
	defer sub.source.drop()
	return s.events.find(ctx, l, eventKey{request: sub.request, subject: about}, func(ctx context.Context, l *loaders.Loaders) *graphql.Response {
		sub.source.hand()
		return encode(withLoaders(ctx, l))
	})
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
