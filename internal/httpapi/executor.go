package httpapi

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

const (
	// maxNestedErrors bounds the errors below an answer's top-level fields, where one cause can give thousands.
	maxNestedErrors = 100
	// Introspection has bounds of its own: it needs no token, and must work however low the settings are.
	introspectionCost, introspectionBytes = 150_000, 4 << 20
)

// operationExecutor is gqlgen's executor and the chain of root field interceptors. gqlgen hands out that chain
// only from CreateOperationContext, which would parse and validate the document a second time.
type operationExecutor struct {
	*executor.Executor
	rootFields graphql.RootFieldMiddleware
}

func newExecutor(schema graphql.ExecutableSchema, extensions []graphql.HandlerExtension) *operationExecutor {
	e := &operationExecutor{
		Executor:   executor.New(schema),
		rootFields: func(ctx context.Context, next graphql.RootResolver) graphql.Marshaler { return next(ctx) },
	}
	e.SetRecoverFunc(recoverField)
	e.SetErrorPresenter(func(ctx context.Context, err error) *gqlerror.Error {
		return ctx.Value(executionKey{}).(*execution).present(ctx, err)
	})
	for _, extension := range extensions {
		switch extension.(type) {
		case graphql.OperationParameterMutator, graphql.OperationContextMutator, graphql.FieldInterceptor:
			panic(fmt.Sprintf("httpapi: extension %s may intercept only operations, responses and root fields", extension.ExtensionName()))
		}
		e.Use(extension)
	}
	for _, extension := range slices.Backward(extensions) {
		if outer, ok := extension.(graphql.RootFieldInterceptor); ok {
			inner := e.rootFields
			e.rootFields = func(ctx context.Context, next graphql.RootResolver) graphql.Marshaler {
				return outer.InterceptRootField(ctx, func(ctx context.Context) graphql.Marshaler { return inner(ctx, next) })
			}
		}
	}
	return e
}

func recoverField(_ context.Context, cause any) error { return panicError(cause) }

type executionKey struct{}

// execution is a prepared request being run by gqlgen.
type execution struct {
	server       *Server
	request      *request
	meter        meter
	nestedErrors atomic.Int32

	context   graphql.OperationContext
	responses graphql.ResponseHandler
	// inner is the context as the extensions' operation interceptors left it.
	inner context.Context
}

func (s *Server) newExecution(r *request, memory memoryShare) *execution {
	op := r.operation
	e := &execution{server: s, request: r, meter: meter{maxCost: s.config.MaxQueryCost, maxBytes: s.config.MaxAnswerBytes, memory: memory}}
	if op.Public {
		e.meter.maxCost, e.meter.maxBytes = introspectionCost, introspectionBytes
	}
	e.context = graphql.OperationContext{
		RawQuery:               op.Document.Text,
		Doc:                    op.Document.Tree,
		Operation:              op.OperationDefinition,
		OperationName:          r.params.OperationName,
		Variables:              r.variables,
		Extensions:             r.params.Extensions,
		Headers:                r.header,
		RecoverFunc:            recoverField,
		ResolverMiddleware:     e.meter.resolve,
		RootResolverMiddleware: s.executor.rootFields,
	}
	return e
}

// next returns the operation's next response, or nil when there is none.
// After a response with last set, next must not be called, unless a subscription has said that it is only resting.
func (e *execution) next(ctx context.Context) (response *graphql.Response, last bool) {
	defer func() {
		if cause := recover(); cause != nil {
			response, last = e.failure(ctx, panicError(cause)), true
		}
	}()
	if e.responses == nil {
		e.start(ctx)
	}
	if response = e.responses(e.inner); response == nil {
		return nil, true
	}
	e.nestedErrors.Store(0)
	if err := e.meter.finish(response.Data); err != nil {
		if known, ok := errors.AsType[*fault.Error](err); ok && e.context.Operation.Operation == ast.Mutation {
			known.Message += "; the mutation may have taken effect"
		}
		return e.failure(ctx, err), true
	}
	return response, false
}

func (e *execution) start(ctx context.Context) {
	ctx = limits.WithAnswer(context.WithValue(ctx, executionKey{}, e), &e.meter)
	if viewer := e.request.caller.viewer; viewer != nil {
		ctx = member.WithViewer(ctx, viewer)
	}
	e.responses, e.inner = e.server.executor.DispatchOperation(ctx, &e.context)
}

// failure is the response of an operation that began to run and has nothing to show.
func (e *execution) failure(ctx context.Context, err error) *graphql.Response {
	return &graphql.Response{Data: []byte("null"), Errors: gqlerror.List{e.server.present(ctx, e.request, err)}}
}

// present returns nil for an error that is left out of the answer.
func (e *execution) present(ctx context.Context, err error) *gqlerror.Error {
	if errors.Is(err, errStopped) {
		return nil
	}
	if len(graphql.GetFieldContext(ctx).Path()) > 1 && e.nestedErrors.Add(1) > maxNestedErrors {
		return nil
	}
	return e.server.presentAtField(ctx, e.request, err)
}
