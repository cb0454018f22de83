package live

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"
)

// Waiter is a claim that waits for an agent's work. New tasks wake only as many waiters as they can feed.
type Waiter struct {
	hub      *Hub
	agent    key
	appetite int
	woken    chan struct{}
}

// AwaitWork registers a claim for up to appetite tasks. The caller must Leave.
func (h *Hub) AwaitWork(spaceID, agentID uuid.UUID, appetite int) *Waiter {
	w := &Waiter{hub: h, agent: key{spaceID, agentID}, appetite: appetite, woken: make(chan struct{}, 1)}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.waiters[w.agent] = append(h.waiters[w.agent], w)
	return w
}

// Wait reports true when there may be work or the time has passed, and false if ctx ended or done was closed first.
func (w *Waiter) Wait(ctx context.Context, done <-chan struct{}, atMost time.Duration) bool {
	return await(ctx, w.woken, done, atMost)
}

// Leave hands on a wake-up that the waiter will not act on. knowsOfWork says
// that it is leaving tasks behind, which the others may not have heard of.
func (w *Waiter) Leave(knowsOfWork bool) {
	h := w.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	h.waiters[w.agent] = slices.DeleteFunc(h.waiters[w.agent], func(other *Waiter) bool { return other == w })
	if len(h.waiters[w.agent]) == 0 {
		delete(h.waiters, w.agent)
	} else if knowsOfWork || len(w.woken) > 0 {
		h.wakeWaiters(w.agent, w.appetite)
	}
}

func (h *Hub) wakeWaiters(agent key, tasks int) {
	for _, w := range h.waiters[agent] {
		if tasks <= 0 {
			return
		}
		if nudge(w.woken) {
			tasks -= w.appetite
		}
	}
}
