package live

import (
	"context"
	"errors"
)

// ErrIdle is what Stream.Next returns when there is nothing to send until the subscriber is woken.
var ErrIdle = errors.New("the stream is idle")

// MaxSharedEventBytes is the size up to which an event's text may belong to several subscribers, so that none may change it.
const MaxSharedEventBytes = 64 << 10

// Subscriber is the transport's side of one stream. With it an idle stream needs no goroutine.
type Subscriber interface {
	// Wake asks for another call of Next, which must begin after this one. It may be called
	// when there is nothing new. It is called under the hub's lock, so it must not block.
	Wake()
	// Rest says that the response being made is empty because the stream is idle, and not because it has ended.
	Rest()
	// StepAside says that the call in progress is about to wait for a long time, so others should not wait behind it.
	StepAside()
}

type subscriberKey struct{}

// WithSubscriber returns the context in which to open a stream and call its Next.
func WithSubscriber(ctx context.Context, subscriber Subscriber) context.Context {
	return context.WithValue(ctx, subscriberKey{}, subscriber)
}

// SubscriberFrom returns the subscriber that WithSubscriber gave ctx. It panics if there is none.
func SubscriberFrom(ctx context.Context) Subscriber { return ctx.Value(subscriberKey{}).(Subscriber) }
