package api

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// The draft is too large to travel in its row, and the step after the review reads it, which a trial cannot.
const forecastFlow = `steps:
- {step_id: draft, type: human_task, target: ed, prompt: Write.}
- step_id: review
  type: review
  on_changes: {max_rounds: 2}
  seats: [{role: approver, member: ana}, {role: approver, member: ben}, {role: approver, member: dana}]
  quorum: {need: all, group: editors, cast: 2}
- {step_id: second, type: review, when: size(steps.draft.output) > 0, quorum: {need: 1, group: editors}}`

const foreseen = `{ settles { stepId outcome } reworks failsRun }`

// promise is a mutation, and what the API said of it beforehand.
type promise struct {
	mutation string
	input    Vars
	allowed  bool
	forecast gjson.Result
}

func (p promise) outcome() string { return p.forecast.Get("settles.0.outcome").Str }

// promisesTo lists mutations that the caller might try on a run. pick chooses their verdict and their holder.
func promisesTo(caller *Client, runID string, pick func(...string) string) (promises []promise) {
	verdict, holder := pick("APPROVED", "APPROVED", "CHANGES_REQUESTED", "REJECTED"), pick("ana", "ben", "cleo", "dana", "ed", "writer")
	run := caller.Run(runID, `viewerCanStart viewerCanCancel viewerCanRetry decisions(includeSuperseded: true) { id viewerCanWithdraw }
		steps { id stepId viewerCanRequestRework runnerChoices { nodes { handle } } seatChoices(role: APPROVER) { nodes { handle } }
			verdictForecast(verdict: `+verdict+`) `+foreseen+` overrideForecast(verdict: `+verdict+`) `+foreseen+` }
		seats { id stepId role decisionRequired holder { handle } holderChoices { nodes { handle } } waiverForecast `+foreseen+` removalForecast `+foreseen+` }`)
	can := func(mutation string, input Vars, answer gjson.Result) {
		if choices := answer.Get("nodes"); choices.Exists() {
			input["holderId"], answer = holder, choices.Get(`#(handle=="`+holder+`")`)
			promises = append(promises, promise{mutation: mutation, input: input, allowed: answer.Exists()})
		} else {
			promises = append(promises, promise{mutation, input, answer.Bool() || answer.IsObject(), answer})
		}
	}
	can("transitionRun", Vars{"runId": runID, "expectedStatus": "PENDING", "newStatus": "RUNNING"}, run.Get("viewerCanStart"))
	can("cancelRun", Vars{"runId": runID}, run.Get("viewerCanCancel"))
	can("retryRun", Vars{"runId": runID}, run.Get("viewerCanRetry"))
	for _, decision := range run.Get("decisions").Array() {
		can("withdrawDecision", Vars{"decisionId": decision.Get("id").Str}, decision.Get("viewerCanWithdraw"))
	}
	for _, step := range run.Get("steps").Array() {
		stepRunID, stepID := step.Get("id").Str, step.Get("stepId").Str
		can("requestRework", Vars{"stepRunId": stepRunID, "comment": "Again."}, step.Get("viewerCanRequestRework"))
		can("recordDecision", Vars{"stepRunId": stepRunID, "verdict": verdict, "comment": fmt.Sprint(rand.Int())}, step.Get("verdictForecast"))
		can("overrideReview", Vars{"stepRunId": stepRunID, "verdict": verdict, "reason": "Agreed."}, step.Get("overrideForecast"))
		can("setRunner", Vars{"runId": runID, "stepId": stepID}, step.Get("runnerChoices"))
		can("addSeat", Vars{"runId": runID, "stepId": stepID, "role": "APPROVER", "claimAuto": false}, step.Get("seatChoices"))
	}
	for _, seat := range run.Get("seats").Array() {
		can("reassignSeat", Vars{"seatId": seat.Get("id").Str}, seat.Get("holderChoices"))
		can("removeSeat", Vars{"seatId": seat.Get("id").Str}, seat.Get("removalForecast"))
		if seat.Get("decisionRequired").Bool() {
			can("addSeat", Vars{"runId": runID, "stepId": seat.Get("stepId").Str, "role": seat.Get("role").Str, "holderId": seat.Get("holder.handle").Str,
				"decisionRequired": false, "claimAuto": false}, seat.Get("waiverForecast"))
		}
	}
	return promises
}

