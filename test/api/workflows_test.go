package api

import (
	"fmt"
	"strings"
	"testing"
)

const oneStep = "steps: [{step_id: draft, target: writer, prompt: Draft.}]"

// walk pages through a connection two at a time. field has a %s for the paging arguments, and closes its own outer braces.
func walk(t *testing.T, c *Client, field, path, key string) (keys []string) {
	t.Helper()
	document := "query($after: String) { " + fmt.Sprintf(field, "first: 2, after: $after") +
		" { edges { cursor node { " + key + " } } pageInfo { hasNextPage hasPreviousPage endCursor } } }" + strings.Repeat("}", strings.Count(path, "."))
	for vars := (Vars{}); ; {
		page := c.Do(document, vars).Get(path)
		expect(t, page, "pageInfo.hasPreviousPage", fmt.Sprint(len(vars) > 0))
		for _, edge := range page.Get("edges").Array() {
			keys, vars["after"] = append(keys, edge.Get("node."+key).String()), edge.Get("cursor").Str
		}
		if !page.Get("pageInfo.hasNextPage").Bool() {
			return keys
		}
		expect(t, page, "pageInfo.endCursor", vars["after"].(string))
	}
}

func TestWorkflowRevisions(t *testing.T) {
	tm := newTeam(t)
	created := tm.admin.Mutate("createWorkflow", Vars{"name": "Release Notes, v2", "definition": oneStep}, "workflow { key status revisionNumber }")
	expect(t, created, "workflow.@values", `["release-notes-v2","DRAFT",1]`)
	const key = "release-notes-v2"
	refused(t, tm.admin.TryMutate("createWorkflow", Vars{"name": "Other", "key": "Release-Notes-V2", "definition": oneStep}, "__typename"), "ALREADY_EXISTS")
	refused(t, tm.ana.TryMutate("startRun", Vars{"workflowId": key}, "__typename"), "INVALID_STATE", "DRAFT")

	update := func(revision int, input Vars) string {
		input["workflowId"], input["expectedRevision"] = key, revision
		return tm.admin.Mutate("updateWorkflow", input, "workflow { revisionNumber }").Get("workflow.revisionNumber").Raw
	}
	second := "# A comment.\r\n" + strings.Replace(oneStep, "Draft.", "Write.", 1)
	if got := update(1, Vars{"status": "PUBLISHED"}) + update(2, Vars{"definition": oneStep}); got != "22" {
		t.Errorf("the revisions are %s; an edit that changes nothing must add none", got)
	}
	pinned := tm.ana.StartRun(key, nil)
	update(2, Vars{"definition": second, "name": "Notes"})
	expect(t, tm.ana.Run(pinned, "title revision { number } workflow { definition } steps { prompt }"), "[title,revision.number,steps.0.prompt]", `["Release Notes, v2",2,"Draft."]`)
	expect(t, tm.ana.Run(pinned, "workflow { definition }"), "workflow.definition", second)

	refused(t, tm.ana.TryMutate("startRun", Vars{"workflowId": key, "revisionNumber": 2}, "__typename"), "FORBIDDEN")
	refused(t, tm.admin.TryMutate("startRun", Vars{"workflowId": key, "revisionNumber": 9}, "__typename"), "NOT_FOUND", "revision 9")
	expect(t, tm.admin.Mutate("startRun", Vars{"workflowId": key, "revisionNumber": 1}, "run { steps { prompt } }"), "run.steps.0.prompt", "Draft.")

	restored := tm.admin.Mutate("restoreRevision", Vars{"workflowId": key, "expectedRevision": 3, "number": 1},
		"workflow { revisionNumber name status definition revisionAt(number: 3) { name } missing: revisionAt(number: 5) { name } revisions(offset: 3) { totalCount nodes { status } } }")
	expect(t, restored, "workflow.@values", `[4,"Release Notes, v2","PUBLISHED","`+oneStep+`",{"name":"Notes"},null,{"totalCount":4,"nodes":[{"status":"DRAFT"}]}]`)
	if got := strings.Join(walk(t, tm.ana, `workflow(id: "`+key+`") { revisions(%s)`, "workflow.revisions", "number"), ""); got != "4321" {
		t.Errorf("paging gave revisions %s", got)
	}
}

func TestOfTwoEditsOneConflicts(t *testing.T) {
	a := newArena(t, oneStep)
	for revision := 1; revision <= rounds; revision++ {
		editing := func(n int) call {
			return mutating(a.either(a.admin, n), "updateWorkflow", Vars{"workflowId": "flow", "expectedRevision": revision, "description": fmt.Sprint(revision, n)}, "__typename")
		}
		answers := together(editing(0), editing(1))
		if codes := answers[0].Code() + answers[1].Code(); codes != "REVISION_CONFLICT" {
			t.Fatalf("the two edits got %q", codes)
		}
	}
}

