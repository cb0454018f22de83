package definition_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/compiler"
	"github.com/quorate-project/quorate/internal/definition/seatedit"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
)

func seed(f *testing.F) {
	f.Helper()
	f.Add(cleanYAML)
	f.Add(cleanJSON)
	for _, name := range exampleNames() {
		f.Add(example(f, name))
	}
	for _, s := range slices.Concat(readScripts(f, "problems.txt"), readScripts(f, "seats.txt")) {
		f.Add(s.text)
	}
}

func FuzzCompile(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		result, err := compiler.Compile(text, limits.Default(), lookup)
		plan, problems := result.Plan, result.Problems
		if err != nil {
			equal(t, "code", fault.CodeOf(err), fault.LimitExceeded)
			return
		}
		equal(t, "refused", plan == nil, slices.ContainsFunc(problems, isError))
		for _, line := range show(problems) {
			equal(t, "a problem, made storable", limits.Storable(line), line)
		}
		if plan == nil {
			return
		}
		equal(t, "the text, made storable", limits.Storable(text), text)
		encoded, decoded := encode(t, plan), stored(t, plan)
		equal(t, "valid JSON", json.Valid([]byte(encoded)), true)
		equal(t, "stored plan", encode(t, decoded), encoded)
		equal(t, "stored chart", decoded.Mermaid(), plan.Mermaid())
		const value = `{"amount": 1.5, "order": [null, "a"]}`
		equal(t, "stored input schema", verdict(decoded.InputSchema, value), verdict(plan.InputSchema, value))
		for _, step := range decoded.Steps {
			if step.When == nil {
				continue
			}
			if _, err := step.When.Eval(definition.Values{Input: jsontext.Value(value)}); err != nil && strings.Contains(err.Error(), "no longer compiles") {
				t.Error(err)
			}
		}
	})
}

// FuzzSeatEdits checks that an edit changes the one seat and nothing else, or is refused.
func FuzzSeatEdits(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		result, _ := compiler.Compile(text, limits.Default(), lookup)
		plan := result.Plan
		if plan == nil {
			_, err := seatedit.Set(text, seatedit.Edit{StepID: "r", Role: definition.Reviewer, Holder: who("ana")})
			if err != nil {
				equal(t, "code", fault.CodeOf(err), fault.InvalidInput)
			}
			return
		}
		seat := definition.TemplateSeat{Role: definition.Reviewer, HolderID: who("ana").ID, Position: 7}
		isSeat := func(s definition.TemplateSeat) bool { return s.Role == seat.Role && s.HolderID == seat.HolderID }
		for _, step := range plan.Steps[:min(len(plan.Steps), 5)] {
			if step.Kind() != definition.KindTask && step.Kind() != definition.KindReview {
				equal(t, "a seat at "+step.ID, strings.Contains(editSeat(text, "set "+step.ID+" reviewer ana"), "have no seats"), true)
				continue
			}
			before := step.Seats
			set := append(slices.Clone(before), seat)
			if i := slices.IndexFunc(before, isSeat); i >= 0 {
				set = slices.Replace(slices.Clone(before), i, i+1, seat)
			}
			for command, want := range map[string][]definition.TemplateSeat{
				"set " + step.ID + " reviewer ana required=false position=7": set,
				"remove " + step.ID + " reviewer ana":                        slices.DeleteFunc(slices.Clone(before), isSeat),
			} {
				if edited := editSeat(text, command); !strings.Contains(edited, "cannot be changed here") {
					step.Seats = want
					equal(t, command, meaning(t, compile(t, edited)), meaning(t, plan))
				}
			}
			step.Seats = before
		}
	})
}