func TestForecastsComeTrue(t *testing.T) {
	tm := newTeam(t)
	ed := tm.admin.AddUser("ed", "EDITOR", "editors")
	callers := []*Client{tm.admin, ed, tm.ana, tm.ben, tm.cleo, tm.admin.AddUser("dana", "MEMBER"), tm.admin.AddUser("reader", "VIEWER")}
	tm.admin.Publish("flow", forecastFlow)
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	const state = `version status retriedAs { id } steps(history: true) { id stepId type round quorum { outcome } }`
	kept, settled := map[string]bool{}, map[string]bool{}
	// It goes on until each of the 11 mutations has been allowed, and each of the 3 outcomes and none has been foreseen.
	for n := 0; n < 5 || len(kept) < 11 || len(settled) < 4; n++ {
		if n == 50 {
			t.Fatalf("the walk missed a case: it kept %v and settled %v", kept, settled)
		}
		runID := tm.cleo.StartRun("flow", nil)
		if n%8 == 0 {
			runID = tm.admin.Mutate("startRun", Vars{"workflowId": "flow", "hold": true}, "run { id }").Get("run.id").Str
		}
		for range 14 {
			ed.TryMutate("submitStep", Vars{"stepRunId": ed.StepRunID(runID, "draft"), "output": strings.Repeat("long ", 200)}, "__typename")
			caller := callers[random.IntN(len(callers))]
			promises := promisesTo(caller, runID, pick)
			random.Shuffle(len(promises), func(i, j int) { promises[i], promises[j] = promises[j], promises[i] })
			// One that should be refused, and then one that should not: if there is a choice, of a kind that has not been seen.
			refusedAt := slices.IndexFunc(promises, func(p promise) bool { return !p.allowed })
			allowedAt := slices.IndexFunc(promises, func(p promise) bool {
				return p.allowed && (!kept[p.mutation] || (p.forecast.IsObject() && !settled[p.outcome()]))
			})
			if allowedAt < 0 {
				allowedAt = slices.IndexFunc(promises, func(p promise) bool { return p.allowed })
			}
			for _, at := range []int{refusedAt, allowedAt} {
				if at < 0 {
					continue
				}
				p, before := promises[at], caller.Run(runID, state)
				answer, after := caller.TryMutate(p.mutation, p.input, "__typename"), caller.Run(runID, state)
				if changed := before.Raw != after.Raw; changed != p.allowed {
					t.Fatalf("%s %v was said to be allowed: %t, and answered %s", p.mutation, p.input, p.allowed, answer.Raw)
				}
				if p.allowed {
					kept[p.mutation] = true
				}
				if p.forecast.IsObject() {
					checkForecast(t, p, before, after)
					settled[p.outcome()] = true
				}
			}
		}
	}
}

func checkForecast(t *testing.T, p promise, before, after gjson.Result) {
	t.Helper()
	var settles []string
	for _, review := range before.Get(`steps.#(quorum.outcome=="PENDING")#`).Array() {
		if outcome := after.Get(`steps.#(id=="` + review.Get("id").Str + `").quorum.outcome`).Str; outcome != "PENDING" && outcome != "ABANDONED" {
			settles = append(settles, fmt.Sprintf(`{"stepId":%s,"outcome":%q}`, review.Get("stepId").Raw, outcome))
		}
	}
	const drafts = `steps.#(stepId=="draft")#|#`
	reworks := strings.Repeat(`"draft"`, int(after.Get(drafts).Int()-before.Get(drafts).Int()))
	want := fmt.Sprintf(`{"settles":[%s],"reworks":[%s],"failsRun":%t}`, strings.Join(settles, ","), reworks, after.Get("status").Str == "FAILED")
	if p.forecast.Raw != want {
		t.Errorf("%s %v was foreseen as %s, and came to %s", p.mutation, p.input, p.forecast.Raw, want)
	}
}

func TestWhatAViewerMayDoWithSeats(t *testing.T) {
	tm := newTeam(t)
	ed := tm.admin.AddUser("ed", "EDITOR", "editors")
	tm.admin.AddUser("dana", "MEMBER")
	tm.admin.Publish("flow", forecastFlow)
	run := tm.cleo.StartRun("flow", nil)
	expect(t, tm.ana.Step(run, "review", "advisorySeats { holder { handle } }"), "advisorySeats.#.holder.handle", `["dana"]`)
	ed.Mutate("submitStep", Vars{"stepRunId": ed.StepRunID(run, "draft")}, "__typename")

	const may = `viewerCanOverride viewerCanAddSeatAs seats { viewerCanReassign viewerCanWaive viewerCanRemove }`
	const summary = `[viewerCanOverride,viewerCanAddSeatAs.#,seats.#.viewerCanReassign,seats.0.viewerCanWaive,seats.0.viewerCanRemove]`
	expect(t, tm.admin.Step(run, "review", may), summary, `[true,4,[true,true,true],true,false]`)
	expect(t, ed.Step(run, "review", may), summary, `[false,2,[false,false,false],false,false]`)
	expect(t, tm.ana.Step(run, "review", may), summary, `[false,0,[true,false,false],false,false]`)

	choices := tm.admin.Step(run, "review", `seats { holderChoices { hasMore nodes { handle } } }
		one: runnerChoices(first: 1) { hasMore nodes { handle } } found: seatChoices(role: WATCHER, search: "AN") { nodes { handle } }`)
	expect(t, choices, "seats.0.holderChoices", `{"hasMore":false,"nodes":[{"handle":"cleo"}]}`)
	expect(t, choices, "one", `{"hasMore":true,"nodes":[{"handle":"admin"}]}`)
	expect(t, choices, "found.nodes.#.handle", `["ana","dana"]`)
}

func TestTrialsOfOneAnswerAreBounded(t *testing.T) {
	tm := newTeam(t)
	definition := "steps:\n"
	for i := range 500 {
		definition += fmt.Sprintf("- {step_id: s%d, target: writer, prompt: Go.}\n", i)
	}
	tm.admin.Publish("flow", definition)
	run := tm.admin.StartRun("flow", nil)
	var fields string
	for i := range 20 {
		fields += fmt.Sprintf(" f%d: viewerCanRequestRework", i)
	}
	refused(t, tm.admin.Try(`query($id: ID!) { run(id: $id) { steps {`+fields+` } } }`, Vars{"id": run}), "LIMIT_EXCEEDED", "viewerCan")
}
