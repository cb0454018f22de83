package definition

import (
	"regexp/syntax"
	"time"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/overloads"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"cel.dev/cel-go/interpreter"
)

const (
	maxConditionLength = 2000 // characters
	maxConditionDepth  = 50
	// maxConditionsLength is for all of a definition's, since each character takes microseconds to compile.
	maxConditionsLength = 200_000
	// maxWrappers bounds how deep a type can nest, which the type checker is slow in.
	maxWrappers = 12
	// maxConditionCost is in CEL's units, about one for each operation.
	maxConditionCost = 1_000_000
	// maxConditionTime is for the work that has no price, such as hashing a huge key.
	maxConditionTime = 5 * time.Second
	matchStepsInCost = maxMatchSteps / maxConditionCost
)

func newEnv() (*cel.Env, error) {
	return cel.NewEnv(
		mixedNumbers(operators.Add), mixedNumbers(operators.Subtract), mixedNumbers(operators.Multiply), mixedNumbers(operators.Divide),
		cel.Variable("input", cel.DynType),
		cel.Variable("steps", cel.MapType(cel.StringType, cel.MapType(cel.StringType, cel.DynType))),
		cel.OptionalTypes(),
		cel.CrossTypeNumericComparisons(true),
		cel.ParserExpressionSizeLimit(maxConditionLength),
		cel.ParserRecursionLimit(maxConditionDepth),
		cel.ASTValidators(cel.ValidateDurationLiterals(), cel.ValidateTimestampLiterals()),
	)
}

// mixedNumbers tells the type checker what arithmetic does.
func mixedNumbers(operator string) cel.EnvOption {
	return cel.Function(operator,
		cel.Overload(operator+"int_double", []*cel.Type{cel.IntType, cel.DoubleType}, cel.DynType),
		cel.Overload(operator+"double_int", []*cel.Type{cel.DoubleType, cel.IntType}, cel.DynType))
}

func isArithmetic(function string) bool {
	return function == operators.Add || function == operators.Subtract || function == operators.Multiply || function == operators.Divide
}

func newProgram(env *cel.Env, checked *cel.Ast) (cel.Program, error) {
	return env.Program(checked, cel.CustomDecoratorV2(replaceCall),
		cel.CostTracking(deepCost{}), cel.CostLimit(maxConditionCost), cel.InterruptCheckFrequency(1))
}

// replaceCall changes two things about CEL's operators. Arithmetic mixes
// integers and fractions, since JSON does not tell them apart. And a call that
// could outrun the cost limit alone is priced before it runs, not only after.
func replaceCall(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	call, ok := step.(interpreter.InterpretableCall)
	if !ok || len(call.Args()) != 2 {
		return step, nil
	}
	function := call.Function()
	apply := arithmetic
	switch {
	case isArithmetic(function):
	case function == operators.Equals, function == operators.NotEquals, function == operators.In, function == overloads.Matches:
		apply = comparison
	default:
		return step, nil
	}
	return interpreter.NewCall(call.ID(), function, call.OverloadID(), call.Args(), func(args ...ref.Val) ref.Val {
		return apply(function, args[0], args[1])
	}), nil
}

func arithmetic(function string, a, b ref.Val) ref.Val {
	if isNumber(a) && isNumber(b) && a.Type() != b.Type() {
		a, b = a.ConvertToType(types.DoubleType), b.ConvertToType(types.DoubleType)
	}
	if adder, ok := a.(traits.Adder); ok && function == operators.Add {
		return adder.Add(b)
	}
	if subtractor, ok := a.(traits.Subtractor); ok && function == operators.Subtract {
		return subtractor.Subtract(b)
	}
	if multiplier, ok := a.(traits.Multiplier); ok && function == operators.Multiply {
		return multiplier.Multiply(b)
	}
	if divider, ok := a.(traits.Divider); ok && function == operators.Divide {
		return divider.Divide(b)
	}
	return types.NoSuchOverloadErr()
}

func isNumber(v ref.Val) bool {
	return v.Type() == types.IntType || v.Type() == types.UintType || v.Type() == types.DoubleType
}

func comparison(function string, a, b ref.Val) ref.Val {
	if price(function, a, b) > maxConditionCost {
		// The cost tracker sees the same price next, and stops the evaluation.
		return types.NewErr("too costly")
	}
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

// deepCost prices the calls that CEL underprices: it looks at no more than a
// value's top level, and at none of it where the type was unknown when compiled.
type deepCost struct{}

func (deepCost) CallCost(function, _ string, args []ref.Val, _ ref.Val) *uint64 {
	cost := 0
	for _, arg := range args {
		cost += textCost(arg)
	}
	if len(args) == 2 {
		cost += price(function, args[0], args[1])
	}
	if cost <= 0 {
		return nil
	}
	return new(uint64(cost))
}

func textCost(v ref.Val) int {
	const bytesInCost = 16
	switch v := v.(type) {
	case types.String:
		return len(v) / bytesInCost
	case types.Bytes:
		return len(v) / bytesInCost
	}
	return 0
}

// price is the cost of a comparison, and 0 for any other call.
func price(function string, a, b ref.Val) int {
	switch function {
	case operators.Equals, operators.NotEquals:
		if a.Type() == b.Type() {
			return weigh(a, 0)
		}
	case operators.In:
		if b.Type() == types.ListType {
			return weigh(b, 0)
		}
	case overloads.Matches:
		text, _ := a.(types.String)
		source, _ := b.(types.String)
		return matchPrice(string(text), string(source))
	}
	return 0
}

// matchPrice covers compiling the pattern, which CEL does at each call, and matching it.
func matchPrice(text, source string) int {
	const costOfCompiling = 4
	compiling := parseCost(source)
	if len(source) > maxPatternBytes || compiling > maxPatternsSize {
		return maxConditionCost + 1
	}
	size := 0
	if tree, err := syntax.Parse(source, syntax.Perl); err == nil {
		size = instructions(tree)
	}
	return costOfCompiling*(compiling+size) + len(text)*size/matchStepsInCost
}

// weigh adds the values in v to total, and stops once that is past the cost limit.
func weigh(v ref.Val, total int) int {
	total += 1 + textCost(v)
	switch v := v.(type) {
	case *types.Optional:
		if v.HasValue() {
			return weigh(v.GetValue(), total)
		}
	case traits.Iterable:
		mapping, isMap := v.(traits.Mapper)
		for items := v.Iterator(); total <= maxConditionCost && items.HasNext() == types.True; {
			item := items.Next()
			if isMap {
				item = mapping.Get(item)
			}
			total = weigh(item, total)
		}
	}
	return total
}
