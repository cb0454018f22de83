package api

import (
	"fmt"
	"testing"

	"github.com/quorate-project/quorate/internal/servertest"
)

// rounds is how often each race is run.
const rounds = 15

type call = func() servertest.Answer

// arena is a team with a second server, and one workflow.
type arena struct {
	*team
	other *servertest.Server
}

func newArena(t *testing.T, definition string) *arena {
	t.Helper()
	tm := newTeam(t)
	tm.admin.Publish("flow", definition)
	return &arena{tm, tm.Replica(t)}
}

// reviewThenPublish opens with a review that has these keys.
func reviewThenPublish(keys string) string {
	return "steps:\n- {step_id: review, type: review, exclude: [], " + keys + "}\n- {step_id: publish, target: publisher, prompt: Publish.}"
}

const (
	threeApprovers = "seats: [{role: approver, member: ana}, {role: approver, member: ben}, {role: approver, member: cleo}]"
	twoApprovers   = "seats: [{role: approver, member: ana}, {role: approver, member: ben}]"
	castOne        = "quorum: {need: all, group: editors, cast: 1}"
)

// race starts a run for each round.
func (a *arena) race(round func(run, review string)) {
	for range rounds {
		run := a.admin.StartRun("flow", nil)
		round(run, a.admin.StepRunID(run, "review"))
	}
}

// either spreads calls over the two servers.
func (a *arena) either(c *Client, n int) *Client {
	if n%2 == 0 {
		return c
	}
	return c.At(a.other)
}

func mutating(c *Client, field string, input Vars, selection string) call {
	return func() servertest.Answer { return c.TryMutate(field, input, selection) }
}

func approving(c *Client, review string) call {
	return mutating(c, "recordDecision", Vars{"stepRunId": review, "verdict": "APPROVED"}, "decision { id }")
}

func allAccepted(t *testing.T, answers []servertest.Answer) {
	t.Helper()
	for _, answer := range answers {
		refused(t, answer, "")
	}
}

// countEvents counts the events in which a step reached a status.
func countEvents(c *Client, run, stepID, status string) int {
	events := c.Run(run, "events(first: 200) { nodes { to stepRun { stepId } } }")
	return len(events.Get(fmt.Sprintf(`events.nodes.#(to==%q)#|#(stepRun.stepId==%q)#`, status, stepID)).Array())
}

func TestThirtyVotesOfOneDeciderLeaveOneActive(t *testing.T) {
	a := newArena(t, reviewThenPublish(twoApprovers))
	a.race(func(run, review string) {
		var votes []call
		for n := range 30 {
			votes = append(votes, mutating(a.either(a.ana, n), "recordDecision", Vars{"stepRunId": review, "verdict": "APPROVED", "comment": fmt.Sprint(n)}, "__typename"))
		}
		allAccepted(t, together(votes...))
		expect(t, a.ana.Run(run, "all: decisions(includeSuperseded: true) { id } decisions { id }"), "[all.#,decisions.#]", "[30,1]")
	})
}

func TestLastTwoVotesTogetherOpenTheNextStepOnce(t *testing.T) {
	a := newArena(t, reviewThenPublish(twoApprovers))
	a.race(func(run, review string) {
		allAccepted(t, together(approving(a.ana, review), approving(a.ben.At(a.other), review)))
		expect(t, a.ana.Run(run, "decisions { id } steps { status }"), "[decisions.#,steps.#.status]", `[2,["SUCCEEDED","READY"]]`)
		if opened := countEvents(a.ana, run, "publish", "READY"); opened != 1 {
			t.Errorf("the next step opened %d times", opened)
		}
	})
	expect(t, a.publisher.Mutate("claimTasks", Vars{"max": 100}, "tasks { taskId }"), "tasks.#", fmt.Sprint(rounds))
}

func TestVoteRacingCancelLeavesNoOpenStep(t *testing.T) {
	a := newArena(t, reviewThenPublish(twoApprovers+", quorum: {need: any}"))
	a.race(func(run, review string) {
		answers := together(approving(a.ana, review), mutating(a.admin.At(a.other), "cancelRun", Vars{"runId": run}, "__typename"))
		want := `["CANCELED",["SUCCEEDED","CANCELED"],1]`
		if answers[0].Code() != "" {
			refused(t, answers[0], "STEP_CLOSED")
			want = `["CANCELED",["CANCELED","BLOCKED"],0]`
		}
		expect(t, a.ana.Run(run, "status steps { status } decisions { id }"), "[status,steps.#.status,decisions.#]", want)
	})
	expect(t, a.publisher.Mutate("claimTasks", Vars{}, "tasks { taskId }"), "tasks", "[]")
	expect(t, a.ben.Do("{ viewer { inbox { totalCount } } }", nil), "viewer.inbox.totalCount", "0")
}

