package httpapi

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/quorate-project/quorate/internal/fault"
)

// metrics take no label from a client, so their number is fixed.
type metrics struct {
	answers, errors, shed *prometheus.CounterVec
	// The children that every request needs are looked up once.
	answeredOK                 prometheus.Counter
	queries, mutations, claims prometheus.Observer

	events  prometheus.Counter
	sockets prometheus.Gauge
}

func newMetrics(registry prometheus.Registerer, admission *admission) *metrics {
	with := promauto.With(registry)
	counter := func(name, help, label string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
	}
	gauge := func(name, help string, of *gate) {
		with.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(of.used.Load()) })
	}
	gauge("quorate_http_connections", "Open connections, WebSockets included.", &admission.connections)
	gauge("quorate_requests_in_flight", "Queries and mutations at work, waiting claims aside.", &admission.requests)
	gauge("quorate_claim_requests_in_flight", "Requests that may be waiting for a task.", &admission.claims)
	gauge("quorate_bytes_in_flight", "Estimated memory of the large requests, answers and events at work.", &admission.memory)
	gauge("quorate_graphql_subscriptions", "Open subscriptions, over WebSocket and SSE.", &admission.subscriptions)
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "quorate_graphql_subscription_events_waiting", Help: "Large events that wait for memory."},
		func() float64 { return float64(admission.events.waiting.Load()) })

	durations := with.NewHistogramVec(prometheus.HistogramOpts{
		Name:    "quorate_graphql_operation_seconds",
		Help:    "Time to run a query, a mutation, or a claim that may wait.",
		Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 10, 60},
	}, []string{"kind"})
	m := &metrics{
		answers:   counter("quorate_http_requests_total", "Answers from /graphql, by HTTP status.", "status"),
		errors:    counter("quorate_graphql_errors_total", "Errors sent to clients, by code.", "code"),
		shed:      counter("quorate_shed_total", "Requests and connections turned away under load, by the limit that was reached.", "limit"),
		queries:   durations.WithLabelValues("query"),
		mutations: durations.WithLabelValues("mutation"),
		claims:    durations.WithLabelValues("waiting_claim"),
		events:    with.NewCounter(prometheus.CounterOpts{Name: "quorate_graphql_subscription_events_total", Help: "Events sent to subscribers."}),
		sockets:   with.NewGauge(prometheus.GaugeOpts{Name: "quorate_websockets", Help: "Open WebSockets."}),
	}
	m.answeredOK = m.answers.WithLabelValues("200")
	// An alert on an increase misses a counter's first step unless the counter was there at zero.
	for _, code := range []fault.Code{fault.Internal, fault.Unavailable} {
		m.errors.WithLabelValues(string(code))
	}
	for _, of := range []*gate{&admission.connections, &admission.requests, &admission.claims, &admission.memory, &admission.subscriptions} {
		m.shed.WithLabelValues(of.setting)
	}
	return m
}

func (m *metrics) countAnswer(status int) {
	if status == http.StatusOK {
		m.answeredOK.Inc()
		return
	}
	m.answers.WithLabelValues(strconv.Itoa(status)).Inc()
}

// observe records a query or mutation that has run. Its log line has no document, variables or message, which may hold users' data.
func (s *Server) observe(ctx context.Context, r *request, waits bool, took time.Duration, response *graphql.Response) {
	switch {
	case waits:
		s.metrics.claims.Observe(took.Seconds())
	case r.operation.Operation == ast.Mutation:
		s.metrics.mutations.Observe(took.Seconds())
	default:
		s.metrics.queries.Observe(took.Seconds())
	}
	if !s.log.Enabled(ctx, slog.LevelDebug) {
		return
	}
	attributes := []any{
		"requestId", r.id, "transport", r.transport, "type", string(r.operation.Operation), "operation", r.operation.Name,
		"took", took, "bytes", len(response.Data), "code", codeOf(response),
	}
	if viewer := r.caller.viewer; viewer != nil {
		attributes = append(attributes, "member", viewer.Member.NodeID())
	}
	s.log.DebugContext(ctx, "request", attributes...)
}

// codeOf returns the code of a response's first error, if it has one.
func codeOf(response *graphql.Response) string {
	if response == nil || len(response.Errors) == 0 {
		return ""
	}
	return fmt.Sprint(response.Errors[0].Extensions["code"])
}
