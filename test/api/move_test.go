package api

import (
	"strings"
	"testing"
)

const gatedFlow = `
labels: {customer: input}
steps:
  - {step_id: draft, target: writer, prompt: Draft.}
  - {step_id: gate, type: review, seats: [{role: approver, member: ben}, {role: approver, member: cleo}]}
  - {step_id: pay, target: publisher, prompt: Pay a refund., bindings: [{name: draft, from_step: draft}]}`

func revise(tm *team, expected int, definition string) {
	tm.admin.Mutate("updateWorkflow", Vars{"workflowId": "flow", "expectedRevision": expected, "definition": definition}, "__typename")
}

func TestAFixReachesAFailedRunWithItsApprovals(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", gatedFlow)
	run := tm.ana.Mutate("startRun", Vars{"workflowId": "flow", "input": "acme", "labels": []Vars{{"name": "customer", "value": "x"}, {"name": "batch", "value": "7"}}}, "run { id }").Get("run.id").Str
	tm.writer.Work(strings.Repeat("draft ", 200), "")
	tm.ben.Decide(run, "gate", "APPROVED", "")
	tm.cleo.Decide(run, "gate", "APPROVED", "")
	failNext(tm.publisher, "A typo.")
	// The new step comes first in the text, so every other has a new index.
	revise(tm, 1, strings.NewReplacer("Pay a", "Pay the", "  - {step_id: draft,", "  - {step_id: log, type: delay, for: 1ms}\n  - {step_id: draft, needs: [],").Replace(gatedFlow))
	revise(tm, 2, strings.Replace(gatedFlow, "Draft.", "Draft well.", 1))
	preview := func(revision int) string {
		return tm.ana.Do("query($run: ID!, $n: Int) { previewRetry(runId: $run, revisionNumber: $n) { kept repeated } }", Vars{"run": run, "n": revision}).
			Get("[previewRetry.#.kept,previewRetry.#.repeated]").Raw
	}
	if second, third := preview(2), preview(3); second != "[[false,true,true,false],[false,false,false,false]]" || third != "[[false,false,false],[true,true,false]]" {
		t.Errorf("the previews are %s and %s", second, third)
	}
	refused(t, tm.ana.TryMutate("retryRun", Vars{"runId": run, "revisionNumber": 2}, "created"), "FORBIDDEN")
	refused(t, tm.admin.TryMutate("retryRun", Vars{"runId": run, "revisionNumber": 1}, "created"), "INVALID_INPUT", "not newer")

	retry := retryRun(tm.admin, Vars{"runId": run, "revisionNumber": 2})
	expect(t, tm.publisher.Work("paid", "prompt receipts { keyId }"), "[prompt,receipts.#]", `["Pay the refund.",1]`)
	await(t, tm.ana, retry, "status", "status", "SUCCEEDED")
	expect(t, tm.ana.Run(retry, `labels { name value } step(stepId: "gate") { reviewed { stepId } reusedFrom { stepId } }`), "[labels,step]",
		`[[{"name":"batch","value":"7"},{"name":"customer","value":"acme"}],{"reviewed":[{"stepId":"draft"}],"reusedFrom":{"stepId":"gate"}}]`)
}

func TestAMoveKeepsTheVotesOnlyAtTheSameGate(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", gatedFlow)
	run := tm.ana.StartRun("flow", "acme")
	tm.writer.Work("draft", "")
	tm.ben.Decide(run, "gate", "APPROVED", "Fine.")
	revise(tm, 1, strings.Replace(gatedFlow, "Pay a", "Pay the", 1))
	refused(t, tm.admin.TryMutate("retryRun", Vars{"runId": run, "revisionNumber": 2}, "created"), "INVALID_STATE", "RUNNING")

	const gate = `retryOf { status } step(stepId: "gate") { decisions { comment } waitingOn { members { handle } } }`
	move := Vars{"runId": run, "revisionNumber": 2, "cancel": true, "idempotencyKey": "move"}
	moved := retryRun(tm.admin, move)
	if again := retryRun(tm.admin, move); again != moved {
		t.Errorf("the repeat made %s beside %s", again, moved)
	}
	expect(t, tm.ana.Run(moved, gate), "[retryOf.status,step.decisions.#.comment,step.waitingOn.members.#.handle]", `["CANCELED",["Fine."],["cleo"]]`)

	revise(tm, 2, strings.Replace(gatedFlow, "type: review,", "type: review, prompt: Look closely.,", 1))
	asked := retryRun(tm.admin, Vars{"runId": moved, "revisionNumber": 3, "cancel": true})
	expect(t, tm.ana.Run(asked, gate), "[step.decisions,step.waitingOn.members.#.handle]", `[[],["ben","cleo"]]`)
}
