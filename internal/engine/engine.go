// Package engine carries out run commands: it authorizes, locks, asks package
// workflow what follows, commits and announces. The commands of a space that
// arrive while a commit is in flight share the next transaction.
//
// Nobody is answered before their commit is durable. UNAVAILABLE means that the
// command may or may not have happened; any other error, that it did not.
package engine

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Config is what an Engine works with.
type Config struct {
	Store  *store.Store
	Limits limits.Limits
	// Patience is how long a command waits for a run that another transaction holds.
	Patience time.Duration
	Announce func(store.Change)
	// Observe is told of each transaction.
	Observe func(commands int, took time.Duration, err error)
	Logger  *slog.Logger
}

// Engine is safe for concurrent use.
type Engine struct {
	Config
	mu     sync.Mutex
	spaces map[uuid.UUID]*spaceQueue
	// offers are each agent's waiting claims, oldest first.
	offers map[uuid.UUID][]*Offer
	lanes  sync.WaitGroup
	closed bool
}

// New returns an engine. It runs goroutines only while it has commands.
func New(config Config) *Engine {
	return &Engine{Config: config, spaces: map[uuid.UUID]*spaceQueue{}, offers: map[uuid.UUID][]*Offer{}}
}

// Close refuses further commands, and returns once no transaction is in flight.
func (e *Engine) Close() {
	e.mu.Lock()
	e.closed = true
	e.mu.Unlock()
	e.lanes.Wait()
}

// Result is a command's outcome, with the catalog that was current when it committed.
type Result struct {
	*workflow.Outcome
	Catalog *store.Catalog
}

// Do applies a command to its run as the context's viewer.
func (e *Engine) Do(ctx context.Context, command workflow.Command) (Result, error) {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil {
		return Result{}, err
	}
	work, err := e.prepare(ctx, viewer, command)
	if err != nil {
		return Result{}, err
	}
	if err := e.submit(ctx, viewer.SpaceID, viewer, work)[0]; err != nil {
		return Result{}, err
	}
	return work.result, nil
}

func (e *Engine) prepare(ctx context.Context, viewer *member.Viewer, command workflow.Command) (*commandWork, error) {
	if worker, ok := command.(interface{ Fenced() *workflow.Fence }); ok {
		if err := e.exchangeOutsideID(ctx, viewer, worker.Fenced()); err != nil {
			return nil, err
		}
	}
	check := e.Limits.Check()
	runID := command.Prepare(check)
	return &commandWork{runID: runID, command: command, bytes: check.Bytes()}, check.Err()
}

// exchangeOutsideID lets a worker name an attempt by the ID that it gave to transitionStepRun.
func (e *Engine) exchangeOutsideID(ctx context.Context, viewer *member.Viewer, fence *workflow.Fence) error {
	if _, ours := id.Parse(fence.TaskRunID); ours || len(fence.TaskRunID) > e.Limits.NameBytes {
		return nil
	}
	key := workflow.OutsideKey{Kind: workflow.OutsideTaskRun, Value: limits.Storable(fence.TaskRunID)}
	found, err := e.Store.In(viewer.SpaceID).OutsideIDs(ctx, []workflow.OutsideKey{key})
	if user := found[key]; user != nil && err == nil {
		fence.TaskRunID = id.Attempt.Format(user.Step.RunID, user.Attempt)
	}
	return err
}

// Reconcile makes one pass over each of a space's runs, frees the owner's leases on them, and returns each one's error.
func (e *Engine) Reconcile(ctx context.Context, spaceID uuid.UUID, runIDs []uuid.UUID, owner string) []error {
	passes := make([]work, len(runIDs))
	for i, runID := range runIDs {
		passes[i] = &commandWork{runID: runID, command: &workflow.Reconcile{Releases: owner}}
	}
	return e.submit(ctx, spaceID, nil, passes...)
}

// commandWork applies one command to one run.
type commandWork struct {
	runID   uuid.UUID
	command workflow.Command
	bytes   int
	result  Result
}

func (w *commandWork) demand() demand { return demand{runID: w.runID, runs: 1, bytes: w.bytes} }

func (w *commandWork) decide(s *stage) error {
	if actor := s.env.Actor; actor != nil {
		if err := actor.Require(w.command.Access()); err != nil {
			return err
		}
	}
	run, err := s.run(w.runID)
	if err != nil {
		return err
	}
	outcome, err := workflow.Apply(run, w.command, s.env)
	if err != nil {
		return err
	}
	s.write(outcome, store.Request{})
	w.result = Result{outcome, s.tx.Catalog}
	return nil
}
