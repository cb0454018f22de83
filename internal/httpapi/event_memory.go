package httpapi

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/semaphore"
)

// roomCheckGap is how often the one event whose turn it is looks for room.
const roomCheckGap = 5 * time.Millisecond

// eventQueue makes large subscription events wait for their share of max-bytes-in-flight.
//
// An event's size is known only once it is built, so events that each waited for a little more
// could hold all the memory between them and never finish. Three rules prevent that:
//
//  1. While events hold less than a quarter of the limit, any event grows at once.
//  2. Past that, an event waits for the turn, and then until events hold at most half of the limit
//     and the pool is not full. That must come about: waiting events hold at most a quarter, and
//     the others are being sent, which write-timeout bounds. The other half is left to requests.
//  3. The event that has the turn grows as far as it needs to, and passes the turn on once it is built.
//
// Members take turns, so one member's stalled subscribers put only one event ahead of another member's.
type eventQueue struct {
	pool *gate
	// held is the part of the pool that events hold, and waiting is how many events wait.
	held, waiting atomic.Int64
	turn          *semaphore.Weighted

	mu    sync.Mutex
	lines map[uuid.UUID]*memberLine
}

// memberLine lets one event of a member at a time wait for the turn, or have it.
type memberLine struct {
	front  *semaphore.Weighted
	events int
}

func newEventQueue(pool *gate) *eventQueue {
	return &eventQueue{pool: pool, turn: semaphore.NewWeighted(1), lines: map[uuid.UUID]*memberLine{}}
}

// add changes what events hold, and returns the new totals of events and of the whole pool.
func (q *eventQueue) add(bytes int64) (events, all int64) {
	return q.held.Add(bytes), q.pool.used.Add(bytes)
}

// takeAtOnce applies the first rule.
func (q *eventQueue) takeAtOnce(bytes int64) bool {
	if events, all := q.add(bytes); events > q.pool.limit/4 || all > q.pool.limit {
		q.add(-bytes)
		return false
	}
	return true
}

// await applies the second rule. Unless it returns an error, the caller has the turn until it calls pass.
func (q *eventQueue) await(ctx context.Context, memberID uuid.UUID) (pass func(), err error) {
	q.waiting.Add(1)
	defer q.waiting.Add(-1)
	leave, err := q.reachFront(ctx, memberID)
	if err != nil {
		return nil, err
	}
	if err := q.turn.Acquire(ctx, 1); err != nil {
		leave()
		return nil, err
	}
	pass = func() {
		q.turn.Release(1)
		leave()
	}
	for q.held.Load() > q.pool.limit/2 || q.pool.used.Load() > q.pool.limit {
		select {
		case <-time.After(roomCheckGap):
		case <-ctx.Done():
			pass()
			return nil, ctx.Err()
		}
	}
	return pass, nil
}

// reachFront waits behind the member's earlier events. The next one waits until leave is called.
func (q *eventQueue) reachFront(ctx context.Context, memberID uuid.UUID) (leave func(), err error) {
	q.mu.Lock()
	line := q.lines[memberID]
	if line == nil {
		line = &memberLine{front: semaphore.NewWeighted(1)}
		q.lines[memberID] = line
	}
	line.events++
	q.mu.Unlock()
	forget := func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		if line.events--; line.events == 0 {
			delete(q.lines, memberID)
		}
	}
	if err := line.front.Acquire(ctx, 1); err != nil {
		forget()
		return nil, err
	}
	return func() {
		line.front.Release(1)
		forget()
	}, nil
}

// eventShare is what one subscriber holds of max-bytes-in-flight, for the event that is being built or sent.
type eventShare struct {
	queue    *eventQueue
	memberID uuid.UUID
	// beforeWait is called when the event has to wait.
	beforeWait func()

	mu   sync.Mutex
	size int
	// passTurn is set while the event has the queue's turn.
	passTurn func()
}

// take returns an error only if ctx ends while it waits.
func (e *eventShare) take(ctx context.Context, bytes int) (err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	more := counted(e.size+bytes) - counted(e.size)
	if more > 0 && e.passTurn == nil && !e.queue.takeAtOnce(more) {
		e.beforeWait()
		if e.passTurn, err = e.queue.await(ctx, e.memberID); err != nil {
			return err
		}
	}
	if e.passTurn != nil {
		e.queue.add(more)
	}
	e.size += bytes
	return nil
}

func (*eventShare) guarantee(int) error { return errors.New("only a mutation can reserve memory") }

// built keeps only the event's text, which is all that a slow subscriber holds from here on.
func (e *eventShare) built(size, _ int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if change := counted(size) - counted(e.size); change != 0 {
		e.queue.add(change)
	}
	e.size = size
	if e.passTurn != nil {
		e.passTurn()
		e.passTurn = nil
	}
}

// release gives everything back. The share can then be used for the next event.
func (e *eventShare) release() { e.built(0, 0) }
