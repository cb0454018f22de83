package scheduler

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/quorate-project/quorate/internal/engine"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/live"
	"github.com/quorate-project/quorate/internal/store"
)

const (
	// probeGap is how soon a new timer is noticed. One that is known is slept for exactly.
	probeGap = 150 * time.Millisecond
	// passLease is how long a dead replica's runs wait for takeover, and a run whose pass failed for its next.
	passLease = 3 * time.Second
	// passWait is how long a round waits for its passes before it goes on to other runs.
	passWait   = 100 * time.Millisecond
	runsAtOnce = 200
	// maxRounds bounds the rounds that are still waiting for a busy run.
	maxRounds = 8
)

// Reconciler applies the timers of due runs, longest overdue first.
type Reconciler struct {
	Store  *store.Store
	Engine *engine.Engine
	Logger *slog.Logger
}

// Run reconciles until ctx ends.
func (r *Reconciler) Run(ctx context.Context) {
	var rounds sync.WaitGroup
	defer rounds.Wait()
	slots := make(chan struct{}, maxRounds)
	for ctx.Err() == nil {
		// An outage is logged by the hub, and the next probe tries again.
		if until, err := r.Store.UntilDue(ctx, probeGap); err != nil || until > 0 {
			live.Pause(ctx, until)
			continue
		}
		slots <- struct{}{}
		round, done := context.WithCancel(ctx)
		rounds.Go(func() {
			r.round(ctx)
			done()
			<-slots
		})
		live.Pause(round, passWait)
	}
}

// round leases some due runs and makes a pass over each, which frees its lease.
// A pass that fails keeps its lease, so the run stands aside until that expires.
// One that outlasts its lease is due again, and claiming it anew renews the lease.
func (r *Reconciler) round(ctx context.Context) {
	owner := "replica " + r.Store.ReplicaID().String()
	due, err := r.Store.ClaimDue(ctx, owner, passLease, runsAtOnce)
	if err != nil || len(due) == 0 {
		live.Pause(ctx, passWait/10) // Someone else is at them.
		return
	}
	var spaces sync.WaitGroup
	for spaceID, runIDs := range due {
		spaces.Go(func() {
			passes, cancel := context.WithTimeout(ctx, passLease)
			defer cancel()
			for i, err := range r.Engine.Reconcile(passes, spaceID, runIDs, owner) {
				if err != nil && fault.CodeOf(err) != fault.Unavailable {
					r.Logger.Error("a run could not be reconciled", "run", id.Run.Format(runIDs[i]), "error", err)
				}
			}
		})
	}
	spaces.Wait()
}
