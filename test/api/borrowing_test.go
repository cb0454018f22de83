package api

import (
	"testing"

	"github.com/quorate-project/quorate/internal/servertest"
)

const onProduction = `concurrency: {key: '"production"'}` + "\n"

func TestABorrowerThatOutlivesItsLenderKeepsTheSlotFromOtherBranches(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("leaf", onProduction+oneTask+"\nfinally: [{step_id: undo, undoes: work, target: publisher, prompt: Undo.}]")
	tm.admin.Publish("branch", onProduction+"steps: [{step_id: call, type: workflow, workflow: leaf}]")
	tm.admin.Publish("root", onProduction+"steps: [{step_id: each, type: workflow, workflow: branch, for_each: {from_input: ''}, max_parallel: 1, on_child_failure: continue}]")
	run := tm.ana.StartRun("root", []string{"first", "second"})
	branch := tm.writer.Claim("stepRun { run { parent { run { id } } } }").Get("stepRun.run.parent.run.id").Str
	tm.admin.Mutate("cancelRun", Vars{"runId": branch}, "__typename")
	undo := tm.publisher.Claim("").Get("taskRunId").Str

	const branches = "steps { children { nodes { waitingOn { reason } } } }"
	servertest.Eventually(t, "the second branch to ask for the slot", func() bool {
		return tm.ana.Run(run, branches).Get("steps.0.children.nodes.1.waitingOn.0").Exists()
	})
	expect(t, tm.ana.Run(run, branches), "steps.0.children.nodes.1.waitingOn.0.reason", "CONCURRENCY")
	tm.publisher.Mutate("completeTask", Vars{"taskRunId": undo}, "__typename")
	expect(t, tm.writer.Work(nil, "context { value }"), "context.0.value", "second")
}
