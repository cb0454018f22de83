package api

import (
	"fmt"
	"testing"

	"github.com/quorate-project/quorate/internal/servertest"
)

func TestCancelingTwoHoldersAtOnceStartsExactlyTwoMore(t *testing.T) {
	tm := newTeam(t)
	other := tm.ana.At(tm.Replica(t))
	tm.admin.Publish("flow", "concurrency: {key: '\"production\"', limit: 2}\n"+oneTask)
	var runs []string
	for i := range 6 {
		runs = append(runs, tm.ana.Mutate("startRun", Vars{"workflowId": "flow", "title": fmt.Sprint("Deploy ", i)}, "run { id }").Get("run.id").Str)
	}
	wait := tm.ana.Run(runs[5], "waitingOn { reason message stepRun { status } blockedBy { id } }").Get("waitingOn.0")
	expect(t, wait, "[reason,stepRun.status,blockedBy.#.id]", fmt.Sprintf(`["CONCURRENCY","PENDING",[%q,%q]]`, runs[0], runs[1]))
	expect(t, wait, "message", fmt.Sprintf(`"work" waits for a slot of "production", held by "Deploy 0" (%s), "Deploy 1" (%s)`, runs[0], runs[1]))
	expect(t, tm.admin.Run(runs[5], "viewerCanStart"), "viewerCanStart", "false")

	cancel := func(caller *Client, run string) func() servertest.Answer {
		return func() servertest.Answer { return caller.TryMutate("cancelRun", Vars{"runId": run}, "__typename") }
	}
	together(cancel(tm.ana, runs[0]), cancel(other, runs[1]), cancel(other, runs[0]))
	await(t, tm.ana, runs[3], "steps { status }", "steps.0.status", "READY")
	expect(t, tm.ana.Do("{ runs(order: OLDEST_FIRST) { nodes { steps { status } } } }", nil), "runs.nodes.#.steps.0.status",
		`["CANCELED","CANCELED","READY","READY","PENDING","PENDING"]`)
}

func TestRunsThatStartTogetherShareTheSlots(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", "concurrency: {key: input, limit: 2}\n"+oneTask)
	var starts []Vars
	for _, key := range []string{"a", "a", "b", "a", "b", "b"} {
		starts = append(starts, Vars{"workflowId": "flow", "input": key})
	}
	expect(t, tm.ana.Mutate("startRuns", Vars{"runs": starts}, "results { run { steps { status } } }"), "results.#.run.steps.0.status",
		`["READY","READY","READY","PENDING","READY","PENDING"]`)
}

func TestARollbackEndsBeforeTheNextDeployBegins(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", `
concurrency: {key: '"production"', through: deploy}
steps: [{step_id: deploy, target: writer, prompt: Deploy.}]
finally: [{step_id: roll-back, undoes: deploy, target: publisher, prompt: Undo.}]`)
	first, second := tm.ana.StartRun("flow", nil), tm.ana.StartRun("flow", nil)
	failNext(tm.writer, "It crashed.")
	expect(t, tm.ana.Run(second, "waitingOn { blockedBy { id } }"), "waitingOn.0.blockedBy.0.id", first)
	tm.publisher.Work(nil, "")
	expect(t, tm.writer.Work(nil, "stepRun { run { id } }"), "stepRun.run.id", second)
}

func TestChildrenBorrowTheirParentsSlotOneAtATime(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("child", "concurrency: {key: input, limit: 5}\n"+oneTask)
	tm.admin.Publish("parent", `
concurrency: {key: '"a"'}
steps: [{step_id: each, type: workflow, workflow: child, for_each: {from_input: ''}, on_child_failure: continue}]`)
	run := tm.ana.StartRun("parent", []string{"a", "a", "b"})
	expect(t, tm.admin.Step(run, "each", "viewerCanSetRunner"), "viewerCanSetRunner", "false")
	const children = "steps { children { nodes { errorMessage steps { status } waitingOn { reason } } } }"
	await(t, tm.ana, run, children, "steps.0.children.nodes.#.waitingOn.#.reason", `[["WORKER"],["CONCURRENCY"],[]]`)
	await(t, tm.ana, run, children, "steps.0.children.nodes.2.errorMessage",
		`step "work" failed: it needs a slot of another key while a run above it holds one, which could deadlock: "b"`)
	tm.writer.Work(nil, "")
	tm.writer.Work(nil, "")
	await(t, tm.ana, run, "result", "result.#.status", `["SUCCEEDED","SUCCEEDED","FAILED"]`)
}

func TestTasksAreClaimedByPriority(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", "priority: low\n"+oneTask)
	for i, priority := range []any{nil, "NORMAL", "HIGH", "NORMAL", "HIGH"} {
		tm.ana.Mutate("startRun", Vars{"workflowId": "flow", "priority": priority, "title": fmt.Sprint(i)}, "__typename")
	}
	for _, want := range []string{`["2","4","1"]`, `["3","0"]`} {
		expect(t, tm.writer.Mutate("claimTasks", Vars{"max": 3}, "tasks { stepRun { run { title } } }"), "tasks.#.stepRun.run.title", want)
	}
}
