package api

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
	"github.com/quorate-project/quorate/proof"
)

// gated is a payment behind a review with the given keys.
func gated(review string) string {
	return `steps:
- {step_id: draft, target: writer, prompt: Draft.}
- {step_id: gate, type: review, ` + review + `}
- {step_id: pay, target: publisher, prompt: Pay., bindings: [{name: amount, from_step: draft, pointer: /amount}, {name: to, from_input: /to}]}`
}

// atGate starts a run of flow and completes its draft, which is large enough to be stored apart if asked.
func (tm *team) atGate(large bool) string {
	run := tm.cleo.StartRun("flow", Vars{"to": "acme"})
	draft := Vars{"amount": 1234, "memo": "<a & b>\u2028"}
	if large {
		draft["terms"] = strings.Repeat("long ", 200)
	}
	tm.writer.Work(draft, "")
	return run
}

// statementOf checks a receipt's signature, and returns its statement.
func statementOf(t *testing.T, receipt gjson.Result) gjson.Result {
	t.Helper()
	envelope := receipt.Get("envelope").Str
	if _, err := (proof.Keys{servertest.Signer().Key}).OpenReceipt([]byte(envelope)); err != nil {
		t.Fatalf("%v: %s", err, receipt.Raw)
	}
	payload, _ := base64.StdEncoding.DecodeString(gjson.Get(envelope, "payload").Str)
	return gjson.ParseBytes(payload)
}

func (tm *team) gateStatement(t *testing.T, run string) gjson.Result {
	t.Helper()
	return statementOf(t, tm.admin.Step(run, "gate", "receipt { envelope }").Get("receipt"))
}

func (tm *team) verifyRun(t *testing.T, run string) error {
	t.Helper()
	api, err := client.New(tm.URL, tm.AdminToken)
	if err != nil {
		t.Fatal(err)
	}
	stored, err := api.StoredRun(t.Context(), run)
	if err != nil {
		t.Fatal(err)
	}
	_, err = proof.Keys{servertest.Signer().Key}.VerifyRun(stored, proof.Gate{})
	return err
}

func TestEachRoundHasAReceiptOfWhatItJudged(t *testing.T) {
	tm := newTeam(t)
	critic := tm.admin.AddAgent("critic")
	definition := gated("seats: [{role: approver, member: ana}, {role: approver, member: ben}, {role: reviewer, member: critic}], quorum: {role: approver, need: all}")
	tm.admin.Publish("flow", definition)
	run := tm.atGate(true)
	tm.ben.Decide(run, "gate", "CHANGES_REQUESTED", "A private remark.")
	tm.writer.Work(Vars{"amount": 10}, "")
	critic.Work(Vars{"verdict": "rejected", "comment": "A private remark."}, "")
	seat := tm.ben.Step(run, "gate", "viewerSeats { id }").Get("viewerSeats.0.id").Str
	tm.ben.Mutate("reassignSeat", Vars{"seatId": seat, "holderId": "cleo", "reason": "A private reason."}, "__typename")
	tm.admin.Mutate("addSeat", Vars{"runId": run, "role": "WATCHER", "holderId": "ben"}, "__typename")
	tm.ana.Decide(run, "gate", "APPROVED", "")
	expect(t, tm.ana.Step(run, "gate", "receipt { envelope }"), "receipt", "null")
	last := tm.cleo.Mutate("recordDecision", Vars{"stepRunId": tm.ana.StepRunID(run, "gate"), "verdict": "APPROVED", "note": "A private note."},
		"stepRun { receipt { envelope keyId runId } previousRound { receipt { envelope } context { text } } context { name text } quorum { subjectDigest } }").Get("stepRun")

	first, second := statementOf(t, last.Get("previousRound.receipt")), statementOf(t, last.Get("receipt"))
	expect(t, first, "predicate.[round,outcome,decisions.#.decider.handle,seatChanges]", `[1,"changes_requested",["ben"],[]]`)
	expect(t, first, "subject.1.digest.sha256", proof.Digest(last.Get("previousRound.context.1.text").Str))
	expect(t, second, "subject.#.name", last.Get("context.#.name").Raw)
	expect(t, second, `subject.#(name=="draft").digest.sha256`, proof.Digest(`{"amount":10}`))
	for path, want := range map[string]string{
		"[space.slug,workflow.key,workflow.revision,step,round,outcome,settledBy]": `["default","flow",1,"gate",2,"approved","votes"]`,
		"run": run, "workflow.definitionDigest": proof.Digest(definition), "subjectDigest": last.Get("quorum.subjectDigest").Str,
		"rules":            `[{"role":"approver","need":"all","seats":2,"required":2,"approvals":2,"objections":0}]`,
		"authors.#.handle": `["writer"]`,
		"decisions.#.[decider.handle,verdict,counted,credential.type,agentRevision]": `[["critic","rejected",false,"token",1],["ana","approved",true,"token"],["cleo","approved",true,"token"]]`,
		"decisions.1.credential.tokenId":                                             tm.ana.Do("{ tokens { id } }", nil).Get("tokens.0.id").Str,
		"decisions.1.credential.issuedBy":                                            tm.admin.Do("{ viewer { member { id } } }", nil).Get("viewer.member.id").Str,
		"seatChanges.#.[by.handle,change,holder.handle,previousHolder.handle]":       `[["ben","changed","cleo","ben"]]`,
	} {
		expect(t, second, "predicate."+path, want)
	}
	if strings.Contains(first.Raw+second.Raw, "private") {
		t.Errorf("a receipt holds free text: %s %s", first.Raw, second.Raw)
	}
	expect(t, last, "receipt.[keyId,runId]", fmt.Sprintf("[%q,%q]", servertest.Signer().ID, run))
	expect(t, tm.publisher.Work("paid", "receipts { envelope keyId runId }"), "receipts", "["+last.Get("receipt").Raw+"]")
	if err := tm.verifyRun(t, run); err != nil {
		t.Error(err)
	}
}

