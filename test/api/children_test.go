package api

import (
	"fmt"
	"testing"
	"time"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/servertest"
)

// await waits until a path in a run's selection has a value.
func await(t *testing.T, reader *Client, run, selection, path, want string) {
	t.Helper()
	servertest.Eventually(t, path+" to be "+want, func() bool {
		value := reader.Run(run, selection).Get(path)
		return value.Raw == want || value.Str == want
	})
}

func failNext(agent *Client, message string) {
	agent.Mutate("failTask", Vars{"taskRunId": agent.Claim("").Get("taskRunId").Str, "errorMessage": message, "retryable": false}, "__typename")
}

func retryRun(editor *Client, input Vars) string {
	return editor.Mutate("retryRun", input, "run { id }").Get("run.id").Str
}

const oneTask = "steps: [{step_id: work, target: writer, prompt: Work.}]"

func TestEachItemGetsAChildAndTheResultsKeepTheirOrder(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("child", "input_schema: {properties: {item: {type: integer}}}\n"+oneTask)
	tm.admin.Publish("parent", `
priority: low
steps:
  - step_id: each
    type: workflow
    workflow: child
    for_each: {from_input: /list}
    bindings: [{name: unit, from_input: /unit}]
    max_parallel: 2
    on_child_failure: continue`)
	run := tm.ana.StartRun("parent", Vars{"list": []any{1, "two", 3, 4}, "unit": "kg"})
	tm.admin.Mutate("updateWorkflow", Vars{"workflowId": "child", "expectedRevision": 1, "description": "Later."}, "__typename")

	first := tm.writer.Claim("context { value } stepRun { run { priority createdBy { handle } parent { stepId run { id } } } }")
	expect(t, first, "context.0.value", `{"item":1,"unit":"kg"}`)
	expect(t, first, "stepRun.run", `{"priority":"LOW","createdBy":{"handle":"ana"},"parent":{"stepId":"each","run":{"id":"`+run+`"}}}`)
	expect(t, tm.writer.Work("third", "stepRun { run { revision { number } } }"), "stepRun.run.revision.number", "1")
	failNext(tm.writer, "It broke.")
	await(t, tm.ana, run, "steps { childProgress { total running succeeded failed } }", "steps.0.childProgress", `{"total":4,"running":1,"succeeded":1,"failed":2}`)
	tm.writer.Mutate("completeTask", Vars{"taskRunId": first.Get("taskRunId").Str, "output": "first", "usage": Vars{"costUsd": 2}}, "__typename")
	await(t, tm.ana, run, "status", "status", "SUCCEEDED")

	ended := tm.ana.Run(run, "result usage { costUsd } steps { children(first: 3) { totalCount pageInfo { hasNextPage endCursor } nodes { id } } }")
	expect(t, ended, "[result.#.status,result.#.result,usage.costUsd]", `[["SUCCEEDED","FAILED","SUCCEEDED","FAILED"],["first",null,"third",null],2]`)
	expect(t, ended, "steps.0.children.[totalCount,pageInfo.hasNextPage,nodes.2.id]", `[4,true,`+ended.Get("result.2.run").Raw+`]`)
	rest := tm.ana.Run(run, fmt.Sprintf("steps { children(after: %s) { pageInfo { hasNextPage } nodes { errorMessage } } }", ended.Get("steps.0.children.pageInfo.endCursor").Raw))
	expect(t, rest, "steps.0.children", `{"pageInfo":{"hasNextPage":false},"nodes":[{"errorMessage":"step \"work\" failed: It broke."}]}`)
	refused(t, tm.admin.TryMutate("retryRun", Vars{"runId": ended.Get("result.1.run").Str}, "created"), "INVALID_STATE", "input was refused")
}

func TestAFailedChildCancelsTheOthersAndARetryKeepsThoseThatSucceeded(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("child", oneTask)
	tm.admin.Publish("parent", "steps: [{step_id: each, type: workflow, workflow: child, for_each: {from_input: ''}, max_parallel: 2}]")
	run := tm.ana.StartRun("parent", []string{"a", "b", "c", "d"})
	tm.writer.Work("A", "")
	await(t, tm.ana, run, "steps { children { totalCount } }", "steps.0.children.totalCount", "3")
	failed := tm.writer.Claim("idempotencyKey")
	tm.writer.Mutate("failTask", Vars{"taskRunId": failed.Get("taskRunId").Str, "errorMessage": "It broke."}, "__typename")
	await(t, tm.ana, run, "status steps { children { nodes { status } } }", "[status,steps.0.children.nodes.#.status]", `["FAILED",["SUCCEEDED","FAILED","CANCELED"]]`)

	retry := retryRun(tm.admin, Vars{"runId": run})
	again := tm.writer.Work("B", "idempotencyKey previousError context { value }")
	expect(t, again, "[context.0.value,idempotencyKey,previousError]", `["b",`+failed.Get("idempotencyKey").Raw+`,"It broke."]`)
	tm.writer.Work("C", "")
	tm.writer.Work("D", "")
	await(t, tm.ana, retry, "result", "result.#.result", `["A","B","C","D"]`)
}

