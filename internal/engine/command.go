package engine

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/groupcommit"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Do applies a command to its run as the context's viewer.
func (e *Engine) Do(ctx context.Context, command workflow.Command) (Result, error) {
	viewer, err := viewerOf(ctx)
	if err != nil {
		return Result{}, err
	}
	work, err := e.prepare(ctx, viewer.SpaceID, command)
	if err != nil {
		return Result{}, err
	}
	if err := e.submit(ctx, viewer, work)[0]; err != nil {
		return Result{}, err
	}
	return work.result, nil
}

// Reconcile makes one pass over each of a space's runs, frees the owner's leases on them, and returns each one's error.
func (e *Engine) Reconcile(ctx context.Context, spaceID uuid.UUID, runIDs []uuid.UUID, owner string) []error {
	passes := make([]work, len(runIDs))
	for i, runID := range runIDs {
		passes[i] = &commandWork{runID: runID, command: &workflow.Reconcile{Releases: owner}}
	}
	return e.submit(ctx, serverCaller{spaceID}, passes...)
}

func (e *Engine) prepare(ctx context.Context, spaceID uuid.UUID, command workflow.Command) (*commandWork, error) {
	if worker, ok := command.(interface{ Fenced() *workflow.Fence }); ok {
		if err := e.resolveOutsideID(ctx, spaceID, worker.Fenced()); err != nil {
			return nil, err
		}
	}
	check := e.Limits.Check()
	runID := command.Prepare(check)
	return &commandWork{runID: runID, command: command, bytes: check.Bytes()}, check.Err()
}

// resolveOutsideID lets a worker name an attempt by the ID that it gave to transitionStepRun.
func (e *Engine) resolveOutsideID(ctx context.Context, spaceID uuid.UUID, fence *workflow.Fence) error {
	if _, ours := id.Parse(fence.TaskRunID); ours || len(fence.TaskRunID) > e.Limits.NameBytes {
		return nil
	}
	key := workflow.OutsideKey{Kind: workflow.OutsideTaskRun, Value: limits.Storable(fence.TaskRunID)}
	found, err := e.Store.In(spaceID).OutsideIDs(ctx, []workflow.OutsideKey{key})
	if user := found[key]; user != nil && err == nil {
		fence.TaskRunID = id.Attempt.Format(user.Step.RunID, user.Attempt)
	}
	return err
}

// commandWork applies one command to one run.
type commandWork struct {
	runID   uuid.UUID
	command workflow.Command
	bytes   int
	result  Result
}

func (w *commandWork) demand() groupcommit.Demand {
	return groupcommit.Demand{Lock: w.runID, Weight: 1, Bytes: w.bytes}
}

func (w *commandWork) decide(s *stage) error {
	run, err := s.run(w.runID)
	if err != nil {
		return cmp.Or(workflow.Authorize(w.command, s.env.Principal), err)
	}
	w.result, err = s.keep(workflow.Apply(run, w.command, s.env))
	return err
}
