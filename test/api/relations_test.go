package api

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/quorate-project/quorate/internal/app"
)

// addFamily adds a parent whose children hold a slot and wait for it, with a question and a reviewer that is out of attempts.
func addFamily(admin *Client, name string) {
	worker, reviewer := admin.AddAgent(name+"-worker"), admin.AddAgent(name+"-reviewer")
	admin.Publish(name+"-child", fmt.Sprintf(`
concurrency: {key: '"%[1]s"'}
labels: {family: '"%[1]s"'}
steps:
  - {step_id: work, target: %[1]s-worker, prompt: Work.}
  - {step_id: check, needs: [], type: review, seats: [{role: reviewer, member: %[1]s-reviewer}]}`, name))
	admin.Publish(name, "steps: [{step_id: each, type: workflow, workflow: "+name+"-child, for_each: {from_input: ''}}]")
	admin.StartRun(name, []int{1, 2})
	worker.Mutate("askQuestion", Vars{"taskRunId": worker.Claim("").Get("taskRunId").Str, "text": strings.Repeat(name+"? ", 80)}, "__typename")
	reviewer.Mutate("failTask", Vars{"taskRunId": reviewer.Claim("").Get("taskRunId").Str, "errorMessage": "x", "retryable": false}, "__typename")
}

// TestNoRelationCostsAStatementForEachParent asks for each field of each type, of a few parents and then of more.
func TestNoRelationCostsAStatementForEachParent(t *testing.T) {
	// No JWT is sent, so the issuer is never called.
	tm := newTeam(t, allowWalks, allowLoopback, func(config *app.Config) { config.OIDC.Issuer = "https://issuer.invalid" })
	stories := 0
	countStatements := func(moreStories int, earlier map[string]int) (map[string]int, crawled) {
		for range moreStories {
			stories++
			story := newStory(tm.admin, fmt.Sprint("story", stories))
			name := story.name
			connectStory(t, tm.admin, name)
			addFamily(tm.admin, name+"-family")
			// Only a run that has succeeded has a result.
			tm.admin.Publish(name+"-short", "steps: [{step_id: work, target: "+name+"-agent, prompt: Work.}]")
			story.starter.StartRun(name+"-short", nil)
			story.agent.Work(strings.Repeat(name+" result ", 80), "")
			for _, handle := range []string{name + "-starter", name + "-agent"} {
				tm.admin.Mutate("linkMember", Vars{"memberId": handle, "subject": handle}, "__typename")
			}
			tm.admin.AddUser(name+"-delegate", "MEMBER")
			story.starter.Mutate("setAway", Vars{"from": fromNow(time.Hour), "until": fromNow(2 * time.Hour), "delegateId": name + "-delegate"}, "__typename")
			// This makes the leased run due, and it stays in dueRuns.
			for _, active := range []bool{false, true} {
				tm.admin.Mutate("updateMember", Vars{"memberId": name + "-starter", "active": active}, "__typename")
			}
			if due := tm.admin.Do("{ dueRuns { id } }", nil); !strings.Contains(due.Raw, story.reviewing) {
				t.Fatalf("%s is not due: %s", story.reviewing, due.Raw)
			}
		}
		counts, found := map[string]int{}, crawl(t, tm.admin)
		count := func(label, query string, vars Vars) {
			// A replica may happen to do a due pass meanwhile, so a count that has grown is taken again.
			for range 3 {
				statements := &recorder{}
				replica := tm.Replica(t, allowWalks, statements.attach) // A new replica has nothing cached.
				counts[label] = len(statements.during(func() { tm.admin.At(replica).Do(query, vars) }))
				replica.Stop()
				replica.Close()
				if earlier == nil || counts[label] <= earlier[label] {
					return
				}
			}
		}
		for _, query := range rootWalks(t, 1) {
			count("Query."+strings.Fields(query)[1], query, nil)
		}
		for typeName, ids := range found.ids {
			var leaves ast.FieldList
			for _, field := range schema.Types[typeName].Fields {
				if isLeaf(field) {
					leaves = append(leaves, field)
				} else {
					count(typeName+"."+field.Name, nodeWalk(t, typeName, ast.FieldList{field}, 1), Vars{"ids": ids})
				}
			}
			count(typeName+"'s own values", nodeWalk(t, typeName, leaves, 0), Vars{"ids": ids})
		}
		return counts, found
	}
	few, _ := countStatements(2, nil)
	many, found := countStatements(3, few)
	for label, count := range many {
		if count > few[label] {
			t.Errorf("%s took %d statements with 2 stories, and %d with 5", label, few[label], count)
		}
	}
	for typeName, object := range readableTypes() {
		for _, field := range object.Fields {
			if name := typeName + "." + field.Name; !isLeaf(field) && !found.filled[name] {
				t.Errorf("%s is always empty, so its statements were not counted; fill it in newStory", name)
			}
		}
	}
}

