package engine

import (
	"context"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Report stores what the context's viewer says of an attempt that they have just read.
// It joins no batch and does not lock the run, so no command waits for a log.
func (e *Engine) Report(ctx context.Context, attempt *workflow.Attempt, report *workflow.Report) error {
	viewer, err := viewerOf(ctx)
	if err != nil {
		return err
	}
	check := e.Limits.Check()
	if report.Prepare(check); check.Err() != nil {
		return check.Err()
	}
	for {
		// A taken key means that another report appended first, so this one is judged against the longer log.
		if err := e.tryReport(ctx, viewer, attempt, report); !store.Taken(err) {
			return err
		}
	}
}

func (e *Engine) tryReport(ctx context.Context, viewer viewerCaller, attempt *workflow.Attempt, report *workflow.Report) error {
	tx, err := e.Store.BeginReport(ctx, viewer.SpaceID, attempt.Key())
	if err != nil {
		return err
	}
	defer tx.Close(ctx)
	if err := attempt.AcceptsReport(viewer.Member, tx.Now); err != nil {
		return err
	}
	text, size, err := report.AppendTo(tx.Log, e.Limits.LogBytes)
	if err != nil {
		return err
	}
	change, running, err := tx.Commit(ctx, report, text, size)
	e.Announce(change)
	if err == nil && !running {
		return fault.New(fault.LeaseLost, "attempt %d has just ended; stop working on it", attempt.Number)
	}
	return err
}
