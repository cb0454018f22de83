package document

import (
	"encoding/json"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator/core"
)

// inexactLiterals are the parts of JSON literals that gqlgen would spoil: it rounds floats,
// panics on big integers and turns [] into null. Variables reach a scalar untouched, so each becomes one.
type inexactLiterals []*ast.Value

// setAsideLiterals finds the inexact literals of a document. It marks their numbers as enum values,
// because validation would try to convert a number and leaves an enum value alone.
func setAsideLiterals(schema *ast.Schema, tree *ast.QueryDocument) inexactLiterals {
	var found inexactLiterals
	seen := map[*ast.Value]bool{}
	var search func(value *ast.Value)
	search = func(value *ast.Value) {
		if seen[value] {
			return
		}
		seen[value] = true
		if value.Kind == ast.IntValue || value.Kind == ast.FloatValue {
			value.Kind = ast.EnumValue
			found = append(found, value)
		} else if value.Kind == ast.ListValue && len(value.Children) == 0 {
			found = append(found, value)
		}
		for _, child := range value.Children {
			search(child.Value)
		}
	}
	observers := &core.Events{}
	observers.OnValue(func(_ *core.Walker, value *ast.Value) {
		if value.Definition != nil && isCustomScalar(value.Definition) {
			search(value)
		}
	})
	core.Walk(schema, tree, observers)
	return found
}

// toVariables rewrites a validated tree and returns the new variables, whose names no client can write.
func (literals inexactLiterals) toVariables() map[string]any {
	constants := map[string]any{}
	for _, literal := range literals {
		name := "#" + literal.Raw
		if literal.Kind == ast.ListValue {
			constants[name] = []any{}
		} else {
			constants[name] = json.Number(literal.Raw)
		}
		literal.Kind, literal.Raw = ast.Variable, name
	}
	return constants
}
