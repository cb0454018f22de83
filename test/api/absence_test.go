package api

import (
	"testing"
	"time"

	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

const awayFields = "member { ... on User { away { from until delegate { handle } } } }"

func fromNow(duration time.Duration) string {
	return time.Now().Add(duration).UTC().Format(time.RFC3339Nano)
}

func (tm *team) awaitHolder(t *testing.T, run, handle string) {
	t.Helper()
	servertest.Eventually(t, handle+" has the seat", func() bool {
		return tm.admin.Run(run, "seats { holder { handle } }").Get("seats.0.holder.handle").Str == handle
	})
}

func TestSettingAnAbsence(t *testing.T) {
	tm := newTeam(t)
	tm.admin.AddUser("vic", "VIEWER")
	tm.admin.Mutate("createUser", Vars{"handle": "guest", "guest": true}, "__typename")
	guest, tomorrow := tm.admin.SignIn("guest"), fromNow(24*time.Hour)
	for _, bad := range []struct {
		caller     *Client
		input      Vars
		code, word string
	}{
		{tm.ana, Vars{"until": fromNow(-time.Hour)}, "INVALID_INPUT", "future"},
		{tm.ana, Vars{"from": tomorrow, "until": tomorrow}, "INVALID_INPUT", "later than"},
		{tm.ana, Vars{"until": fromNow(731 * 24 * time.Hour)}, "LIMIT_EXCEEDED", "730"},
		{tm.ana, Vars{"delegateId": "ben"}, "INVALID_INPUT", "until"},
		{tm.ana, Vars{"until": tomorrow, "delegateId": "ana"}, "INVALID_INPUT", "own delegate"},
		{tm.ana, Vars{"until": tomorrow, "delegateId": "vic"}, "INVALID_INPUT", "VIEWER"},
		{tm.ana, Vars{"until": tomorrow, "delegateId": "nobody"}, "NOT_FOUND", "nobody"},
		{tm.ana, Vars{"until": tomorrow, "memberId": "ben"}, "FORBIDDEN", "ADMIN"},
		{tm.writer, Vars{"until": tomorrow}, "INVALID_INPUT", "agent"},
		{guest, Vars{"until": tomorrow, "memberId": "ben"}, "NOT_FOUND", "ben"},
		{guest, Vars{"until": tomorrow, "delegateId": "ben"}, "NOT_FOUND", "ben"},
	} {
		refused(t, bad.caller.TryMutate("setAway", bad.input, awayFields), bad.code, bad.word)
	}

	input := Vars{"until": tomorrow, "delegateId": "ben"}
	set := tm.ana.Mutate("setAway", input, awayFields)
	expect(t, set, "member.away.delegate.handle", "ben")
	expect(t, tm.ana.Mutate("setAway", input, awayFields), "@this", set.Raw)
	expect(t, tm.admin.Mutate("updateMember", Vars{"memberId": "ana", "name": "Ana"}, awayFields), "@this", set.Raw)
	expect(t, tm.cleo.At(tm.Replica(t)).Do(`{ member(id: "ana") { ... on User { away { from until delegate { handle } } } } }`, nil), "@this", set.Raw)
	for range 2 {
		expect(t, tm.admin.Mutate("setAway", Vars{"memberId": "ana"}, awayFields), "member.away", "null")
	}
	log := tm.admin.Do("{ auditLog(first: 3) { nodes { action actor { handle } } } }", nil)
	expect(t, log, "auditLog.nodes.#.[action,actor.handle]", `[["setAway","admin"],["updateMember","admin"],["setAway","ana"]]`)

	tm.admin.Mutate("setAway", Vars{"memberId": "guest", "from": tomorrow, "until": fromNow(48 * time.Hour), "delegateId": "ben"}, "__typename")
	expect(t, guest.Do("{ viewer { "+awayFields+" } }", nil), "viewer.member.away.delegate.handle", "(hidden)")
}

func TestAnOpenReviewsSeatGoesToTheDelegate(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", gated("seats: [{role: approver, member: ana}]"))
	run := tm.atGate(false)
	tm.ana.Mutate("setAway", Vars{"until": fromNow(time.Hour), "delegateId": "ben"}, "__typename")
	tm.awaitHolder(t, run, "ben")
	expect(t, tm.ana.Run(run, "events { nodes { type message actor { handle } } }"), `events.nodes.#(type=="SEAT_CHANGED").[actor.handle,message]`,
		`["ana","ben took over from ana as approver at \"gate\": ana is away"]`)
	for caller, want := range map[*Client]string{tm.ana: "0", tm.ben: "1"} {
		expect(t, caller.Do("{ viewer { inbox { totalCount } } }", nil), "viewer.inbox.totalCount", want)
	}
	tm.ben.Decide(run, "gate", "APPROVED", "")
	expect(t, tm.gateStatement(t, run), "predicate.seatChanges.#.[by.handle,holder.handle,previousHolder.handle]", `[["ana","ben","ana"]]`)
}

func TestAnAbsenceBeginsAndEndsByItself(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", gated("seats: [{role: approver, member: ana}]"))
	run := tm.atGate(false)
	tm.ana.Mutate("setAway", Vars{"from": fromNow(500 * time.Millisecond), "until": fromNow(time.Hour), "delegateId": "ben"}, "__typename")
	tm.awaitHolder(t, run, "ben")

	pgtest.SQL(t, tm.DatabaseURL, "UPDATE member SET away_from = timezone('UTC', timezone('UTC', away_from) - interval '1 day'), away_until = timezone('UTC', timezone('UTC', away_until) - interval '1 day')")
	expect(t, tm.ana.At(tm.Replica(t)).Do("{ viewer { "+awayFields+" } }", nil), "viewer.member.away", "null")
}

func TestASeatWaitsUntilTheDelegateWouldCount(t *testing.T) {
	tm := newTeam(t)
	tm.admin.AddUser("dan", "MEMBER")
	tm.admin.Publish("flow", gated("quorum: {need: any, group: editors, cast: 1}"))
	until := time.Now().Add(time.Hour).UTC()
	tm.ana.Mutate("setAway", Vars{"until": until}, "__typename")
	run := tm.atGate(false)
	expect(t, tm.admin.Run(run, "seats { holder { handle } }"), "seats.#.holder.handle", `["ben"]`)

	tm.ben.Mutate("setAway", Vars{"until": until, "delegateId": "dan"}, "__typename")
	expect(t, tm.admin.Mutate("reconcileRun", Vars{"runId": run}, "run { stuck waitingOn { reason message } }"), "run.[stuck,waitingOn.0.reason,waitingOn.0.message]",
		`[false,"DECISIONS","\"gate\" waits for ben; ben is away until `+until.Format("2006-01-02 15:04")+` UTC"]`)
	tm.admin.Mutate("updateMember", Vars{"memberId": "dan", "addGroups": []string{"editors"}}, "__typename")
	tm.awaitHolder(t, run, "dan")
}
