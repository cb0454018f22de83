package store

import (
	"context"
	"sync"

	"github.com/google/uuid"
)

// spaceLimiter lets a few callers of each space hold something at a time. The others wait, first come first served.
type spaceLimiter struct {
	limit  int
	mu     sync.Mutex
	spaces map[uuid.UUID]*spaceTurns
}

type spaceTurns struct {
	held chan struct{}
	// callers counts those who hold a turn or wait for one.
	callers int
}

func newSpaceLimiter(limit int) *spaceLimiter {
	return &spaceLimiter{limit: limit, spaces: map[uuid.UUID]*spaceTurns{}}
}

// enter waits for a turn. Unless it fails, the caller must leave.
func (l *spaceLimiter) enter(ctx context.Context, spaceID uuid.UUID) error {
	l.mu.Lock()
	turns := l.spaces[spaceID]
	if turns == nil {
		turns = &spaceTurns{held: make(chan struct{}, l.limit)}
		l.spaces[spaceID] = turns
	}
	turns.callers++
	l.mu.Unlock()
	select {
	case turns.held <- struct{}{}:
		return nil
	case <-ctx.Done():
		l.forget(spaceID)
		return ctx.Err()
	}
}

func (l *spaceLimiter) leave(spaceID uuid.UUID) { <-l.forget(spaceID).held }

func (l *spaceLimiter) forget(spaceID uuid.UUID) *spaceTurns {
	l.mu.Lock()
	defer l.mu.Unlock()
	turns := l.spaces[spaceID]
	if turns.callers--; turns.callers == 0 {
		delete(l.spaces, spaceID)
	}
	return turns
}
