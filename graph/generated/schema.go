// Package generated is gqlgen's executor for the schema. The files whose names do not
// end in .generated.go are written by hand, and replace the parts of gqlgen that graph/generate lists.
package generated

import (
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

// unbuffered gives each response memory of its own. gqlgen keeps a buffer for each
// subscriber, so an idle subscriber would hold as much memory as its largest event took.
type unbuffered struct{ *executableSchema }

// Exec implements graphql.ExecutableSchema. It leaves out what gqlgen prepares for @defer and
// for this package's exported Unmarshal functions, since the server uses neither.
func (s unbuffered) Exec(ctx context.Context) graphql.ResponseHandler {
	operation := graphql.GetOperationContext(ctx)
	ec, selections := newExecutionContext(operation, s.executableSchema, nil), operation.Operation.SelectionSet
	if operation.Operation.Operation == ast.Subscription {
		next := ec._Subscription(ctx, selections)
		return func(ctx context.Context) *graphql.Response {
			if event := next(ctx); event != nil {
				return respond(event)
			}
			return nil
		}
	}
	answered := false
	return func(ctx context.Context) *graphql.Response {
		if answered {
			return nil
		}
		if answered = true; operation.Operation.Operation == ast.Mutation {
			return respond(ec._Mutation(ctx, selections))
		}
		return respond(ec._Query(ctx, selections))
	}
}
