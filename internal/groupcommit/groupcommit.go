// Package groupcommit lets jobs that arrive together share a transaction. It knows
// nothing of what a job does: its user supplies the function that runs one transaction.
//
// Jobs belong to a group, and a transaction holds the jobs of one group only. A lane runs
// a group's transactions one after another, each with the jobs that arrived during the last.
// An idle group commits at once, on the caller's goroutine.
//
// Every job is answered exactly once, and only after its transaction has ended. UNAVAILABLE
// means that the job may or may not have been committed. Any other error means that it was not.
package groupcommit

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
)

// ErrBusy is the Err of a job that needs a lock that someone else holds. Nothing of
// the job has been written, and it is tried again until Config.Patience has passed.
var ErrBusy = errors.New("another transaction holds a lock that the job needs")

// triesAlone is how often a job runs alone before a rollback is taken for a fault.
// A job loses a race for a unique key at most once, since its next try finds the key.
const triesAlone = 3

// Config is what a Committer works with.
type Config[W any] struct {
	// Transact runs one transaction, and sets each job's Err. Its own error applies to all the jobs.
	// An UNAVAILABLE one is passed on, since the commit may have landed. Any other error,
	// or a panic, must mean that nothing was written: each job is then tried again alone.
	Transact func(*Batch[W]) error
	// Patience is how long a job is tried again after ErrBusy.
	Patience time.Duration
	// MaxQueued is how many jobs of one group may wait. Further ones are refused.
	MaxQueued int
}

// Batch is the jobs of one transaction, oldest first.
type Batch[W any] struct {
	Group uuid.UUID
	Jobs  []*Job[W]
	// Alone says that the batch is one job's try after a rollback. Nothing may join it.
	Alone bool
}

// Join adds jobs that were never submitted to a transaction in progress. They are answered with the rest.
func (b *Batch[W]) Join(jobs ...*Job[W]) {
	b.Jobs = append(b.Jobs, stamped(jobs)...)
}

// Committer is safe for concurrent use. It runs goroutines only while it has jobs.
type Committer[W any] struct {
	config Config[W]
	lanes  sync.WaitGroup

	mu     sync.Mutex
	queues map[uuid.UUID]*queue[W]
	closed bool
}

// New returns a committer.
func New[W any](config Config[W]) *Committer[W] {
	return &Committer[W]{config: config, queues: map[uuid.UUID]*queue[W]{}}
}

// Submit hands over jobs, which share a transaction where they can. If the group is
// idle, Submit runs that transaction itself. Either way, the caller then waits on each job.
func (c *Committer[W]) Submit(group uuid.UUID, jobs ...*Job[W]) {
	if !c.lead(group, stamped(jobs)) {
		c.enqueue(group, jobs)
	}
}

// Enqueue is Submit for a caller that must not block: the jobs always run on another goroutine.
func (c *Committer[W]) Enqueue(group uuid.UUID, jobs ...*Job[W]) {
	if len(jobs) > 0 {
		c.enqueue(group, stamped(jobs))
	}
}

// Close refuses further jobs, and returns once those that were queued have had their transaction.
func (c *Committer[W]) Close() {
	c.mu.Lock()
	c.closed = true
	c.mu.Unlock()
	c.lanes.Wait()
}

// run commits a batch and answers its jobs.
func (c *Committer[W]) run(group uuid.UUID, jobs []*Job[W]) {
	batch := &Batch[W]{Group: group, Jobs: jobs[:len(jobs):len(jobs)]}
	shared := c.transact(batch)
	for _, job := range batch.Jobs {
		err := shared
		for try := 0; try < triesAlone && err != nil && fault.CodeOf(err) != fault.Unavailable; try++ {
			err = c.transact(&Batch[W]{Group: group, Jobs: []*Job[W]{job}, Alone: true})
		}
		if err == nil {
			err = job.Err
		}
		c.finish(group, job, err)
	}
}

func (c *Committer[W]) transact(batch *Batch[W]) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return c.config.Transact(batch)
}

// finish answers a job, or queues a busy one again after a pause that grows with its wait.
func (c *Committer[W]) finish(group uuid.UUID, job *Job[W], err error) {
	switch waited := time.Since(job.since); {
	case !errors.Is(err, ErrBusy):
		job.answer(err)
	case waited > c.config.Patience:
		job.answer(fault.New(fault.Unavailable, "what the request needs has been locked for %s, and nothing was changed; try again", c.config.Patience))
	default:
		time.AfterFunc(min(max(waited/8, 100*time.Microsecond), 50*time.Millisecond), func() { c.enqueue(group, []*Job[W]{job}) })
	}
}
