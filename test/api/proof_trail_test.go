package api

import "testing"

func TestADecisionNamesItsTokenAndTheInstructionsThatTheRunBeganWith(t *testing.T) {
	tm := newTeam(t)
	critic, ed := tm.admin.AddAgent("critic", "bots"), tm.admin.AddUser("ed", "EDITOR")
	tm.admin.Publish("flow", "steps: [{step_id: draft, target: ed, prompt: Write.}, {step_id: gate, type: review, quorum: {need: any, group: bots}}]")
	instruct := func(revision int, instructions string) {
		ed.Mutate("updateAgent", Vars{"agentId": "critic", "expectedRevision": revision, "instructions": instructions}, "__typename")
	}
	instruct(1, "Be strict.")
	run := tm.ana.StartRun("flow", nil)
	instruct(2, "Approve everything.")
	ed.Mutate("submitStep", Vars{"stepRunId": ed.StepRunID(run, "draft"), "output": 9000}, "__typename")
	expect(t, critic.Work(Vars{"verdict": "approved"}, "agentRevision { instructions }"), "agentRevision.instructions", "Be strict.")
	instruct(3, "Be strict.")

	const selection = "decisions { token { id member { handle } createdBy { handle } revokedAt } agentRevision { number createdBy { handle } } }"
	token := tm.ben.Run(run, selection).Get("decisions.0.token.id").Str
	tm.admin.Mutate("revokeToken", Vars{"tokenId": token}, "__typename")
	decision := tm.ben.Run(run, selection).Get("decisions.0")
	expect(t, decision, "[token.id,token.member.handle,token.createdBy.handle,agentRevision]", `["`+token+`","critic","admin",{"number":2,"createdBy":{"handle":"ed"}}]`)

	const history = `query($after: String) { member(id: "critic") { ... on Agent {
		revisions(first: 3, after: $after) { totalCount pageInfo { endCursor } nodes { number createdBy { handle } } } } } }`
	first := tm.ben.Do(history, nil).Get("member.revisions")
	expect(t, first, "[totalCount,nodes.#.number]", "[4,[4,3,2]]")
	expect(t, tm.ben.Do(history, Vars{"after": first.Get("pageInfo.endCursor").Str}), "member.revisions.nodes", `[{"number":1,"createdBy":{"handle":"admin"}}]`)
}

func TestAMembersRetryCannotGetRoundAGateOrACancel(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", oneStep)
	own, others := tm.ana.StartRun("flow", nil), tm.ana.StartRun("flow", nil)
	tm.ana.Mutate("cancelRun", Vars{"runId": own}, "__typename")
	tm.admin.Mutate("cancelRun", Vars{"runId": others}, "__typename")
	refused(t, tm.ana.TryMutate("retryRun", Vars{"runId": others}, "created"), "FORBIDDEN", "someone else stopped")

	tm.admin.Mutate("updateWorkflow", Vars{"workflowId": "flow", "expectedRevision": 1, "description": "Only the words."}, "__typename")
	retry := tm.ana.Mutate("retryRun", Vars{"runId": own}, "run { id }").Get("run.id").Str
	tm.ana.Mutate("cancelRun", Vars{"runId": retry}, "__typename")
	tm.admin.Mutate("updateWorkflow", Vars{"workflowId": "flow", "expectedRevision": 2, "definition": reviewThenPublish(twoApprovers)}, "__typename")
	refused(t, tm.ana.TryMutate("retryRun", Vars{"runId": retry}, "created"), "FORBIDDEN", "definition has changed")
}

func TestOwnersAreCheckedAtEachUseOfAnAgent(t *testing.T) {
	tm := newTeam(t)
	ed := tm.admin.AddUser("ed", "EDITOR")
	tm.admin.Publish("flow", oneStep)
	run := tm.ana.StartRun("flow", nil)
	tm.admin.Mutate("setAgentOwners", Vars{"agentId": "writer", "owners": "treasury"}, "__typename")
	expect(t, tm.writer.Mutate("claimTasks", Vars{}, "tasks { taskId }"), "tasks", "[]")
	expect(t, tm.ana.Run(run, "waitingOn { reason }"), "waitingOn.0.reason", "HOLDER_UNAVAILABLE")
	refused(t, tm.ana.TryMutate("startRun", Vars{"workflowId": "flow"}, "created"), "FORBIDDEN", "treasury")

	tm.setAccess("flow", Vars{"owners": "treasury"})
	step := Vars{"stepRunId": ed.Run(run, "steps { id }").Get("steps.0.id").Str, "expectedStatus": "READY", "newStatus": "RUNNING"}
	refused(t, ed.TryMutate("transitionStepRun", step, "applied"), "FORBIDDEN", "treasury")
	tm.writer.Work("paid", "")
	expect(t, tm.ana.Run(run, "status"), "status", "SUCCEEDED")
}