func TestTwentyEnsuresCastOneSeat(t *testing.T) {
	a := newArena(t, reviewThenPublish("prompt: Judge."))
	a.race(func(run, _ string) {
		var calls []call
		for n := range 20 {
			input := Vars{"runId": run, "stepId": "review", "role": "APPROVER", "holderId": []string{"ana", "ben", "cleo"}[n%3]}
			calls = append(calls, mutating(a.either(a.admin, n), "ensureRoleSeat", input, "created seat { id }"))
		}
		answers, created := together(calls...), 0
		seats := a.ana.Run(run, "seats { id provenance }")
		expect(t, seats, "seats.#.provenance", `["AUTO"]`)
		for _, answer := range answers {
			expect(t, answer.Result, "data.ensureRoleSeat.seat.id", seats.Get("seats.0.id").Str)
			if answer.Data("ensureRoleSeat.created").Bool() {
				created++
			}
		}
		if created != 1 {
			t.Errorf("%d calls created the seat", created)
		}
	})
}

func TestCastHoldersVoteRacingTakeover(t *testing.T) {
	a := newArena(t, reviewThenPublish("quorum: {need: 2, group: pool, cast: 1}"))
	cast := a.admin.AddUser("abe", "MEMBER", "pool")
	a.admin.AddUser("zoe", "MEMBER", "pool")
	a.race(func(run, review string) {
		seat := a.ana.Run(run, "seats { id }").Get("seats.0.id").Str
		answers := together(
			mutating(cast, "recordDecision", Vars{"stepRunId": review, "verdict": "APPROVED", "seatId": seat}, "__typename"),
			mutating(a.admin.At(a.other), "addSeat", Vars{"runId": run, "stepId": "review", "role": "APPROVER", "holderId": "zoe"}, "created"))
		want := `[["abe","zoe"],1]`
		if !answers[1].Data("addSeat.created").Bool() {
			refused(t, answers[0], "SEAT_CHANGED")
			want = `[["zoe"],0]`
		}
		expect(t, a.ana.Run(run, "seats { holder { handle } } decisions { id }"), "[seats.#.holder.handle,decisions.#]", want)
		a.admin.Mutate("cancelRun", Vars{"runId": run}, "__typename")
	})
}

func TestTwoTakeoversOfOneCastSeat(t *testing.T) {
	a := newArena(t, reviewThenPublish(castOne))
	a.race(func(run, _ string) {
		seating := func(c *Client, holder string) call {
			return mutating(c, "addSeat", Vars{"runId": run, "stepId": "review", "role": "APPROVER", "holderId": holder}, "created")
		}
		allAccepted(t, together(seating(a.admin, "ben"), seating(a.admin.At(a.other), "cleo")))
		expect(t, a.ana.Run(run, "seats { provenance holder { handle } }"), "[seats.#.holder.handle,seats.#.provenance]", `[["ben","cleo"],["MANUAL","MANUAL"]]`)
		a.admin.Mutate("cancelRun", Vars{"runId": run}, "__typename")
	})
}

func TestWithdrawnApprovalDoesNotCount(t *testing.T) {
	a := newArena(t, reviewThenPublish(threeApprovers+", quorum: {need: 2}"))
	run := a.admin.StartRun("flow", nil)
	a.ana.Mutate("withdrawDecision", Vars{"decisionId": a.ana.Decide(run, "review", "APPROVED", "")}, "__typename")
	a.ben.At(a.other).Decide(run, "review", "APPROVED", "")
	review := a.ana.Step(run, "review", "status quorum { rules { approvals required } } decisions(includeSuperseded: true) { decider { handle } supersededReason }")
	expect(t, review, "[status,quorum.rules]", `["WAITING",[{"approvals":1,"required":2}]]`)
	expect(t, review, "decisions", `[{"decider":{"handle":"ana"},"supersededReason":"WITHDRAWN"},{"decider":{"handle":"ben"},"supersededReason":null}]`)
}

func TestRunWideReviewerCountsOnce(t *testing.T) {
	a := newArena(t, "steps:\n- {step_id: draft, target: writer, prompt: Draft.}\n- {step_id: review, type: review, quorum: {role: reviewer, need: any, group: editors, cast: 1}}")
	run := a.admin.StartRun("flow", nil)
	a.admin.Mutate("addSeat", Vars{"runId": run, "role": "REVIEWER", "holderId": "cleo"}, "__typename")
	a.writer.At(a.other).Work("text", "")
	review := a.ana.Step(run, "review", "seats { scope } quorum { rules { ballots { holder { handle } } } }")
	expect(t, review, "[seats.#.scope,quorum.rules.0.ballots.#.holder.handle]", `[["RUN"],["cleo"]]`)
	expect(t, a.cleo.Do("{ viewer { inbox { totalCount nodes { kind } } } }", nil), "viewer.inbox", `{"totalCount":1,"nodes":[{"kind":"DECIDE"}]}`)
}

func TestWaivingTheLastHoldoutSettles(t *testing.T) {
	a := newArena(t, reviewThenPublish(twoApprovers))
	run := a.admin.StartRun("flow", nil)
	a.ana.Decide(run, "review", "APPROVED", "")
	waived := a.admin.Mutate("addSeat", Vars{"runId": run, "role": "APPROVER", "holderId": "ben", "decisionRequired": false}, "seat { run { steps { status } } }")
	expect(t, waived, "seat.run.steps.#.status", `["SUCCEEDED","READY"]`)
}

