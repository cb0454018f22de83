package groupcommit

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
)

// Demand is what a job needs of its transaction.
type Demand struct {
	// Lock names what the job will lock, or is zero. Two lanes never work on one Lock at a time.
	Lock uuid.UUID
	// Weight and Bytes are the job's share of a batch. An ordinary job weighs 1.
	Weight, Bytes int
}

// Job is a piece of work on its way to a commit.
type Job[W any] struct {
	Work   W
	Demand Demand
	// Err is the job's own result in the present transaction. Only Config.Transact uses it.
	Err error

	ctx    context.Context
	since  time.Time
	result error
	done   chan struct{}
}

// NewJob returns a job whose caller waits for as long as ctx lasts.
func NewJob[W any](ctx context.Context, work W, demand Demand) *Job[W] {
	return &Job[W]{Work: work, Demand: demand, ctx: ctx, done: make(chan struct{})}
}

// stamped starts the jobs' patience.
func stamped[W any](jobs []*Job[W]) []*Job[W] {
	now := time.Now()
	for _, job := range jobs {
		job.since = now
	}
	return jobs
}

// Context is the caller's.
func (j *Job[W]) Context() context.Context { return j.ctx }

// Done is closed when the job has been answered.
func (j *Job[W]) Done() <-chan struct{} { return j.done }

// Wait returns the job's answer, or Abandoned's error if the caller leaves first.
// After an error the job may still be running, so the caller must not read its Work.
func (j *Job[W]) Wait() error {
	select {
	case <-j.done:
		return j.result
	case <-j.ctx.Done():
		return j.Abandoned()
	}
}

// Abandoned returns UNAVAILABLE if the caller has left, and otherwise nil.
func (j *Job[W]) Abandoned() error {
	if j.ctx.Err() == nil {
		return nil
	}
	return &fault.Error{Code: fault.Unavailable, Message: "the request ended before its command was known to be committed; read again before repeating it", Cause: j.ctx.Err()}
}

func (j *Job[W]) answer(err error) {
	j.result = err
	close(j.done)
}
