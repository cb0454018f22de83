package api

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/servertest"
)

const twoSteps = "steps: [{step_id: draft, target: writer, prompt: Draft.}, {step_id: publish, target: publisher, prompt: Publish., bindings: {name: text, from_step: draft}}]"

func TestIdempotencyKeyIsLookedUpFirst(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", oneStep)
	start := Vars{"workflowId": "flow", "idempotencyKey": "k", "input": Vars{"a": 1, "b": 2}}
	first := tm.ana.Mutate("startRun", start, "created run { id workflow { id } }")
	tm.admin.Mutate("updateWorkflow", Vars{"workflowId": "flow", "expectedRevision": 1, "status": "ARCHIVED"}, "__typename")
	start["workflowId"], start["input"] = first.Get("run.workflow.id").Str, json.RawMessage(`{"b": 2, "a": 1}`)
	expect(t, tm.ben.Mutate("startRun", start, "created run { id }"), "[created,run.id]", `[false,`+first.Get("run.id").Raw+`]`)
	start["title"] = "Another"
	refused(t, tm.ben.TryMutate("startRun", start, "__typename"), "IDEMPOTENCY_MISMATCH")
}

func TestStartRunsStartsAllOrNone(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", oneStep)
	good := Vars{"workflowId": "flow", "idempotencyKey": "k"}
	failed := tm.ana.TryMutate("startRuns", Vars{"runs": []Vars{good, {"workflowId": "missing"}}}, "__typename")
	refused(t, failed, "NOT_FOUND", "runs[1]")
	expect(t, tm.ana.Do("{ runs { totalCount } }", nil), "runs.totalCount", "0")
	refused(t, tm.ana.TryMutate("startRuns", Vars{"runs": slices.Repeat([]Vars{good}, 501)}, "__typename"), "LIMIT_EXCEEDED", "500")

	started := tm.ana.Mutate("startRuns", Vars{"runs": []Vars{good, {"workflowId": "flow", "title": "b"}, good, {"workflowId": "flow", "title": "c"}}}, "results { created run { title } }")
	expect(t, started, "results.#.[created,run.title]", `[[true,"flow"],[true,"b"],[false,"flow"],[true,"c"]]`)
	expect(t, tm.writer.Mutate("claimTasks", Vars{"max": 9}, "tasks { stepRun { run { title } } }"), "tasks.#.stepRun.run.title", `["flow","b","c"]`)
}

func TestGuardedTransitions(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", twoSteps)
	held := tm.ana.Mutate("startRun", Vars{"workflowId": "flow", "hold": true}, "run { id status waitingOn { reason } steps { id } }").Get("run")
	expect(t, held, "[status,waitingOn.0.reason]", `["PENDING","ON_HOLD"]`)
	run, draft := held.Get("id").Str, held.Get("steps.0.id").Str
	moveRun := func(from, to string) servertest.Answer {
		return tm.admin.TryMutate("transitionRun", Vars{"runId": run, "expectedStatus": from, "newStatus": to}, "applied run { status }")
	}
	refused(t, moveRun("RUNNING", "SUCCEEDED"), "INVALID_TRANSITION")
	expect(t, moveRun("PENDING", "RUNNING").Result, "data.transitionRun.[applied,run.status]", `[true,"RUNNING"]`)
	expect(t, moveRun("PENDING", "RUNNING").Result, "data.transitionRun.[applied,run.status]", `[false,"RUNNING"]`)

	moveStep := func(step, from, to string, rest Vars) servertest.Answer {
		rest["stepRunId"], rest["expectedStatus"], rest["newStatus"] = step, from, to
		return tm.writer.TryMutate("transitionStepRun", rest, "applied stepRun { status taskId run { status errorMessage steps { status } } }")
	}
	expect(t, moveStep(draft, "READY", "RUNNING", Vars{"taskId": "job-1", "taskRunId": "try-1"}).Result, "data.transitionStepRun.stepRun.[status,taskId]", `["RUNNING","job-1"]`)
	found := tm.ana.Do(`{ stepRunByTask(taskId: "job-1") { id } stepRunByTaskRun(taskRunId: "try-1") { id } no: stepRunByTask(taskId: "try-1") { id } }`, nil)
	expect(t, found, "[stepRunByTask.id,stepRunByTaskRun.id,no]", fmt.Sprintf(`[%q,%q,null]`, draft, draft))
	second := tm.ana.StepRunID(tm.ana.StartRun("flow", nil), "draft")
	refused(t, moveStep(second, "READY", "RUNNING", Vars{"taskId": "job-1"}), "ALREADY_EXISTS")
	expect(t, moveStep(draft, "RUNNING", "FAILED", Vars{"taskRunId": "try-0"}).Result, "data.transitionStepRun.applied", "false")
	expect(t, moveStep(draft, "RUNNING", "FAILED", Vars{"taskRunId": "try-1", "errorMessage": "No disk."}).Result,
		"data.transitionStepRun.stepRun.run.[status,errorMessage,steps.#.status]", `["FAILED","step \"draft\" failed: No disk.",["FAILED","BLOCKED"]]`)
	refused(t, tm.ana.TryMutate("cancelRun", Vars{"runId": run}, "__typename"), "INVALID_STATE")
	refused(t, tm.writer.TryMutate("completeTask", Vars{"taskRunId": "try-1"}, "__typename"), "LEASE_LOST")
}

