package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
)

const (
	// maxLanes is how many transactions of one space run at once.
	maxLanes = 4
	// Fewer and larger transactions cost less. So a further lane works only on a batch of laneRuns, which pays
	// for its statements, or when the others have been busy for laneStall, lest a slow one hold up the space.
	laneRuns      = 24
	laneStall     = 20 * time.Millisecond
	maxBatchRuns  = 256
	maxBatchBytes = 8 << 20
)

// work is what a job does inside a transaction.
type work interface {
	demand() demand
	// decide may be called many times, and keeps only the answer of the last call.
	decide(s *stage) error
}

// demand is what a piece of work needs of its transaction.
type demand struct {
	// runID is a run to lock, and tasks how many of the caller's ready tasks to lock the runs of.
	runID uuid.UUID
	tasks int
	// runs and bytes are its share of a batch.
	runs, bytes int
}

// job is a piece of work on its way through the engine.
type job struct {
	work
	ctx context.Context
	// viewer is nil for the server's own work.
	viewer *member.Viewer
	since  time.Time
	// err is the job's answer, unless it is one of the reasons to try again.
	err  error
	done chan struct{}
}

func (j *job) answer(err error) {
	j.err = err
	close(j.done)
}

// await returns the job's answer, unless its caller leaves first.
func (j *job) await() error {
	select {
	case <-j.done:
		return j.err
	case <-j.ctx.Done():
		return gone(j.ctx)
	}
}

// spaceQueue is a space's waiting jobs, and the lanes that serve them.
type spaceQueue struct {
	spaceID uuid.UUID
	waiting []*job
	// arrived counts the runs that jobs have asked for since a lane last came for work.
	arrived int
	// held are the runs that this replica's transactions have been told to lock.
	held  map[uuid.UUID]bool
	lanes int
	// stall opens another lane unless one of the present ones comes for more work first.
	stall *time.Timer
}

func newSpaceQueue(spaceID uuid.UUID) *spaceQueue {
	return &spaceQueue{spaceID: spaceID, held: map[uuid.UUID]bool{}}
}

// submit queues the work together, and waits for each piece's error.
func (e *Engine) submit(ctx context.Context, spaceID uuid.UUID, viewer *member.Viewer, pieces ...work) []error {
	jobs, now := make([]*job, len(pieces)), time.Now()
	for i, piece := range pieces {
		jobs[i] = &job{work: piece, ctx: ctx, viewer: viewer, since: now, done: make(chan struct{})}
	}
	if !e.lead(spaceID, jobs) {
		e.enqueue(spaceID, jobs...)
	}
	errs := make([]error, len(jobs))
	for i, j := range jobs {
		errs[i] = j.await()
	}
	return errs
}

func gone(ctx context.Context) error {
	return &fault.Error{Code: fault.Unavailable, Message: "the request ended before its command was known to be committed; read again before repeating it", Cause: ctx.Err()}
}

// lead runs a batch on the caller's goroutine if the space is idle, which spares a lone command two hand-overs.
func (e *Engine) lead(spaceID uuid.UUID, jobs []*job) bool {
	e.mu.Lock()
	if e.closed || e.spaces[spaceID] != nil {
		e.mu.Unlock()
		return false
	}
	q := newSpaceQueue(spaceID)
	q.waiting, q.lanes = jobs, 1
	e.spaces[spaceID] = q
	e.lanes.Add(1)
	e.mu.Unlock()
	defer e.lanes.Done()

	first := e.nextBatch(q, nil)
	if len(first) == 0 { // A lane that opened meanwhile may have taken the jobs.
		return true
	}
	e.run(spaceID, first)
	if next := e.nextBatch(q, first); len(next) > 0 {
		e.lanes.Go(func() { e.serve(q, next) })
	}
	return true
}

func (e *Engine) enqueue(spaceID uuid.UUID, jobs ...*job) {
	e.mu.Lock()
	defer e.mu.Unlock()
	q := e.spaces[spaceID]
	if q == nil {
		q = newSpaceQueue(spaceID)
	}
	if e.closed || len(q.waiting) >= e.Limits.QueuedCommands {
		why := "is shutting down"
		if !e.closed {
			why = fmt.Sprintf("has %d commands waiting (max-queued-commands)", len(q.waiting))
		}
		for _, j := range jobs {
			j.answer(fault.New(fault.Unavailable, "the server %s and did nothing; try again shortly", why))
		}
		return
	}
	e.spaces[spaceID] = q
	q.waiting = append(q.waiting, jobs...)
	for _, j := range jobs {
		q.arrived += j.demand().runs
	}
	if q.lanes == 0 || q.arrived >= laneRuns {
		e.openLane(q)
	} else {
		e.watchForStall(q)
	}
}

func (e *Engine) watchForStall(q *spaceQueue) {
	if q.stall != nil || len(q.waiting) == 0 {
		return
	}
	q.stall = time.AfterFunc(laneStall, func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		if q.stall = nil; len(q.waiting) > 0 {
			e.openLane(q)
		}
	})
}

func (e *Engine) openLane(q *spaceQueue) {
	if q.lanes == maxLanes || e.closed {
		return
	}
	q.lanes, q.arrived = q.lanes+1, 0
	e.lanes.Go(func() { e.serve(q, e.nextBatch(q, nil)) })
}

// serve runs a lane's batches until it closes.
func (e *Engine) serve(q *spaceQueue, jobs []taken) {
	for ; len(jobs) > 0; jobs = e.nextBatch(q, jobs) {
		e.run(q.spaceID, jobs)
	}
}

// taken is a job in a batch, with the demand that it had then.
type taken struct {
	*job
	needs demand
}

// nextBatch frees the runs of the lane's last batch and takes the oldest jobs
// whose runs no other lane holds. If there are none, or few and another lane to take them, the lane closes.
func (e *Engine) nextBatch(q *spaceQueue, last []taken) []taken {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, j := range last {
		delete(q.held, j.needs.runID)
	}
	if last != nil && q.lanes > 1 && q.arrived < laneRuns {
		q.lanes--
		e.watchForStall(q)
		return nil
	}
	var batch []taken
	var left []*job
	runs, bytes := 0, 0
	for _, j := range q.waiting {
		needs := j.demand()
		if runs >= maxBatchRuns || bytes >= maxBatchBytes || q.held[needs.runID] {
			left = append(left, j)
			continue
		}
		batch, runs, bytes = append(batch, taken{j, needs}), runs+needs.runs, bytes+needs.bytes
	}
	for _, j := range batch {
		if j.needs.runID != uuid.Nil {
			q.held[j.needs.runID] = true
		}
	}
	q.waiting, q.arrived = left, 0
	if q.stall != nil && q.stall.Stop() {
		q.stall = nil
	}
	if len(batch) > 0 {
		e.watchForStall(q)
	} else if q.lanes--; q.lanes == 0 {
		delete(e.spaces, q.spaceID)
	}
	return batch
}