func TestAReceiptSaysHowItsReviewSettled(t *testing.T) {
	const ana = "seats: [{role: approver, member: ana}]"
	for name, c := range map[string]struct {
		review string
		settle func(tm *team, run string)
		want   string
	}{
		"a cast group": {"quorum: {need: any, group: editors}", func(tm *team, run string) { tm.ana.Decide(run, "gate", "REJECTED", "") }, `["rejected","votes",["ana"],[]]`},
		"an override": {ana, func(tm *team, run string) {
			tm.admin.Mutate("overrideReview", Vars{"stepRunId": tm.ana.StepRunID(run, "gate"), "verdict": "APPROVED", "reason": "Urgent."}, "__typename")
		}, `["approved","override",["admin"],[]]`},
		"an escalation": {ana + ", escalate: {after: 1s, to: ben}", func(tm *team, run string) {
			servertest.Eventually(t, "ben is seated", func() bool { return tm.ben.Step(run, "gate", "viewerSeats { id }").Get("viewerSeats.0").Exists() })
			tm.ben.Decide(run, "gate", "APPROVED", "")
		}, `["approved","escalation",["ben"],[]]`},
		"a timeout": {ana + ", timeout: 1s, on_timeout: approve", func(tm *team, _ string) { tm.publisher.Claim("") }, `["approved","timeout",[],[]]`},
		"a waiver": {"seats: [{role: approver, member: ana}, {role: approver, member: ben}]", func(tm *team, run string) {
			tm.ana.Decide(run, "gate", "APPROVED", "")
			tm.admin.Mutate("addSeat", Vars{"runId": run, "role": "APPROVER", "holderId": "ben", "decisionRequired": false}, "__typename")
		}, `["approved","votes",["ana"],[["admin","added","ben",false]]]`},
	} {
		t.Run(name, func(t *testing.T) {
			tm := newTeam(t)
			tm.admin.Publish("flow", gated(c.review))
			run := tm.atGate(false)
			c.settle(tm, run)
			expect(t, tm.gateStatement(t, run), "predicate.[outcome,settledBy,decisions.#.decider.handle,seatChanges.#.[by.handle,change,holder.handle,decisionRequired]]", c.want)
			if err := tm.verifyRun(t, run); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestRetriesKeepReceiptsAndSeatChangesUntilRetentionDeletesThem(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", gated(twoApprovers))
	retry := func(run string) string {
		tm.admin.Mutate("cancelRun", Vars{"runId": run}, "__typename")
		return tm.admin.Mutate("retryRun", Vars{"runId": run}, "run { id }").Get("run.id").Str
	}
	first := tm.atGate(true)
	tm.admin.Mutate("addSeat", Vars{"runId": first, "role": "APPROVER", "holderId": "ben", "decisionRequired": false}, "__typename")
	approved := retry(retry(first))
	expect(t, tm.admin.Step(first, "gate", "receipt { envelope }"), "receipt", "null")
	tm.ana.Decide(approved, "gate", "APPROVED", "")
	expect(t, tm.gateStatement(t, approved), "predicate.seatChanges.#.holder.handle", `["ben"]`)

	last := retry(retry(approved))
	expect(t, tm.gateStatement(t, last), "predicate.run", approved)
	expect(t, tm.publisher.Work("paid", "receipts { runId }"), "receipts.#.runId", `["`+approved+`"]`)
	if err := tm.verifyRun(t, last); err != nil {
		t.Error(err)
	}
	tm.Replica(t, func(config *app.Config) { config.Retention = time.Millisecond })
	servertest.Eventually(t, "the receipt is deleted", func() bool { return pgtest.SQL(t, tm.DatabaseURL, "SELECT count(*) FROM receipt") == "0" })
}

func TestWithNoKeyNothingIsSignedOrRead(t *testing.T) {
	statements := &writeRecorder{}
	tm := newTeam(t, withSigner(nil), func(config *app.Config) { config.QueryTracer = statements })
	tm.admin.Publish("flow", gated("seats: [{role: approver, member: ana}]"))
	run := tm.atGate(true)
	for _, statement := range statements.during(func() {
		tm.ana.Decide(run, "gate", "APPROVED", "")
		expect(t, tm.publisher.Work("paid", "receipts { envelope }"), "receipts", "[]")
	}) {
		if slices.ContainsFunc([]string{"receipt", "FROM event", "sha256"}, func(part string) bool { return strings.Contains(statement.SQL, part) }) {
			t.Errorf("ran %s", statement.SQL)
		}
	}
	signing := tm.Replica(t, withSigner(servertest.Signer()))
	expect(t, tm.ana.At(signing).Step(run, "gate", "receipt { envelope }"), "receipt", "null")
	if err := tm.verifyRun(t, run); err == nil || !strings.Contains(err.Error(), "it has no receipt") {
		t.Errorf("verifying gave %v", err)
	}
}

func TestChangesToAStoredRunAreFound(t *testing.T) {
	edit := func(table, where, old, new string) string {
		return fmt.Sprintf("UPDATE %s SET body = replace(body, '%s', '%s') WHERE %s", table, old, new, where)
	}
	for name, c := range map[string]struct {
		large     bool
		sql, want string
	}{
		"every copy of the amount":   {false, edit("step_run", "true", ":1234", ":9000"), `"gate", round 1: the value "draft" is not the one that was reviewed`},
		"the amount in a payload":    {true, edit("payload", "true", ":1234", ":9000"), `the value "draft" is not the one that was reviewed`},
		"only the draft":             {false, edit("step_run", "step = 0", ":1234", ":9000"), `"gate", round 1: the value "draft" that it received differs from the output of "draft"`},
		"only what is paid":          {false, edit("step_run", "step = 2", ":1234", ":9000"), `"pay", round 1: the value "amount" that it received differs`},
		"the input":                  {false, edit("run", "true", "acme", "evil"), `differs from the run's input`},
		"a verdict":                  {false, edit("decision", "true", "APPROVED", "REJECTED"), "ana's decision (approved) was changed or deleted"},
		"a deleted decision":         {false, "DELETE FROM decision", "ana's decision (approved) was changed or deleted"},
		"the review's output":        {false, edit("step_run", "step = 1", `"outcome":"approved"`, `"outcome":"rejected"`), "the outcome in its output is rejected"},
		"the definition":             {false, "UPDATE revision SET definition = definition || ' '", "the workflow is"},
		"a deleted receipt":          {false, "DELETE FROM receipt", "it has no receipt"},
		"the receipt of another run": {false, "UPDATE receipt SET envelope = (SELECT envelope FROM receipt ORDER BY run_id LIMIT 1)", "the run is run_"},
	} {
		t.Run(name, func(t *testing.T) {
			tm := newTeam(t)
			tm.admin.Publish("flow", gated("seats: [{role: approver, member: ana}]"))
			var run string
			for range 2 {
				run = tm.atGate(c.large)
				tm.ana.Decide(run, "gate", "APPROVED", "")
				tm.publisher.Work("paid", "")
			}
			if err := tm.verifyRun(t, run); err != nil {
				t.Fatal(err)
			}
			pgtest.SQL(t, tm.DatabaseURL, c.sql)
			if err := tm.verifyRun(t, run); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func TestWorkThatIsChangedWhileUnderReviewGetsNoReceipt(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", gated(twoApprovers))
	run := tm.atGate(true)
	tm.ana.Decide(run, "gate", "APPROVED", "")
	pgtest.SQL(t, tm.DatabaseURL, "UPDATE payload SET body = replace(body, '1234', '9000')")
	tm.ben.Decide(run, "gate", "APPROVED", "")
	expect(t, tm.publisher.Claim("receipts { envelope }"), "receipts", "[]")
}

func TestReviewsThatSettleTogetherEachGetOneReceipt(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", gated("quorum: {need: any}, "+twoApprovers))
	var runs []string
	var calls []func() servertest.Answer
	ben := tm.ben.At(tm.Replica(t))
	for i := range 12 {
		runs = append(runs, tm.atGate(i%2 == 0))
		gate := tm.ana.StepRunID(runs[i], "gate")
		calls = append(calls, approving(tm.ana, gate), approving(ben, gate))
	}
	together(calls...)
	for _, run := range runs {
		expect(t, tm.gateStatement(t, run), "predicate.[run,decisions.#]", `["`+run+`",1]`)
	}
}
