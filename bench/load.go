package main

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// stepsInRun is the length of the run that every system executes.
const stepsInRun = 3

// value is a run's input and each step's output. An input is a multiple of ten and each step
// adds one, so a value says which run it belongs to and how far that has come.
type value struct {
	N int64 `json:"n"`
}

func (v value) next() value    { return value{v.N + 1} }
func (v value) stepsDone() int { return int(v.N % 10) }
func (v value) final() bool    { return v.stepsDone() == stepsInRun }

// load is a closed loop: a run starts only when another has finished, and none once the time is up.
type load struct {
	inFlight int
	length   time.Duration
	began    time.Time
	// started counts the system's runs over all its loads.
	started *atomic.Int64

	mu sync.Mutex
	// finishes are in order, and count from began.
	finishes []time.Duration
}

// admit returns the input of a new run, while there is time.
func (l *load) admit() (value, bool) {
	if time.Since(l.began) >= l.length {
		return value{}, false
	}
	return value{10 * l.started.Add(1)}, true
}

// finish notes that a run's last step is committed.
func (l *load) finish() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.finishes = append(l.finishes, time.Since(l.began))
}

// eachRun keeps the load's runs in flight, for a system where one call sees a run through.
func (l *load) eachRun(ctx context.Context, run func(ctx context.Context, slot int, input value) error) error {
	return together(ctx, l.inFlight, func(ctx context.Context, slot int) error {
		for ctx.Err() == nil {
			input, ok := l.admit()
			if !ok {
				break
			}
			if err := run(ctx, slot, input); err != nil {
				return err
			}
			l.finish()
		}
		return ctx.Err()
	})
}

// runsPerSecond counts from the first start to the last finish.
func (l *load) runsPerSecond() float64 {
	return float64(len(l.finishes)) / l.finishes[len(l.finishes)-1].Seconds()
}

// runsPerSecondIn counts the runs that finished in one stretch of the load.
func (l *load) runsPerSecondIn(from, to time.Duration) float64 {
	count := 0
	for _, at := range l.finishes {
		if from <= at && at < to {
			count++
		}
	}
	return float64(count) / (to - from).Seconds()
}

// gaps are the times between finishes: with one run in flight, how long each took.
func (l *load) gaps() []time.Duration {
	gaps, previous := make([]time.Duration, len(l.finishes)), time.Duration(0)
	for i, at := range l.finishes {
		gaps[i], previous = at-previous, at
	}
	return gaps
}

// together runs count copies of work, and ends them all when one fails.
func together(ctx context.Context, count int, work func(ctx context.Context, index int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for index := range count {
		group.Go(func() error { return work(ctx, index) })
	}
	return group.Wait()
}

// arrivals lets the starter of a run wait for a worker in this process to reach its end.
type arrivals struct{ waiting sync.Map }

func (a *arrivals) expect(input value) <-chan struct{} {
	arrived := make(chan struct{})
	a.waiting.Store(input.N+stepsInRun, arrived)
	return arrived
}

func (a *arrivals) announce(output value) {
	if arrived, ok := a.waiting.LoadAndDelete(output.N); ok {
		close(arrived.(chan struct{}))
	}
}

func await(ctx context.Context, arrived <-chan struct{}) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	select {
	case <-arrived:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
