package live

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
)

// Each value that a stream sends is read with its subscriber's rights as they are then. So that a
// stream with nothing to send also ends when those are lost, it watches its space's catalog too.

// accessRecheckDelay gathers catalog changes, so that a burst of them wakes a space's subscribers once.
const accessRecheckDelay = time.Second

func (h *Hub) watchCatalog(ctx context.Context, viewer *member.Viewer) watch {
	return h.watch(ctx, viewer, uuid.Max)
}

// wakeCatalogWatchers is called with the hub's lock held.
func (h *Hub) wakeCatalogWatchers(spaceID uuid.UUID) {
	t := h.topics[key{spaceID, uuid.Max}]
	if t == nil || t.wakeIsDue {
		return
	}
	t.wakeIsDue = true
	time.AfterFunc(accessRecheckDelay, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		t.wakeIsDue = false
		t.wake()
	})
}

// ask puts a question to the topic's latest loaders, until the database answers.
func (w *watch) ask(ctx context.Context, question func(*loaders.Loaders) (bool, error)) (answer bool, err error) {
	_, err = retryDuringOutage(ctx, w.latest(nil), w.latest, func(l *loaders.Loaders) (err error) {
		answer, err = question(l)
		return err
	})
	return answer, err
}
