// Package generated is gqlgen's executor for the schema. The files whose names do not
// end in .generated.go are written by hand, and replace the parts of gqlgen that graph/generate lists.
package generated

import (
	"bytes"
	"context"
	"maps"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
)

// NewSchema returns gqlgen's executable schema with two changes: introspection does not
// list @defer, which the server refuses, and a subscription keeps no buffer between its events.
func NewSchema(resolvers ResolverRoot) graphql.ExecutableSchema {
	schema := *parsedSchema
	schema.Directives = maps.Clone(schema.Directives)
	delete(schema.Directives, "defer")
	return unbuffered{NewExecutableSchema(Config{Schema: &schema, Resolvers: resolvers}).(*executableSchema)}
}

// unbuffered gives each event a buffer of its own. gqlgen keeps one for each
// subscriber, so an idle subscriber would hold as much memory as its largest event took.
type unbuffered struct{ *executableSchema }

// Exec implements graphql.ExecutableSchema.
func (s unbuffered) Exec(ctx context.Context) graphql.ResponseHandler {
	operation := graphql.GetOperationContext(ctx)
	if operation.Operation.Operation != ast.Subscription {
		return s.executableSchema.Exec(ctx)
	}
	next := newExecutionContext(operation, s.executableSchema, nil)._Subscription(ctx, operation.Operation.SelectionSet)
	lastSize := 0
	return func(ctx context.Context) *graphql.Response {
		event := next(ctx)
		if event == nil {
			return nil
		}
		// Events of one subscription are much alike, so a small one usually takes one allocation.
		text := bytes.NewBuffer(make([]byte, 0, min(lastSize+lastSize/8, 16<<10)))
		event.MarshalGQL(text)
		lastSize = text.Len()
		return &graphql.Response{Data: text.Bytes()}
	}
}
