package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/groupcommit"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

const (
	maxTasksAtOnce = 100
	maxWaitSeconds = 60
)

// Claim asks for the calling agent's first ready tasks, in the order of workflow.CompareTasks.
type Claim struct {
	Max          int
	WaitSeconds  int
	LeaseSeconds int
	Worker       string
}

func (c *Claim) check(bounds limits.Limits, agent *member.Member) error {
	check := bounds.Check()
	check.Range("max", c.Max, 1, maxTasksAtOnce)
	check.Range("waitSeconds", c.WaitSeconds, 0, maxWaitSeconds)
	check.Range("leaseSeconds", c.LeaseSeconds, 1, workflow.MaxLeaseSeconds)
	check.Name("worker", &c.Worker)
	if !agent.IsAgent() {
		check.Refuse(fault.New(fault.Forbidden, "only an agent claims tasks, and %s is a user; use the agent's token, from createToken", agent.Handle))
	}
	return check.Err()
}

// Claimed is the answer to a claim.
type Claimed struct {
	Tasks   []*workflow.ClaimedTask
	Catalog *store.Catalog
	// With no tasks, queued says that the agent has some all the same, and nextReady how long
	// until the first is ready. If it is ready now, another transaction holds its run.
	queued    bool
	nextReady time.Duration
	// cutShort says that it left ready tasks that it had asked for, since its answer had no room for them.
	cutShort bool
}

// CompleteAndClaim completes tasks and then, unless claim is nil, claims more, in one transaction where it can.
// The completions commit before the claim waits, and a waiting claim holds no connection.
//
// Each completion stands or falls alone: refusals has the error of each, or nil. An error
// for the whole call is returned only if it is true of every completion.
func (e *Engine) CompleteAndClaim(ctx context.Context, completions []*workflow.Complete, claim *Claim) (refusals []*fault.Error, claimed Claimed, err error) {
	viewer, err := viewerOf(ctx)
	if err != nil {
		return nil, Claimed{}, err
	}
	if len(completions) > maxTasksAtOnce {
		return nil, Claimed{}, fault.New(fault.LimitExceeded, "completeTasks takes at most %d completions, not %d; split the request", maxTasksAtOnce, len(completions)).With("field", "completions")
	}
	var last work = workerCheck{}
	var asking *claimant
	if claim != nil {
		if err := claim.check(e.Limits, viewer.Member); err != nil {
			return nil, Claimed{}, err
		}
		asking = e.claimants.enter(viewer, claim)
		defer e.claimants.leave(asking)
		last = asking.newWork()
	}

	results := make([]error, len(completions))
	var pieces []work
	var places []int
	for i, completion := range completions {
		var piece *commandWork
		if piece, results[i] = e.prepare(ctx, viewer.SpaceID, completion); results[i] == nil {
			pieces, places = append(pieces, piece), append(places, i)
		}
	}
	errs := e.submit(ctx, viewer, append(pieces, last)...)
	for i, place := range places {
		results[place] = errs[i]
	}
	err = errs[len(pieces)]
	if first, claims := last.(*claimWork); claims && err == nil {
		claimed, err = e.awaitTasks(ctx, asking, first.claimed)
	}
	if err != nil && speaksForAll(err, results) {
		return nil, Claimed{}, err
	}
	for _, result := range results {
		refusals = append(refusals, e.asRefusal(result))
	}
	return refusals, claimed, nil
}

// speaksForAll reports whether an error may stand in for the completions' own results. It may not
// hide one that was committed, nor say that nothing changed when one's outcome is unknown.
func speaksForAll(err error, results []error) bool {
	unknown := func(err error) bool { return fault.CodeOf(err) == fault.Unavailable }
	return !slices.Contains(results, nil) && (unknown(err) || !slices.ContainsFunc(results, unknown))
}

// asRefusal masks a fault in the server, since a refusal is data and reaches the client as it is.
func (e *Engine) asRefusal(err error) *fault.Error {
	coded, ok := errors.AsType[*fault.Error](err)
	if err != nil && !ok {
		e.Logger.Error("a completion failed", "error", err)
		return fault.New(fault.Internal, "the server failed to complete this task; its log has the cause")
	}
	return coded
}

// workerCheck refuses a caller who may not work at all, so that they get one error and not a refusal for each completion.
type workerCheck struct{}

func (workerCheck) demand() groupcommit.Demand { return groupcommit.Demand{} }

func (workerCheck) decide(s *stage) error {
	return s.env.Principal.Require(member.AccessMember, "working on tasks")
}
