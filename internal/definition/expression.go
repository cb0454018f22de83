package definition

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/quorate-project/quorate/internal/definition/expression"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// Expression is CEL over a run's input and its earlier steps. It is compiled at first use.
type Expression struct {
	stored  storedExpression
	program *expression.Program
}

type storedExpression struct {
	Source string `json:"source"`
	Inputs
}

// Inputs is what an expression may read of a run. Steps are given by index, in rising order.
type Inputs struct {
	Input    bool  `json:"input,omitempty"`
	Outputs  []int `json:"outputs,omitempty"`
	Statuses []int `json:"statuses,omitempty"`
	// Run is whether it reads the run's outcome or error.
	Run bool `json:"run,omitempty"`
}

// Values are what an expression is evaluated on.
type Values struct {
	Input jsontext.Value
	// Steps has, by step ID, the state of each step that Reads or ReadsStatuses names.
	Steps map[string]StepState
	// Outcome and Error are the run's, for a final step. An expression sees an empty one as null.
	Outcome, Error string
}

// StepState is what an expression may read of an earlier step.
type StepState struct {
	Status string
	Output jsontext.Value
}

// NewExpression wraps a source that the compiler has checked.
func NewExpression(source string, reads Inputs) Expression {
	scope := expression.RunScope
	if reads.Run {
		scope = expression.FinallyScope
	}
	return Expression{storedExpression{source, reads}, scope.Program(source)}
}

// Source returns the expression as it was written.
func (e *Expression) Source() string { return e.stored.Source }

// Reads says what an evaluation may read beyond statuses: the run's input, and the
// outputs of these steps, in rising order. The caller must not change the slice.
func (e *Expression) Reads() (input bool, outputs []int) { return e.stored.Input, e.stored.Outputs }

// ReadsStatuses lists the steps whose status an evaluation may read, beyond those whose
// output it reads. The caller must not change the slice.
func (e *Expression) ReadsStatuses() []int { return e.stored.Statuses }

// MarshalJSON returns the stored form.
func (e *Expression) MarshalJSON() ([]byte, error) { return jsontext.From(e.stored) }

// UnmarshalJSON reads the stored form.
func (e *Expression) UnmarshalJSON(text []byte) error {
	var stored storedExpression
	err := json.Unmarshal(text, &stored)
	*e = NewExpression(stored.Source, stored.Inputs)
	return err
}

// evaluate gives an expression's value as the kind of result that it was checked for.
func evaluate[T any](e *Expression, want expression.Result[T], values Values) (none T, err error) {
	if !e.stored.Input {
		values.Input = nil
	}
	inputValue, err := values.Input.Decode()
	if err != nil {
		return none, fmt.Errorf("the input is not JSON: %w", err)
	}
	states := make(map[string]any, len(values.Steps))
	for stepID, state := range values.Steps {
		output, err := state.Output.Decode()
		if err != nil {
			return none, fmt.Errorf("the output of %s is not JSON: %w", wording.Quote(stepID), err)
		}
		states[stepID] = map[string]any{"status": state.Status, "output": output}
	}
	variables := map[string]any{"input": inputValue, "steps": states}
	if e.stored.Run {
		variables["run"] = map[string]any{"outcome": nullIfEmpty(values.Outcome), "error": nullIfEmpty(values.Error)}
	}
	return want.Eval(e.program, variables)
}

func nullIfEmpty(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// Condition is a step's `when`.
type Condition struct{ Expression }

// Eval decides the condition. An error is a short sentence for a person,
// and means that the step must fail rather than be skipped.
func (c *Condition) Eval(values Values) (bool, error) {
	return evaluate(&c.Expression, expression.Condition, values)
}

// Names is an expression that names members or groups.
type Names struct{ Expression }

// Eval returns from 1 to expression.MaxNames names, trimmed and none of them empty. They may repeat.
func (n *Names) Eval(values Values) ([]string, error) {
	return evaluate(&n.Expression, expression.Names, values)
}

// Text is an expression that gives text.
type Text struct{ Expression }

// Eval returns the text, which may be of any length and hold any character.
func (t *Text) Eval(values Values) (string, error) {
	return evaluate(&t.Expression, expression.Text, values)
}

// Instant is an expression that gives a point in time.
type Instant struct{ Expression }

// Eval returns the time in UTC.
func (i *Instant) Eval(values Values) (time.Time, error) {
	return evaluate(&i.Expression, expression.Instant, values)
}

// namesFromData lists the expressions by which the step takes members or groups from data.
func (s *Step) namesFromData() []*Names {
	var all []*Names
	if s.TargetFrom != nil {
		all = append(all, s.TargetFrom)
	}
	for _, seat := range s.SeatsFrom {
		all = append(all, seat.Members)
	}
	if s.Review != nil {
		for _, rule := range s.Review.RulesFrom {
			all = append(all, rule.Groups)
		}
		if s.Review.ExcludeFrom != nil {
			all = append(all, s.Review.ExcludeFrom)
		}
	}
	return all
}
