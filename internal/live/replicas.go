package live

import (
	"context"
	"time"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/service"
	"github.com/quorate-project/quorate/internal/store"
)

const (
	// notifyGap merges the notifications of a busy replica. An idle one notifies at once.
	notifyGap = 10 * time.Millisecond
	// pollGap is how late a change is seen if its notification is lost. Where none can arrive, it is deafPollGap.
	pollGap     = time.Second
	deafPollGap = 100 * time.Millisecond
	retryGap    = 250 * time.Millisecond
)

// Services returns the chores that tell the other replicas of this one's changes, and follow theirs from now on.
func (h *Hub) Services(ctx context.Context) ([]service.Service, error) {
	db := h.source.Store
	_, cursor, err := db.ChangesSince(ctx, store.ChangeCursor{})
	if err != nil {
		return nil, err
	}
	services := []service.Service{
		service.Func("follow changes", func(ctx context.Context) error { return h.follow(ctx, db, cursor) }),
		service.Func("notify replicas", func(ctx context.Context) error { return h.notify(ctx, db) }),
	}
	if !db.CanListen() {
		h.logger.Warn("the database is behind a pooler and there is no direct URL for LISTEN, so other replicas' changes are found by polling")
		return services, nil
	}
	return append(services, service.Func("listen", func(ctx context.Context) error {
		err := db.Listen(ctx, func() { nudge(h.toRead) })
		h.logger.Debug("LISTEN ended", "error", err) // Polling covers the gap, and reports an outage.
		return nil
	})), nil
}

// await waits for a signal or a time, and reports false if ctx ended first.
func await(ctx context.Context, signal <-chan struct{}, atMost time.Duration) bool {
	timer := time.NewTimer(atMost)
	defer timer.Stop()
	select {
	case <-ctx.Done():
		return false
	case <-signal:
	case <-timer.C:
	}
	return true
}

// notify sends NOTIFY after commits, never inside them: that would make all the database's commits take turns.
func (h *Hub) notify(ctx context.Context, db *store.Store) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-h.toNotify:
		}
		_ = db.Notify(ctx) // The others poll as well.
		service.Sleep(ctx, notifyGap)
	}
}

// follow reads the other replicas' changes until ctx ends, through any outage.
func (h *Hub) follow(ctx context.Context, db *store.Store, cursor store.ChangeCursor) error {
	gap := pollGap
	if !db.CanListen() {
		gap = deafPollGap
	}
	lastRead, failing := time.Now(), false
	for await(ctx, h.toRead, gap) {
		changes, next, err := db.ChangesSince(ctx, cursor)
		if err != nil {
			if !failing {
				h.logger.Warn("the database is unavailable", "error", fault.Cause(err))
			}
			failing = true
			continue
		}
		if lost := time.Since(lastRead) >= store.ChangeRetention; failing || lost {
			h.logger.Info("the database is available again")
			db.Forget()
			h.wakeAll(lost)
		}
		cursor, lastRead, failing = next, time.Now(), false
		for _, change := range changes {
			h.deliver(change)
		}
	}
	return nil
}
