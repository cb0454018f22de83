package workflow

import (
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// expression is CEL in a plan that gives a T.
type expression[T any] interface {
	Reads() (input bool, outputs []int)
	ReadsStatuses() []int
	Eval(definition.Values) (T, error)
}

// evaluate gives the value of one of a step's expressions; step is nil for one of the run's own.
// While a value that it reads is not loaded yet it gives the zero T, in an outcome that will be thrown away.
func evaluate[T any](t *turn, step *Step, e expression[T]) (none T, err error) {
	readsInput, readsOutputs := e.Reads()
	values := definition.Values{Steps: map[string]definition.StepState{}}
	if readsInput {
		values.Input = t.read(t.Input)
	}
	if step != nil && t.spec(step).Final {
		values.Outcome, values.Error = string(t.FixedOutcome), string(t.ErrorMessage)
	}
	read := []jsontext.Value{values.Input, jsontext.Value(values.Outcome), jsontext.Value(values.Error)}
	show := func(earlier *Step, output jsontext.Value) {
		values.Steps[t.name(earlier)] = definition.StepState{Status: string(earlier.Status), Output: output}
		read = append(read, jsontext.Value(earlier.Status), output)
	}
	for _, index := range e.ReadsStatuses() {
		show(t.Latest[index], nil)
	}
	for _, index := range readsOutputs {
		show(t.Latest[index], t.read(t.Latest[index].outputForOthers()))
	}
	if t.lacksPayload {
		return none, nil
	}
	type answer struct {
		value T
		err   error
	}
	result := remember(t.memo, memoKey{"expression", e}, read, func() (result answer) {
		result.value, result.err = e.Eval(values)
		return result
	})
	return result.value, result.err
}
