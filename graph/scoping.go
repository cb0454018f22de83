package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
)

// Scoping gives each query, each mutation field and each subscription event its own loaders,
// so that none of them is answered from what an earlier one read.
type Scoping struct {
	source *loaders.Source
	events *sharedEvents
}

// NewScoping returns the extension for one server.
func NewScoping(source *loaders.Source) Scoping { return Scoping{source, newSharedEvents()} }

// uncachedHeader asks for runs as the database has them. Checking a stored run against its receipts needs that.
const uncachedHeader = "Quorate-Uncached"

type loadersKey struct{}

// read returns the loaders of the answer that is being made.
func read(ctx context.Context) *loaders.Loaders { return ctx.Value(loadersKey{}).(*loaders.Loaders) }

func withLoaders(ctx context.Context, l *loaders.Loaders) context.Context {
	return context.WithValue(ctx, loadersKey{}, l)
}

// fresh gives ctx new loaders for its viewer.
func (s Scoping) fresh(ctx context.Context) context.Context {
	viewer, _ := member.ViewerFrom(ctx) // Introspection has none, and reads nothing.
	if graphql.GetOperationContext(ctx).Headers.Get(uncachedHeader) == "true" {
		return withLoaders(ctx, s.source.Uncached(ctx, viewer))
	}
	return withLoaders(ctx, s.source.For(ctx, viewer))
}

func operationOf(ctx context.Context) ast.Operation {
	return graphql.GetOperationContext(ctx).Operation.Operation
}

// ExtensionName implements graphql.HandlerExtension.
func (Scoping) ExtensionName() string { return "Scoping" }

// Validate implements graphql.HandlerExtension.
func (Scoping) Validate(graphql.ExecutableSchema) error { return nil }

// InterceptOperation implements graphql.OperationInterceptor.
func (Scoping) InterceptOperation(ctx context.Context, next graphql.OperationHandler) graphql.ResponseHandler {
	if operationOf(ctx) == ast.Subscription {
		ctx = context.WithValue(ctx, subscriptionKey{}, &subscription{})
	}
	return next(ctx)
}

// InterceptResponse implements graphql.ResponseInterceptor.
func (s Scoping) InterceptResponse(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	switch operationOf(ctx) {
	case ast.Query:
		ctx = s.fresh(ctx)
	case ast.Subscription:
		if sub, ok := ctx.Value(subscriptionKey{}).(*subscription); ok && sub.source != nil {
			return s.nextEvent(ctx, sub, next)
		}
	}
	return next(ctx)
}

// InterceptRootField implements graphql.RootFieldInterceptor.
func (s Scoping) InterceptRootField(ctx context.Context, next graphql.RootResolver) graphql.Marshaler {
	if operationOf(ctx) == ast.Mutation {
		ctx = s.fresh(ctx)
	}
	return next(ctx)
}
