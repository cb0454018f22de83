package document

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"strconv"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
)

// CoerceVariables checks the given values as the specification says, in place, and adds defaults and constants.
// gqlparser's own check takes an enum in any letter case, a string for an Int, and an Int past 32 bits.
func (op *Operation) CoerceVariables(given map[string]any) (map[string]any, error) {
	compiler := op.Document.compiler
	variables := make(map[string]any, len(op.VariableDefinitions)+len(op.Document.constants))
	maps.Copy(variables, op.Document.constants)
	repeatedBytes := 0
	for _, definition := range op.VariableDefinitions {
		name, use := definition.Variable, op.uses[definition.Variable]
		value, present := given[name]
		var wrong *mismatch
		switch {
		case present && value == nil && use.nonNull:
			wrong = mismatched("cannot be null")
		case present:
			value, wrong = coerce(compiler.Schema, definition.Type, value)
		case definition.DefaultValue != nil:
			value, _ = definition.DefaultValue.Value(variables) // validation has converted it once already
		case definition.Type.NonNull:
			wrong = mismatched("is required")
		default:
			continue
		}
		if wrong != nil {
			return nil, fault.New(fault.ValidationFailed, "variable $%s%s %s", name, wrong.path, wrong.problem).With("field", name+wrong.path)
		}
		variables[name] = value
		if use.count > 1 {
			repeatedBytes += (use.count - 1) * sizeOf(value)
		}
	}
	if repeatedBytes > compiler.Limits.RequestBytes {
		return nil, limits.Exceeded("max-request-bytes", compiler.Limits.RequestBytes, "using variables more than once adds %d bytes to the request", repeatedBytes)
	}
	return variables, nil
}

// mismatch is why a value does not fit its type. The path grows as it is returned.
type mismatch struct{ path, problem string }

func mismatched(format string, args ...any) *mismatch {
	return &mismatch{problem: fmt.Sprintf(format, args...)}
}

func (m *mismatch) under(step string) *mismatch {
	m.path = step + m.path
	return m
}

func coerce(schema *ast.Schema, want *ast.Type, value any) (any, *mismatch) {
	if value == nil {
		if want.NonNull {
			return nil, mismatched("cannot be null")
		}
		return nil, nil
	}
	if want.Elem != nil {
		return coerceList(schema, want.Elem, value)
	}
	switch definition := schema.Types[want.NamedType]; definition.Kind {
	case ast.InputObject:
		return coerceObject(schema, definition, value)
	case ast.Enum:
		if name, ok := value.(string); ok && definition.EnumValues.ForName(name) != nil {
			return value, nil
		}
		names := make([]string, len(definition.EnumValues))
		for i, option := range definition.EnumValues {
			names[i] = option.Name
		}
		return nil, mismatched("must be one of %s, not %s", strings.Join(names, ", "), describe(value))
	default:
		return coerceScalar(definition.Name, value)
	}
}

func coerceList(schema *ast.Schema, want *ast.Type, value any) (any, *mismatch) {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	for i, item := range items {
		var wrong *mismatch
		if items[i], wrong = coerce(schema, want, item); wrong != nil {
			return nil, wrong.under("[" + strconv.Itoa(i) + "]")
		}
	}
	return items, nil
}

func coerceObject(schema *ast.Schema, definition *ast.Definition, value any) (any, *mismatch) {
	object, ok := value.(map[string]any)
	if !ok {
		return nil, mismatched("must be an object of type %s, not %s", definition.Name, describe(value))
	}
	for name := range object {
		if definition.Fields.ForName(name) == nil {
			return nil, mismatched("has the field %s, which %s does not", describe(name), definition.Name)
		}
	}
	for _, field := range definition.Fields {
		var wrong *mismatch
		if item, present := object[field.Name]; present {
			object[field.Name], wrong = coerce(schema, field.Type, item)
		} else if field.Type.NonNull && field.DefaultValue == nil {
			wrong = mismatched("is required")
		}
		if wrong != nil {
			return nil, wrong.under("." + field.Name)
		}
	}
	return object, nil
}

// coerceScalar leaves the values of custom scalars to their unmarshalers.
func coerceScalar(name string, value any) (any, *mismatch) {
	number, isNumber := value.(json.Number)
	_, isString := value.(string)
	switch name {
	case "Int":
		if n, err := number.Float64(); isNumber && err == nil && n == math.Trunc(n) && n >= math.MinInt32 && n <= math.MaxInt32 {
			return int64(n), nil
		}
		return nil, mismatched("must be a whole number that fits in 32 bits, not %s", describe(value))
	case "Float":
		if _, err := number.Float64(); !isNumber || err != nil {
			return nil, mismatched("must be a number, not %s", describe(value))
		}
	case "Boolean":
		if _, ok := value.(bool); !ok {
			return nil, mismatched("must be true or false, not %s", describe(value))
		}
	case "ID", "String":
		if name == "ID" && isNumber && !strings.ContainsAny(string(number), ".eE") {
			return string(number), nil
		}
		if !isString {
			return nil, mismatched("must be a string, not %s", describe(value))
		}
	}
	return value, nil
}

func describe(value any) string {
	switch value := value.(type) {
	case string:
		return fmt.Sprintf("%.60q", value)
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	}
	return fmt.Sprintf("%.60v", value)
}

// sizeOf is about the length of a value as JSON.
func sizeOf(value any) int {
	size := 2
	switch value := value.(type) {
	case string:
		size += len(value)
	case json.Number:
		size += len(value)
	case []any:
		for _, item := range value {
			size += sizeOf(item)
		}
	case map[string]any:
		for key, item := range value {
			size += len(key) + sizeOf(item)
		}
	}
	return size
}
