package engine

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/groupcommit"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/workflow"
)

// maxClaimBytes of context ends a claim early, so that what it leases fits in an answer.
const maxClaimBytes = 8 << 20

// claimWork is one look for an agent's tasks.
type claimWork struct {
	*Claim
	agentID uuid.UUID
	// passOver is how many more tasks to lock, because as many were in runs that cannot be read.
	passOver int
	claimed  Claimed
}

func (w *claimWork) demand() groupcommit.Demand { return groupcommit.Demand{Weight: 1 + w.Max/4} }

func (w *claimWork) decide(s *stage) error {
	if err := (workerCheck{}).decide(s); err != nil {
		return err
	}
	w.claimed = Claimed{Catalog: s.tx.Catalog}
	ready, size := s.readyTasks()[w.agentID], 0
	for ; len(ready) > 0 && len(w.claimed.Tasks) < w.Max && size < maxClaimBytes; ready = ready[1:] {
		run, err := s.run(ready[0].RunID)
		if err != nil {
			return err
		}
		outcome, err := workflow.Apply(run, &workflow.Claim{Lease: time.Duration(w.LeaseSeconds) * time.Second, Worker: w.Worker}, s.env)
		if err != nil {
			return err
		}
		if task := outcome.Answer.Task; task != nil {
			// A task is leased only if the answer has the memory to carry it.
			if err := limits.Reserve(s.ctx, size+task.Size()); err != nil {
				if len(w.claimed.Tasks) == 0 {
					return err
				}
				break
			}
			w.claimed.Tasks, size = append(w.claimed.Tasks, task), size+task.Size()
		}
		_, _ = s.keep(outcome, nil) // It returns only the error that it is given.
	}
	if len(w.claimed.Tasks) == 0 && len(s.tx.Damaged) > w.passOver {
		w.passOver = 2 * len(s.tx.Damaged)
		return groupcommit.ErrBusy
	}
	w.claimed.cutShort = len(ready) > 0 && len(w.claimed.Tasks) < w.Max
	s.accepted = func() {
		if s.claims.ready[w.agentID] = ready; len(w.claimed.Tasks) == 0 {
			s.claims.empty = append(s.claims.empty, w)
		}
	}
	return nil
}

// separateClaims splits a batch's jobs, and counts the tasks that each agent's claims want locked.
func separateClaims(jobs []*job) (commands, claims []*job, tasksWanted map[uuid.UUID]int) {
	tasksWanted = map[uuid.UUID]int{}
	for _, j := range jobs {
		if claim, is := j.Work.work.(*claimWork); is {
			claims = append(claims, j)
			tasksWanted[claim.agentID] += claim.Max + claim.passOver
		} else {
			commands = append(commands, j)
		}
	}
	return commands, claims, tasksWanted
}

// decideClaims decides the batch's own claims, and then lets waiting ones join for the tasks that are left.
// A task that is claimed by the transaction that made it is never queued, and takes no second commit.
func (b *batch) decideClaims(ctx context.Context, jobs *groupcommit.Batch[request], claims []*job) error {
	if err := b.decideAll(ctx, claims); err != nil || jobs.Alone || !b.engine.claimants.anyParked() {
		return err
	}
	var joined []*job
	for agentID, tasks := range b.readyTasks() {
		tasks = slices.DeleteFunc(tasks, b.mayPassHigherWork)
		b.claims.ready[agentID] = tasks
		joined = append(joined, b.engine.claimants.take(agentKey{jobs.Group, agentID}, len(tasks))...)
	}
	jobs.Join(joined...)
	return b.decideAll(ctx, joined)
}

// mayPassHigherWork reports whether a task must wait for a claim that has looked at the queue. One that joins has not.
func (b *batch) mayPassHigherWork(task workflow.QueuedTask) bool {
	return task.Rank == workflow.RankLow || (task.Rank == workflow.RankNormal && b.tx.HighQueued)
}

// batchClaims is what the claims of one batch share.
type batchClaims struct {
	// ready has each agent's ready tasks that are not yet claimed, in order.
	ready map[uuid.UUID][]workflow.QueuedTask
	// empty are the claims that found nothing.
	empty []*claimWork
}

// readyTasks looks in every run that the batch holds, as its commands have left it.
func (b *batch) readyTasks() map[uuid.UUID][]workflow.QueuedTask {
	if b.claims.ready != nil {
		return b.claims.ready
	}
	var tasks []workflow.QueuedTask
	for runID, run := range b.tx.Locked {
		if b.writes[runID] == nil {
			tasks = run.AppendReadyTasks(tasks, b.tx.Now)
		}
	}
	for _, write := range b.writes {
		tasks = write.Run().AppendReadyTasks(tasks, b.tx.Now)
	}
	slices.SortFunc(tasks, workflow.CompareTasks)
	b.claims.ready = map[uuid.UUID][]workflow.QueuedTask{}
	for _, task := range tasks {
		b.claims.ready[task.AgentID] = append(b.claims.ready[task.AgentID], task)
	}
	return b.claims.ready
}

// idleAgents lists the agents with a claim that found nothing.
func (c *batchClaims) idleAgents() (agentIDs []uuid.UUID) {
	for _, w := range c.empty {
		if !slices.Contains(agentIDs, w.agentID) {
			agentIDs = append(agentIDs, w.agentID)
		}
	}
	return agentIDs
}

// noteQueues tells the claims that found nothing when their agents' next tasks are ready.
func (c *batchClaims) noteQueues(nextReady map[uuid.UUID]time.Duration) {
	for _, w := range c.empty {
		w.claimed.nextReady, w.claimed.queued = nextReady[w.agentID]
	}
}
