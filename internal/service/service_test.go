package service

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quorate-project/quorate/internal/fault"
)

func TestAChoreThatFailsIsLoggedByNameAndRunsAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		calls := 0
		results := []error{errors.New("it broke"), fault.New(fault.Unavailable, "an outage"), nil, nil}
		stop := Start(t.Context(), slog.New(slog.NewTextHandler(&log, nil)), Every("sweep", time.Minute, func(context.Context) error {
			calls++
			return results[calls-1]
		}))
		time.Sleep(4*time.Minute + time.Second)
		stop()
		time.Sleep(time.Hour)
		if calls != 4 || strings.Count(log.String(), "\n") != 1 || !strings.Contains(log.String(), `service=sweep error="it broke"`) {
			t.Errorf("after %d calls the log is:\n%s", calls, &log)
		}
	})
}
