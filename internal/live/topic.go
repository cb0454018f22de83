package live

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/service"
)

// Stream is a subscription. It has no goroutine and no backlog: it reads when its subscriber is ready for more.
type Stream[T any] interface {
	// Next returns the next value, and the loaders to resolve its fields with. It outlasts a database outage.
	// It returns ErrIdle if there is no value yet, and io.EOF at the stream's natural end.
	Next(ctx context.Context) (T, *loaders.Loaders, error)
	Close()
}

// topic is a run, an inbox, a log or a space's catalog that someone watches. The hub's lock guards it.
type topic struct {
	// watchers counts each member's subscriptions.
	watchers    map[uuid.UUID]int
	subscribers map[Subscriber]struct{}
	// changed is closed at the next change.
	changed chan struct{}
	// shared are loaders that were made after the last change. All watchers read through them,
	// so the number of statements depends on the changes and not on the watchers.
	shared *loaders.Shared
	// wakeIsDue is set while a delayed wake-up is on its way.
	wakeIsDue bool
}

func (t *topic) wake() {
	close(t.changed)
	t.changed, t.shared = make(chan struct{}), nil
	for subscriber := range t.subscribers {
		subscriber.Wake()
	}
}

// watch is one subscriber's place in a topic.
type watch struct {
	hub        *Hub
	key        key
	viewerID   uuid.UUID
	subscriber Subscriber
	topic      *topic
	changed    <-chan struct{}
}

func (h *Hub) watch(ctx context.Context, viewer *member.Viewer, id uuid.UUID) watch {
	h.mu.Lock()
	defer h.mu.Unlock()
	w := watch{hub: h, key: key{viewer.SpaceID, id}, viewerID: viewer.Member.ID, subscriber: SubscriberFrom(ctx)}
	if w.topic = h.topics[w.key]; w.topic == nil {
		w.topic = &topic{watchers: map[uuid.UUID]int{}, subscribers: map[Subscriber]struct{}{}, changed: make(chan struct{})}
		h.topics[w.key] = w.topic
	}
	w.topic.watchers[w.viewerID]++
	w.topic.subscribers[w.subscriber] = struct{}{}
	w.changed = w.topic.changed
	return w
}

// Close leaves the topic.
func (w *watch) Close() {
	w.hub.mu.Lock()
	defer w.hub.mu.Unlock()
	if w.topic.watchers[w.viewerID]--; w.topic.watchers[w.viewerID] == 0 {
		delete(w.topic.watchers, w.viewerID)
	}
	if delete(w.topic.subscribers, w.subscriber); len(w.topic.watchers) == 0 {
		delete(w.hub.topics, w.key)
	}
}

func (w *watch) hasChanged() bool {
	select {
	case <-w.changed:
		return true
	default:
		return false
	}
}

// latest returns the viewer's view of the topic's shared loaders. If those are the ones that failed, it replaces them first.
func (w *watch) latest(failed *loaders.Loaders) *loaders.Loaders {
	w.hub.mu.Lock()
	defer w.hub.mu.Unlock()
	if w.topic.shared == nil || (failed != nil && w.topic.shared == failed.Shared) {
		w.topic.shared = w.hub.shareAmong(w.key.spaceID, len(w.topic.subscribers))
		w.topic.shared.ExpectMembers(slices.Collect(maps.Keys(w.topic.watchers))...)
	}
	w.changed = w.topic.changed
	return w.topic.shared.As(w.viewerID)
}

// ownLoaders returns new loaders that no other watcher shares.
func (w *watch) ownLoaders() *loaders.Loaders { return w.hub.share(w.key.spaceID).As(w.viewerID) }

// retryDuringOutage calls read until the database answers, and returns the loaders that worked.
// Loaders remember a failure, so each new try takes its loaders from renew.
func retryDuringOutage(ctx context.Context, l *loaders.Loaders, renew func(failed *loaders.Loaders) *loaders.Loaders, read func(*loaders.Loaders) error) (*loaders.Loaders, error) {
	for {
		if err := read(l); fault.CodeOf(err) != fault.Unavailable {
			return l, err
		}
		SubscriberFrom(ctx).StepAside()
		if !service.Sleep(ctx, retryGap) {
			return nil, ctx.Err()
		}
		l = renew(l)
	}
}