func TestDeactivatingTheLastHoldoutLeavesTheRunStuck(t *testing.T) {
	a := newArena(t, reviewThenPublish(twoApprovers))
	run := a.admin.StartRun("flow", nil)
	a.ana.Decide(run, "review", "APPROVED", "")
	events := a.ana.Subscribe(`subscription($id: ID!) { runEvents(runId: $id) { type data } }`, Vars{"id": run})
	stuckRuns := func() string {
		return a.ana.Do("{ runs(filter: {stuck: true}) { nodes { id } } }", nil).Get("runs.nodes.#.id").Raw
	}

	a.admin.At(a.other).Mutate("updateMember", Vars{"memberId": "ben", "active": false}, "__typename")
	now := a.ana.Run(run, "stuck waitingOn { reason members { handle } message }")
	expect(t, now, "[stuck,waitingOn.0.reason,waitingOn.0.members.#.handle]", `[true,"HOLDER_UNAVAILABLE",["ben"]]`)
	refused(t, a.ben.TryMutate("recordDecision", Vars{"stepRunId": a.ana.StepRunID(run, "review"), "verdict": "APPROVED"}, "__typename"), "UNAUTHENTICATED")
	events.Until("data.runEvents", `{"type":"STUCK_CHANGED","data":{"stuck":true}}`)
	if got := stuckRuns(); got != `["`+run+`"]` {
		t.Errorf("the stuck runs are %s", got)
	}

	a.admin.Mutate("updateMember", Vars{"memberId": "ben", "active": true}, "__typename")
	events.Until("data.runEvents", `{"type":"STUCK_CHANGED","data":{"stuck":false}}`)
	if got := stuckRuns(); got != "[]" {
		t.Errorf("the stuck runs are %s", got)
	}
	expect(t, a.ben.Do("{ viewer { inbox { totalCount } } }", nil), "viewer.inbox.totalCount", "1")
}

func TestTwoReviewsSendingOneStepBackMakeOneRound(t *testing.T) {
	a := newArena(t, `steps:
- {step_id: draft, target: writer, prompt: Draft.}
- {step_id: review, type: review, seats: {role: approver, member: ana}}
- {step_id: legal, type: review, needs: draft, seats: {role: approver, member: ben}}`)
	a.race(func(run, review string) {
		a.writer.Work("first", "")
		returning := func(c *Client, step string) call {
			return mutating(c, "recordDecision", Vars{"stepRunId": step, "verdict": "CHANGES_REQUESTED", "comment": "Again."}, "__typename")
		}
		answers := together(returning(a.ana, review), returning(a.ben.At(a.other), a.ben.StepRunID(run, "legal")))
		loser, want := answers[1], `["SUCCEEDED","READY","RETURNED","PENDING","CANCELED","PENDING"]`
		if answers[0].Code() != "" {
			loser, want = answers[0], `["SUCCEEDED","READY","CANCELED","PENDING","RETURNED","PENDING"]`
		}
		refused(t, loser, "STEP_CLOSED")
		expect(t, a.ana.Run(run, "steps(history: true) { status }"), "steps.#.status", want)
		a.writer.Work("second", "")
		expect(t, a.ana.Run(run, "steps { status round }"), "[steps.#.status,steps.#.round]", `[["SUCCEEDED","WAITING","WAITING"],[2,2,2]]`)
	})
}

func TestOneIdempotencyKeyStartsOneRun(t *testing.T) {
	a := newArena(t, reviewThenPublish(twoApprovers))
	for round := range rounds {
		var starts []call
		for n := range 8 {
			starts = append(starts, mutating(a.either(a.ana, n), "startRun", Vars{"workflowId": "flow", "idempotencyKey": fmt.Sprint(round)}, "run { id }"))
		}
		answers := together(starts...)
		allAccepted(t, answers)
		for _, answer := range answers {
			expect(t, answer.Result, "data.startRun.run.id", answers[0].Data("startRun.run.id").Str)
		}
	}
	expect(t, a.ana.Do("{ runs { totalCount } }", nil), "runs.totalCount", fmt.Sprint(rounds))
}

func TestARunIsRetriedOnce(t *testing.T) {
	a := newArena(t, reviewThenPublish(twoApprovers))
	a.race(func(run, _ string) {
		a.admin.Mutate("cancelRun", Vars{"runId": run}, "__typename")
		retrying := func(n int) call { return mutating(a.either(a.admin, n), "retryRun", Vars{"runId": run}, "run { id }") }
		var retries []string
		for _, answer := range together(retrying(0), retrying(1), retrying(2), retrying(3)) {
			if answer.Code() == "" {
				retries = append(retries, answer.Data("retryRun.run.id").Str)
			} else {
				refused(t, answer, "INVALID_STATE", "already retried")
			}
		}
		if len(retries) != 1 {
			t.Fatalf("the retries are %v", retries)
		}
		expect(t, a.ana.Run(run, "retriedAs { id }"), "retriedAs.id", retries[0])
	})
}
