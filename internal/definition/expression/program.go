package expression

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/interpreter"

	"github.com/quorate-project/quorate/internal/definition/wording"
)

// maxTime stops the work that has no price, such as hashing a huge key.
const maxTime = 5 * time.Second

// Program is an expression that is compiled at its first evaluation. It is safe for concurrent use.
type Program struct{ compiled func() (cel.Program, error) }

// Program prepares a source that has passed Parse and Check in this scope.
func (s *Scope) Program(source string) *Program {
	return &Program{sync.OnceValues(func() (cel.Program, error) {
		env, err := s.env()
		if err != nil {
			return nil, err
		}
		checked, issues := env.Compile(source)
		if issues.Err() != nil {
			return nil, issues.Err()
		}
		return env.Program(checked, cel.CustomDecoratorV2(replaceCalls(env)),
			cel.CostTracking(deepCost{}), cel.CostLimit(maxCost), cel.InterruptCheckFrequency(1))
	})}
}

// Eval runs a program. variables holds decoded JSON, which Eval may overwrite.
// An error is a short sentence for a person.
func (r Result[T]) Eval(p *Program, variables map[string]any) (none T, err error) {
	program, err := p.compiled()
	if err != nil {
		return none, fmt.Errorf("the stored %s no longer compiles: %w", r.Noun, err)
	}
	for name, value := range variables {
		variables[name] = celValue(value)
	}
	ctx, cancel := context.WithTimeout(context.Background(), maxTime)
	defer cancel()
	value, _, err := program.ContextEval(ctx, variables)
	if _, canceled := errors.AsType[interpreter.EvalCancelledError](err); canceled || err != nil && ctx.Err() != nil {
		return none, fmt.Errorf("the %s takes too much work for values this large", r.Noun)
	}
	if err != nil {
		return none, errors.New(wording.Printable(err.Error(), wording.MaxMessage) + r.hint(err.Error()))
	}
	result, instead := r.convert(value)
	if instead != "" {
		return none, fmt.Errorf("the %s must give %s, not %s", r.Noun, r.gives, instead)
	}
	return result, nil
}

// hint never suggests has() or a fallback value: with one, a misspelled field would skip a review unnoticed.
func (k Kind) hint(message string) string {
	switch {
	case strings.HasPrefix(message, "no such key"):
		return "; correct the name, or make the field required in the value's schema"
	case strings.HasPrefix(message, "no such overload"):
		return "; a value is not of the type that the " + k.Noun + " expects"
	}
	return ""
}
