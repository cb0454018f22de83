package api

import (
	"encoding/hex"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
	"github.com/quorate-project/quorate/migrations"
)

// marker begins every planted text. No ID or digest has a z, and base64 is unlikely to spell it.
const marker = "zqxjzq"

// markers makes a text for each input field, and remembers which fields it was asked for.
type markers map[string]string

func (m markers) in(field string) string {
	m[field] = marker + strings.ToLower(strings.ReplaceAll(field, ".", ""))
	return m[field]
}

// large is in, for a value that is stored apart from its run.
func (m markers) large(field string) string { return m.in(field) + strings.Repeat(" pad", 200) }

// dump has a line for each row of each table.
func dump(t *testing.T, databaseURL string) string {
	var selects []string
	for _, table := range migrations.Tables(migrations.Latest()) {
		selects = append(selects, fmt.Sprintf("SELECT '%s ' || whole::text FROM %[1]s whole", table))
	}
	return pgtest.SQL(t, databaseURL, strings.Join(selects, " UNION ALL "))
}

func mentions(dumped, text string) bool {
	return strings.Contains(dumped, text) || strings.Contains(dumped, hex.EncodeToString([]byte(text)))
}

func redact(caller *Client, run string) servertest.Answer {
	return caller.TryMutate("redactRun", Vars{"runId": run, "reason": "The customer asked."}, "run { title redactedAt version viewerCanRedact }")
}

const everyKindOfStep = `
labels: {customer: input.name}
concurrency: {key: input.name, limit: 1}
steps:
- {step_id: draft, target: writer, prompt: Draft., retry: {max_attempts: 2, backoff: 1ms}}
- {step_id: gate, type: review, ` + twoApprovers + `}
- {step_id: outside, target: publisher, prompt: Do.}
- {step_id: flaky, target: publisher, prompt: Do., continue_on_error: true}
- {step_id: each, type: workflow, workflow: child, for_each: {from_input: /items}, max_parallel: 1}
- {step_id: chore, needs: [], target: ben, prompt: Do.}
- {step_id: early, type: signal, needs: [each]}`

