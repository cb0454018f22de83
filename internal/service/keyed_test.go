package service_test

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quorate-project/quorate/internal/service"
)

func TestASlowKeyDelaysNoOtherAndIsWorkedOnOnceMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var slow, found atomic.Int32
		release := make(chan struct{})
		keyed := service.NewKeyed("test", time.Second, func(context.Context) ([]string, error) { return []string{"found"}, nil },
			func(_ context.Context, key string) {
				if key == "found" {
					found.Add(1)
					return
				}
				slow.Add(1)
				<-release
			})
		go func() { _ = keyed.Run(t.Context()) }()
		for range 3 {
			keyed.Wake("slow")
			time.Sleep(time.Second)
			synctest.Wait()
		}
		if slow.Load() != 1 || found.Load() != 3 {
			t.Errorf("while one key was busy, it was begun %d times and the other %d", slow.Load(), found.Load())
		}
		close(release)
		if synctest.Wait(); slow.Load() != 2 {
			t.Errorf("two wake-ups of a busy key led to %d more turns", slow.Load()-1)
		}
	})
}
