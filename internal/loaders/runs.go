package loaders

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// loadedRun keeps one run's fault from the others in its batch.
type loadedRun struct {
	run *workflow.Run
	err error
}

// Run finds a run's live state. All who ask these loaders see the same instant of it.
func (l *Loaders) Run(runID uuid.UUID) (*workflow.Run, error) {
	return l.loadRun(runID, func(s *seen) []uuid.UUID { return s.runIDs })
}

// EarlierRun is Run for the run that another retries, or that a step was carried over from.
func (l *Loaders) EarlierRun(runID uuid.UUID) (*workflow.Run, error) {
	return l.loadRun(runID, func(s *seen) (earlier []uuid.UUID) {
		for _, run := range s.runs {
			if run.RetryOfID != uuid.Nil {
				earlier = append(earlier, run.RetryOfID)
			}
		}
		return earlier
	})
}

func (l *Loaders) loadRun(runID uuid.UUID, siblings func(*seen) []uuid.UUID) (*workflow.Run, error) {
	if runID == uuid.Nil {
		return nil, nil
	}
	loaded, err := l.runs.load(l, runID, siblings, l.fetchRuns)
	if err != nil {
		return nil, err
	}
	return loaded.run, loaded.err
}

func (l *Loaders) fetchRuns(ctx context.Context, runIDs []uuid.UUID) (map[uuid.UUID]loadedRun, error) {
	found, err := l.db.Runs(ctx, runIDs)
	if err != nil {
		return nil, err
	}
	loaded := make(map[uuid.UUID]loadedRun, len(found.Runs))
	for runID, err := range found.Damaged {
		loaded[runID] = loadedRun{err: err}
	}
	l.note(func(s *seen) {
		for runID, run := range found.Runs {
			loaded[runID], s.runs = loadedRun{run: run}, append(s.runs, run)
		}
		if found.Catalog != nil {
			l.catalog = found.Catalog
		}
	})
	return loaded, nil
}

// Expect says that these runs are about to be asked for.
func (l *Loaders) Expect(runIDs ...uuid.UUID) {
	l.note(func(s *seen) { s.runIDs = append(s.runIDs, runIDs...) })
}

// Adopt takes the runs that a command has just committed, so that its answer needs no read.
func (l *Loaders) Adopt(catalog *store.Catalog, runs ...*workflow.Run) {
	l.note(func(s *seen) {
		l.catalog, s.runs = catalog, append(s.runs, runs...)
		for _, run := range runs {
			l.runs.prime(run.ID, loadedRun{run: run})
		}
	})
}

// Runs finds those of the runs that still exist, in order.
func (l *Loaders) Runs(runIDs []uuid.UUID) ([]*workflow.Run, error) {
	l.Expect(runIDs...)
	runs, err := all(runIDs, l.Run)
	return slices.DeleteFunc(runs, func(run *workflow.Run) bool { return run == nil }), err
}

// Retry finds the run that retries this one.
func (l *Loaders) Retry(run *workflow.Run) (*workflow.Run, error) {
	retryID, err := l.retries.load(l, run.ID, (*seen).loadedRunIDs,
		noting(l, l.db.Retries, func(s *seen, _, retryID uuid.UUID) { s.runIDs = append(s.runIDs, retryID) }))
	if err != nil {
		return nil, err
	}
	return l.Run(retryID)
}

// Lease finds a run's lease, expired or not.
func (l *Loaders) Lease(run *workflow.Run) (*workflow.Lease, error) {
	if run.Status.Ended() {
		return nil, nil
	}
	lease, err := l.leases.load(l, run.ID, (*seen).loadedRunIDs, l.db.Leases)
	if err != nil || lease.Owner == "" {
		return nil, err
	}
	return &lease, nil
}

// DueRuns lists the runs whose pass is due or whose lease has expired.
func (l *Loaders) DueRuns(limit int) ([]*workflow.Run, error) {
	if err := checkPageSize(l.limits, "limit", limit); err != nil {
		return nil, err
	}
	runIDs, err := l.db.DueRuns(l.ctx, limit)
	if err != nil {
		return nil, err
	}
	return l.Runs(runIDs)
}