// plantEverywhere plays a run that is canceled among its children, and a retry of it that fails. It returns both, and the first one's start.
func plantEverywhere(tm *team, m markers) (run, retry string, start Vars) {
	do := func(caller *Client, field string, input Vars) { caller.Mutate(field, input, "__typename") }
	start = Vars{
		"workflowId": "flow", "title": m.in("StartRunInput.title"), "issueId": m.in("StartRunInput.issueId"), "idempotencyKey": m.in("StartRunInput.idempotencyKey"),
		"input":  Vars{"name": m.in("StartRunInput.input"), "items": []string{marker, marker, m.large("StartRunInput.input")}},
		"labels": []Vars{{"name": m.in("LabelInput.name"), "value": m.in("LabelInput.value")}},
	}
	run = tm.cleo.Mutate("startRun", start, "run { id }").Get("run.id").Str
	step := func(stepID string) string { return tm.admin.StepRunID(run, stepID) }
	claim := func() string {
		return tm.writer.Mutate("claimTasks", Vars{"worker": m.in("ClaimTasksInput.worker"), "waitSeconds": 30}, "tasks { taskRunId }").Get("tasks.0.taskRunId").Str
	}
	do(tm.admin, "claimRunLease", Vars{"runId": run, "owner": marker})
	do(tm.ben, "submitStep", Vars{"stepRunId": step("chore"), "output": m.in("SubmitStepInput.output")})
	do(tm.cleo, "signalRun", Vars{"runId": run, "stepId": "early", "payload": m.large("SignalRunInput.payload")})

	attempt := claim()
	do(tm.writer, "reportTask", Vars{"taskRunId": attempt, "log": m.in("ReportTaskInput.log"), "progress": m.in("ReportTaskInput.progress")})
	do(tm.writer, "failTask", Vars{"taskRunId": attempt, "errorMessage": m.in("FailTaskInput.errorMessage")})
	question := tm.writer.Mutate("askQuestion", Vars{
		"taskRunId": claim(), "text": m.in("AskQuestionInput.text"), "checkpoint": m.in("AskQuestionInput.checkpoint"),
		"answerSchema": Vars{"type": "string", "description": m.in("AskQuestionInput.answerSchema")},
	}, "question { id }").Get("question.id").Str
	do(tm.cleo, "answerQuestion", Vars{"questionId": question, "answer": m.in("AnswerQuestionInput.answer")})
	draft := func() {
		do(tm.writer, "completeTask", Vars{"taskRunId": claim(), "output": m.large("CompleteTaskInput.output"), "outputSummary": m.in("CompleteTaskInput.outputSummary")})
	}
	decide := func(verdict string) {
		do(tm.ana, "recordDecision", Vars{"stepRunId": step("gate"), "verdict": verdict, "comment": m.in("RecordDecisionInput.comment"), "note": m.in("RecordDecisionInput.note")})
	}
	draft()
	decide("APPROVED")
	do(tm.admin, "clearDecisions", Vars{"stepRunId": step("gate"), "reason": m.in("ClearDecisionsInput.reason")})
	decide("APPROVED")
	do(tm.admin, "supersedeDecisions", Vars{"runId": run, "reason": m.in("SupersedeDecisionsInput.reason")})
	seat := tm.ben.Step(run, "gate", "viewerSeats { id }").Get("viewerSeats.0.id").Str
	do(tm.ben, "reassignSeat", Vars{"seatId": seat, "holderId": "cleo", "reason": m.in("ReassignSeatInput.reason")})
	decide("CHANGES_REQUESTED")
	draft()
	do(tm.admin, "requestRework", Vars{"stepRunId": step("draft"), "comment": m.in("RequestReworkInput.comment")})
	draft()
	do(tm.admin, "overrideReview", Vars{"stepRunId": step("gate"), "verdict": "APPROVED", "reason": m.in("OverrideReviewInput.reason")})

	do(tm.admin, "transitionStepRun", Vars{
		"stepRunId": step("outside"), "expectedStatus": "READY", "newStatus": "RUNNING",
		"taskId": m.in("TransitionStepRunInput.taskId"), "taskRunId": m.in("TransitionStepRunInput.taskRunId"),
	})
	do(tm.admin, "transitionStepRun", Vars{
		"stepRunId": step("outside"), "expectedStatus": "RUNNING", "newStatus": "SUCCEEDED",
		"output": m.in("TransitionStepRunInput.output"), "outputSummary": m.in("TransitionStepRunInput.outputSummary"),
	})
	do(tm.admin, "transitionStepRun", Vars{
		"stepRunId": step("flaky"), "expectedStatus": "READY", "newStatus": "FAILED", "errorMessage": m.in("TransitionStepRunInput.errorMessage"),
	})

	// The first item ends, the second is canceled with its parent, and the third never starts.
	tm.writer.Work(marker, "")
	claim()
	do(tm.cleo, "cancelRun", Vars{"runId": run, "reason": m.in("CancelRunInput.reason")})
	retry = tm.admin.Mutate("retryRun", Vars{"runId": run, "idempotencyKey": m.in("RetryRunInput.idempotencyKey")}, "run { id }").Get("run.id").Str
	do(tm.admin, "transitionRun", Vars{"runId": retry, "expectedStatus": "RUNNING", "newStatus": "FAILED", "errorMessage": m.in("TransitionRunInput.errorMessage")})
	return run, retry, start
}

