package expression

import (
	"encoding/json"
	"strconv"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

// JSON does not tell 2 from 2.0, and CEL does. The functions here let the two mix.

// mixedNumbers tells the type checker that an operator takes an integer with a fraction.
func mixedNumbers(operator string) cel.EnvOption {
	return cel.Function(operator,
		cel.Overload(operator+"int_double", []*cel.Type{cel.IntType, cel.DoubleType}, cel.DynType),
		cel.Overload(operator+"double_int", []*cel.Type{cel.DoubleType, cel.IntType}, cel.DynType))
}

func isArithmetic(function string) bool {
	return function == operators.Add || function == operators.Subtract || function == operators.Multiply || function == operators.Divide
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

// widened returns the argument of an extension's function with its integers as fractions, where the function needs that.
func widened(function string, arg ref.Val) ref.Val {
	switch function {
	case "math.ceil", "math.floor", "math.round", "math.trunc", "math.isInf", "math.isNaN", "math.isFinite":
		if isNumber(arg) {
			return arg.ConvertToType(types.DoubleType)
		}
	case "sort", sortByKeys:
		if list, ok := arg.(traits.Lister); ok {
			return ofOneNumberType(list)
		}
	}
	return arg
}

// ofOneNumberType turns a list that mixes types of number into one of fractions.
func ofOneNumberType(list traits.Lister) ref.Val {
	var fractions []ref.Val
	mixed := false
	for items := list.Iterator(); items.HasNext() == types.True; {
		item := items.Next()
		if !isNumber(item) {
			return list
		}
		mixed = mixed || item.Type() != list.Get(types.IntZero).Type()
		fractions = append(fractions, item.ConvertToType(types.DoubleType))
	}
	if !mixed {
		return list
	}
	return types.NewRefValList(types.DefaultTypeAdapter, fractions)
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
