package document

import (
	"strconv"
	"time"

	"github.com/vektah/gqlparser/v2/ast"
)

const (
	// FieldCost and ItemCost are what a field, and an object in a list, count against max-query-cost.
	FieldCost, ItemCost = 1, 10
	// assumedListSize stands for a list that no argument sizes. It can be low,
	// because the real cost is counted again while the answer is made.
	assumedListSize = 3
	// maxEstimate keeps estimates from overflowing.
	maxEstimate = 1 << 40
	// maxClaimWait is the most that the schema lets waitSeconds be.
	maxClaimWait = 60 * time.Second
)

// Cost estimates what the operation will cost with the given coerced variables, before any of it runs.
func (op *Operation) Cost(variables map[string]any) int {
	return estimator{variables, op.Document.compiler.Limits.PageSize}.cost(op.SelectionSet, assumedListSize)
}

// estimator reads sizes from the arguments of an operation's fields.
type estimator struct {
	variables   map[string]any
	maxPageSize int
}

// cost returns the cost of one object, whose lists have listSize items unless their own arguments say otherwise.
func (e estimator) cost(set ast.SelectionSet, listSize int) int {
	total := 0
	for _, selection := range set {
		switch selection := selection.(type) {
		case *ast.Field:
			total += e.fieldCost(selection, listSize)
		case *ast.InlineFragment:
			total += e.cost(selection.SelectionSet, listSize)
		case *ast.FragmentSpread:
			total += e.cost(selection.Definition.SelectionSet, listSize)
		}
	}
	return min(total, maxEstimate)
}

func (e estimator) fieldCost(field *ast.Field, listSize int) int {
	if len(field.SelectionSet) == 0 || isIntrospection(field) {
		return FieldCost
	}
	size, sized := e.askedSize(field)
	if field.Definition.Type.Elem == nil { // a connection or payload hands the size on to its lists
		return FieldCost + e.cost(field.SelectionSet, size)
	}
	if !sized {
		size = listSize
	}
	return FieldCost + size*(ItemCost+e.cost(field.SelectionSet, assumedListSize))
}

// askedSize returns how many items the field's arguments ask for. A size past the page limit
// counts as the limit, so that the resolver's clearer refusal is the one that the caller gets.
func (e estimator) askedSize(field *ast.Field) (size int, sized bool) {
	if len(field.Definition.Arguments) == 0 {
		return assumedListSize, false
	}
	paths := [...][]string{{"first"}, {"limit"}, {"ids"}, {"input", "runs"}, {"input", "max"}, {"input", "claim", "max"}}
	for _, path := range paths {
		if size, ok := e.number(field, path); ok {
			return min(max(size, 0), e.maxPageSize), true
		}
	}
	return assumedListSize, false
}

// ClaimWait returns how long the operation may wait for tasks with the given coerced variables.
func (op *Operation) ClaimWait(variables map[string]any) (wait time.Duration) {
	if op.Operation != ast.Mutation {
		return 0
	}
	e := estimator{variables: variables}
	for _, root := range op.Roots {
		for _, path := range [...][]string{{"input", "waitSeconds"}, {"input", "claim", "waitSeconds"}} {
			if seconds, ok := e.number(root, path); ok {
				wait = max(wait, min(time.Duration(seconds)*time.Second, maxClaimWait))
			}
		}
	}
	return wait
}

// number returns the integer, or the length of the list, at a path into the field's arguments.
func (e estimator) number(field *ast.Field, path []string) (int, bool) {
	definition := field.Definition.Arguments.ForName(path[0])
	if definition == nil {
		return 0, false
	}
	if argument := field.Arguments.ForName(path[0]); argument != nil {
		if n, ok := e.numberInLiteral(argument.Value, path[1:]); ok {
			return n, true
		}
	}
	return e.numberInLiteral(definition.DefaultValue, path[1:])
}

func (e estimator) numberInLiteral(value *ast.Value, path []string) (int, bool) {
	switch {
	case value == nil:
		return 0, false
	case value.Kind == ast.Variable:
		return numberInVariable(e.variables[value.Raw], path)
	case len(path) > 0:
		return e.numberInLiteral(value.Children.ForName(path[0]), path[1:])
	case value.Kind == ast.ListValue:
		return len(value.Children), true
	case value.Kind == ast.IntValue:
		n, err := strconv.Atoi(value.Raw)
		return n, err == nil
	}
	return 0, false
}

func numberInVariable(value any, path []string) (int, bool) {
	for _, name := range path {
		object, _ := value.(map[string]any)
		value = object[name]
	}
	switch value := value.(type) {
	case int64:
		return int(value), true
	case []any:
		return len(value), true
	}
	return 0, false
}
