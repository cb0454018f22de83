// Package reconciler fires the timers of runs that no command touches.
package reconciler

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/quorate-project/quorate/internal/engine"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/service"
	"github.com/quorate-project/quorate/internal/store"
)

const (
	// probeGap is how soon a new timer is noticed. For a timer that is already known, the reconciler sleeps exactly.
	probeGap = 150 * time.Millisecond
	// passLease is how long a dead replica's runs wait for takeover, and how long a run whose pass failed waits for its next.
	passLease = 3 * time.Second
	// turnTime is how long a space's turn may hold up the next one. Its passes go on after that.
	turnTime    = 100 * time.Millisecond
	runsPerTurn = 200
	// turnsAtOnce is how many spaces have their turn together.
	turnsAtOnce = 4
	// maxUnfinished bounds one space's turns that are still waiting for locked runs.
	maxUnfinished = 8
)

// Reconciler is a service. Spaces with due runs take turns, and each turn serves a space's longest overdue runs.
type Reconciler struct {
	store  *store.Store
	engine *engine.Engine
	logger *slog.Logger

	mu         sync.Mutex
	unfinished map[uuid.UUID]int
}

// New returns a reconciler.
func New(db *store.Store, commands *engine.Engine, logger *slog.Logger) *Reconciler {
	return &Reconciler{store: db, engine: commands, logger: logger, unfinished: map[uuid.UUID]int{}}
}

// Name implements service.Service.
func (*Reconciler) Name() string { return "reconciler" }

// Run implements service.Service.
func (r *Reconciler) Run(ctx context.Context) error {
	var passes sync.WaitGroup
	defer passes.Wait()
	for ctx.Err() == nil {
		until, err := r.store.UntilDue(ctx, probeGap)
		if err != nil {
			return err
		}
		if until > 0 {
			service.Sleep(ctx, until)
			continue
		}
		spaceIDs, err := r.store.SpacesWithDueRuns(ctx)
		if err != nil {
			return err
		}
		var turns errgroup.Group
		turns.SetLimit(turnsAtOnce)
		for _, spaceID := range spaceIDs {
			turns.Go(func() error {
				r.takeTurn(ctx, spaceID, &passes)
				return nil
			})
		}
		_ = turns.Wait() // A turn logs its own errors.
	}
	return nil
}

// takeTurn starts one space's passes, and returns when they have ended or turnTime has passed.
// A turn that fails takes all its time, so that a space with a fault is not probed in a tight loop.
func (r *Reconciler) takeTurn(ctx context.Context, spaceID uuid.UUID, passes *sync.WaitGroup) {
	turn, end := context.WithTimeout(ctx, turnTime)
	defer end()
	if r.countUnfinished(spaceID, 0) < maxUnfinished {
		r.countUnfinished(spaceID, 1)
		passes.Go(func() {
			defer r.countUnfinished(spaceID, -1)
			if r.reconcile(ctx, spaceID) == nil {
				end()
			}
		})
	}
	<-turn.Done()
}

func (r *Reconciler) countUnfinished(spaceID uuid.UUID, change int) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	count := r.unfinished[spaceID] + change
	if r.unfinished[spaceID] = count; count == 0 {
		delete(r.unfinished, spaceID)
	}
	return count
}

// reconcile leases some of a space's due runs and makes a pass over each, which frees its lease.
// A pass that fails keeps its lease, so that run stands aside until the lease expires.
func (r *Reconciler) reconcile(ctx context.Context, spaceID uuid.UUID) error {
	owner := "replica " + r.store.ReplicaID().String()
	runIDs, err := r.store.LeaseDueRuns(ctx, spaceID, owner, passLease, runsPerTurn)
	if err != nil {
		r.logFault(err, "space", id.Space.Format(spaceID))
		return err
	}
	if len(runIDs) == 0 {
		service.Sleep(ctx, turnTime/10) // Another transaction has them locked.
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, passLease)
	defer cancel()
	for i, err := range r.engine.Reconcile(ctx, spaceID, runIDs, owner) {
		r.logFault(err, "run", id.Run.Format(runIDs[i]))
	}
	return nil
}

// logFault leaves outages to the store, which logs each with its cause.
func (r *Reconciler) logFault(err error, what, which string) {
	if err != nil && fault.CodeOf(err) != fault.Unavailable {
		r.logger.Error("a "+what+" could not be reconciled", what, which, "error", err)
	}
}
