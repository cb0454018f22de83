package live

import (
	"context"
	"sync"
	"time"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/store"
)

const (
	// ringGap merges the notifications of a busy replica. An idle one rings at once.
	ringGap = 10 * time.Millisecond
	// pollGap is how late a change is seen if its notification is lost, and deafPollGap if none can arrive.
	pollGap     = time.Second
	deafPollGap = 100 * time.Millisecond
	retryGap    = 250 * time.Millisecond
)

// Start follows the other replicas' changes from now on, until ctx ends.
func (h *Hub) Start(ctx context.Context, group *sync.WaitGroup) error {
	db := h.source.Store
	_, cursor, err := db.ChangesSince(ctx, store.ChangeCursor{})
	if err != nil {
		return err
	}
	group.Go(func() { h.follow(ctx, db, cursor) })
	group.Go(func() { h.ring(ctx, db) })
	if db.CanListen() {
		group.Go(func() { h.listen(ctx, db) })
	} else {
		h.logger.Warn("the database is behind a pooler and there is no direct URL for LISTEN, so other replicas' changes are found by polling")
	}
	return nil
}

// Pause waits for a time, and reports false if ctx ended first.
func Pause(ctx context.Context, duration time.Duration) bool {
	return await(ctx, nil, nil, duration)
}

// await waits for a signal or a time, and reports false if ctx ended or done was closed first.
func await(ctx context.Context, signal, done <-chan struct{}, atMost time.Duration) bool {
	timer := time.NewTimer(atMost)
	defer timer.Stop()
	select {
	case <-ctx.Done():
		return false
	case <-done:
		return false
	case <-signal:
	case <-timer.C:
	}
	return true
}

// ring notifies after commits and outside them: NOTIFY inside a transaction makes all commits take turns.
func (h *Hub) ring(ctx context.Context, db *store.Store) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-h.toRing:
		}
		_ = db.Ring(ctx) // The others poll as well.
		Pause(ctx, ringGap)
	}
}

func (h *Hub) listen(ctx context.Context, db *store.Store) {
	for ctx.Err() == nil {
		err := db.Listen(ctx, func() { nudge(h.toRead) })
		h.logger.Debug("LISTEN ended", "error", err)
		Pause(ctx, retryGap)
	}
}

func (h *Hub) follow(ctx context.Context, db *store.Store, cursor store.ChangeCursor) {
	gap := pollGap
	if !db.CanListen() {
		gap = deafPollGap
	}
	lastRead, failing := time.Now(), false
	for await(ctx, h.toRead, nil, gap) {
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
}
