package expression

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/functions"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/overloads"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"cel.dev/cel-go/interpreter"
)

type implementation func(args ...ref.Val) ref.Val

// replaceCalls changes two things about CEL's calls. Integers and fractions mix. And a call
// that could exceed the cost limit by itself is priced before it runs, where CEL prices it after.
func replaceCalls(env *cel.Env) interpreter.InterpretableDecoratorV2 {
	return func(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
		call, ok := step.(interpreter.InterpretableCall)
		if !ok {
			return step, nil
		}
		function := call.Function()
		apply, err := replacement(env, function)
		if apply == nil {
			return step, err
		}
		// The call has no overload ID, so that the extensions' own prices do not replace ours.
		return interpreter.NewCall(call.ID(), function, "", call.Args(), func(args ...ref.Val) ref.Val {
			if price(function, args) > maxCost {
				// The cost tracker sees the same price next, and stops the evaluation.
				return types.NewErr("too costly")
			}
			return apply(args...)
		}), nil
	}
}

// replacement returns nil for a function that CEL can run unaided.
func replacement(env *cel.Env, function string) (implementation, error) {
	switch {
	case isArithmetic(function):
		return func(args ...ref.Val) ref.Val { return arithmetic(function, args[0], args[1]) }, nil
	case function == operators.Equals, function == operators.NotEquals, function == operators.In, function == overloads.Matches:
		return func(args ...ref.Val) ref.Val { return comparison(function, args[0], args[1]) }, nil
	case extensionPrices[function] != nil, strings.HasPrefix(function, "math."):
		return extension(env, function)
	}
	return nil, nil
}

func comparison(function string, a, b ref.Val) ref.Val {
	switch function {
	case operators.Equals:
		return types.Equal(a, b)
	case operators.NotEquals:
		return types.Bool(types.Equal(a, b) != types.True)
	case operators.In:
		if container, ok := b.(traits.Container); ok {
			return container.Contains(a)
		}
	default:
		if matcher, ok := a.(traits.Matcher); ok {
			return matcher.Match(b)
		}
	}
	return types.NoSuchOverloadErr()
}

// extension returns the library's implementation of a function, which picks an overload by the arguments' types.
func extension(env *cel.Env, function string) (implementation, error) {
	bindings, err := env.Functions()[function].Bindings()
	i := slices.IndexFunc(bindings, func(binding *functions.Overload) bool { return binding.Operator == function })
	if i < 0 {
		return nil, errors.Join(err, fmt.Errorf("%s has no implementation", function))
	}
	binding := bindings[i]
	return func(args ...ref.Val) ref.Val {
		last := len(args) - 1
		args = append(args[:last:last], widened(function, args[last]))
		switch {
		case len(args) == 1 && binding.Unary != nil && hasTrait(args[0], binding):
			return binding.Unary(args[0])
		case len(args) == 2 && binding.Binary != nil && hasTrait(args[0], binding):
			return binding.Binary(args[0], args[1])
		case binding.Function != nil:
			return binding.Function(args...)
		}
		return types.NoSuchOverloadErr()
	}, nil
}

func hasTrait(operand ref.Val, binding *functions.Overload) bool {
	return binding.OperandTrait == 0 || operand.Type().HasTrait(binding.OperandTrait)
}
