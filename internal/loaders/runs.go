package loaders

import (
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// loadedRun has its own error, so that a run that cannot be read does not spoil the others in its batch.
type loadedRun struct {
	run *workflow.Run
	err error
}

var (
	runsByID = &relation[uuid.UUID, loadedRun]{
		fetch: (*Shared).fetchRuns,
		see: func(s *seen, _ uuid.UUID, loaded loadedRun) {
			if loaded.run != nil {
				s.runs = append(s.runs, loaded.run)
			}
		},
	}
	retryOfRun = &relation[uuid.UUID, uuid.UUID]{
		fetch: fromStore(store.Reader.Retries),
		see:   func(s *seen, _, retryID uuid.UUID) { s.runIDs = append(s.runIDs, retryID) },
	}
	leaseOfRun = &relation[uuid.UUID, workflow.Lease]{fetch: fromStore(store.Reader.Leases)}
)

// Run finds a run's live state. Every call on the same loaders returns the same state.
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

func (l *Loaders) loadRun(runID uuid.UUID, with siblings[uuid.UUID]) (*workflow.Run, error) {
	if runID == uuid.Nil {
		return nil, nil
	}
	loaded, err := runsByID.load(l.Shared, runID, with)
	if err != nil {
		return nil, err
	}
	if loaded.err != nil {
		return nil, l.admitDamage(loaded.err)
	}
	return l.admitRun(loaded.run)
}

func (s *Shared) fetchRuns(runIDs []uuid.UUID) (map[uuid.UUID]loadedRun, error) {
	found, err := s.db.Runs(s.ctx, runIDs)
	if err != nil {
		return nil, err
	}
	loaded := make(map[uuid.UUID]loadedRun, len(found.Runs))
	for runID, err := range found.Damaged {
		loaded[runID] = loadedRun{err: err}
	}
	for runID, run := range found.Runs {
		loaded[runID] = loadedRun{run: run}
	}
	if found.Catalog != nil {
		s.note(func(*seen) { s.catalog = found.Catalog })
	}
	return loaded, nil
}

// Expect says that these runs are about to be asked for, so that one batch fetches them all.
func (s *Shared) Expect(runIDs ...uuid.UUID) {
	s.note(func(s *seen) { s.runIDs = append(s.runIDs, runIDs...) })
}

// Adopt takes the runs that a command has just committed, so that its answer needs no read.
// The answer shows them even if the command ended the viewer's access, as handing over a seat can.
func (l *Loaders) Adopt(catalog *store.Catalog, runs ...*workflow.Run) {
	l.note(func(s *seen) { l.catalog, s.runs = catalog, append(s.runs, runs...) })
	for _, run := range runs {
		runsByID.prime(l.Shared, run.ID, loadedRun{run: run})
		l.admit(run.ID, run.WorkflowID)
	}
}

// Runs finds those of the runs that still exist, in order. It leaves out one that is damaged, which the store has logged.
func (l *Loaders) Runs(runIDs []uuid.UUID) ([]*workflow.Run, error) {
	l.Expect(runIDs...)
	runs, err := all(runIDs, func(runID uuid.UUID) (*workflow.Run, error) {
		run, err := l.Run(runID)
		if errors.Is(err, store.ErrDamaged) {
			return nil, nil
		}
		return run, err
	})
	return slices.DeleteFunc(runs, func(run *workflow.Run) bool { return run == nil }), err
}

// Retry finds the run that retries this one.
func (l *Loaders) Retry(run *workflow.Run) (*workflow.Run, error) {
	if run.Status != workflow.RunFailed && run.Status != workflow.RunCanceled {
		return nil, nil
	}
	retryID, err := retryOfRun.load(l.Shared, run.ID, (*seen).loadedRunIDs)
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
	lease, err := leaseOfRun.load(l.Shared, run.ID, (*seen).loadedRunIDs)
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
