package graph

import (
	"context"
	"crypto/sha256"
	"sync"
	"sync/atomic"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/live"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/lru"
	"github.com/quorate-project/quorate/internal/member"
)

const (
	sharedEventsBytes = 8 << 20
	// sharedEventOverhead is roughly what an entry takes besides its text.
	sharedEventOverhead = 600
	// encoderPatience is how long a subscriber waits for another to encode their event. The other may be waiting for memory.
	encoderPatience = 100 * time.Millisecond
)

// sharedEvents lets subscribers share the text of an event.
//
// Each subscriber's own stream has checked that they may read the run. The first to ask encodes the event as
// themselves. If nothing looked at who they are, the text goes to every insider (a member who is not a guest)
// with the same request. Otherwise it goes only to subscriptions with the same credential, as a guest's always does.
// A resolver can learn who the viewer is from its context or from its loaders, and both are watched,
// so a new field needs no care.
type sharedEvents struct {
	// adding makes one subscriber the first.
	adding  sync.Mutex
	entries *lru.Cache[eventKey, *sharedEvent]
}

// eventKey is everything that an event's text depends on.
type eventKey struct {
	request [sha256.Size]byte
	edition uint64
	subject subject
	// viewer is zero for the text that insiders share.
	viewer member.Viewer
}

type sharedEvent struct {
	// encoded is closed once text is final. That is nil if the event cannot be shared under this key.
	encoded chan struct{}
	text    []byte
}

// eventEncoder resolves one subscriber's event.
type eventEncoder func(context.Context, *loaders.Loaders) *graphql.Response

func newSharedEvents() *sharedEvents {
	return &sharedEvents{entries: lru.New[eventKey, *sharedEvent](sharedEventsBytes)}
}

// find returns the event of a subscriber whose stream gave l. The key has its request and subject.
func (s *sharedEvents) find(ctx context.Context, l *loaders.Loaders, key eventKey, encode eventEncoder) *graphql.Response {
	if key.edition = l.Edition(); key.edition == 0 || key.subject == (subject{}) {
		return encode(ctx, l.ForAnswer())
	}
	if l.IsInsider() {
		if response, found := s.under(ctx, l, key, encode); found {
			return response
		}
	}
	if viewer, err := member.ViewerFrom(ctx); err == nil {
		key.viewer = *viewer
		if response, found := s.under(ctx, l, key, encode); found {
			return response
		}
	}
	return encode(ctx, l.ForAnswer())
}

// under encodes the event if nobody has under this key, and otherwise returns their text if that can be shared.
func (s *sharedEvents) under(ctx context.Context, l *loaders.Loaders, key eventKey, encode eventEncoder) (_ *graphql.Response, found bool) {
	event, first := s.entry(key)
	if !first {
		if text := event.await(); text != nil {
			return &graphql.Response{Data: text}, true
		}
		return nil, false
	}
	defer close(event.encoded)
	watched, l := &viewerWatch{Context: ctx}, l.ForAnswer()
	response := encode(watched, l)
	personal := watched.asked.Load() || l.Personal()
	if isWhole(ctx, response) && len(response.Data) <= live.MaxSharedEventBytes && (!personal || key.viewer.Member != nil) {
		event.text = response.Data
		s.entries.Put(key, event, sharedEventOverhead+cap(event.text))
	}
	return response, true
}

func (s *sharedEvents) entry(key eventKey) (event *sharedEvent, first bool) {
	s.adding.Lock()
	defer s.adding.Unlock()
	event, found := s.entries.Get(key)
	if !found {
		event = &sharedEvent{encoded: make(chan struct{})}
		s.entries.Put(key, event, sharedEventOverhead)
	}
	return event, !found
}

// await returns the event's text, or nil if there is none to share in time.
func (e *sharedEvent) await() []byte {
	select {
	case <-e.encoded:
		return e.text
	default: // Only a subscriber that has to wait needs a timer.
	}
	select {
	case <-e.encoded:
		return e.text
	case <-time.After(encoderPatience):
		return nil
	}
}

// isWhole reports whether every field was resolved. An answer that a limit stopped has no errors yet, but Expect tells.
func isWhole(ctx context.Context, response *graphql.Response) bool {
	return response != nil && len(response.Errors) == 0 && ctx.Err() == nil && limits.Expect(ctx, 0) == nil
}

// viewerWatch is a context that notes whether anything takes the viewer from it.
type viewerWatch struct {
	context.Context
	asked atomic.Bool
}

func (w *viewerWatch) Value(key any) any {
	value := w.Context.Value(key)
	if _, isViewer := value.(*member.Viewer); isViewer {
		w.asked.Store(true)
	}
	return value
}
