package httpapi

import (
	"context"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
)

// exporter is a tracer provider that sends spans somewhere, as the SDK's does and the default one does not.
type exporter interface {
	trace.TracerProvider
	ForceFlush(ctx context.Context) error
}

// startSpan continues the caller's W3C trace, if any. With no provider set it returns a nil span and allocates nothing.
func startSpan(ctx context.Context, r *request) (context.Context, trace.Span) {
	provider, ok := otel.GetTracerProvider().(exporter)
	if !ok {
		return ctx, nil
	}
	op := r.operation
	ctx = propagation.TraceContext{}.Extract(ctx, propagation.HeaderCarrier(r.header))
	return provider.Tracer("quorate/httpapi").Start(ctx, strings.TrimSpace(string(op.Operation)+" "+op.Name),
		trace.WithSpanKind(trace.SpanKindServer),
		trace.WithAttributes(
			attribute.String("graphql.operation.type", string(op.Operation)),
			attribute.String("graphql.operation.name", op.Name),
			attribute.String("quorate.field", op.Roots[0].Name),
			attribute.String("quorate.transport", r.transport),
			attribute.String("quorate.request_id", r.id),
		))
}

func endSpan(span trace.Span, response *graphql.Response) {
	if span == nil {
		return
	}
	if code := codeOf(response); code != "" {
		span.SetStatus(codes.Error, code)
	}
	span.End()
}