func TestValuesComeBackExactly(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", twoSteps)
	for _, padding := range []string{"", strings.Repeat("é", 600), strings.Repeat("x", 200<<10)} {
		value := `{"big":123456789012345678901234567890,"empty":[],"fine":0.10000000000000000001,"pad":"` + padding + `","text":"a\u0000<b>'; --"}`
		run := tm.ana.Mutate("startRun", Vars{"workflowId": "flow", "input": json.RawMessage(value), "title": "a\x00b"}, "run { id }").Get("run.id").Str
		expect(t, tm.writer.Work(json.RawMessage(value), "context { value }"), "context.0.value", value)
		expect(t, tm.publisher.Work(nil, "context { text }"), "context.0.text", value)
		stored := tm.ana.At(tm.Replica(t)).Run(run, "title input steps { output outputText outputSummary }")
		expect(t, stored, "title", "a\uFFFDb")
		expect(t, stored, "input", value)
		expect(t, stored, "steps.0.outputText", value)
		expect(t, stored, "steps.0.outputSummary", string([]rune(value)[:min(500, len([]rune(value)))]))
		expect(t, stored, "steps.1.@values", "[null,null,null]")
	}
	literal := tm.ana.Do(`mutation { startRun(input: {workflowId: "flow", input: {n: 123456789012345678901234567890, f: 1.10, l: []}}) { run { input } } }`, nil)
	expect(t, literal, "startRun.run.input", `{"f":1.10,"l":[],"n":123456789012345678901234567890}`)
}

func TestRetryKeepsWhatSucceeded(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", example(t, "release-notes.yaml"))
	log, notes := strings.Repeat("log ", 500), strings.Repeat("notes ", 500)
	run := tm.admin.Mutate("startRun", Vars{"workflowId": "flow", "input": log, "issueId": "R-1"}, "run { id }").Get("run.id").Str
	tm.writer.Work(notes, "")
	tm.ana.Decide(run, "review", "APPROVED", "")
	tm.ben.Decide(run, "review", "APPROVED", "")
	tm.publisher.Mutate("failTask", Vars{"taskRunId": tm.publisher.Claim("").Get("taskRunId").Str, "errorMessage": "Offline."}, "__typename")

	retry := tm.admin.Mutate("retryRun", Vars{"runId": run, "idempotencyKey": "again"}, "run { id }").Get("run.id").Str
	expect(t, tm.admin.Mutate("retryRun", Vars{"runId": run, "idempotencyKey": "again"}, "created run { id }"), "[created,run.id]", `[false,"`+retry+`"]`)
	expect(t, tm.publisher.Work("done", "context { text }"), "context.0.text", notes)
	got := tm.ana.Run(retry, "status issueId inputText retryOf { id } seats { id } steps { reusedFrom { run { id } } quorum { rules { ballots { decision { verdict } } } } }")
	expect(t, got, "[status,issueId,retryOf.id,seats.#,steps.1.reusedFrom.run.id,steps.2.reusedFrom]", fmt.Sprintf(`["SUCCEEDED","R-1",%q,3,%q,null]`, run, run))
	expect(t, got, "inputText", log)
	expect(t, got, "steps.1.quorum.rules.0.ballots.#.decision.verdict", `["APPROVED","APPROVED"]`)
}

