package generated

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
)

// marshalInTurn stands in for graphql.MarshalSliceConcurrently. The list's own field recovers from a panic.
func marshalInTurn(ctx context.Context, length int, _ int64, _ bool, element func(context.Context, int) graphql.Marshaler) graphql.Array {
	list := make(graphql.Array, length)
	var index int
	inner := levelOf(ctx).descend()
	inner.field.Index = &index
	for index = range list {
		list[index] = element(inner, index)
	}
	return list
}

// nothingDeferred stands in for graphql.NewDeferredGroup, which works out every object's path. The server refuses @defer.
func nothingDeferred() graphql.DeferredGroup { return graphql.DeferredGroup{} }

// describer is generated for each field. It converts the field's arguments, and reports any that is not valid.
type describer = func(context.Context, graphql.CollectedField) (*graphql.FieldContext, error)

// resolveField stands in for graphql.ResolveField. It hands none of its functions on, so that they stay off the heap.
// Most of an answer is leaves, and a leaf needs a context of its own only to say where an error belongs.
func resolveField[T any](
	ctx context.Context,
	operation *graphql.OperationContext,
	field graphql.CollectedField,
	describe describer,
	resolve func(context.Context) (any, error),
	directives func(context.Context, graphql.Resolver) graphql.Resolver,
	marshal func(context.Context, ast.SelectionSet, T) graphql.Marshaler,
	_, nonNull bool,
) (value graphql.Marshaler) {
	outer := levelOf(ctx)
	arguments, valid := outer.argumentsOf(field, describe)
	if !valid || outer.counter.Stopped() != nil {
		return graphql.Null
	}
	inner := outer
	if len(field.Selections) > 0 || arguments != nil {
		inner = outer.enter(field, arguments)
	}
	defer func() {
		if cause := recover(); cause != nil {
			value = fail(outer.enter(field, arguments), operation.RecoverFunc(ctx, cause))
		}
	}()
	if directives != nil {
		panic("the schema's fields cannot have directives")
	}

	result, err := resolve(inner)
	if outer.counter.Count(inner, result) != nil {
		return graphql.Null // The server says why the answer was stopped.
	}
	if err != nil {
		return fail(outer.enter(field, arguments), err)
	}
	if plain, ok := result.(string); ok && isText(field) {
		return text(plain)
	}
	if result != nil {
		return marshal(inner, field.Selections, result.(T))
	}
	if nonNull {
		graphql.AddInvalidNullError(outer.enter(field, arguments), "")
	}
	return graphql.Null
}

// fail reports the error of the field that ctx belongs to.
func fail(ctx context.Context, err error) graphql.Marshaler {
	graphql.GetOperationContext(ctx).Error(ctx, graphql.AddFieldLocationToError(ctx, err))
	return graphql.Null
}

func isText(field graphql.CollectedField) bool {
	return field.Definition != nil && (field.Definition.Type.NamedType == "String" || field.Definition.Type.NamedType == "ID")
}
