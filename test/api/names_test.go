package api

import (
	"slices"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

// The same word, with its accent as one character and as a combining mark.
const composed, combining = "caf\u00e9", "cafe\u0301"

func TestNamesAreComparedInAnyForm(t *testing.T) {
	tm := newTeam(t)
	holder := tm.admin.AddUser(composed, "MEMBER", "Stra\u00dfe", combining)
	expect(t, tm.admin.Do(`query($name: ID!, $group: String) { member(id: $name) { handle groups } members(group: $group) { totalCount } }`,
		Vars{"name": "CAFE\u0301", "group": "STRASSE"}), "[member.handle,member.groups,members.totalCount]", `["`+composed+`",["`+composed+`","strasse"],1]`)
	refused(t, tm.admin.TryMutate("createUser", Vars{"handle": combining}, "__typename"), "ALREADY_EXISTS")

	tm.admin.Publish("gate", "steps: [{step_id: gate, type: review, quorum: {need: any, group: CAFE\u0301}, seats: {role: watcher, member: "+combining+"}}]")
	run := tm.ana.StartRun("gate", nil)
	holder.Decide(run, "gate", "APPROVED", "")
	expect(t, tm.ana.Run(run, "status"), "status", "SUCCEEDED")
}

// The first release compared names only in lower case. This stores names as it did, with its runs in flight.
func TestNamesStoredBeforeTheyWereNormalized(t *testing.T) {
	t.Parallel()
	databaseURL := pgtest.NewEmptyDatabase(t)
	dump := strings.NewReplacer("editors", "e\u0301diteurs").Replace(readZipped(t, "testdata/released/1/database.sql.gz"))
	if _, err := connect(t, databaseURL).Exec(t.Context(), dump); err != nil {
		t.Fatal(err)
	}
	pgtest.SQL(t, databaseURL, `
		INSERT INTO member (space_id, id, kind, handle, folded_handle, name, access, groups, active, revision, created_at)
		SELECT space.id, gen_random_uuid(), 'USER', handle, handle, handle, 'MEMBER', ARRAY[handle], true, 0, now()
		FROM space, unnest(ARRAY['`+combining+`', '`+composed+`', 'straße']) AS handle`)
	admin := servertest.Start(t, func(config *app.Config) { config.DatabaseURL = databaseURL }).Admin(t)

	for typed, want := range map[string]string{composed: composed, combining: combining, "CAFE\u0301": combining, "straße": "straße", "STRASSE": "straße"} {
		expect(t, admin.Do(`query($name: ID!) { member(id: $name) { handle } }`, Vars{"name": typed}), "member.handle", want)
	}
	refused(t, admin.TryMutate("createUser", Vars{"handle": "Strasse"}, "__typename"), "ALREADY_EXISTS")
	expect(t, admin.Do(`query($group: String) { members(group: $group) { totalCount } }`, Vars{"group": combining}), "members.totalCount", "2")
	all := admin.Do(`{ members { totalCount } }`, nil).Get("members.totalCount").Int()
	if paged := walk(t, admin, "members(%s)", "members", "handle"); len(paged) != int(all) || len(slices.Compact(slices.Sorted(slices.Values(paged)))) != int(all) {
		t.Errorf("paging through %d members gave %+q", all, paged)
	}

	// Removing one twin's seat leaves the other's.
	admin.Publish("twins", "steps: [{step_id: gate, type: review, seats: [{role: approver, member: "+combining+"}, {role: approver, member: "+composed+"}]}]")
	seat := Vars{"workflowId": "twins", "expectedRevision": 1, "stepId": "gate", "role": "APPROVER", "holderId": composed}
	expect(t, admin.Mutate("removeTemplateSeat", seat, "workflow { revisionAt(number: 2) { steps { seats { holder { handle } } } } }"),
		"workflow.revisionAt.steps.0.seats.#.holder.handle", `["`+combining+`"]`)

	// The stored plan and seats still name the group in its old form.
	finishEveryRun(t, admin)
}
