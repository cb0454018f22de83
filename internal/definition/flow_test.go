package definition_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
)

const pipeline = `
steps:
- {step_id: code, target: bot, prompt: p}
- {step_id: built, type: signal, target: ci}
- {step_id: wait, type: delay, for: 90m}
- {step_id: gate, type: review, seats: {role: approver, member: ana}}
finally:
- {step_id: undo, undoes: code, target: bot, prompt: p, when: 'run.error == null ? run.outcome == "CANCELED" : run.error == "lost"'}
- {step_id: check, type: review, seats: {role: approver, member: ana}, bindings: [{name: a, from_step: code}, {name: b, from_step: undo}]}
`

func TestSignalsDelaysAndFinalStepsInTheGraph(t *testing.T) {
	plan := stored(t, compile(t, pipeline))
	under := func(review int) []int { return slices.Collect(new(plan.TasksUnder(review)).All()) }
	equal(t, "HasFinally", plan.HasFinally(), true)
	equal(t, "under the gate", under(3), []int{0, 1})
	equal(t, "the gate's rework", plan.ReworkTargets(3), []int{0, 1})
	equal(t, "needs of the first final step", len(plan.Steps[4].Needs), 0)
	equal(t, "needs of the second", plan.Steps[5].Needs, []int{4})
	equal(t, "undoes", *plan.Steps[4].Undoes, 0)
	equal(t, "under the final review", under(5), []int{0, 4})
	equal(t, "its rework", plan.ReworkTargets(5), []int{4})
	chart, _, _ := strings.Cut(plan.Mermaid(), "<br/>when")
	equal(t, "chart", chart, "flowchart TD\n  s0[\"code\"]\n  s1>\"built\"]\n  s2[/\"wait<br/>for 1h30m0s\"/]\n  s3{{\"gate\"}}\n  subgraph finally\n  s4[\"undo")
	equal(t, "the frame is closed", strings.Contains(plan.Mermaid(), "  s5{{\"check\"}}\n  end\n"), true)
	equal(t, "the arrow of the undo", strings.Contains(plan.Mermaid(), "  s0 -. undone by .-> s4\n"), true)
}

func TestAFinalStepReadsTheRun(t *testing.T) {
	when := stored(t, compile(t, pipeline)).StepByID("undo").When
	for _, c := range []struct {
		values definition.Values
		want   bool
	}{
		{definition.Values{Outcome: "CANCELED"}, true},
		{definition.Values{Outcome: "SUCCEEDED"}, false},
		{definition.Values{Outcome: "FAILED", Error: "lost"}, true},
	} {
		holds, err := when.Eval(c.values)
		equal(t, c.values.Outcome, []any{holds, err}, []any{c.want, nil})
	}
}

func TestValuesFromData(t *testing.T) {
	plan := stored(t, compile(t, `
title_from: input
steps:
- {step_id: a, prompt: p, target_from: input}
- {step_id: b, type: delay, until: 'type(input) == int ? timestamp(input) : input'}
`))
	names := func(v definition.Values) (any, error) { return plan.Steps[0].TargetFrom.Eval(v) }
	title := func(v definition.Values) (any, error) { return plan.TitleFrom.Eval(v) }
	until := func(v definition.Values) (any, error) {
		at, err := plan.Steps[1].Delay.Until.Eval(v)
		return at.Format(time.RFC3339Nano), err
	}
	for _, c := range []struct {
		eval        func(definition.Values) (any, error)
		input, want string
	}{
		{names, `" ana\n"`, "[ana]"},
		{names, `["ana", "Ben"]`, "[ana Ben]"},
		{names, `[` + strings.Repeat(`"a",`, 99) + `"a"]`, "[a" + strings.Repeat(" a", 99) + "]"},
		{names, `[` + strings.Repeat(`"a",`, 100) + `"a"]`, "not a list of more than 100"},
		{names, `null`, "not null"},
		{names, `[]`, "not an empty list"},
		{names, `" "`, "not an empty name"},
		{names, `["ana", ""]`, "not a list that holds an empty name"},
		{names, `["ana", ["ben"]]`, "not a list that holds a value of type list"},
		{names, `"a\u0000b"`, "not text with a control character"},
		{names, `7`, "not a value of type int"},
		{title, `"Invoice 7"`, "Invoice 7"},
		{title, `{}`, "not a value of type map"},
		{until, `"2030-01-31T09:00:00.5+02:00"`, "2030-01-31T07:00:00.5Z"},
		{until, `"2030-01-31t09:00:00z\n"`, "2030-01-31T09:00:00Z"},
		{until, `86400`, "1970-01-02T00:00:00Z"},
		{until, `"2030-01-31T09:00:00"`, `not "2030-01-31T09:00:00"`},
		{until, `"9999-12-31T23:00:00-05:00"`, `not "9999-12-31T23:00:00-05:00"`},
		{until, `null`, "not null"},
	} {
		value, err := c.eval(definition.Values{Input: jsontext.Value(c.input)})
		got := fmt.Sprint(value)
		if err != nil {
			_, got, _ = strings.Cut(err.Error(), ", ")
		}
		equal(t, c.input, got, c.want)
	}
}

func TestOnlyNewerKeysNeedTheNewerFormat(t *testing.T) {
	for _, base := range []struct {
		text  string
		added []string
	}{
		{"steps:\n- step_id: a\n  prompt: p\n", []string{
			"title_from: input", "issue_from: input", "finally: {step_id: z, prompt: p}", "- {step_id: z, type: signal}",
			"- {step_id: z, type: delay, for: 1s}", "  continue_on_error: true", "  claim_timeout: 1s", "  target_from: input",
			"  seats: {role: watcher, member_from: input}",
		}},
		{review(), []string{"  exclude_from: input", "  quorum: {need: any, group_from: input}"}},
	} {
		before := compile(t, base.text)
		equal(t, "format", before.Format, 1)
		for _, line := range base.added {
			plan := compile(t, base.text+"\n"+line)
			equal(t, line+": format", plan.Format, 2)
			equal(t, line+": same rules", plan.SameRules(before), false)
			equal(t, line+": stored", encode(t, stored(t, plan)), encode(t, plan))
		}
	}
}

func TestDamagedNewerPlansAreRefused(t *testing.T) {
	for _, second := range []string{
		`"type": "DELAY"`,
		`"type": "DELAY", "delay": {}`,
		`"type": "DELAY", "delay": {"for": 1, "until": {"source": "input"}}`,
		`"type": "DELAY", "delay": {"until": {"source": "input", "outputs": [1]}}`,
		`"type": "DELAY", "delay": {"window": {"cron": "* *", "timezone": "UTC"}}`,
		`"undoes": 0`,
		`"final": true, "undoes": 1`,
		`"final": true, "needs": [0]`,
		`"final": true, "type": "REVIEW", "review": {"rework": [0]}`,
		`"final": true}, {"index": 2`,
		`"seats_from": [{}]`,
		`"target_from": {"source": "input", "statuses": [7]}`,
		`"type": "REVIEW", "review": {"rules_from": [{}]}`,
	} {
		if _, err := definition.Decode([]byte(`{"format": 2, "steps": [{}, {"index": 1, ` + second + `}]}`)); err == nil {
			t.Errorf("%s was read", second)
		}
	}
}
