package api

import (
	"runtime"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/servertest"
)

// This test measures the process's heap, and so does not run in parallel.
func TestIdleSubscribersHoldNoLargeValues(t *testing.T) {
	const runs, size = 8, 3 << 20
	admin := servertest.Start(t).Admin(t)
	admin.AddAgent("writer")
	admin.Publish("flow", oneStep)
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	var runIDs []string
	for range runs {
		runIDs = append(runIDs, admin.StartRun("flow", strings.Repeat("x", size)))
	}
	before := heap()
	var streams []*servertest.Subscription
	for _, run := range runIDs {
		stream := admin.Subscribe(`subscription($id: ID!) { runStatus(runId: $id) { input } }`, Vars{"id": run})
		stream.Next()
		streams = append(streams, stream)
	}
	// A change is read through the loaders that the run's subscribers share.
	for i, run := range runIDs {
		admin.Mutate("addSeat", Vars{"runId": run, "role": "WATCHER", "holderId": "admin"}, "__typename")
		if event, _ := streams[i].Next(); len(event.Data("runStatus.input").Str) != size {
			t.Fatalf("got %.200s", event.Raw)
		}
	}
	// Each of the test's own readers keeps a buffer of 4 MiB. The server may keep one event or so, not one for each run.
	servertest.Eventually(t, "idle subscribers hold no events", func() bool { return heap() < before+runs*(4<<20)+runs*size/2 })
}
