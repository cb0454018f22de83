package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/quorate-project/quorate/internal/pgtest"
)

func TestTheStandardVariablesChooseWhereTracesGo(t *testing.T) {
	const base, own = "OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"
	type env = map[string]string
	for _, c := range []struct {
		env  env
		args []string
		want string
	}{
		{env: env{}},
		{env: env{base: "http://a.example/otel/"}, want: "http://a.example/otel/v1/traces"},
		{env: env{base: "http://a.example", own: "http://b.example/spans"}, want: "http://b.example/spans"},
		{env: env{own: "http://b.example"}, want: "http://b.example/"},
		{env: env{own: "http://b.example"}, args: []string{"--otlp-endpoint=http://c.example"}, want: "http://c.example/v1/traces"},
		{env: env{base: "http://a.example", "OTEL_SDK_DISABLED": "TRUE"}},
		{env: env{base: "http://a.example", "OTEL_SDK_DISABLED": "false", "OTEL_TRACES_EXPORTER": "console, otlp"}, want: "http://a.example/v1/traces"},
		{env: env{own: "http://b.example", "OTEL_TRACES_EXPORTER": "none"}},
		{env: env{own: "http://b.example", "OTEL_TRACES_EXPORTER": "zipkin"}},
	} {
		s, err := parse(c.env, c.args...)
		must(t, err)
		got := ""
		if s.tracesURL != nil {
			got = s.tracesURL.String()
		}
		if got != c.want {
			t.Errorf("%v %v: traces go to %q, want %q", c.env, c.args, got, c.want)
		}
	}
	if _, err := parse(env{own: "b.example:4318"}); err == nil || !strings.Contains(err.Error(), own) {
		t.Errorf("got %v, want an error that names the variable", err)
	}
}

func TestTracesReachTheCollector(t *testing.T) {
	t.Parallel()
	var mu sync.Mutex
	var received strings.Builder
	collector := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if r.URL.Path == "/own/path" {
			_, _ = io.Copy(&received, r.Body)
		}
	}))
	defer collector.Close()

	s := start(t, command(t, externalAt(pgtest.NewDatabase(t), "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT="+collector.URL+"/own/path", "OTEL_RESOURCE_ATTRIBUTES=team=payments,")))
	wantText(t, s.post(t, s.token, operation{`query FindThem($search: String) { members(search: $search) { totalCount } }`, map[string]any{"search": "confidential"}}), "totalCount")
	s.stop(t)

	mu.Lock()
	defer mu.Unlock()
	wantText(t, received.String(), "quorate", "FindThem", "otelpgx", "payments")
	if strings.Contains(received.String(), "confidential") || strings.Contains(received.String(), s.token) {
		t.Error("a span holds a variable's value or the token")
	}
}

func TestCountersForAlertsStartAtZero(t *testing.T) {
	t.Parallel()
	wantText(t, start(t, command(t, externalAt(pgtest.NewDatabase(t)))).get(t, "/metrics"),
		`quorate_graphql_errors_total{code="INTERNAL"} 0`, `quorate_graphql_errors_total{code="UNAVAILABLE"} 0`,
		`quorate_commit_batch_errors_total{cause="unavailable"} 0`, `quorate_shed_total{limit="max-bytes-in-flight"} 0`)
}
