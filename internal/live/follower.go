package live

import (
	"context"
	"time"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/service"
	"github.com/quorate-project/quorate/internal/store"
)

// follower reads the other replicas' changes from one node's log.
type follower struct {
	hub      *Hub
	node     *store.Node
	cursor   store.ChangeCursor
	lastRead time.Time
	failing  bool
	stop     func()
}

// start follows the node through any outage, until ctx ends or stop is called.
func (f *follower) start(ctx context.Context) *follower {
	notified, gap := make(chan struct{}, 1), deafPollGap
	var services []service.Service
	if f.node.CanListen() {
		gap = pollGap
		services = append(services, service.Func("listen", func(ctx context.Context) error {
			err := f.node.Listen(ctx, func() { nudge(notified) })
			f.hub.logger.Debug("LISTEN ended", "error", err) // Polling covers the gap, and reports an outage.
			return nil
		}))
	}
	f.stop = service.Start(ctx, f.hub.logger, append(services, service.Func("follow changes", func(ctx context.Context) error {
		for await(ctx, notified, gap) {
			f.read(ctx)
		}
		return nil
	}))...)
	return f
}

// finish reads the last changes of a node whose spaces have all left it, and stops.
func (f *follower) finish(ctx context.Context) {
	f.stop()
	if f.read(ctx); f.failing {
		f.hub.source.Store.Forget()
		f.hub.wakeAll(true)
	}
}

func (f *follower) read(ctx context.Context) {
	h, db := f.hub, f.hub.source.Store
	changes, next, err := db.ChangesSince(ctx, f.cursor)
	if err != nil {
		if !f.failing {
			h.logger.Warn(f.node.String()+" is unavailable", "error", fault.Cause(err))
		}
		f.failing = true
		return
	}
	if lost := time.Since(f.lastRead) >= store.ChangeRetention; f.failing || lost {
		h.logger.Info(f.node.String() + " is available again")
		db.Forget()
		h.wakeAll(lost)
	}
	f.cursor, f.lastRead, f.failing = next, time.Now(), false
	for _, change := range changes {
		h.deliver(change)
	}
}
