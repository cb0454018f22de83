package api

import (
	"fmt"
	"strings"
	"testing"
)

func TestEventsOfOneCommandCanBeReadFromAnyOfThem(t *testing.T) {
	tm := newTeam(t)
	definition := "steps:\n"
	for i := range 40 {
		definition += fmt.Sprintf("  - {step_id: s%d, target: writer, prompt: Go.}\n", i)
	}
	tm.admin.Publish("flow", definition)
	run := tm.ana.StartRun("flow", nil)
	tm.admin.Mutate("cancelRun", Vars{"runId": run}, "__typename")

	const fields = "id seq at message actor { handle }"
	all := tm.ana.Run(run, "events(first: 100) { edges { cursor node { "+fields+" } } }").Get("events.edges").Array()
	if len(all) != 44 {
		t.Fatalf("the run has %d events, not 3 for its start and 41 for its end", len(all))
	}
	for i, edge := range all {
		actor := "admin"
		if i < 3 {
			actor = "ana"
		}
		expect(t, edge, "node.[seq,actor.handle]", fmt.Sprintf(`[%d,%q]`, i+1, actor))
		byID := tm.ana.Do("query($id: ID!) { node(id: $id) { ... on RunEvent { "+fields+" } } }", Vars{"id": edge.Get("node.id").Str})
		expect(t, byID, "node", edge.Get("node").Raw)

		var following []string
		for _, next := range all[i+1 : min(i+4, len(all))] {
			following = append(following, next.Get("node").Raw)
		}
		page := tm.ana.Run(run, fmt.Sprintf("events(first: 3, after: %s) { nodes { %s } }", edge.Get("cursor").Raw, fields))
		expect(t, page, "events.nodes", "["+strings.Join(following, ",")+"]")
	}
}

func TestAnswersEscapeTextAndWriteEachKeyOnce(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", oneStep)
	for _, title := range []string{"plain é <b>", `a "quote"`, `back\slash`} {
		expect(t, tm.ana.Mutate("startRun", Vars{"workflowId": "flow", "title": title}, "run { title }"), "run.title", title)
	}
	run := tm.ana.StartRun("flow", "line\n\x1b[0m")
	expect(t, tm.ana.Run(run, "inputText"), "inputText", "line\n\x1b[0m")

	answer := tm.ana.Run(run, "createdBy { name: handle ... on User { name: handle access } ... on Member { access } }")
	expect(t, answer, "createdBy", `{"name":"ana","access":"MEMBER"}`)
}

func TestIntrospectionListsOnlyDirectivesThatWork(t *testing.T) {
	names := newTeam(t).admin.Do("{ __schema { directives { name } } }", nil).Get("__schema.directives.#.name").Raw
	if strings.Contains(names, `"defer"`) || !strings.Contains(names, `"skip"`) {
		t.Errorf("the directives are %s", names)
	}
}

func TestDateTimeTakesLowerCaseTAndZ(t *testing.T) {
	token := newTeam(t).admin.Mutate("createToken", Vars{"expiresAt": "2999-01-31t09:30:00.5z"}, "token { expiresAt }")
	expect(t, token, "token.expiresAt", "2999-01-31T09:30:00.500000Z")
}
