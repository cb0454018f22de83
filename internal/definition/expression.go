package definition

import (
	"encoding/json"
	"fmt"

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
}

// NewExpression wraps a source that the compiler has checked.
func NewExpression(source string, reads Inputs) Expression {
	return Expression{storedExpression{source, reads}, expression.RunScope.Program(source)}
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
func evaluate[T any](e *Expression, want expression.Result[T], input jsontext.Value, steps map[string]StepState) (none T, err error) {
	if !e.stored.Input {
		input = nil
	}
	inputValue, err := input.Decode()
	if err != nil {
		return none, fmt.Errorf("the input is not JSON: %w", err)
	}
	states := make(map[string]any, len(steps))
	for stepID, state := range steps {
		output, err := state.Output.Decode()
		if err != nil {
			return none, fmt.Errorf("the output of %s is not JSON: %w", wording.Quote(stepID), err)
		}
		states[stepID] = map[string]any{"status": state.Status, "output": output}
	}
	return want.Eval(e.program, map[string]any{"input": inputValue, "steps": states})
}

// Condition is a step's `when`.
type Condition struct{ Expression }

// Eval decides the condition. steps has, by step ID, the state of each
// step that Reads or ReadsStatuses names. An error is a short sentence
// for a person, and means that the step must fail rather than be skipped.
func (c *Condition) Eval(input jsontext.Value, steps map[string]StepState) (bool, error) {
	return evaluate(&c.Expression, expression.Condition, input, steps)
}
