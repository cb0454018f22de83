// Package service runs a replica's background chores, each under a name.
package service

import (
	"context"
	"log/slog"
	"runtime/pprof"
	"sync"
	"time"

	"github.com/quorate-project/quorate/internal/fault"
)

// restartGap is how long a service that has returned rests before it is run again.
const restartGap = 250 * time.Millisecond

// Service is a chore that every replica runs. Several replicas must be able to run it at once.
type Service interface {
	// Name appears in the log and in profiles.
	Name() string
	// Run works until ctx ends. If it returns earlier, its error is logged and it is run again.
	Run(ctx context.Context) error
}

type named struct {
	name string
	run  func(context.Context) error
}

func (s named) Name() string                  { return s.name }
func (s named) Run(ctx context.Context) error { return s.run(ctx) }

// Func makes a service of a function.
func Func(name string, run func(context.Context) error) Service { return named{name, run} }

// Every makes a service that waits for gap before each call of chore.
func Every(name string, gap time.Duration, chore func(context.Context) error) Service {
	return Func(name, func(ctx context.Context) error {
		for Sleep(ctx, gap) {
			if err := chore(ctx); err != nil {
				return err
			}
		}
		return nil
	})
}

// Start runs the services until stop is called, which returns once they all have.
// UNAVAILABLE errors are not logged here, because the store logs each outage with its cause.
func Start(ctx context.Context, logger *slog.Logger, services ...Service) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	for _, service := range services {
		running.Go(func() {
			pprof.Do(ctx, pprof.Labels("service", service.Name()), func(ctx context.Context) {
				for more := true; more; more = Sleep(ctx, restartGap) {
					if err := service.Run(ctx); fault.CodeOf(err) == fault.Internal && ctx.Err() == nil {
						logger.Error("a background service failed", "service", service.Name(), "error", err)
					}
				}
			})
		})
	}
	return func() {
		cancel()
		running.Wait()
	}
}

// Sleep waits for a time, and reports false if ctx ended first.
func Sleep(ctx context.Context, duration time.Duration) bool {
	timer := time.NewTimer(duration)
	defer timer.Stop()
	select {
	case <-ctx.Done():
		return false
	case <-timer.C:
		return true
	}
}
