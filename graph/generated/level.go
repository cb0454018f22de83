package generated

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/quorate-project/quorate/internal/limits"
)

// level is the context of whichever field or list element is being resolved at one depth of an answer.
// gqlgen makes a context for each. Here one is done before the next begins, so one for each depth serves them all.
type level struct {
	context.Context
	// field is what graphql.GetFieldContext returns. It gives an error its path, and a resolver its arguments.
	field *graphql.FieldContext
	below *level
	// outside is the context of the top level, which keeps a look-up from passing through every level between.
	outside context.Context
	counter limits.FieldCounter
	// arguments has those of the fields just below, which are the same for each element of a list.
	arguments map[*ast.Selection]map[string]any
}

// levelOf returns ctx if it is a level, and otherwise a new top level in it.
func levelOf(ctx context.Context) *level {
	if l, ok := ctx.(*level); ok {
		return l
	}
	return &level{Context: ctx, field: graphql.GetFieldContext(ctx), outside: ctx, counter: limits.FieldCounterOf(ctx)}
}

// descend returns the level below, cleared for its next field or element.
func (l *level) descend() *level {
	if l.below == nil {
		field := &graphql.FieldContext{}
		l.below = &level{Context: graphql.WithFieldContext(l.outside, field), field: field, outside: l.outside, counter: l.counter}
	}
	*l.below.field = graphql.FieldContext{Parent: l.field}
	return l.below
}

// enter returns the context of a field below l.
func (l *level) enter(field graphql.CollectedField, arguments map[string]any) *level {
	inner := l.descend()
	inner.field.Field, inner.field.Args = field, arguments
	if field.ObjectDefinition != nil {
		inner.field.Object = field.ObjectDefinition.Name
	}
	return inner
}

// argumentsOf converts the arguments of a field below l. If they are not valid, describe has reported why.
// The fields of a list's elements share them, so a resolver below the root must not change its arguments.
func (l *level) argumentsOf(field graphql.CollectedField, describe describer) (_ map[string]any, valid bool) {
	if field.Definition != nil && len(field.Definition.Arguments) == 0 {
		return nil, true
	}
	// gqlgen gives a field its own copy of the selections for each type that it is collected for.
	var key *ast.Selection
	if len(field.Selections) > 0 && l.Context != l.outside {
		key = &field.Selections[0]
	}
	if known, found := l.arguments[key]; found {
		return known, true
	}
	described, err := describe(l, field)
	if err != nil {
		return nil, false
	}
	if key != nil {
		if l.arguments == nil {
			l.arguments = map[*ast.Selection]map[string]any{}
		}
		l.arguments[key] = described.Args
	}
	return described.Args, true
}
