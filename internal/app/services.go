package app

import (
	"context"
	"time"

	"github.com/quorate-project/quorate/internal/reconciler"
	"github.com/quorate-project/quorate/internal/service"
	"github.com/quorate-project/quorate/internal/store"
)

// services lists the background chores. Every replica runs them all.
func (a *App) services(ctx context.Context) ([]service.Service, error) {
	services, err := a.hub.Services(ctx)
	services = append(services,
		reconciler.New(a.store, a.engine, a.config.Logger),
		a.engine.Mailbox(),
		a.outbox,
		a.triggers.Scheduler(),
		service.Every("trim deliveries", time.Minute, a.store.TrimDeliveries),
		service.Every("vacuum queues", time.Second, a.store.VacuumQueues),
		service.Every("trim changes", store.ChangeRetention/12, a.store.TrimChanges),
	)
	if retention := a.config.Retention; retention > 0 {
		gap := min(max(retention/4, 100*time.Millisecond), time.Minute)
		services = append(services, service.Every("retention", gap, func(ctx context.Context) error { return a.store.DeleteEndedRuns(ctx, retention) }))
	}
	return services, err
}
