package groupcommit

import (
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
)

const (
	// maxLanes is how many transactions of one group run at once.
	maxLanes = 4
	// Fewer and larger transactions cost less, so a further lane opens in two cases only: jobs of laneWeight
	// have arrived, which pays for its statements; or the open lanes have been busy for laneStall,
	// so that one slow transaction does not hold up the group.
	laneWeight = 24
	laneStall  = 20 * time.Millisecond

	maxBatchWeight = 256
	maxBatchBytes  = 8 << 20
)

// queue is a group's waiting jobs and the lanes that serve them. The committer's lock guards it.
type queue[W any] struct {
	group   uuid.UUID
	waiting []*Job[W]
	// arrived is the weight of the jobs that have come since a lane last took a batch.
	arrived int
	// held are the locks of the jobs that are in a transaction now.
	held  map[uuid.UUID]bool
	lanes int
	// stall opens another lane unless one of the present ones comes for more work first.
	stall *time.Timer
}

func newQueue[W any](group uuid.UUID) *queue[W] {
	return &queue[W]{group: group, held: map[uuid.UUID]bool{}}
}

// lead runs a batch on the caller's goroutine if the group is idle, which spares a lone job two hand-overs.
// It reports false, having done nothing, if the group is not idle.
func (c *Committer[W]) lead(group uuid.UUID, jobs []*Job[W]) bool {
	c.mu.Lock()
	if c.closed || c.queues[group] != nil {
		c.mu.Unlock()
		return false
	}
	q := newQueue[W](group)
	q.waiting, q.lanes = jobs, 1
	c.queues[group] = q
	c.lanes.Add(1)
	first := c.takeBatch(q)
	c.mu.Unlock()
	defer c.lanes.Done()

	if len(first) == 0 {
		return true
	}
	c.run(group, first)
	if next := c.nextBatch(q, first); len(next) > 0 {
		c.lanes.Go(func() { c.serve(q, next) })
	}
	return true
}

func (c *Committer[W]) enqueue(group uuid.UUID, jobs []*Job[W]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	q := c.queues[group]
	if q == nil {
		q = newQueue[W](group)
	}
	if c.closed || len(q.waiting) >= c.config.MaxQueued {
		why := "is shutting down"
		if !c.closed {
			why = fmt.Sprintf("has %d commands waiting (max-queued-commands)", len(q.waiting))
		}
		for _, job := range jobs {
			job.answer(fault.New(fault.Unavailable, "the server %s and did nothing; try again shortly", why))
		}
		return
	}
	c.queues[group] = q
	q.waiting = append(q.waiting, jobs...)
	for _, job := range jobs {
		q.arrived += job.Demand.Weight
	}
	if q.lanes == 0 || q.arrived >= laneWeight {
		c.openLane(q)
	} else {
		c.watchForStall(q)
	}
}

func (c *Committer[W]) watchForStall(q *queue[W]) {
	if q.stall != nil || len(q.waiting) == 0 {
		return
	}
	q.stall = time.AfterFunc(laneStall, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if q.stall = nil; len(q.waiting) > 0 {
			c.openLane(q)
		}
	})
}

func (c *Committer[W]) openLane(q *queue[W]) {
	if q.lanes == maxLanes || c.closed {
		return
	}
	q.lanes, q.arrived = q.lanes+1, 0
	c.lanes.Go(func() { c.serve(q, c.nextBatch(q, nil)) })
}

// serve runs a lane's batches until it closes.
func (c *Committer[W]) serve(q *queue[W], jobs []*Job[W]) {
	for ; len(jobs) > 0; jobs = c.nextBatch(q, jobs) {
		c.run(q.group, jobs)
	}
}

// nextBatch frees the locks of a lane's last batch and takes its next one. It returns no jobs if the
// lane has closed: because there were none, or because there were few and another lane will take them.
func (c *Committer[W]) nextBatch(q *queue[W], last []*Job[W]) []*Job[W] {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, job := range last {
		delete(q.held, job.Demand.Lock)
	}
	if last != nil && q.lanes > 1 && q.arrived < laneWeight {
		q.lanes--
		c.watchForStall(q)
		return nil
	}
	return c.takeBatch(q)
}

// takeBatch takes the oldest jobs whose locks no other lane holds, or closes the lane if there are none.
func (c *Committer[W]) takeBatch(q *queue[W]) []*Job[W] {
	var batch, left []*Job[W]
	weight, bytes := 0, 0
	for _, job := range q.waiting {
		if weight >= maxBatchWeight || bytes >= maxBatchBytes || q.held[job.Demand.Lock] {
			left = append(left, job)
			continue
		}
		batch, weight, bytes = append(batch, job), weight+job.Demand.Weight, bytes+job.Demand.Bytes
	}
	for _, job := range batch {
		if job.Demand.Lock != uuid.Nil {
			q.held[job.Demand.Lock] = true
		}
	}
	q.waiting, q.arrived = left, 0
	if q.stall != nil && q.stall.Stop() {
		q.stall = nil
	}
	if len(batch) > 0 {
		c.watchForStall(q)
	} else if q.lanes--; q.lanes == 0 {
		delete(c.queues, q.group)
	}
	return batch
}
