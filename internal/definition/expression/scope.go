// Package expression checks and evaluates CEL, within bounds on size, work and time.
// A Scope says which variables an expression sees, and a Result what it must give.
package expression

import (
	"maps"
	"slices"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/ext"
)

// MaxLength is the most characters in one expression.
const MaxLength = 2000

const maxDepth = 50

// Scope is the set of variables that an expression can read.
type Scope struct {
	variables []string
	env       func() (*cel.Env, error)
}

var stepsType = cel.MapType(cel.StringType, cel.MapType(cel.StringType, cel.DynType))

var (
	// InputScope is for expressions that are evaluated as a run starts.
	InputScope = newScope(map[string]*cel.Type{"input": cel.DynType})
	// RunScope is for the expressions of an ordinary step.
	RunScope = newScope(map[string]*cel.Type{"input": cel.DynType, "steps": stepsType})
	// FinallyScope is for the expressions of a final step.
	FinallyScope = newScope(map[string]*cel.Type{"input": cel.DynType, "steps": stepsType, "run": cel.MapType(cel.StringType, cel.DynType)})
)

func newScope(variables map[string]*cel.Type) *Scope {
	return &Scope{variables: slices.Sorted(maps.Keys(variables)), env: sync.OnceValues(func() (*cel.Env, error) {
		options := language()
		for name, of := range variables {
			options = append(options, cel.Variable(name, of))
		}
		return cel.NewEnv(options...)
	})}
}

// language is the dialect that every scope shares. The extensions' versions are
// fixed, so that a newer library adds no function that cost.go has not priced.
func language() []cel.EnvOption {
	return []cel.EnvOption{
		mixedNumbers(operators.Add), mixedNumbers(operators.Subtract), mixedNumbers(operators.Multiply), mixedNumbers(operators.Divide),
		cel.OptionalTypes(),
		ext.Strings(ext.StringsVersion(5)), ext.Lists(ext.ListsVersion(5)), ext.Math(ext.MathVersion(3)),
		cel.CrossTypeNumericComparisons(true),
		cel.ParserExpressionSizeLimit(MaxLength),
		cel.ParserRecursionLimit(maxDepth),
		cel.ASTValidators(cel.ValidateDurationLiterals(), cel.ValidateTimestampLiterals()),
	}
}
