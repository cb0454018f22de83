// Package trigger starts runs when a schedule ticks and when a sender posts to a webhook.
// The engine decides and records each firing, in the transaction that starts its run.
package trigger

import (
	"context"
	"log/slog"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/engine"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/service"
	"github.com/quorate-project/quorate/internal/store"
)

// pollGap is how late a tick may be noticed.
const pollGap = time.Second

// Triggers is safe for concurrent use.
type Triggers struct {
	Engine *engine.Engine
	Store  *store.Store
	// MaxBodyBytes is the server's max-request-bytes.
	MaxBodyBytes int
	// Observe is told of each firing.
	Observe func(kind blueprint.TriggerKind, started bool)
	Logger  *slog.Logger
}

// Scheduler returns the service that fires the schedules that are due. Every replica may run it.
func (t *Triggers) Scheduler() service.Service {
	return service.NewKeyed("schedules", pollGap, t.Store.DueSchedules, t.tick)
}

func (t *Triggers) tick(ctx context.Context, due store.DueSchedule) {
	firings, err := t.Engine.Tick(ctx, due.SpaceID, due.TriggerKey)
	if fault.CodeOf(err) == fault.Internal && ctx.Err() == nil {
		t.Logger.Error("a schedule could not be fired", "workflow", id.Workflow.Format(due.WorkflowID), "trigger", due.Name, "error", err)
	}
	for _, firing := range firings {
		t.Observe(blueprint.ScheduleTrigger, firing.RunID != uuid.Nil)
	}
}