// textFieldsOfRuns lists the input fields that put text into a run.
func textFieldsOfRuns() (fields []string) {
	namesARun := func(field *ast.FieldDefinition) bool {
		return slices.Contains([]string{"runId", "stepRunId", "taskRunId", "seatId", "questionId"}, field.Name)
	}
	for name, input := range schema.Types {
		if input.Kind != ast.InputObject || name == "RedactRunInput" ||
			!slices.ContainsFunc(input.Fields, namesARun) && !slices.Contains([]string{"StartRunInput", "LabelInput", "ClaimTasksInput"}, name) {
			continue
		}
		for _, field := range input.Fields {
			// A lease's owner is deleted when its run ends.
			names := field.Name == "stepId" || field.Name == "owner" || (field.Name == "taskRunId" && field.Type.NonNull)
			if kind := field.Type.Name(); (kind == "String" || kind == "JSON") && !names {
				fields = append(fields, name+"."+field.Name)
			}
		}
	}
	return fields
}

func (tm *team) awaitEveryEnding(t *testing.T) {
	t.Helper()
	servertest.Eventually(t, "every run has ended", func() bool {
		return tm.admin.Do("{ runs(filter: {status: [PENDING, RUNNING]}) { totalCount } }", nil).Get("runs.totalCount").Int() == 0
	})
}

func TestRedactionLeavesNoTextInTheDatabase(t *testing.T) {
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	t.Cleanup(receiver.Close)
	tm := newTeam(t, func(c *app.Config) { c.Outbox.Allow = []string{"127.0.0.1"} })
	tm.admin.Mutate("createWebhook", Vars{"url": receiver.URL, "types": []string{"RUN_STARTED", "INBOX_ADDED"}}, "__typename")
	tm.admin.Publish("child", oneStep)
	tm.admin.Publish("flow", everyKindOfStep)
	planted := markers{}
	run, retry, start := plantEverywhere(tm, planted)
	tm.awaitEveryEnding(t)
	before := dump(t, tm.DatabaseURL)
	for _, field := range textFieldsOfRuns() {
		if planted[field] == "" || !mentions(before, planted[field]) {
			t.Errorf("no marker was stored through %s, so nobody has checked that it is erased", field)
		}
	}
	const record = `status endedAt usage { costUsd } seats { id holder { handle } } decisions(includeSuperseded: true) { id verdict subjectDigest decidedAt decider { handle } }
		steps(history: true) { id status context { name } quorum { outcome subjectDigest } receipt { envelope } attempts { id status } questions { id answeredAt } children { nodes { id status } } }`
	// Both replicas now hold the run in memory.
	other := tm.admin.At(tm.Replica(t))
	kept, events := tm.admin.Run(run, record), other.Run(run, "events(first: 100) { nodes { type } }").Get("events.nodes.#.type")

	for _, runID := range []string{run, retry} {
		expect(t, redact(tm.admin, runID).Result, "data.redactRun.run.[title,viewerCanRedact]", `["(redacted)",false]`)
	}
	for row := range strings.SplitSeq(dump(t, tm.DatabaseURL), "\n") {
		if mentions(row, marker) {
			t.Errorf("a row still has a marker: %.600s", row)
		}
	}
	for _, caller := range []*Client{tm.admin, other} {
		expect(t, caller.Run(run, record), "@this", kept.Raw)
		shown := caller.Run(run, `title issueId input result errorMessage labels { value } decisions(includeSuperseded: true) { comment note } events(first: 100) { nodes { type message data } }
			steps(history: true) { output outputSummary errorMessage taskId context { value text } attempts { worker log errorMessage } questions { text answer answerSchema }
			children { nodes { redactedAt issueId input result } } }`)
		if mentions(shown.Raw, marker) || strings.Contains(shown.Raw, `"redactedAt":null`) {
			t.Errorf("the API still shows content: %s", shown.Raw)
		}
		expect(t, shown, "events.nodes.#.type", strings.TrimSuffix(events.Raw, "]")+`,"RUN_REDACTED"]`)
		expect(t, shown, `events.nodes.#(type=="SEAT_CHANGED").[message,data.previousHolder]`, `["cleo took over from ben as approver at \"gate\"","ben"]`)
	}
	if statement := tm.gateStatement(t, run); mentions(statement.Raw, marker) {
		t.Errorf("a receipt has content: %s", statement.Raw)
	}
	for _, runID := range []string{run, retry} {
		if err := tm.verifyRun(t, runID); err != nil {
			t.Error(err)
		}
	}
	expect(t, tm.cleo.Mutate("startRun", start, "created run { id }"), "[created,run.id]", fmt.Sprintf("[false,%q]", run))
	start["title"] = "another"
	refused(t, tm.cleo.TryMutate("startRun", start, "created"), "IDEMPOTENCY_MISMATCH")
}

