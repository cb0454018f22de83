package httpapi

import (
	"context"
	"sync"

	"github.com/quorate-project/quorate/internal/fault"
)

// freeMemory is what a request or event may use before it counts against max-bytes-in-flight,
// so that large ones never crowd out ordinary ones.
const freeMemory = 512 << 10

// counted returns how much of an estimated size counts against max-bytes-in-flight.
func counted(size int) int64 { return int64(max(0, size-freeMemory)) }

// memoryShare is what one answer holds of max-bytes-in-flight. The share of a
// request refuses to grow when there is no room, and the share of an event waits.
type memoryShare interface {
	// take adds to the share. An error adds nothing.
	take(ctx context.Context, bytes int) error
	// guarantee is like take, but never waits, and once it has succeeded no later take is refused.
	guarantee(bytes int) error
	// built says that the answer is complete: its text has the given size, and spare bytes were taken but not used.
	built(size, spare int)
}

// reservation is one request's share of max-bytes-in-flight. It is safe for concurrent use.
type reservation struct {
	pool *gate

	mu                   sync.Mutex
	size                 int
	guaranteed, released bool
}

// grow adds to the request's estimated memory. A request that has the pool to itself is never refused.
func (r *reservation) grow(bytes int) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.released {
		return fault.New(fault.Unavailable, "the request has ended")
	}
	held := counted(r.size + bytes)
	if more := held - counted(r.size); more > 0 {
		if total := r.pool.used.Add(more); total > r.pool.limit && total > held && !r.guaranteed {
			r.pool.used.Add(-more)
			return r.pool.full()
		}
	}
	r.size += bytes
	return nil
}

func (r *reservation) take(_ context.Context, bytes int) error { return r.grow(bytes) }

func (r *reservation) guarantee(bytes int) error {
	err := r.grow(bytes)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.guaranteed = r.guaranteed || err == nil
	return err
}

func (r *reservation) built(_, spare int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.shrink(min(spare, r.size))
}

// release gives everything back, for good.
func (r *reservation) release() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.shrink(r.size)
	r.released = true
}

func (r *reservation) shrink(bytes int) {
	if less := counted(r.size) - counted(r.size-bytes); less > 0 {
		r.pool.used.Add(-less)
	}
	r.size -= bytes
}
