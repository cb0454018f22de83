package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/exaring/otelpgx"
	"github.com/jackc/pgx/v5"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/resource"
	"go.opentelemetry.io/otel/sdk/trace"
)

const flushTimeout = 5 * time.Second

// tracesURL returns where to send traces, or nil for nowhere. A base URL that was given as a flag
// wins over the standard variable for traces alone, which wins over a base URL from the environment.
func tracesURL(base string, fromFlag bool, getenv func(string) string, log *slog.Logger) (*url.URL, error) {
	const tracesVariable = "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"
	choice := func(variable string) string { return strings.ToLower(strings.TrimSpace(getenv(variable))) }
	setting, endpoint, path := "otlp-endpoint", base, "v1/traces"
	if own := strings.TrimSpace(getenv(tracesVariable)); own != "" && !fromFlag {
		setting, endpoint, path = tracesVariable, own, ""
	}
	exporters, _ := parseList(cmp.Or(choice("OTEL_TRACES_EXPORTER"), "otlp"))
	if endpoint == "" || choice("OTEL_SDK_DISABLED") == "true" || slices.Contains(exporters, "none") {
		return nil, nil
	}
	if !slices.Contains(exporters, "otlp") {
		log.Warn("sending no traces, since OTEL_TRACES_EXPORTER does not name otlp, the only exporter that this server has")
		return nil, nil
	}
	if cmp.Or(choice("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL"), choice("OTEL_EXPORTER_OTLP_PROTOCOL")) == "grpc" {
		log.Warn("traces go over OTLP/HTTP and not gRPC; the endpoint must be the collector's HTTP one, usually on port 4318")
	}
	parsed, err := url.Parse(endpoint)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil, fmt.Errorf("%s: write a collector's URL, with http:// or https:// and a host", setting)
	}
	if path != "" {
		return parsed.JoinPath(path), nil
	}
	parsed.Path = cmp.Or(parsed.Path, "/") // The exporter would add its own path to an empty one.
	return parsed, nil
}

// startTracing sets the global provider. It returns the tracer for SQL, which records no
// arguments, and the way to send the last spans. The standard OTEL_* variables apply.
func startTracing(ctx context.Context, endpoint *url.URL, log *slog.Logger) (_ pgx.QueryTracer, flush func(), _ error) {
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { log.Warn("a problem with traces", "error", err) }))
	exporter, err := otlptracehttp.New(ctx, otlptracehttp.WithEndpointURL(endpoint.String()))
	if err != nil {
		return nil, nil, err
	}
	service, err := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", "quorate"), attribute.String("service.version", buildVersion())),
		resource.WithTelemetrySDK(), resource.WithHost(), resource.WithFromEnv())
	// A malformed attribute is left out. The provider reports it when it reads the variable again.
	if err != nil && !errors.Is(err, resource.ErrPartialResource) {
		return nil, nil, err
	}
	provider := trace.NewTracerProvider(trace.WithBatcher(exporter), trace.WithResource(service))
	otel.SetTracerProvider(provider)
	otel.SetTextMapPropagator(propagation.TraceContext{})
	return otelpgx.NewTracer(), func() {
		ctx, cancel := context.WithTimeout(context.Background(), flushTimeout)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			otel.Handle(err)
		}
	}, nil
}
