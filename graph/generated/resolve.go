package generated

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
)

// marshalInTurn stands in for graphql.MarshalSliceConcurrently. The list's own field recovers from a panic.
func marshalInTurn(ctx context.Context, length int, _ int64, _ bool, element func(context.Context, int) graphql.Marshaler) graphql.Array {
	list := make(graphql.Array, length)
	// An element is done with its context before the next begins, so one serves them all.
	var index int
	ctx = graphql.WithFieldContext(ctx, &graphql.FieldContext{Index: &index})
	for index = range list {
		list[index] = element(ctx, index)
	}
	return list
}

// nothingDeferred stands in for graphql.NewDeferredGroup, which works out every object's path. The server refuses @defer.
func nothingDeferred() graphql.DeferredGroup { return graphql.DeferredGroup{} }

// resolveField stands in for graphql.ResolveField. Most of an answer is leaves, and
// a leaf needs a context of its own only to say where an error belongs.
func resolveField[T any](
	ctx context.Context,
	operation *graphql.OperationContext,
	field graphql.CollectedField,
	describe func(context.Context, graphql.CollectedField) (*graphql.FieldContext, error),
	resolve func(context.Context) (any, error),
	directives func(context.Context, graphql.Resolver) graphql.Resolver,
	marshal func(context.Context, ast.SelectionSet, T) graphql.Marshaler,
	recovers, nonNull bool,
) (value graphql.Marshaler) {
	if len(field.Selections) > 0 || field.Definition == nil || len(field.Definition.Arguments) > 0 || directives != nil {
		return graphql.ResolveField(ctx, operation, field, describe, resolve, directives, marshal, recovers, nonNull)
	}
	// What goes wrong is handed to gqlgen, which reports it at the leaf's path.
	report := func(result any, err error) graphql.Marshaler {
		resolved := func(context.Context) (any, error) { return result, err }
		return graphql.ResolveField(ctx, operation, field, describe, resolved, nil, marshal, recovers, nonNull)
	}
	defer func() {
		if cause := recover(); cause != nil {
			value = report(nil, operation.RecoverFunc(ctx, cause))
		}
	}()
	result, err := operation.ResolverMiddleware(ctx, resolve)
	if typed, ok := result.(T); ok && err == nil {
		return marshal(ctx, nil, typed)
	}
	return report(result, err)
}
