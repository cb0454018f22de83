// Package generated is gqlgen's executor for the schema. This file alone is written by hand.
package generated

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
)

// marshalInTurn stands in for graphql.MarshalSliceConcurrently. The list's own field recovers from a panic.
func marshalInTurn(ctx context.Context, length int, _ int64, _ bool, element func(context.Context, int) graphql.Marshaler) graphql.Array {
	list := make(graphql.Array, length)
	for index := range list {
		list[index] = element(graphql.WithFieldContext(ctx, &graphql.FieldContext{Index: &index}), index)
	}
	return list
}
