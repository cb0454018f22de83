package document

import (
	"slices"
	"strconv"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
)

// occurrence is a field at one place in a document whose fragments have been written out.
type occurrence struct {
	*ast.Field
	parent *occurrence
}

// expand appends the fields of a validated selection set, those of its fragments included.
func expand(fields []*occurrence, parent *occurrence, set ast.SelectionSet) []*occurrence {
	for _, selection := range set {
		switch selection := selection.(type) {
		case *ast.Field:
			fields = append(fields, &occurrence{selection, parent})
		case *ast.InlineFragment:
			fields = expand(fields, parent, selection.SelectionSet)
		case *ast.FragmentSpread:
			fields = expand(fields, parent, selection.Definition.SelectionSet)
		}
	}
	return fields
}

// merger checks the specification's rule on "Field Selection Merging", and stops at the first conflict.
// gqlparser's own check builds a message for every conflicting pair, again for each enclosing
// fragment, which takes seconds and gigabytes on a document well within the limits.
type merger struct {
	schema *ast.Schema
	// calls numbers each distinct pair of a field's name and its arguments.
	calls   map[string]int
	ofField map[*ast.Field]int
}

func newMerger(schema *ast.Schema) *merger {
	return &merger{schema: schema, calls: map[string]int{}, ofField: map[*ast.Field]int{}}
}

// check takes all the fields that may appear in one object of the answer.
func (m *merger) check(fields []*occurrence) error {
	byKey := make(map[string][]*occurrence, len(fields))
	for _, field := range fields {
		byKey[field.Alias] = append(byKey[field.Alias], field)
	}
	for _, first := range fields {
		group := byKey[first.Alias]
		if group[0] != first {
			continue
		}
		if err := m.checkKey(group); err != nil {
			return err
		}
		var children []*occurrence
		for _, field := range group {
			children = expand(children, field, field.SelectionSet)
		}
		if err := m.check(children); err != nil {
			return err
		}
	}
	return nil
}

// checkKey takes the fields that share one key of the answer.
func (m *merger) checkKey(group []*occurrence) error {
	if len(group) == 1 {
		return nil
	}
	calls := make([]int, len(group))
	for i, field := range group {
		calls[i] = m.call(field.Field)
		for j, earlier := range group[:i] {
			if calls[i] != calls[j] && !exclusive(field, earlier) {
				return invalidAt(field.Position, "%q is asked for twice, as different fields or with different arguments; give one of them an alias", field.Alias)
			}
		}
		if a, b := typeOf(group[0].Field), typeOf(field.Field); !m.sameShape(a, b) {
			return invalidAt(field.Position, "%q is asked for as both %s and %s; give one of them an alias", field.Alias, a, b)
		}
	}
	return nil
}

// exclusive reports whether a and b can never apply to one object, being selected on different object types.
func exclusive(a, b *occurrence) bool {
	for ; a != b; a, b = a.parent, b.parent {
		if x, y := a.ObjectDefinition, b.ObjectDefinition; x != y && x.Kind == ast.Object && y.Kind == ast.Object {
			return true
		}
	}
	return false
}

// typeOf corrects gqlparser, which takes __typename to be nullable.
func typeOf(field *ast.Field) *ast.Type {
	if field.Name == "__typename" {
		return ast.NonNullNamedType("String", nil)
	}
	return field.Definition.Type
}

func (m *merger) sameShape(a, b *ast.Type) bool {
	if a.NonNull != b.NonNull || (a.Elem == nil) != (b.Elem == nil) {
		return false
	}
	if a.Elem != nil {
		return m.sameShape(a.Elem, b.Elem)
	}
	return a.NamedType == b.NamedType || !m.schema.Types[a.NamedType].IsLeafType() && !m.schema.Types[b.NamedType].IsLeafType()
}

func (m *merger) call(field *ast.Field) int {
	if number, ok := m.ofField[field]; ok {
		return number
	}
	call := &ast.Value{Kind: ast.ObjectValue, Raw: field.Name}
	for _, argument := range field.Arguments {
		call.Children = append(call.Children, &ast.ChildValue{Name: argument.Name, Value: argument.Value})
	}
	key := string(appendValueKey(nil, call))
	if _, ok := m.calls[key]; !ok {
		m.calls[key] = len(m.calls)
	}
	m.ofField[field] = m.calls[key]
	return m.calls[key]
}

// appendValueKey appends a text that two values share only if they are equal, in whatever order their fields stand.
func appendValueKey(key []byte, value *ast.Value) []byte {
	key = strconv.AppendQuote(strconv.AppendInt(append(key, '('), int64(value.Kind), 10), value.Raw)
	children := slices.Clone(value.Children)
	slices.SortStableFunc(children, func(a, b *ast.ChildValue) int { return strings.Compare(a.Name, b.Name) })
	for _, child := range children {
		key = appendValueKey(append(key, child.Name...), child.Value)
	}
	return append(key, ')')
}
