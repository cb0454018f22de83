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

// operationExecutor is gqlgen's executor, with the hooks that it would have put in an operation's context.
// Its own way of making that context parses and checks as documents and coerceVariables do better.
type operationExecutor struct {
	*executor.Executor
	rootFields graphql.RootFieldMiddleware
	fields     graphql.FieldMiddleware // nil when no extension intercepts fields
	mutators   []graphql.OperationContextMutator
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
		e.Use(extension)
		if _, ok := extension.(graphql.OperationParameterMutator); ok {
			panic(fmt.Sprintf("httpapi: extension %s changes request parameters, which is not supported", extension.ExtensionName()))
		}
		if mutator, ok := extension.(graphql.OperationContextMutator); ok {
			e.mutators = append(e.mutators, mutator)
		}
	}
	for _, extension := range slices.Backward(extensions) {
		e.wrapFields(extension)
	}
	return e
}

func (e *operationExecutor) wrapFields(extension graphql.HandlerExtension) {
	if outer, ok := extension.(graphql.RootFieldInterceptor); ok {
		inner := e.rootFields
		e.rootFields = func(ctx context.Context, next graphql.RootResolver) graphql.Marshaler {
			return outer.InterceptRootField(ctx, func(ctx context.Context) graphql.Marshaler { return inner(ctx, next) })
		}
	}
	if outer, ok := extension.(graphql.FieldInterceptor); ok {
		inner := e.fields
		if e.fields = outer.InterceptField; inner != nil {
			e.fields = func(ctx context.Context, next graphql.Resolver) (any, error) {
				return outer.InterceptField(ctx, func(ctx context.Context) (any, error) { return inner(ctx, next) })
			}
		}
	}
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

func (s *Server) newExecution(r *request) *execution {
	op := r.operation
	e := &execution{server: s, request: r, meter: meter{maxCost: s.config.MaxQueryCost, maxBytes: s.config.MaxAnswerBytes, inner: s.executor.fields}}
	if op.public {
		e.meter.maxCost, e.meter.maxBytes = introspectionCost, introspectionBytes
	}
	if op.Operation != ast.Subscription {
		e.meter.memory = &r.memory
	}
	e.context = graphql.OperationContext{
		RawQuery:               op.document.text,
		Doc:                    op.document.tree,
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

// next returns the operation's next response, or nil when there is none. For a subscription it blocks.
// The response's data is only good until the next call. After a response with last set, next must not be called.
func (e *execution) next(ctx context.Context) (response *graphql.Response, last bool) {
	defer func() {
		if cause := recover(); cause != nil {
			response, last = e.failure(ctx, panicError(cause)), true
		}
	}()
	if e.responses == nil {
		if err := e.start(ctx); err != nil {
			return e.failure(ctx, err), true
		}
	}
	if response = e.responses(e.inner); response == nil {
		return nil, true
	}
	e.nestedErrors.Store(0)
	if err := e.meter.finish(len(response.Data)); err != nil {
		if known, ok := errors.AsType[*fault.Error](err); ok && e.context.Operation.Operation == ast.Mutation {
			known.Message += "; the mutation may have taken effect"
		}
		return e.failure(ctx, err), true
	}
	return response, false
}

func (e *execution) start(ctx context.Context) error {
	ctx = limits.WithAnswer(context.WithValue(ctx, executionKey{}, e), &e.meter)
	if viewer := e.request.caller.viewer; viewer != nil {
		ctx = member.WithViewer(ctx, viewer)
	}
	for _, mutator := range e.server.executor.mutators {
		if err := mutator.MutateOperationContext(graphql.WithOperationContext(ctx, &e.context), &e.context); err != nil {
			return err
		}
	}
	e.responses, e.inner = e.server.executor.DispatchOperation(ctx, &e.context)
	return nil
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