func TestEveryTypeWithAnIDCanBeFetchedAgain(t *testing.T) {
	tm := newTeam(t, allowWalks, allowLoopback)
	newStory(tm.admin, "story")
	connectStory(t, tm.admin, "story")
	addFamily(tm.admin, "family")
	found := crawl(t, tm.admin)
	for name, object := range schema.Types {
		// An unsaved StepDefinition has a null ID, which Node does not allow, and a SigningKey's is its fingerprint.
		if object.Kind == ast.Object && object.Fields.ForName("id") != nil && name != "StepDefinition" && name != "SigningKey" && len(found.ids[name]) == 0 {
			t.Errorf("%s has an id, and node fetched none: make it a Node, and give newStory one", name)
		}
	}

	// A viewer and an inbox item are the caller's own.
	for _, nodeID := range slices.Concat(found.ids["Viewer"], found.ids["InboxItem"]) {
		expect(t, tm.ana.Do("query($id: ID!) { node(id: $id) { id } }", Vars{"id": nodeID}), "node", "null")
	}
	item := tm.admin.Do("{ viewer { inbox(kind: SUBMIT) { nodes { id stepRun { id } } } } }", nil).Get("viewer.inbox.nodes.0")
	tm.admin.Mutate("submitStep", Vars{"stepRunId": item.Get("stepRun.id").Str}, "__typename")
	expect(t, tm.admin.Do("query($id: ID!) { node(id: $id) { id } }", Vars{"id": item.Get("id").Str}), "node", "null")
}

func TestOnlySelectedValuesAreReadAndCounted(t *testing.T) {
	const runs, steps, size = 12, 6, 100 << 10
	statements := &recorder{}
	tm := newTeam(t, statements.attach, func(config *app.Config) { config.HTTP.MaxAnswerBytes = 2 << 20 })
	definition := "steps:\n"
	for i := range steps {
		definition += fmt.Sprintf("- {step_id: s%d, target: writer, prompt: Go.}\n", i)
	}
	tm.admin.Publish("flow", definition+"- {step_id: last, target: writer, prompt: Go., bindings: [{name: text, from_step: s1}]}")
	for range runs {
		tm.ana.StartRun("flow", strings.Repeat("i", size))
		for range steps {
			tm.writer.Work(strings.Repeat("o", size), "")
		}
		tm.writer.Work(strings.Repeat("r", 1<<10), "")
	}
	for _, c := range []struct {
		selection string
		// guessed is how many values that were not selected may be read.
		guessed int
	}{
		{"result", 0}, {"resultText", 0}, {"input", 0},
		{`steps { status } step(stepId: "s2") { output }`, runs + 3},
		{`step(stepId: "last") { context { text } }`, 3},
	} {
		batches, read := 0, 0
		for _, statement := range statements.during(func() { tm.ana.Do("{ runs { nodes { "+c.selection+" } } }", nil) }) {
			if strings.Contains(statement.SQL, "FROM payload") {
				batches, read = batches+1, read+len(statement.Args[2].([]int))
			}
		}
		if batches != 1 || read < runs || read > runs+c.guessed {
			t.Errorf("%s of %d runs read %d values in %d statements", c.selection, runs, read, batches)
		}
	}
	refused(t, tm.ana.Try("{ runs { nodes { steps { output } } } }", nil), "LIMIT_EXCEEDED", "max-answer-bytes")
}

func TestParticipantsHoldASeatOrRunAStep(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", "steps: [{step_id: draft, target: writer, prompt: Draft.}, {step_id: sign, type: human_task, target: ana, prompt: Sign.}]")
	run := tm.cleo.StartRun("flow", nil)
	participantsAre := func(want ...string) {
		t.Helper()
		for _, handle := range []string{"writer", "ana", "ben", "cleo"} {
			listed := tm.admin.Do("query($who: ID) { runs(filter: {participantId: $who}) { totalCount nodes { id } } }", Vars{"who": handle})
			if slices.Contains(want, handle) {
				expect(t, listed, "runs", `{"totalCount":1,"nodes":[{"id":"`+run+`"}]}`)
			} else {
				expect(t, listed, "runs", noRuns)
			}
		}
	}
	participantsAre("writer", "ana")
	tm.admin.Mutate("setRunner", Vars{"runId": run, "stepId": "sign", "holderId": "ben"}, "__typename")
	participantsAre("writer", "ben")
	tm.admin.Mutate("clearRunner", Vars{"runId": run, "stepId": "sign"}, "__typename")
	tm.writer.Work("text", "")
	participantsAre("writer", "ana")
	tm.ana.Mutate("submitStep", Vars{"stepRunId": tm.ana.StepRunID(run, "sign")}, "__typename")
	participantsAre("writer", "ana")
}
