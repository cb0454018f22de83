package api

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/servertest"
)

func TestFailedAttemptsAreRetried(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", "steps: [{step_id: draft, target: writer, prompt: Draft., retry: {max_attempts: 2, backoff: 50ms}}]")
	run := tm.ana.StartRun("flow", nil)
	first := tm.writer.Claim("taskId")
	failure := Vars{"taskRunId": first.Get("taskRunId").Str, "errorMessage": strings.Repeat("é", 40<<10)}
	refused(t, tm.publisher.TryMutate("failTask", failure, "__typename"), "FORBIDDEN", "writer")
	failed := tm.writer.Mutate("failTask", failure, "stepRun { status waitingOn { reason } attempts { errorMessage } }")
	expect(t, failed, "stepRun.[status,waitingOn.reason]", `["READY","RETRY_BACKOFF"]`)
	expect(t, failed, "stepRun.attempts.0.errorMessage", strings.Repeat("é", 32<<10))

	second := tm.writer.Claim("taskId attempt")
	expect(t, second, "[taskId,attempt]", "["+first.Get("taskId").Raw+",2]")
	expect(t, tm.writer.Mutate("failTask", failure, "stepRun { status }"), "stepRun.status", "RUNNING")
	refused(t, tm.writer.TryMutate("completeTask", Vars{"taskRunId": failure["taskRunId"]}, "__typename"), "LEASE_LOST")
	found := tm.ana.Do(`query($task: String!, $try: String!) { stepRunByTask(taskId: $task) { attempts { status } } stepRunByTaskRun(taskRunId: $try) { taskRunId } }`,
		Vars{"task": first.Get("taskId").Str, "try": failure["taskRunId"]})
	expect(t, found, "[stepRunByTask.attempts.#.status,stepRunByTaskRun.taskRunId]", `[["FAILED","RUNNING"],`+second.Get("taskRunId").Raw+`]`)

	tm.writer.Mutate("failTask", Vars{"taskRunId": second.Get("taskRunId").Str, "errorMessage": "Again."}, "__typename")
	expect(t, tm.ana.Run(run, "status nextReconcileAt lease { owner }"), "@values", `["FAILED",null,null]`)
}

func TestCompletionsStandOrFallAlone(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", "steps: [{step_id: a, target: writer, prompt: A., output_schema: {type: string}}, {step_id: b, target: writer, prompt: B.}]")
	tm.ana.StartRun("flow", nil)
	tm.ana.StartRun("flow", nil)
	claimed := tm.writer.Mutate("claimTasks", Vars{"max": 5}, "tasks { taskRunId }").Get("tasks.#.taskRunId").Array()
	good, bad := Vars{"taskRunId": claimed[0].Str, "output": "text"}, Vars{"taskRunId": claimed[1].Str, "output": 1}
	round := tm.writer.Mutate("completeTasks", Vars{"completions": []Vars{good, bad, good, {"taskRunId": "unknown"}}, "claim": Vars{"max": 5}}, "refusals { taskRunId code } tasks { prompt }")
	expect(t, round, "refusals.#.@values", `[[`+claimed[1].Raw+`,"INVALID_INPUT"],["unknown","NOT_FOUND"]]`)
	expect(t, round, "tasks", `[{"prompt":"B."}]`)

	bad["output"] = "mended"
	refused(t, tm.writer.TryMutate("completeTasks", Vars{"completions": []Vars{bad}, "claim": Vars{"max": 101}}, "__typename"), "INVALID_INPUT", "max")
	refused(t, tm.writer.TryMutate("heartbeatTask", Vars{"taskRunId": claimed[1].Str}, "leaseExpiresAt"), "")
	refused(t, tm.ana.TryMutate("claimTasks", Vars{}, "__typename"), "FORBIDDEN", "agent")
}

func TestClaimStopsAtTheSizeOfAnAnswer(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", oneStep)
	for range 4 {
		tm.ana.StartRun("flow", strings.Repeat("x", 3<<20))
	}
	expect(t, tm.writer.Mutate("claimTasks", Vars{"max": 100}, "tasks { taskId }"), "tasks.#", "3")
	expect(t, tm.writer.Mutate("claimTasks", Vars{"max": 100}, "tasks { taskId }"), "tasks.#", "1")
}

func TestADamagedRunHoldsUpNoOther(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", oneStep)
	damaged, sound := tm.ana.StartRun("flow", nil), tm.ana.StartRun("flow", nil)
	if _, err := connect(t, tm.DatabaseURL).Exec(t.Context(), `UPDATE run SET body = 'SELECT secret', stamp = 0 WHERE id = $1::text::uuid`, strings.TrimPrefix(damaged, "run_")); err != nil {
		t.Fatal(err)
	}
	expect(t, tm.writer.Claim("stepRun { run { id } }"), "stepRun.run.id", sound)
	answer := tm.ana.TryMutate("cancelRun", Vars{"runId": damaged}, "__typename")
	if refused(t, answer, "INTERNAL"); strings.Contains(answer.Raw, "character") || !answer.Get("errors.0.extensions.requestId").Exists() {
		t.Errorf("the fault is not masked: %s", answer.Raw)
	}
}

