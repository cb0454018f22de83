package definition

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/interpreter"

	"github.com/quorate-project/quorate/internal/jsontext"
)

// Condition is a step's `when`, in CEL.
type Condition struct {
	stored struct {
		Source   string `json:"source"`
		Input    bool   `json:"input,omitempty"`
		Outputs  []int  `json:"outputs,omitempty"`
		Statuses []int  `json:"statuses,omitempty"`
	}
	program func() (cel.Program, error)
}

// Source returns the expression as it was written.
func (c *Condition) Source() string { return c.stored.Source }

// Reads says what Eval may read beyond statuses: the run's input, and the
// outputs of these steps, in rising order. The caller must not change the slice.
func (c *Condition) Reads() (input bool, outputs []int) { return c.stored.Input, c.stored.Outputs }

// ReadsStatuses lists the steps whose status Eval may read beyond those whose
// output it reads. The caller must not change the slice.
func (c *Condition) ReadsStatuses() []int { return c.stored.Statuses }

// MarshalJSON returns the stored form.
func (c *Condition) MarshalJSON() ([]byte, error) { return jsontext.From(c.stored) }

// UnmarshalJSON reads the stored form, to compile at first use.
func (c *Condition) UnmarshalJSON(text []byte) error {
	c.program = sync.OnceValues(c.recompile)
	return json.Unmarshal(text, &c.stored)
}

func (c *Condition) recompile() (cel.Program, error) {
	env, err := newEnv()
	if err != nil {
		return nil, err
	}
	checked, issues := env.Compile(c.stored.Source)
	if issues.Err() != nil {
		return nil, issues.Err()
	}
	return newProgram(env, checked)
}

// Eval decides the condition. steps has, by step ID, the state of each
// step that Reads or ReadsStatuses names. An error is a short sentence
// for a person, and means that the step must fail rather than be skipped.
func (c *Condition) Eval(input jsontext.Value, steps map[string]StepState) (bool, error) {
	program, err := c.program()
	if err != nil {
		return false, fmt.Errorf("the stored condition no longer compiles: %w", err)
	}
	variables, err := c.variables(input, steps)
	if err != nil {
		return false, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), maxConditionTime)
	defer cancel()
	result, _, err := program.ContextEval(ctx, variables)
	if _, canceled := errors.AsType[interpreter.EvalCancelledError](err); canceled || err != nil && ctx.Err() != nil {
		return false, errors.New("the condition takes too much work for values this large")
	}
	if err != nil {
		return false, errors.New(clip(strings.Map(printable, err.Error()), maxMessage) + evalHint(err.Error()))
	}
	holds, ok := result.(types.Bool)
	if !ok {
		return false, fmt.Errorf("the condition must give true or false, not a value of type %s", result.Type().TypeName())
	}
	return bool(holds), nil
}

func evalHint(message string) string {
	switch {
	case strings.HasPrefix(message, "no such key"):
		return "; test for a field that may be missing with has(…)"
	case strings.HasPrefix(message, "no such overload"):
		return "; a value is not of the type that the condition expects"
	}
	return ""
}

func (c *Condition) variables(input jsontext.Value, steps map[string]StepState) (map[string]any, error) {
	if !c.stored.Input {
		input = nil
	}
	inputValue, err := input.Decode()
	if err != nil {
		return nil, fmt.Errorf("the input is not JSON: %w", err)
	}
	states := make(map[string]any, len(steps))
	for stepID, state := range steps {
		output, err := state.Output.Decode()
		if err != nil {
			return nil, fmt.Errorf("the output of %s is not JSON: %w", quote(stepID), err)
		}
		states[stepID] = map[string]any{"status": state.Status, "output": output}
	}
	return map[string]any{"input": celValue(inputValue), "steps": celValue(states)}, nil
}

// celValue converts decoded JSON. Integers stay exact as far as 64 bits go.
func celValue(value any) ref.Val {
	switch value := value.(type) {
	case json.Number:
		if n, err := value.Int64(); err == nil {
			return types.Int(n)
		}
		if n, err := strconv.ParseUint(string(value), 10, 64); err == nil {
			return types.Uint(n)
		}
		n, _ := value.Float64() // an infinity, if it is out of range
		return types.Double(n)
	case []any:
		items := make([]ref.Val, len(value))
		for i, item := range value {
			items[i] = celValue(item)
		}
		return types.NewRefValList(types.DefaultTypeAdapter, items)
	case map[string]any:
		for key, item := range value {
			value[key] = celValue(item)
		}
		return types.NewStringInterfaceMap(types.DefaultTypeAdapter, value)
	}
	return types.DefaultTypeAdapter.NativeToValue(value)
}