func TestWhatCanBeRedacted(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("child", oneStep)
	tm.admin.Publish("flow", "steps: [{step_id: inner, type: workflow, workflow: child}]")
	run, bystander := tm.ana.StartRun("flow", "ours"), tm.ana.Mutate("startRun", Vars{"workflowId": "flow", "input": "theirs", "hold": true}, "run { id }").Get("run.id").Str
	task := tm.writer.Claim("stepRun { run { id } }")
	child := task.Get("stepRun.run.id").Str
	can := func(caller *Client, runID, want string) {
		t.Helper()
		expect(t, caller.Run(runID, "viewerCanRedact"), "viewerCanRedact", want)
	}
	can(tm.admin, run, "false")
	refused(t, redact(tm.admin, run), "INVALID_STATE", "RUNNING")
	tm.ana.Mutate("cancelRun", Vars{"runId": run}, "__typename")
	servertest.Eventually(t, "the child has ended", func() bool { return tm.admin.Run(child, "status").Get("status").Str == "CANCELED" })
	can(tm.admin, run, "true")
	can(tm.ana, run, "false")
	can(tm.admin, child, "false")
	refused(t, redact(tm.ana, run), "FORBIDDEN")
	refused(t, redact(tm.admin, child), "INVALID_STATE", run)
	refused(t, redact(tm.admin, "nonsense"), "NOT_FOUND")
	refused(t, tm.admin.TryMutate("redactRun", Vars{"runId": run, "reason": " "}, "__typename"), "INVALID_INPUT", "reason")
	refused(t, tm.admin.TryMutate("redactRun", Vars{"runId": run, "reason": strings.Repeat("x", 1<<17)}, "__typename"), "LIMIT_EXCEEDED")

	again := tm.admin.Mutate("retryRun", Vars{"runId": child}, "run { id }").Get("run.id").Str
	refused(t, redact(tm.admin, run), "INVALID_STATE", again)
	tm.admin.Mutate("cancelRun", Vars{"runId": again}, "__typename")

	changes := tm.ana.Subscribe(`subscription { runsChanged { title } }`, nil)
	first := redact(tm.admin, run).Data("redactRun")
	changes.Until("data.runsChanged.title", "(redacted)")
	expect(t, redact(tm.admin, run).Result, "data.redactRun", first.Raw)
	log := tm.admin.Do("query($run: ID!) { auditLog(filter: {subjectId: $run}) { nodes { action actor { handle } after } } }", Vars{"run": run})
	expect(t, log, "auditLog.nodes", `[{"action":"redactRun","actor":{"handle":"admin"},"after":{"reason":"The customer asked.","runs":3}}]`)
	for _, runID := range []string{run, again} {
		expect(t, tm.admin.Run(runID, "input viewerCanRetry"), "@values", "[null,false]")
		refused(t, tm.admin.TryMutate("retryRun", Vars{"runId": runID}, "created"), "INVALID_STATE", "redacted")
		refused(t, tm.admin.Try("query($run: ID!) { previewRetry(runId: $run) { kept } }", Vars{"run": runID}), "INVALID_STATE", "redacted")
	}
	expect(t, tm.ana.Run(bystander, "input redactedAt"), "@values", `["theirs",null]`)
}

