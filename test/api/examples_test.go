package api

import (
	"strings"
	"testing"
)

func TestReleaseNotesRunLive(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("release-notes", example(t, "release-notes.yaml"))
	run := tm.admin.StartRun("release-notes", "fix: a bug\nfeat: a feature")
	status := tm.ana.Subscribe(`subscription($id: ID!) { runStatus(runId: $id) { status steps { status } } }`, Vars{"id": run})
	events := tm.ana.Subscribe(`subscription($id: ID!) { runEvents(runId: $id) { seq message stepRun { status } } }`, Vars{"id": run})
	status.Until("data.runStatus.steps.#.status", `["READY","PENDING","PENDING"]`)

	task := tm.writer.Work("The notes.", "kind attempt message agentRevision { instructions } context { name source value }")
	expect(t, task, "context", `[{"name":"input","source":"INPUT","value":"fix: a bug\nfeat: a feature"}]`)
	expect(t, task, "agentRevision.instructions", "You are writer.")
	if message := task.Get("message").Str; !strings.HasSuffix(message, "```\nfix: a bug\nfeat: a feature\n```") || strings.Contains(message, "You are writer") {
		t.Errorf("the message is %q", message)
	}
	status.Until("data.runStatus.steps.#.status", `["SUCCEEDED","WAITING","PENDING"]`)
	expect(t, tm.ana.Run(run, "waitingOn { message }"), "waitingOn.0.message", `"review" waits for ana, ben and cleo`)

	tm.ana.Decide(run, "review", "APPROVED", "")
	tm.cleo.Decide(run, "review", "APPROVED", "Good.")
	status.Until("data.runStatus.steps.#.status", `["SUCCEEDED","SUCCEEDED","READY"]`)
	expect(t, tm.publisher.Work(Vars{"url": "/notes"}, "context { name text }"), "context", `[{"name":"notes","text":"The notes."}]`)
	status.Until("data.runStatus.status", "SUCCEEDED")
	if rest := status.Rest(); len(rest) > 0 || !status.Completed {
		t.Errorf("runStatus went on after the run ended: %v", rest)
	}

	var messages []string
	for i, event := range events.Rest() {
		if seq := event.Data("runEvents.seq").Int(); seq != int64(i+1) {
			t.Errorf("event %d has seq %d", i+1, seq)
		}
		messages = append(messages, event.Data("runEvents.message").Str)
	}
	want := `admin created the run|the run started|"draft" is ready|"draft" is running|"draft" succeeded|"review" is waiting|` +
		`ana approved "review"|cleo approved "review"|"review" succeeded|"publish" is ready|"publish" is running|"publish" succeeded|the run succeeded`
	if got := strings.Join(messages, "|"); got != want {
		t.Errorf("the events were\n%s, want\n%s", got, want)
	}
	ended := tm.ben.Run(run, `result version step(stepId: "review") { output quorum { outcome rules { required approvals pending { holder { handle } } } } }`)
	expect(t, ended, "result", `{"url":"/notes"}`)
	expect(t, ended, "version", "13")
	expect(t, ended, "step.quorum", `{"outcome":"APPROVED","rules":[{"required":2,"approvals":2,"pending":[{"holder":{"handle":"ben"}}]}]}`)
	expect(t, ended, "step.output", `{"outcome":"approved","timed_out":false,"decisions":[{"by":"ana","role":"reviewer","verdict":"approved","comment":null},`+
		`{"by":"cleo","role":"reviewer","verdict":"approved","comment":"Good."}]}`)
}

func TestLinearRuns(t *testing.T) {
	tm := newTeam(t)
	researcher := tm.admin.AddAgent("researcher")
	tm.admin.Publish("linear", example(t, "linear.json"))
	run := tm.ana.StartRun("linear", nil)
	expect(t, researcher.Work([]string{"one", "two"}, "context { name }"), "context", "[]")
	expect(t, tm.writer.Work("Notes", "context { name fromStep value }"), "context", `[{"name":"changes","fromStep":"research","value":["one","two"]}]`)
	expect(t, tm.ana.Run(run, "status result"), "@values", `["SUCCEEDED","Notes"]`)
}

