package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

const (
	maxTasksAtOnce = 100
	maxWaitSeconds = 60
	// maxClaimBytes of context ends a claim early, so that what it leases fits in an answer.
	maxClaimBytes = 8 << 20
)

// Claim asks for the calling agent's oldest ready tasks. The engine itself never waits.
type Claim struct {
	Max          int
	WaitSeconds  int
	LeaseSeconds int
	Worker       string
}

func (c *Claim) prepare(check *limits.Checker) {
	check.Range("max", c.Max, 1, maxTasksAtOnce)
	check.Range("waitSeconds", c.WaitSeconds, 0, maxWaitSeconds)
	check.Range("leaseSeconds", c.LeaseSeconds, 1, workflow.MaxLeaseSeconds)
	check.Name("worker", &c.Worker)
}

// Claimed is the answer to a claim.
type Claimed struct {
	Tasks   []*workflow.ClaimedTask
	Catalog *store.Catalog
	// With no tasks, Queued says that the agent has some all the same, and NextReady how
	// long until the first is ready. If it is ready now, another transaction holds its run.
	Queued    bool
	NextReady time.Duration
}

// Exchange completes tasks and then, unless claim is nil, claims more, in one transaction where it can.
// Each completion stands or falls alone: refusals has the error of each, or nil.
func (e *Engine) Exchange(ctx context.Context, completions []*workflow.Complete, claim *Claim) (refusals []*fault.Error, claimed Claimed, err error) {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil {
		return nil, Claimed{}, err
	}
	if len(completions) > maxTasksAtOnce {
		return nil, Claimed{}, fault.New(fault.LimitExceeded, "completeTasks takes at most %d completions, not %d; split the request", maxTasksAtOnce, len(completions)).With("field", "completions")
	}
	last := &claimWork{claim: claim}
	if claim != nil {
		check := e.Limits.Check()
		if claim.prepare(check); check.Err() != nil {
			return nil, Claimed{}, check.Err()
		}
		if !viewer.Member.IsAgent() {
			return nil, Claimed{}, fault.New(fault.Forbidden, "only an agent claims tasks, and %s is a user; use the agent's token, from createToken", viewer.Member.Handle)
		}
	}
	refusals = make([]*fault.Error, len(completions))
	var pieces []work
	var places []int
	for i, completion := range completions {
		piece, err := e.prepare(ctx, viewer, completion)
		if refusals[i] = e.refusal(err); err == nil {
			pieces, places = append(pieces, piece), append(places, i)
		}
	}
	errs := e.submit(ctx, viewer.SpaceID, viewer, append(pieces, last)...)
	if err := errs[len(pieces)]; err != nil {
		return nil, Claimed{}, err
	}
	for i, place := range places {
		refusals[place] = e.refusal(errs[i])
	}
	return refusals, last.claimed, nil
}

// refusal masks a fault in the server, since a refusal is data and passes the edge as it is.
func (e *Engine) refusal(err error) *fault.Error {
	coded, ok := errors.AsType[*fault.Error](err)
	if err != nil && !ok {
		e.Logger.Error("a completion failed", "error", err)
		return fault.New(fault.Internal, "the server failed to complete this task; its log has the cause")
	}
	return coded
}

// claimWork with no claim only checks the caller.
type claimWork struct {
	claim *Claim
	// passOver is how many more tasks to lock, because as many were in runs that cannot be read.
	passOver int
	agentID  uuid.UUID
	claimed  Claimed
}

func (w *claimWork) demand() demand {
	if w.claim == nil {
		return demand{}
	}
	return demand{tasks: w.claim.Max + w.passOver, runs: 1 + w.claim.Max/4}
}

func (w *claimWork) decide(s *stage) error {
	if err := s.env.Actor.Require(member.AccessMember, "working on tasks"); err != nil || w.claim == nil {
		return err
	}
	w.agentID, w.claimed = s.env.Actor.ID, Claimed{Catalog: s.tx.Catalog}
	ready := s.readyRuns()[w.agentID]
	size := 0
	for ; len(ready) > 0 && len(w.claimed.Tasks) < w.claim.Max && size < maxClaimBytes; ready = ready[1:] {
		run, err := s.run(ready[0])
		if err != nil {
			return err
		}
		outcome, err := workflow.Apply(run, &workflow.Claim{Lease: time.Duration(w.claim.LeaseSeconds) * time.Second, Worker: w.claim.Worker}, s.env)
		if err != nil {
			return err
		}
		s.write(outcome, store.Request{})
		if outcome.Task != nil {
			w.claimed.Tasks = append(w.claimed.Tasks, outcome.Task)
			size += outcome.Task.Size()
		}
	}
	if len(w.claimed.Tasks) == 0 && len(s.tx.Damaged) > w.passOver {
		w.passOver = 2 * len(s.tx.Damaged)
		return errBusy
	}
	s.accepted = func() {
		s.claims.ready[w.agentID] = ready
		if len(w.claimed.Tasks) == 0 {
			s.idle[w.agentID], s.claims.empty = true, append(s.claims.empty, w)
		}
	}
	return nil
}

// claimState is what the claims of one batch share.
type claimState struct {
	// ready has, for each agent, the run of each ready task not yet claimed, oldest first.
	ready map[uuid.UUID][]uuid.UUID
	empty []*claimWork
}

func (c *claimState) finish(nextReady map[uuid.UUID]time.Duration) {
	for _, w := range c.empty {
		w.claimed.NextReady, w.claimed.Queued = nextReady[w.agentID]
	}
}

// readyRuns looks in every run that the batch holds, so a task made in this very transaction is claimed in it.
func (b *batch) readyRuns() map[uuid.UUID][]uuid.UUID {
	if b.claims.ready == nil {
		b.claims.ready = b.findReady()
	}
	return b.claims.ready
}

func (b *batch) findReady() map[uuid.UUID][]uuid.UUID {
	type readyTask struct {
		*workflow.Task
		runID uuid.UUID
	}
	var tasks []readyTask
	look := func(run *workflow.Run) {
		for _, step := range run.Latest {
			for i := range step.Tasks {
				if task := &step.Tasks[i]; task.Queued() && !task.ReadyAt.After(b.tx.Now) {
					tasks = append(tasks, readyTask{task, run.ID})
				}
			}
		}
	}
	for runID, run := range b.tx.Locked {
		if b.writes[runID] == nil {
			look(run)
		}
	}
	for _, write := range b.writes {
		look(write.Run())
	}
	slices.SortFunc(tasks, func(a, b readyTask) int {
		return cmp.Or(a.ReadyAt.Compare(b.ReadyAt), bytes.Compare(a.runID[:], b.runID[:]))
	})
	ready := map[uuid.UUID][]uuid.UUID{}
	for _, task := range tasks {
		ready[task.MemberID] = append(ready[task.MemberID], task.runID)
	}
	return ready
}
