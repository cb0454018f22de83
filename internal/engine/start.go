package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/groupcommit"
	"github.com/quorate-project/quorate/internal/workflow"
)

const maxStartsAtOnce = 500

// Start creates all of the runs, or none.
func (e *Engine) Start(ctx context.Context, starts ...*workflow.Start) ([]Result, error) {
	viewer, err := viewerOf(ctx)
	if err != nil {
		return nil, err
	}
	if len(starts) > maxStartsAtOnce {
		return nil, fault.New(fault.LimitExceeded, "startRuns takes at most %d runs, not %d; split the request", maxStartsAtOnce, len(starts)).With("field", "runs")
	}
	work := &startWork{starts: starts}
	for i, start := range starts {
		check := e.Limits.Check()
		if start.Prepare(check); check.Err() != nil {
			return nil, work.blame(i, check.Err())
		}
		work.bytes += check.Bytes()
	}
	if err := e.submit(ctx, viewer, work)[0]; err != nil {
		return nil, err
	}
	return work.results, nil
}

type startWork struct {
	starts  []*workflow.Start
	bytes   int
	results []Result
}

func (w *startWork) demand() groupcommit.Demand {
	return groupcommit.Demand{Weight: len(w.starts), Bytes: w.bytes}
}

// blame says which of several starts was refused.
func (w *startWork) blame(index int, err error) error {
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok || len(w.starts) == 1 {
		return err
	}
	blamed := &fault.Error{Code: refusal.Code, Message: fmt.Sprintf("no run was started, because of runs[%d]: %s", index, refusal.Message), Extensions: maps.Clone(refusal.Extensions)}
	return blamed.With("index", index)
}

func (w *startWork) decide(s *stage) (refusal error) {
	if err := workflow.AuthorizeStart(s.env.Principal); err != nil {
		return err
	}
	// Idempotency keys are never cached, so they are loaded before any run is built and thrown away.
	for _, start := range w.starts {
		if s.facts.Workflow(start.WorkflowID); start.IdempotencyKey != "" {
			s.facts.Request(start.IdempotencyKey)
		}
	}
	if s.facts.incomplete {
		return nil
	}
	w.results = make([]Result, len(w.starts))
	// Going on past a refusal gathers every start's questions in one round.
	for i, start := range w.starts {
		var err error
		if w.results[i], err = s.keep(start.Create(s.newRunID(), s.env)); err != nil && refusal == nil {
			refusal = w.blame(i, err)
		}
	}
	return refusal
}

// Retry starts a new run from a failed or canceled one.
func (e *Engine) Retry(ctx context.Context, retry *workflow.Retry) (Result, error) {
	viewer, err := viewerOf(ctx)
	if err != nil {
		return Result{}, err
	}
	check := e.Limits.Check()
	work := &retryWork{retry: retry, runID: retry.Prepare(check)}
	if err := check.Err(); err != nil {
		return Result{}, err
	}
	if err := e.submit(ctx, viewer, work)[0]; err != nil {
		return Result{}, err
	}
	return work.result, nil
}

type retryWork struct {
	retry  *workflow.Retry
	runID  uuid.UUID
	result Result
}

func (w *retryWork) demand() groupcommit.Demand { return groupcommit.Demand{Lock: w.runID, Weight: 1} }

func (w *retryWork) decide(s *stage) (err error) {
	w.result, err = s.keep(w.retry.Create(s.newRunID(), func() (*workflow.Run, error) { return s.run(w.runID) }, s.env))
	return err
}
