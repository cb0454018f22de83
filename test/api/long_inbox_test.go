package api

import (
	"fmt"
	"testing"

	"github.com/quorate-project/quorate/internal/pgtest"
)

// The inbox of a review with more than 50 seats is stored apart from its step. The two replicas take turns, so each reads what the other wrote.
func TestALongInboxIsKeptWhole(t *testing.T) {
	team := newTeam(t)
	other := team.Replica(t)
	for i := range 48 {
		team.admin.Mutate("createUser", Vars{"handle": fmt.Sprint("juror", i), "groups": []string{"editors"}}, "__typename")
	}
	team.admin.Publish("jury", "steps: [{step_id: review, type: review, quorum: {need: all, group: editors}}]")
	runID := team.writer.StartRun("jury", nil)
	const inbox = `{ viewer { inbox { nodes { id kind since } } } }`
	cleos := team.cleo.Do(inbox, nil).Get("viewer.inbox.nodes.0")
	expectStored := func(entries, shown, inBody string) {
		t.Helper()
		got := pgtest.SQL(t, team.DatabaseURL, `SELECT concat_ws(' ', count(*), count(*) FILTER (WHERE kind <> '')) FROM inbox`) + " " +
			pgtest.SQL(t, team.DatabaseURL, `SELECT coalesce(json_array_length(body::json -> 'inbox'), 0) FROM step_run`)
		if want := entries + " " + shown + " " + inBody; got != want {
			t.Errorf("the entries, those shown and those in the body number %s, want %s", got, want)
		}
		expect(t, team.cleo.Do(inbox, nil), "viewer.inbox.nodes", "["+cleos.Raw+"]")
		expect(t, team.cleo.At(other).Do(`query($id: ID!) { node(id: $id) { ... on InboxItem { id kind since } } }`, Vars{"id": cleos.Get("id").Str}), "node", cleos.Raw)
	}
	expectStored("51", "51", "0")

	anas := team.ana.At(other).Decide(runID, "review", "APPROVED", "")
	team.ben.At(other).Decide(runID, "review", "APPROVED", "")
	expectStored("51", "49", "0")
	team.ana.Mutate("withdrawDecision", Vars{"decisionId": anas}, "__typename")
	expectStored("51", "50", "0")
	expect(t, team.ana.At(other).Do(inbox, nil), "viewer.inbox.nodes.#.kind", `["DECIDE"]`)

	seat := team.admin.Run(runID, "seats { id holder { handle } }").Get(`seats.#(holder.handle=="juror0").id`).Str
	team.admin.At(other).Mutate("removeSeat", Vars{"seatId": seat}, "__typename")
	expectStored("50", "49", "50")
	team.admin.Mutate("addSeat", Vars{"runId": runID, "role": "APPROVER", "holderId": "juror0"}, "__typename")
	expectStored("51", "50", "0")

	team.admin.At(other).Mutate("cancelRun", Vars{"runId": runID}, "__typename")
	if left := pgtest.SQL(t, team.DatabaseURL, `SELECT count(*) FROM inbox`); left != "0" {
		t.Errorf("the canceled run has left %s rows in the inbox", left)
	}
}