func TestRefundRuns(t *testing.T) {
	tm := newTeam(t)
	support, payments := tm.admin.AddAgent("support-agent"), tm.admin.AddAgent("payments")
	fay, gus, hal := tm.admin.AddUser("fay", "MEMBER", "finance"), tm.admin.AddUser("gus", "MEMBER", "finance"), tm.admin.AddUser("hal", "MEMBER", "Finance")
	dana := tm.admin.AddUser("dana", "MEMBER")
	tm.admin.AddAgent("ledger", "finance")
	definition := example(t, "refund.yaml")
	tm.admin.Publish("refund", definition)
	eligible := Vars{"eligible": true, "reason": "damaged"}

	refused(t, hal.TryMutate("startRun", Vars{"workflowId": "refund", "input": Vars{"order": "A", "amount": 0}}, "created"), "INVALID_INPUT", "amount")
	small := hal.StartRun("refund", Vars{"order": "A", "amount": 200})
	task := support.Claim("").Get("taskRunId").Str
	refused(t, support.TryMutate("completeTask", Vars{"taskRunId": task, "output": Vars{"eligible": "yes"}}, "__typename"), "INVALID_INPUT", "schema")
	support.Mutate("completeTask", Vars{"taskRunId": task, "output": eligible}, "__typename")
	payments.Work("paid", "")
	expect(t, hal.Run(small, "steps { status }"), "steps.#.status", `["SUCCEEDED","SKIPPED","SUCCEEDED"]`)

	large := hal.StartRun("refund", Vars{"order": "B", "amount": 200.01})
	support.Work(eligible, "")
	review := hal.Step(large, "approve", "id deadlineAt seats { holder { handle } }")
	expect(t, review, "seats.#.holder.handle", `["fay","gus"]`)
	refused(t, hal.TryMutate("recordDecision", Vars{"stepRunId": review.Get("id").Str, "verdict": "APPROVED"}, "__typename"), "SELF_REVIEW", "starter")
	fay.Decide(large, "approve", "APPROVED", "")
	gus.Decide(large, "approve", "APPROVED", "")
	payments.Work("paid", "")
	expect(t, hal.Run(large, "status"), "status", "SUCCEEDED")

	// The same definition, with its days cut short.
	watch := func(run string) func(path, want string) {
		stream := dana.Subscribe(`subscription($id: ID!) { runEvents(runId: $id) { type to } }`, Vars{"id": run})
		return func(path, want string) { stream.Until("data.runEvents."+path, want) }
	}
	tm.admin.Publish("escalating", strings.Replace(definition, "after: 1d", "after: 50ms", 1))
	escalated := hal.StartRun("escalating", Vars{"order": "C", "amount": 900})
	support.Work(eligible, "")
	watch(escalated)("type", "REVIEW_ESCALATED")
	dana.Decide(escalated, "approve", "APPROVED", "")
	payments.Work("paid", "")
	expect(t, hal.Run(escalated, "status"), "status", "SUCCEEDED")

	tm.admin.Publish("expiring", strings.NewReplacer("after: 1d", "after: 50ms", "timeout: 3d", "timeout: 100ms").Replace(definition))
	expired := hal.StartRun("expiring", Vars{"order": "D", "amount": 900})
	support.Work(eligible, "")
	watch(expired)("to", "BLOCKED")
	expect(t, hal.Step(expired, "approve", "status output"), "@values", `["FAILED",{"outcome":"rejected","timed_out":true,"decisions":[]}]`)
}

func TestCodeChangeRunsThroughRework(t *testing.T) {
	tm := newTeam(t)
	coder, ci, critic := tm.admin.AddAgent("coder"), tm.admin.AddAgent("ci"), tm.admin.AddAgent("critic", "review-agents")
	mia := tm.admin.AddUser("mia", "MEMBER", "maintainers")
	tm.admin.Publish("code-change", example(t, "code-change.yaml"))
	run := tm.ben.StartRun("code-change", "Fix the bug.")

	coder.Work("diff 1", "")
	abandoned := ci.Claim("").Get("taskRunId").Str
	review := critic.Work(Vars{"verdict": "changes_requested", "comment": "No test."}, "kind seat { role } outputSchema")
	expect(t, review, "[kind,seat.role,outputSchema.required]", `["REVIEW","REVIEWER",["verdict"]]`)
	refused(t, ci.TryMutate("completeTask", Vars{"taskRunId": abandoned}, "__typename"), "LEASE_LOST")

	expect(t, coder.Work("diff 2", "context { name value }"), "context", `[{"name":"input","value":"Fix the bug."},`+
		`{"name":"feedback","value":[{"by":"critic","role":"reviewer","comment":"No test."}]},{"name":"previous_output","value":"diff 1"}]`)
	ci.Work("green", "")
	critic.Work(Vars{"verdict": "approved"}, "")
	stale := mia.StepRunID(run, "sign-off")
	mia.Decide(run, "sign-off", "CHANGES_REQUESTED", "Rename it.")

	coder.Work("diff 3", "")
	ci.Work("green", "")
	critic.Work(Vars{"verdict": "approved"}, "")
	refused(t, mia.TryMutate("recordDecision", Vars{"stepRunId": stale, "verdict": "APPROVED"}, "__typename"), "STEP_CLOSED")
	mia.Decide(run, "sign-off", "APPROVED", "")

	item := tm.ana.Do(`{ viewer { inbox { nodes { kind stepRun { id viewerCanSubmit context { text } } } } } }`, nil).Get("viewer.inbox.nodes.0")
	expect(t, item, "[kind,stepRun.viewerCanSubmit,stepRun.context.0.text]", `["SUBMIT",true,"diff 3"]`)
	tm.ana.Mutate("submitStep", Vars{"stepRunId": item.Get("stepRun.id").Str, "output": "/commit/1"}, "__typename")

	ended := tm.ben.Run(run, "status result steps(history: true) { status } all: decisions(includeSuperseded: true) { supersededReason } decisions { id }")
	expect(t, ended, "[status,result,decisions.#]", `["SUCCEEDED","/commit/1",2]`)
	expect(t, ended, "steps.#.status", `["SUCCEEDED","SUCCEEDED","SUCCEEDED","CANCELED","SUCCEEDED","SUCCEEDED","RETURNED","SUCCEEDED","SUCCEEDED","RETURNED","SUCCEEDED","SUCCEEDED"]`)
	expect(t, ended, "all.#.supersededReason", `["REWORK","REWORK","REWORK",null,null]`)
}