func TestARetryDoesNotKeepARedactedChild(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("child", oneStep)
	tm.admin.Publish("flow", "steps: [{step_id: each, type: workflow, workflow: child, for_each: {from_input: /items}, max_parallel: 1}]")
	run := tm.ana.StartRun("flow", Vars{"items": []int{1, 2}})
	tm.writer.Work("first", "")
	tm.writer.Claim("")
	tm.ana.Mutate("cancelRun", Vars{"runId": run}, "__typename")
	tm.awaitEveryEnding(t)
	// A new first step holds the retry back until the old children are erased.
	tm.admin.Mutate("updateWorkflow", Vars{"workflowId": "flow", "expectedRevision": 1, "definition": `steps:
- {step_id: pause, type: signal}
- {step_id: each, type: workflow, workflow: child, for_each: {from_input: /items}, max_parallel: 1}`}, "__typename")
	retry := tm.admin.Mutate("retryRun", Vars{"runId": run, "revisionNumber": 2}, "run { id }").Get("run.id").Str
	expect(t, redact(tm.admin, run).Result, "data.redactRun.run.title", "(redacted)")
	tm.admin.Mutate("signalRun", Vars{"runId": retry, "stepId": "pause"}, "__typename")
	for _, item := range []string{"1", "2"} {
		expect(t, tm.writer.Work("again "+item, "context { text }"), "context.0.text", item)
	}
	tm.awaitEveryEnding(t)
	expect(t, tm.ana.Run(retry, "result"), "result.#.result", `["again 1","again 2"]`)
}

func TestARetryAndARedactionDoNotInterleave(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", oneStep)
	other, input := tm.admin.At(tm.Replica(t)), strings.Repeat("long ", 200)
	for range 10 {
		run := tm.ana.StartRun("flow", input)
		tm.ana.Mutate("cancelRun", Vars{"runId": run}, "__typename")
		answers := together(
			func() servertest.Answer { return other.TryMutate("retryRun", Vars{"runId": run}, "run { input }") },
			func() servertest.Answer { return redact(tm.admin, run) })
		expect(t, answers[1].Result, "data.redactRun.run.title", "(redacted)")
		if answers[0].Code() == "" {
			expect(t, answers[0].Result, "data.retryRun.run.input", input)
		} else {
			refused(t, answers[0], "INVALID_STATE", "redacted")
		}
	}
}

func TestMarkingARunAsRedactedHidesNoChange(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", gated("seats: [{role: approver, member: ana}]"))
	run := tm.atGate(false)
	tm.ana.Decide(run, "gate", "APPROVED", "")
	parsed, _ := id.Run.Parse(run)
	pgtest.SQL(t, tm.DatabaseURL, fmt.Sprintf(`UPDATE run SET body = '{"redacted_at":"%s",' || substr(body, 2) WHERE id = '%s';
		UPDATE step_run SET body = replace(body, '1234', '9999')`, time.Now().Format(time.RFC3339), parsed.UUID))
	if err := tm.verifyRun(t, run); err == nil || !strings.Contains(err.Error(), "still has values") {
		t.Errorf("verifying gave %v", err)
	}
}

func TestRedactionReachesEveryChildOfALargeFamily(t *testing.T) {
	const items = 120 // With their own children, more than the store redacts at once.
	tm := newTeam(t)
	tm.admin.Publish("leaf", `steps: [{step_id: never, target: writer, prompt: Do., when: "false"}]`)
	tm.admin.Publish("child", "steps: [{step_id: inner, type: workflow, workflow: leaf}]")
	tm.admin.Publish("flow", "steps: [{step_id: each, type: workflow, workflow: child, for_each: {from_input: /items}, max_parallel: 100}]")
	run := tm.ana.StartRun("flow", Vars{"items": slices.Repeat([]string{marker}, items)})
	tm.awaitEveryEnding(t)
	expect(t, redact(tm.admin, run).Result, "data.redactRun.run.title", "(redacted)")
	if mentions(dump(t, tm.DatabaseURL), marker) {
		t.Error("a marker is left")
	}
	if count := pgtest.SQL(t, tm.DatabaseURL, `SELECT count(*) FROM run WHERE body LIKE '%redacted_at%'`); count != fmt.Sprint(2*items+1) {
		t.Errorf("%s runs were redacted", count)
	}
}
