// Package live spreads the news of each commit, within and between
// replicas, and holds the streams built on that. A wake-up is only a hint to
// read the tables again: whoever waits registers first, and then looks.
package live

import (
	"context"
	"log/slog"
	"sync"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/store"
)

// Hub is one replica's register of who waits for what. Announcing never blocks on a subscriber.
type Hub struct {
	source   *loaders.Source
	logger   *slog.Logger
	listener Listener
	// toNotify asks to tell the other replicas of a change.
	toNotify chan struct{}

	mu sync.Mutex
	// topics are keyed by a run, by a member for an inbox, by store.ReportTopic for a log, and by the largest UUID for the catalog.
	topics map[key]*topic
	feeds  map[uuid.UUID]map[*feed]bool
}

// Listener is told of changes, besides the hub's own subscribers. Neither function may block.
type Listener struct {
	// Changed is called for each commit of any replica.
	Changed func(store.Change)
	// Missed is called after a time in which changes may have gone unheard.
	Missed func()
}

type key struct {
	spaceID, id uuid.UUID
}

// NewHub returns a hub. It hears of other replicas while its Services run.
func NewHub(source *loaders.Source, logger *slog.Logger, listener Listener) *Hub {
	return &Hub{
		source: source, logger: logger, listener: listener,
		toNotify: make(chan struct{}, 1),
		topics:   map[key]*topic{}, feeds: map[uuid.UUID]map[*feed]bool{},
	}
}

// Announce tells everyone of a change that this replica has committed.
func (h *Hub) Announce(change store.Change) {
	if !change.Empty() {
		h.deliver(change)
		nudge(h.toNotify)
	}
}

// nudge leaves a signal unless one is waiting already.
func nudge(signal chan struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

func (h *Hub) deliver(change store.Change) {
	h.listener.Changed(change)
	h.mu.Lock()
	defer h.mu.Unlock()
	if change.Catalog {
		h.wakeCatalogWatchers(change.SpaceID)
	}
	for _, ids := range [][]uuid.UUID{change.RunIDs, change.InboxIDs} {
		for _, id := range ids {
			if t := h.topics[key{change.SpaceID, id}]; t != nil {
				t.wake()
			}
		}
	}
	if feeds := h.feeds[change.SpaceID]; len(feeds) > 0 && len(change.RunIDs) > 0 {
		shared := h.shareAmong(change.SpaceID, len(feeds))
		shared.Expect(change.RunIDs...)
		for f := range feeds {
			shared.ExpectMembers(f.catalog.viewerID)
			f.add(change.RunIDs, shared)
		}
	}
}

// wakeAll makes everyone read again, after a time in which hints may have been lost.
func (h *Hub) wakeAll(changesLost bool) {
	h.listener.Missed()
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, t := range h.topics {
		t.wake()
	}
	for _, feeds := range h.feeds {
		for f := range feeds {
			if changesLost {
				f.end(errCutOff())
			}
		}
	}
}

func (h *Hub) share(spaceID uuid.UUID) *loaders.Shared {
	return h.source.Share(context.Background(), spaceID)
}

// shareAmong is share for the subscribers of one change. If there are several, it lets them share encoded events too.
func (h *Hub) shareAmong(spaceID uuid.UUID, subscribers int) *loaders.Shared {
	shared := h.share(spaceID)
	if subscribers > 1 {
		shared.Publish()
	}
	return shared
}
