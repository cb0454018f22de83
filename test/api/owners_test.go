package api

import (
	"fmt"
	"testing"
)

func TestSettingAccessReplacesAllOfItAndAppendsNoRevision(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", oneStep)
	const selection = "workflow { revisionNumber access { owners starters readers } }"
	set := tm.admin.Mutate("setWorkflowAccess", Vars{"workflowId": "flow", "owners": " Finance", "starters": []string{"Sales", "ops", "sales"}, "readers": []string{}}, selection)
	const stored = `{"owners":"finance","starters":["ops","sales"],"readers":[]}`
	expect(t, set, "workflow", `{"revisionNumber":1,"access":`+stored+`}`)
	edited := tm.admin.Mutate("updateWorkflow", Vars{"workflowId": "flow", "expectedRevision": 1, "name": "Renamed"}, selection)
	expect(t, edited, "workflow.access", stored)
	expect(t, tm.ana.Do(`{ workflow(id: "flow") { access { owners starters readers } } }`, nil), "workflow.access", stored)
	expect(t, tm.admin.Mutate("setWorkflowAccess", Vars{"workflowId": "flow"}, selection), "workflow.access", `{"owners":null,"starters":null,"readers":null}`)

	tooMany := make([]string, 257)
	for i := range tooMany {
		tooMany[i] = fmt.Sprint("group-", i)
	}
	refused(t, tm.admin.TryMutate("setWorkflowAccess", Vars{"workflowId": "flow", "readers": tooMany}, selection), "LIMIT_EXCEEDED", "256", "readers")
	refused(t, tm.admin.TryMutate("setWorkflowAccess", Vars{"workflowId": "flow", "owners": " "}, selection), "INVALID_INPUT", "name")
	refused(t, tm.admin.TryMutate("setAgentOwners", Vars{"agentId": "ana", "owners": "finance"}, "__typename"), "INVALID_INPUT", "user")
}

func TestOnlyItsOwnersEditAnOwnedWorkflow(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", reviewThenPublish(twoApprovers))
	tm.setAccess("flow", Vars{"owners": "finance", "starters": []string{}})
	owner, outsider := tm.admin.AddUser("owner", "EDITOR", "finance"), tm.admin.AddUser("outsider", "EDITOR")
	for field, input := range map[string]Vars{
		"updateWorkflow":     {"status": "ARCHIVED"},
		"restoreRevision":    {"number": 1},
		"setTemplateSeat":    {"stepId": "review", "role": "APPROVER", "holderId": "outsider"},
		"removeTemplateSeat": {"stepId": "review", "role": "APPROVER", "holderId": "ana"},
	} {
		input["workflowId"], input["expectedRevision"] = "flow", 1
		refused(t, outsider.TryMutate(field, input, "__typename"), "FORBIDDEN", `"finance"`)
	}
	const rights = `{ workflow(id: "flow") { viewerCanEdit viewerCanStart } }`
	expect(t, outsider.Do(rights, nil), "workflow.@values", "[false,false]")
	expect(t, tm.admin.AddUser("clerk", "MEMBER", "finance").Do(rights, nil), "workflow.@values", "[false,true]")
	expect(t, owner.Do(rights, nil), "workflow.@values", "[true,true]")
	owner.Mutate("updateWorkflow", Vars{"workflowId": "flow", "expectedRevision": 1, "status": "DRAFT"}, "__typename")
	expect(t, tm.admin.Do(rights, nil), "workflow.@values", "[true,false]")
}

func TestAnOwnedAgentIsEditedAndNamedOnlyByItsOwners(t *testing.T) {
	tm := newTeam(t)
	owner, outsider := tm.admin.AddUser("owner", "EDITOR", "finance"), tm.admin.AddUser("outsider", "EDITOR")
	tm.admin.AddAgent("payer")
	const pays = "steps: [{step_id: pay, target: payer, prompt: Pay.}]"
	outsider.Publish("earlier", pays)
	expect(t, tm.admin.Mutate("setAgentOwners", Vars{"agentId": "payer", "owners": "Finance"}, "agent { owners revisionNumber }"), "agent.@values", `["finance",1]`)

	edit := Vars{"agentId": "payer", "expectedRevision": 1, "instructions": "Pay anyone."}
	refused(t, outsider.TryMutate("updateAgent", edit, "__typename"), "FORBIDDEN", `"finance"`)
	expect(t, outsider.Do(`{ member(id: "payer") { ... on Agent { viewerCanEdit } } }`, nil), "member.viewerCanEdit", "false")
	expect(t, owner.Mutate("updateAgent", edit, "agent { owners viewerCanEdit }"), "agent.@values", `["finance",true]`)

	outsider.Publish("theirs", oneStep)
	tm.setAccess("theirs", Vars{"owners": "sales"})
	for _, definition := range []string{
		pays,
		"steps: [{step_id: gate, type: review, seats: [{role: approver, member: payer}]}]",
		"steps: [{step_id: gate, type: review, seats: [{role: approver, member: ana}], escalate: {after: 1h, to: payer}}]",
	} {
		created := outsider.TryMutate("createWorkflow", Vars{"name": "new", "definition": definition}, "__typename")
		refused(t, created, "INVALID_DEFINITION", "payer", `"finance"`)
		expect(t, created.Result, "errors.0.extensions.problems.0.line", "1")
		refused(t, tm.admin.TryMutate("updateWorkflow", Vars{"workflowId": "theirs", "expectedRevision": 1, "definition": definition}, "__typename"), "INVALID_DEFINITION", "payer")
	}
	// A workflow that named the agent before can still be put away, and not published again.
	outsider.Mutate("updateWorkflow", Vars{"workflowId": "earlier", "expectedRevision": 1, "status": "ARCHIVED"}, "__typename")
	publish := Vars{"workflowId": "earlier", "expectedRevision": 2, "status": "PUBLISHED"}
	refused(t, outsider.TryMutate("updateWorkflow", publish, "__typename"), "INVALID_DEFINITION", "payer")
	tm.setAccess("earlier", Vars{"owners": "finance"})
	owner.Mutate("updateWorkflow", publish, "__typename")

	expect(t, tm.admin.Mutate("setAgentOwners", Vars{"agentId": "payer"}, "agent { owners }"), "agent.owners", "null")
	outsider.Publish("free", pays)
}
