package live

import (
	"context"
	"slices"
	"time"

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
	var followers []*follower
	var failure error
	for _, node := range db.Nodes() {
		f := &follower{hub: h, node: node, cursor: node.FromNow(), lastRead: time.Now()}
		if _, cursor, err := db.ChangesSince(ctx, f.cursor); err != nil {
			f.failing, f.cursor, failure = true, node.FromStart(), err
		} else {
			f.cursor = cursor
		}
		if !node.CanListen() {
			h.logger.Warn("the database is behind a pooler and there is no direct URL for LISTEN, so other replicas' changes are found by polling")
		}
		followers = append(followers, f)
	}
	if !slices.ContainsFunc(followers, func(f *follower) bool { return !f.failing }) {
		return nil, failure
	}
	return []service.Service{
		service.Func("follow nodes", func(ctx context.Context) error { return h.followNodes(ctx, followers) }),
		service.Every("find nodes", pollGap, db.FindNodes),
		service.Func("notify replicas", func(ctx context.Context) error { return h.notify(ctx, db) }),
	}, nil
}

// followNodes keeps a follower running for each node that holds spaces, until ctx ends.
func (h *Hub) followNodes(ctx context.Context, first []*follower) error {
	followers := map[*store.Node]*follower{}
	for _, f := range first {
		followers[f.node] = f.start(ctx)
	}
	for service.Sleep(ctx, pollGap) {
		nodes := h.source.Store.Nodes()
		for _, node := range nodes {
			if followers[node] == nil {
				// Spaces moved there before this replica knew of it, so none of its log may be left out.
				followers[node] = (&follower{hub: h, node: node, cursor: node.FromStart(), lastRead: time.Now()}).start(ctx)
			}
		}
		for node, f := range followers {
			if !slices.Contains(nodes, node) {
				f.finish(ctx)
				delete(followers, node)
			}
		}
	}
	for _, f := range followers {
		f.stop()
	}
	return nil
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
