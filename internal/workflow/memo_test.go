package workflow_test

import (
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/workflow"
)

const memoDefinition = `
steps:
  - {step_id: draft, target: ana, prompt: Write., output_schema: {properties: {items: {items: {type: string}}}}}
  - step_id: review
    type: review
    when: size(steps.draft.output.items) > 0
    bindings: [{name: items, from_step: draft, pointer: /items}, {name: input, from_input: ""}]
    seats: {role: approver, member: ben}
`

// Decoding allocates for each item, so fewer allocations than items means that nothing was decoded.
func TestCommandAppliedAgainDoesNoSlowWork(t *testing.T) {
	const items = 5000
	for last, want := range map[string]fault.Code{`"fits"`: "", `0`: fault.InvalidInput} {
		w := newWorld(t)
		w.define(memoDefinition)
		w.play("given ana start")
		output := `{"items":[` + strings.Repeat(`"item",`, items) + last + `]}`
		submit, env := &workflow.Submit{StepRunID: w.stepID("draft"), Output: jsontext.Value(output)}, w.promptEnv("ana")
		allocations := testing.AllocsPerRun(1, func() { // It calls once before it counts.
			if _, err := workflow.Apply(w.run, submit, env); fault.CodeOf(err) != want {
				t.Errorf("an output ending in %s: got %v, want code %q", last, err, want)
			}
		})
		if allocations > items/5 {
			t.Errorf("an output ending in %s took %v allocations the second time", last, allocations)
		}
	}
}

func TestCommandAppliedToAnotherStateForgets(t *testing.T) {
	w := newWorld(t)
	w.define(memoDefinition)
	submit := &workflow.Submit{Output: jsontext.Value(`{"items":["one"]}`)}
	for _, input := range []string{"1", "2"} {
		w.play("given ana start input=" + input)
		submit.StepRunID = w.stepID("draft")
		if _, err := w.apply(w.named("ana"), submit); err != nil { // The world checks the digest against the context.
			t.Fatal(err)
		}
	}
	w.play("given ana start")
	submit.StepRunID, submit.Output = w.stepID("draft"), jsontext.Value(`{"items":[1]}`)
	if _, err := w.apply(w.named("ana"), submit); fault.CodeOf(err) != fault.InvalidInput {
		t.Errorf("another output got %v, want INVALID_INPUT", err)
	}
}
