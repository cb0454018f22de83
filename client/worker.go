package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"
)

// Handler does one task. Its output is marshaled as JSON: return a [encoding/json.RawMessage] to send
// JSON as it is, and a [Review] from a review task. An error or a panic fails the attempt, except for that of [Ask].
//
// It must return soon after ctx ends, which happens when the lease is lost
// ([context.Cause] then has [CodeLeaseLost]) or the time to drain has run out.
type Handler func(ctx context.Context, task *Task) (output any, err error)

// WorkOptions tunes [Client.Work]. The zero value does one task at a time, without end.
type WorkOptions struct {
	// Concurrency is how many tasks run at once. The default is 1.
	Concurrency int
	// Lease is how long a task stays claimed without a heartbeat, from a second to an hour.
	// It does not bound how long a task may take. The default is a minute.
	Lease time.Duration
	// Drain is how long tasks in hand may go on once the worker stops claiming. The default is 30 seconds.
	Drain time.Duration
	// MaxTasks, unless zero, ends the work after that many tasks.
	MaxTasks int
	// Name appears in the attempts' history. The default is the host's name and the process ID.
	Name string
	// Finished is told of each task's end: nil if its output was accepted, [ErrAsked] if its question was, else why not.
	// It may be called concurrently. By default, failures are logged.
	Finished func(task *Task, err error)
}

// Permanent marks a handler's error as one that no retry will cure: the task fails whatever its retry policy.
func Permanent(err error) error {
	if err == nil {
		return nil
	}
	return permanentError{err}
}

// Fatal marks a handler's error as the worker's fault and not the task's, such as a revoked API key.
// The task goes back for another worker, and [Client.Work] drains and returns the error.
func Fatal(err error) error {
	if err == nil {
		return nil
	}
	return fatalError{err}
}

type (
	permanentError struct{ error }
	fatalError     struct{ error }
)

func (e permanentError) Unwrap() error { return e.error }
func (e fatalError) Unwrap() error     { return e.error }

var errDrained = errors.New("the worker stopped before the task was done")

const (
	// maxBatch is the most completions, and the most claims, that one request takes.
	maxBatch = 100
	// claimWait is below the idle timeouts of common proxies.
	claimWait = 25 * time.Second
)

// Work claims the tasks of the agent whose token the client holds, and calls handle for each.
// It keeps their leases alive, hands in outputs in batches, and waits for a server that is away.
//
// When ctx ends it claims no more, lets the tasks in hand finish for up to Drain, hands back
// the rest, and returns nil. It returns an error if the server refuses the worker itself,
// as for a revoked token, or if a handler's error is [Fatal]. No handler outlives it.
func (c *Client) Work(ctx context.Context, handle Handler, options WorkOptions) error {
	if err := options.fill(); err != nil {
		return err
	}
	w := &worker{client: c, handle: handle, options: options, slots: make(chan struct{}, options.Concurrency), outbox: make(chan *parcel)}
	w.claiming, w.stopClaiming = context.WithCancel(ctx)
	w.alive, w.abort = context.WithCancelCause(context.WithoutCancel(ctx))

	var background sync.WaitGroup
	background.Go(w.sendBatches)
	background.Go(func() {
		<-w.claiming.Done()
		if sleep(w.alive, options.Drain) {
			w.abort(errDrained)
		}
	})
	w.claim()
	w.attempts.Wait()
	w.stopClaiming()
	w.abort(nil)
	background.Wait()
	return w.failure
}

func (o *WorkOptions) fill() error {
	switch {
	case o.Concurrency < 0 || o.MaxTasks < 0 || o.Drain < 0:
		return errors.New("a worker's Concurrency, MaxTasks and Drain cannot be negative")
	case o.Lease != 0 && (o.Lease < time.Second || o.Lease > time.Hour):
		return fmt.Errorf("a lease lasts from a second to an hour, not %s", o.Lease)
	}
	o.Concurrency = cmp.Or(o.Concurrency, 1)
	o.Lease = cmp.Or(o.Lease, time.Minute).Truncate(time.Second)
	o.Drain = cmp.Or(o.Drain, 30*time.Second)
	if o.Name == "" {
		host, _ := os.Hostname()
		o.Name = fmt.Sprintf("%s:%d", host, os.Getpid())
	}
	return nil
}

// worker is one call of Work.
type worker struct {
	client  *Client
	handle  Handler
	options WorkOptions

	// claiming ends when the worker starts to drain, and alive when it must let go of everything.
	claiming     context.Context
	stopClaiming context.CancelFunc
	alive        context.Context
	abort        context.CancelCauseFunc

	// slots holds a token for each task in hand, and for each that a claim in flight may bring.
	slots    chan struct{}
	outbox   chan *parcel
	attempts sync.WaitGroup

	failOnce sync.Once
	failure  error
}

// stop ends the claiming, and makes err the result of Work unless an earlier one is.
func (w *worker) stop(err error) {
	w.failOnce.Do(func() { w.failure = err })
	w.stopClaiming()
}

// stopIfShutOut lets go of everything once the token no longer works.
func (w *worker) stopIfShutOut(err error) {
	if CodeOf(err) == CodeUnauthenticated {
		w.stop(err)
		w.abort(err)
	}
}

// claim keeps one waiting claim open for the free slots, until the worker drains or has had MaxTasks.
func (w *worker) claim() {
	away := outage{client: w.client}
	for claimed := 0; w.options.MaxTasks == 0 || claimed < w.options.MaxTasks; {
		limit := maxBatch
		if w.options.MaxTasks > 0 {
			limit = min(limit, w.options.MaxTasks-claimed)
		}
		slots := w.reserve(limit)
		if slots == 0 {
			return
		}
		// After an outage the first claim does not wait, so that its end is known at once.
		wait := claimWait
		if away.away {
			wait = 0
		}
		asked := time.Now()
		tasks, _, err := completeAndClaim(w.claiming, w.client.once(wait+answerTimeout), nil, w.claimFor(slots, wait))
		claimed += len(tasks)
		w.start(tasks, slots)
		switch {
		case err == nil:
			away.over(w.claiming)
			if len(tasks) == 0 && wait > 0 {
				// A server that is shutting down answers at once.
				sleep(w.claiming, firstPause-time.Since(asked))
			}
		case w.claiming.Err() != nil:
			return
		case isSurvivable(err):
			away.wait(w.claiming, err)
		default:
			w.stop(err)
			w.stopIfShutOut(err)
		}
	}
}

func (w *worker) claimFor(slots int, wait time.Duration) *ClaimTasksInput {
	return &ClaimTasksInput{Max: slots, WaitSeconds: int(wait.Seconds()), LeaseSeconds: int(w.options.Lease.Seconds()), Worker: w.options.Name}
}

// reserve waits for a free slot and takes as many as are free, up to limit. It returns 0 once the worker drains.
func (w *worker) reserve(limit int) int {
	if w.claiming.Err() != nil {
		return 0
	}
	select {
	case w.slots <- struct{}{}:
	case <-w.claiming.Done():
		return 0
	}
	for taken := 1; taken < limit; taken++ {
		select {
		case w.slots <- struct{}{}:
		default:
			return taken
		}
	}
	return limit
}

// start gives each task one of the reserved slots, and frees the rest.
func (w *worker) start(tasks []Task, slots int) {
	for i := range tasks {
		w.attempts.Go((&attempt{worker: w, task: &tasks[i], hasSlot: true}).run)
	}
	for range slots - len(tasks) {
		<-w.slots
	}
}