func TestRunLists(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("plain", oneStep)
	tm.admin.Publish("reviewed", reviewThenPublish(twoApprovers))
	tm.admin.Publish("unstaffed", "steps: [{step_id: a, prompt: Do.}]")
	var created []string
	for i, key := range []string{"plain", "reviewed", "plain", "unstaffed", "reviewed", "plain"} {
		starter := []*Client{tm.ana, tm.cleo}[i%2]
		run := starter.Mutate("startRun", Vars{"workflowId": key, "title": fmt.Sprint(i), "issueId": fmt.Sprint("I-", i%3)}, "run { id createdAt }").Get("run")
		if created = append(created, run.Get("createdAt").Str); i < 2 {
			starter.Mutate("cancelRun", Vars{"runId": run.Get("id").Str}, "__typename")
		}
	}
	for filter, want := range map[string]string{
		``:                                         "543210",
		`workflowId: "plain"`:                      "520",
		`workflowId: "missing"`:                    "",
		`issueId: "I-1"`:                           "41",
		`status: [CANCELED, FAILED]`:               "10",
		`createdById: "cleo"`:                      "531",
		`participantId: "ben"`:                     "41",
		`participantId: "ben", status: RUNNING`:    "4",
		`participantId: "ben", issueId: "I-1"`:     "41",
		`participantId: "cleo", issueId: "I-1"`:    "",
		`participantId: "ben", createdById: "ana"`: "4",
		`stuck: true`:                              "3",
		`stuck: false, createdById: "cleo"`:        "51",
		`workflowId: "plain", createdById: "ana"`:  "20",
		`createdAfter: "` + created[1] + `", createdBefore: "` + created[4] + `"`: "32",
	} {
		field := "runs(filter: {" + filter + "}, "
		newest, oldest := walk(t, tm.ben, field+"%s)", "runs", "title"), walk(t, tm.ben, field+"order: OLDEST_FIRST, %s)", "runs", "title")
		slices.Reverse(oldest)
		count := tm.ben.Do("{ "+field+"first: 0) { totalCount } }", nil).Get("runs.totalCount").Int()
		if strings.Join(newest, "") != want || strings.Join(oldest, "") != want || int(count) != len(want) {
			t.Errorf("{%s} lists %v, reversed %v, and counts %d; want %s", filter, newest, oldest, count, want)
		}
	}
	if got := strings.Join(walk(t, tm.ben, `workflow(id: "plain") { runs(%s)`, "workflow.runs", "title"), ""); got != "520" {
		t.Errorf("the workflow's runs are %s", got)
	}
	expect(t, tm.ben.Do("{ runs(offset: 4) { nodes { title } } }", nil), "runs.nodes.#.title", `["1","0"]`)
	refused(t, tm.ben.Try("{ runs(offset: 10001) { totalCount } }", nil), "LIMIT_EXCEEDED", "offset")
	refused(t, tm.ben.Try("{ runs(first: -1) { totalCount } }", nil), "INVALID_INPUT", "first")
	memberCursor := tm.ben.Do("{ members { pageInfo { endCursor } } }", nil).Get("members.pageInfo.endCursor").Str
	refused(t, tm.ben.Try(`query($c: String) { runs(after: $c) { totalCount } }`, Vars{"c": memberCursor}), "INVALID_INPUT", "cursor")
}

func TestEachMutationFieldSeesItsOwnWrite(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", reviewThenPublish(twoApprovers))
	answer := tm.admin.Try(`mutation($run: ID!) {
		first: addSeat(input: {runId: $run, role: WATCHER, holderId: "cleo"}) { seat { run { seats { id } } holder { name } } }
		wrong: cancelRun(input: {runId: "nothing"}) { run { id } }
		updateMember(input: {memberId: "cleo", name: "Cleo"}) { member { name } }
		second: addSeat(input: {runId: $run, role: COLLABORATOR, holderId: "cleo"}) { seat { run { seats { id } } holder { name } } }
	}`, Vars{"run": tm.admin.StartRun("flow", nil)})
	refused(t, answer, "NOT_FOUND")
	expect(t, answer.Result, "data.[first.seat.run.seats.#,first.seat.holder.name,wrong,second.seat.run.seats.#,second.seat.holder.name]", `[3,"cleo",null,4,"Cleo"]`)
}

func TestRetentionDeletesEndedRunsWhole(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", example(t, "release-notes.yaml"))
	ended := tm.admin.Mutate("startRun", Vars{"workflowId": "flow", "idempotencyKey": "k", "input": strings.Repeat("x", 1000)}, "run { id }").Get("run.id").Str
	draft := tm.ana.StepRunID(ended, "draft")
	tm.writer.Mutate("transitionStepRun", Vars{"stepRunId": draft, "expectedStatus": "READY", "newStatus": "RUNNING", "taskRunId": "outside"}, "applied")
	tm.writer.Mutate("reportTask", Vars{"taskRunId": "outside", "log": "drafting"}, "__typename")
	tm.writer.Mutate("completeTask", Vars{"taskRunId": "outside", "output": "text"}, "__typename")
	tm.ana.Decide(ended, "review", "REJECTED", "")
	retry := tm.admin.Mutate("retryRun", Vars{"runId": ended}, "run { id }").Get("run.id").Str
	tm.admin.Mutate("cancelRun", Vars{"runId": retry}, "__typename")
	kept := tm.ana.StartRun("flow", nil)

	tm.Replica(t, func(config *app.Config) { config.Retention = time.Millisecond })
	servertest.Eventually(t, "the ended run is deleted", func() bool { return tm.ana.Run(ended, "id").Raw == "null" })
	expect(t, tm.ana.Run(kept, "status"), "status", "RUNNING")
	conn := connect(t, tm.DatabaseURL)
	for _, table := range []string{"step_run", "event", "attempt", "payload", "seat", "decision", "outside_id", "run_member", "inbox", "queue", "run_due", "attempt_report", "log_chunk", "run_term"} {
		var orphans int
		if err := conn.QueryRow(t.Context(), "SELECT count(*) FROM "+table+" WHERE run_id NOT IN (SELECT id FROM run)").Scan(&orphans); err != nil || orphans != 0 {
			t.Errorf("%s keeps %d rows of the deleted run; error %v", table, orphans, err)
		}
	}
	expect(t, tm.ana.Mutate("startRun", Vars{"workflowId": "flow", "idempotencyKey": "k"}, "created"), "created", "true")
}