func TestRunLeases(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", "steps: [{step_id: a, target: ana, prompt: Do., timeout: 1h}]")
	run := tm.ana.StartRun("flow", nil)
	deadline := tm.ana.Step(run, "a", "deadlineAt").Get("deadlineAt").Raw
	lease := func(field, owner string, rest Vars) string {
		rest["runId"], rest["owner"] = run, owner
		return tm.admin.Mutate(field, rest, "applied run { version lease { owner } nextReconcileAt }").Get("[applied,run.lease.owner,run.version,run.nextReconcileAt]").Raw
	}
	for i, step := range [][2]string{
		{lease("claimRunLease", "a", Vars{}), `[true,"a",3,`},
		{lease("claimRunLease", "b", Vars{}), `[false,"a",3,`},
		{lease("renewRunLease", "b", Vars{}), `[false,"a",3,`},
		{lease("renewRunLease", "a", Vars{}), `[true,"a",3,`},
		{lease("releaseRunLease", "b", Vars{}), `[false,"a",3,`},
		{lease("releaseRunLease", "a", Vars{"nextReconcileAt": "2999-01-01T00:00:00Z"}), `[true,3,`},
	} {
		if step[0] != step[1]+deadline+"]" {
			t.Errorf("call %d gave %s, want %s%s]", i, step[0], step[1], deadline)
		}
	}
	// A pass that is due waits for the lease, and stays listed meanwhile.
	lease("claimRunLease", "a", Vars{"leaseSeconds": 300})
	tm.admin.Mutate("updateMember", Vars{"memberId": "ana", "active": false}, "__typename")
	expect(t, tm.admin.Do("{ dueRuns { id } }", nil), "dueRuns.#.id", `["`+run+`"]`)
	expect(t, tm.admin.Mutate("reconcileRun", Vars{"runId": run}, "run { stuck version }"), "run.@values", "[true,4]")
	expect(t, tm.admin.Do("{ dueRuns { id } }", nil), "dueRuns", "[]")
}

func TestJoiningAGroupFillsAReview(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", reviewThenPublish("quorum: {need: any, group: legal}"))
	run := tm.admin.StartRun("flow", nil)
	expect(t, tm.ana.Run(run, "waitingOn { reason stuck }"), "waitingOn", `[{"reason":"TOO_FEW_SEATS","stuck":true}]`)
	metrics(t, tm.Server, "quorate_open_reviews 1", "quorate_stuck_reviews 1", "quorate_stuck_runs 1", "quorate_queue_depth 0")

	inbox := tm.ana.Subscribe("subscription { inboxChanged { inbox { totalCount } } }", nil)
	inbox.Until("data.inboxChanged.inbox.totalCount", "0")
	tm.admin.Mutate("updateMember", Vars{"memberId": "ana", "groups": []string{"legal"}}, "__typename")
	inbox.Until("data.inboxChanged.inbox.totalCount", "1")
	expect(t, tm.ana.Step(run, "review", "viewerSeats { provenance } run { stuck }"), "[viewerSeats.#.provenance,run.stuck]", `[["AUTO"],false]`)
	tm.ana.Decide(run, "review", "APPROVED", "")
	inbox.Until("data.inboxChanged.inbox.totalCount", "0")
	metrics(t, tm.Server, "quorate_open_reviews 0", "quorate_stuck_runs 0", "quorate_queue_depth 1")
}

func metrics(t *testing.T, server *servertest.Server, lines ...string) {
	t.Helper()
	response, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}).Get(server.URL + "/metrics")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	for _, line := range lines {
		if !strings.Contains(string(body), "\n"+line+"\n") {
			t.Errorf("the metrics lack %q; error %v", line, err)
		}
	}
}

func TestClearedDecisionsLeaveNoText(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", reviewThenPublish(threeApprovers))
	run := tm.admin.StartRun("flow", nil)
	tm.ana.Decide(run, "review", "APPROVED", "a secret")
	tm.ana.Decide(run, "review", "APPROVED", "another secret")
	tm.ben.Decide(run, "review", "APPROVED", "")
	expect(t, tm.admin.Mutate("supersedeDecisions", Vars{"runId": run}, "count run { decisions { id } }"), "[count,run.decisions]", "[2,[]]")
	tm.ben.Decide(run, "review", "APPROVED", "a third secret")
	cleared := tm.admin.Mutate("clearDecisions", Vars{"stepRunId": tm.ana.StepRunID(run, "review")},
		"count run { decisions(includeSuperseded: true) { id } events { nodes { type message decision { id } } } }")
	expect(t, cleared, `[count,run.decisions,run.events.nodes.#(type=="DECISION_RECORDED")#.decision]`, "[4,[],[null,null,null,null]]")
	var rows int
	const withText = `SELECT count(*) FROM (SELECT body FROM event UNION ALL SELECT body FROM decision UNION ALL SELECT body FROM step_run) stored WHERE body LIKE '%secret%'`
	if err := connect(t, tm.DatabaseURL).QueryRow(t.Context(), withText).Scan(&rows); err != nil || rows != 0 {
		t.Errorf("%d rows keep a comment; error %v", rows, err)
	}
}

func TestInboxPagesAndFilters(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("review", reviewThenPublish(twoApprovers))
	tm.admin.Publish("chore", "steps: [{step_id: a, type: human_task, target: ana, prompt: Do.}]")
	for _, key := range []string{"review", "chore", "review", "chore", "review"} {
		tm.admin.StartRun(key, nil)
	}
	for arguments, want := range map[string]string{
		``:                                   "DECIDE SUBMIT DECIDE SUBMIT DECIDE",
		`kind: SUBMIT`:                       "SUBMIT SUBMIT",
		`workflowId: "review"`:               "DECIDE DECIDE DECIDE",
		`workflowId: "review", kind: SUBMIT`: "",
	} {
		if got := strings.Join(walk(t, tm.ana, "viewer { inbox("+arguments+" %s)", "viewer.inbox", "kind"), " "); got != want {
			t.Errorf("inbox(%s) = %s, want %s", arguments, got, want)
		}
	}
}