func TestCheckDefinitionGivesTheName(t *testing.T) {
	tm := newTeam(t)
	for text, want := range map[string]string{
		"name: C++ review\ndescription: Daily.\n" + oneStep: `[true,"C++ review","c-review","Daily."]`,
		"name: Broken\nsteps: []":                           `[false,"Broken","broken",null]`,
		"name: ++\n" + oneStep:                              `[true,"++",null,null]`,
		oneStep:                                             `[true,null,"my-file",null]`,
	} {
		check := tm.ana.Do(`query($text: String!) { checkDefinition(definition: $text, defaultName: "My file") { valid name key description } }`, Vars{"text": text})
		expect(t, check, "checkDefinition.@values", want)
	}
}

func TestASaveAnswersWithItsWarnings(t *testing.T) {
	tm := newTeam(t)
	const warned = "steps:\n- {step_id: gate, type: review, seats: {role: approver, member: ana}, exclude: [starter]}"
	const selection = "warnings { severity path line }"
	expect(t, tm.admin.Mutate("createWorkflow", Vars{"name": "Gate", "definition": warned}, selection),
		"warnings", `[{"severity":"WARNING","path":"/steps/0/exclude","line":2}]`)
	expect(t, tm.admin.Mutate("updateWorkflow", Vars{"workflowId": "gate", "expectedRevision": 1, "definition": oneStep}, selection), "warnings", `[]`)
}

func TestCheckDefinition(t *testing.T) {
	tm := newTeam(t)
	check := `query($text: String!) { checkDefinition(definition: $text) { valid problems { severity path line } steps { id stepId needs reworkTargets target { handle } seats { holder { handle } } } } }`
	broken := "steps:\n  - step_id: a\n    target: nobody\n    promt: x\n"
	expect(t, tm.ana.Do(check, Vars{"text": broken}), "checkDefinition.[valid,steps,problems.#(line==3).path,problems.#(line==4).path]", `[false,[],"/steps/0/target","/steps/0/promt"]`)
	saved := tm.admin.TryMutate("createWorkflow", Vars{"name": "x", "definition": broken}, "__typename")
	refused(t, saved, "INVALID_DEFINITION")
	expect(t, saved.Result, "errors.0.extensions.problems.#(line==3).severity", "ERROR")
	expect(t, tm.ana.Do(check, Vars{"text": example(t, "release-notes.yaml")}), "checkDefinition.steps.1.[id,needs,reworkTargets,target,seats.#.holder.handle]",
		`[null,["draft"],["draft"],null,["ana","ben","cleo"]]`)
}

func TestTemplateSeatEditsKeepTheText(t *testing.T) {
	tm := newTeam(t)
	text := "# Keep me.\nsteps:\n  - step_id: review # and me\n    type: review\n    seats:\n      - {role: approver, member: ana}\n"
	tm.admin.Publish("flow", text)
	seat := Vars{"workflowId": "flow", "expectedRevision": 1, "stepId": "review", "role": "APPROVER", "holderId": "ben"}
	expect(t, tm.admin.Mutate("setTemplateSeat", seat, "workflow { definition }"), "workflow.definition", text+"      - {role: approver, member: ben}\n")
	expect(t, tm.cleo.Run(tm.cleo.StartRun("flow", nil), "seats { scope holder { handle } }"), "seats.#.[scope,holder.handle]", `[["TEMPLATE","ana"],["TEMPLATE","ben"]]`)
	seat["expectedRevision"] = 2
	expect(t, tm.admin.Mutate("removeTemplateSeat", seat, "workflow { definition }"), "workflow.definition", text)
}

func TestWorkflowLists(t *testing.T) {
	tm := newTeam(t)
	for _, key := range []string{"c", "a", "b"} {
		tm.admin.Publish(key, oneStep)
	}
	tm.admin.Mutate("createWorkflow", Vars{"name": "Quarterly", "key": "d", "definition": oneStep}, "__typename")
	if got := strings.Join(walk(t, tm.ana, "workflows(%s)", "workflows", "key"), ""); got != "abcd" {
		t.Errorf("paging gave %s", got)
	}
	tm.ana.StartRun("b", nil)
	found := tm.ana.Do(`{ named: workflows(search: "quart") { nodes { key } } workflows(status: PUBLISHED) { totalCount nodes { runs { totalCount nodes { status } } } } }`, nil)
	expect(t, found, "[named.nodes.#.key,workflows.totalCount,workflows.nodes.#.runs.totalCount,workflows.nodes.#.runs.nodes.#]", `[["d"],3,[0,1,0],[0,1,0]]`)
}
