package scheduler

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/live"
	"github.com/quorate-project/quorate/internal/store"
)

// deletedAtOnce keeps each deletion short.
const deletedAtOnce = 100

// Upkeep keeps the tables small. Every replica runs it, and none gets in another's way.
type Upkeep struct {
	Store *store.Store
	// Retention is how long an ended run is kept; 0 is for ever.
	Retention time.Duration
	Logger    *slog.Logger
}

// Start runs the chores until ctx ends.
func (u *Upkeep) Start(ctx context.Context, group *sync.WaitGroup) {
	every := func(gap time.Duration, name string, chore func(context.Context) error) {
		group.Go(func() {
			for live.Pause(ctx, gap) {
				if err := chore(ctx); fault.CodeOf(err) == fault.Internal {
					u.Logger.Error("upkeep failed", "chore", name, "error", err)
				}
			}
		})
	}
	every(time.Second, "vacuum", u.Store.VacuumQueues)
	every(store.ChangeRetention/12, "trim changes", u.Store.TrimChanges)
	if u.Retention > 0 {
		every(min(max(u.Retention/4, 100*time.Millisecond), time.Minute), "retention", u.deleteEndedRuns)
	}
}

func (u *Upkeep) deleteEndedRuns(ctx context.Context) error {
	for {
		deleted, err := u.Store.DeleteEndedRuns(ctx, u.Retention, deletedAtOnce)
		if err != nil || deleted == 0 || !live.Pause(ctx, 10*time.Millisecond) {
			return err
		}
	}
}
