package app

import (
	"context"
	"fmt"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/quorate-project/quorate/internal/fault"
)

// wholeEvents ends a stream if the database fails while an event's fields are being read.
// Sending the event with holes and going on would leave a gap that the subscriber could not resume from.
type wholeEvents struct{}

func (wholeEvents) ExtensionName() string { return "WholeEvents" }

func (wholeEvents) Validate(graphql.ExecutableSchema) error { return nil }

func (wholeEvents) InterceptResponse(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	response := next(ctx)
	if response == nil {
		return nil
	}
	for _, err := range response.Errors {
		if fmt.Sprint(err.Extensions["code"]) == string(fault.Unavailable) && isSubscription(ctx) {
			fault.Abort(ctx, fault.New(fault.Unavailable, "the database failed while the next event was being read; subscribe again, from the last event received"))
		}
	}
	return response
}

func isSubscription(ctx context.Context) bool {
	if !graphql.HasOperationContext(ctx) {
		return false
	}
	operation := graphql.GetOperationContext(ctx).Operation
	return operation != nil && operation.Operation == ast.Subscription
}