func TestAListLongerThanOneTransactionIsStartedWhole(t *testing.T) {
	const items = 450
	tm := newTeam(t)
	tm.admin.Publish("child", "steps: [{step_id: skip, target: writer, prompt: Work., when: false}]")
	tm.admin.Publish("parent", "steps: [{step_id: each, type: workflow, workflow: child, for_each: {from_input: ''}, max_parallel: 1000}]")
	await(t, tm.ana, tm.ana.StartRun("parent", make([]int, items)), "result", "result.#", fmt.Sprint(items))
	expect(t, tm.ana.Do(`{ runs(filter: {workflowId: "child"}) { totalCount } }`, nil), "runs.totalCount", fmt.Sprint(items))
	expect(t, tm.ana.Run(tm.ana.StartRun("parent", []int{}), "status result"), "@values", `["SUCCEEDED",[]]`)
}

func TestParentAndChildHaveTheSameOwners(t *testing.T) {
	tm := newTeam(t)
	const parent = "steps: [{step_id: call, type: workflow, workflow: child}]"
	create := func() servertest.Answer {
		return tm.admin.TryMutate("createWorkflow", Vars{"name": "parent", "definition": parent, "status": "PUBLISHED"}, "__typename")
	}
	access := func(input Vars) { tm.admin.Mutate("setWorkflowAccess", input, "__typename") }
	start := func() servertest.Answer {
		return tm.ana.TryMutate("startRun", Vars{"workflowId": "parent"}, "run { id }")
	}
	refused(t, create(), "INVALID_DEFINITION", `no workflow has the key "child"`)
	tm.admin.Publish("child", oneTask)
	refused(t, create(), "")

	access(Vars{"workflowId": "child", "starters": []string{}})
	refused(t, start(), "FORBIDDEN", `"call" cannot start its child`)
	access(Vars{"workflowId": "child", "starters": []string{}, "owners": "finance"})
	refused(t, start(), "INVALID_STATE", `the owners "finance"`)
	refused(t, tm.admin.TryMutate("updateWorkflow", Vars{"workflowId": "parent", "expectedRevision": 1, "name": "Again"}, "__typename"), "INVALID_DEFINITION", `the owners "finance"`)
	access(Vars{"workflowId": "parent", "owners": "finance"})
	run := start().Data("startRun.run.id").Str
	tm.writer.Work("done", "")
	await(t, tm.ana, run, "result", "result", "done")
	refused(t, tm.ana.TryMutate("startRun", Vars{"workflowId": "child"}, "created"), "FORBIDDEN")
}

func TestRetentionDeletesChildrenOnlyWithTheirRoot(t *testing.T) {
	tm := newTeam(t, func(config *app.Config) { config.Retention = 50 * time.Millisecond })
	tm.admin.Publish("child", oneTask)
	tm.admin.Publish("parent", "steps: [{step_id: call, type: workflow, workflow: child}, {step_id: last, target: publisher, prompt: End.}]")
	run := tm.ana.StartRun("parent", nil)
	tm.writer.Work("done", "")
	last := tm.publisher.Claim("").Get("taskRunId").Str
	runsLeft := func(want int64) {
		servertest.Eventually(t, "retention", func() bool { return tm.ana.Do("{ runs { totalCount } }", nil).Get("runs.totalCount").Int() == want })
	}
	// A run that ended after the child shows when a sweep has passed it.
	tm.ana.Mutate("cancelRun", Vars{"runId": tm.ana.StartRun("child", nil)}, "__typename")
	runsLeft(2)
	expect(t, tm.ana.Run(run, "steps { children { nodes { status } } }"), "steps.0.children.nodes.#.status", `["SUCCEEDED"]`)
	tm.publisher.Mutate("completeTask", Vars{"taskRunId": last}, "__typename")
	runsLeft(0)
}
