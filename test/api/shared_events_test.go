package api

import (
	"fmt"
	"testing"

	"github.com/quorate-project/quorate/internal/servertest"
)

// Subscribers of one change may share its text. Each must still get what a query of their own gives.
func TestEachSubscriberGetsTheirOwnAnswer(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", oneStep)
	tm.setAccess("flow", Vars{"readers": []string{"editors", "customer", "rival"}})
	run := tm.ana.StartRun("flow", nil)
	tm.ana.Mutate("cancelRun", Vars{"runId": run}, "__typename")
	retry := tm.ana.Mutate("retryRun", Vars{"runId": run}, "run { id }").Get("run.id").Str
	outsider := tm.admin.AddUser("outsider", "MEMBER")
	tm.admin.Mutate("addSeat", Vars{"runId": retry, "role": "WATCHER", "holderId": "outsider"}, "__typename")
	viewers := []*Client{tm.admin, tm.ana, tm.ana, tm.ben, outsider, tm.addGuest("customer", "customer"), tm.addGuest("rival", "rival")}

	type watcher struct {
		viewer *Client
		fields string
		stream *servertest.Subscription
	}
	var watchers []watcher
	for fields, views := range map[string]int{
		"seats { holder { name } }":       1,
		"viewerCanCancel":                 2, // The resolver takes the viewer from its context.
		"retryOf { id }":                  2, // The outsider may read only the retry.
		"workflow { access { readers } }": 3, // A guest sees only their own groups.
	} {
		seen := map[string]bool{}
		for _, viewer := range viewers {
			stream := viewer.Subscribe(`subscription($id: ID!) { run: runStatus(runId: $id) { version `+fields+` } }`, Vars{"id": retry})
			first, _ := stream.Next()
			seen[first.Raw], watchers = true, append(watchers, watcher{viewer, fields, stream})
		}
		if len(seen) != views {
			t.Fatalf("%s has %d different answers, want %d: %v", fields, len(seen), views, seen)
		}
	}
	for i := range 5 {
		handle := fmt.Sprint("watcher-", i)
		tm.admin.AddUser(handle, "MEMBER")
		tm.admin.Mutate("addSeat", Vars{"runId": retry, "role": "WATCHER", "holderId": handle}, "__typename")
		for _, w := range watchers {
			got, _ := w.stream.Next()
			if want := w.viewer.Do(`query($id: ID!) { run(id: $id) { version `+w.fields+` } }`, Vars{"id": retry}); got.Get("data").Raw != want.Raw || got.Code() != "" {
				t.Errorf("a subscriber got %s, and their query %s", got.Raw, want.Raw)
			}
		}
	}
}

func TestSubscribersWithOtherVariablesShareNoEvent(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", oneStep)
	run := tm.ana.StartRun("flow", nil)
	streams := map[bool]*servertest.Subscription{}
	for _, titled := range []bool{true, false} {
		streams[titled] = tm.ana.Subscribe(`subscription($id: ID!, $titled: Boolean!) { runStatus(runId: $id) { status title @include(if: $titled) } }`, Vars{"id": run, "titled": titled})
		streams[titled].Next()
	}
	tm.ana.Mutate("cancelRun", Vars{"runId": run}, "__typename")
	for titled, stream := range streams {
		if last, _ := stream.Next(); last.Data("runStatus.title").Exists() != titled {
			t.Errorf("with $titled %v, got %s", titled, last.Raw)
		}
	}
}
