package httpapi

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"go.opentelemetry.io/otel"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"go.opentelemetry.io/otel/trace/noop"

	"github.com/quorate-project/quorate/internal/auth"
	"github.com/quorate-project/quorate/internal/fault"
)

func TestCredentials(t *testing.T) {
	t.Parallel()
	h := start(t)
	h.auth.refusals.Store("revoked", fault.Unauthenticated)
	h.auth.refusals.Store("unknowable", fault.Unavailable)

	h.post(`{ me }`, "", "Authorization", "bearer  ben").wantData(t, `{"me":"ben"}`)
	for _, header := range []string{"", "Bearer", "Basic YTpi", "Bearer revoked"} {
		got := h.post(`{ __typename ...{ item { id } } }`, "", "Authorization", header).wantStatus(t, 401)
		if got.wantError(t, fault.Unauthenticated, ""); got.Data != nil || got.header.Get("WWW-Authenticate") != "Bearer" {
			t.Errorf("%q: got %s with headers %v", header, got.body, got.header)
		}
		h.post(`{ __typename }`, "", "Authorization", header).wantData(t, `{"__typename":"value"}`)
	}
	h.post(`{ __typename: me }`, "", "Authorization", "").wantStatus(t, 401)
	h.post(`{ me }`, "", "Authorization", "Bearer unknowable").wantStatus(t, 503).wantError(t, fault.Unavailable, "")
	h.post(`{ __typename }`+strings.Repeat(" ", maxAnonymousBytes), "", "Authorization", "").wantStatus(t, 401)
}

func TestErrorsAreCodedAndMasked(t *testing.T) {
	t.Parallel()
	h := start(t)
	got := h.post(`{ me  a: fail(how: "fault") }`, "")
	got.wantError(t, fault.RevisionConflict, "someone saved first")
	if first := got.Errors[0]; got.data() != `{"me":"ana","a":null}` || got.extension("currentRevision") != 3.0 ||
		!slices.Equal(first.Path, []any{"a"}) || first.Locations[0].Column != 7 {
		t.Errorf("got %s", got.body)
	}
	for _, how := range []string{"panic", "error"} {
		got := h.post(`{ fail(how: "`+how+`") }`, "", "X-Request-Id", "trace-"+how)
		got.wantError(t, fault.Internal, "trace-"+how)
		if strings.Contains(got.body, "secret") || got.extension("requestId") != "trace-"+how || got.header.Get("X-Request-Id") != "trace-"+how {
			t.Errorf("%s: got %s", how, got.body)
		}
		if log := h.logs.String(); !strings.Contains(log, `"requestId":"trace-`+how) || !strings.Contains(log, "SELECT secret") {
			t.Errorf("%s: the log lacks the cause: %s", how, log)
		}
	}
	got = h.post(`{ fail(how: "scalar") }`, "")
	if got.wantError(t, fault.InvalidInput, "how"); got.extension("field") != "how" || len(got.Errors[0].Path) != 1 {
		t.Errorf("got %s", got.body)
	}
	h.post(`{ me`, "").wantStatus(t, 200).wantError(t, fault.ParseFailed, "Expected")
	h.post(`{ mee }`, "", "Accept", mediaGraphQL).wantStatus(t, 400).wantError(t, fault.ValidationFailed, `Did you mean "me"`)
	if got := h.post(`{ item { items(first: 300) { broken } } }`, ""); len(got.Errors) != maxNestedErrors {
		t.Errorf("got %d errors", len(got.Errors))
	}
}

func TestMalformedRequests(t *testing.T) {
	t.Parallel()
	h := start(t)
	for text, part := range map[string]string{
		``: "empty", `{`: "not JSON", `[{"query":"{me}"}]`: "one JSON object", `{"query":1}`: `"query"`, `{}`: "no query",
		`{"query":"{me}"}{}`: "more text", `{"query":"{me}","variables":[]}`: `"variables"`,
	} {
		h.do("POST", "/graphql", text).wantStatus(t, 400).wantError(t, fault.InvalidInput, part)
	}
	h.post(`{ me }`, "", "Content-Type", "text/plain").wantStatus(t, 415)
	h.post(`{ me }`, "", "Accept", "text/html").wantStatus(t, 406)
	h.do("PUT", "/graphql", "").wantStatus(t, 405)
	h.post(`subscription { feed }`, "").wantError(t, fault.InvalidInput, "text/event-stream")
	h.post(`query A { me } query B { me }`, "").wantError(t, fault.ValidationFailed, "operationName")
	h.do("POST", "/graphql", `{"query":"query A {a: me} query B {b: me}","operationName":"B"}`).wantData(t, `{"b":"ana"}`)
}

func TestGET(t *testing.T) {
	t.Parallel()
	h := start(t)
	query := url.Values{"query": {`query($j: JSON) { echo(json: $j) }`}, "variables": {`{"j":1.10}`}}
	h.do("GET", "/graphql?"+query.Encode(), "").wantData(t, `{"echo":{"json":1.10}}`)
	before := h.resolved.Load()
	h.do("GET", "/graphql?query=mutation{item{id}}", "").wantStatus(t, 405)
	h.do("GET", "/graphql?query=mutation{item{id}}", "", "Accept", mediaEvents).wantStatus(t, 405)
	if h.resolved.Load() != before {
		t.Error("a mutation ran over GET")
	}
}

func TestNegotiate(t *testing.T) {
	t.Parallel()
	for header, want := range map[string]acceptance{
		"*/*":                                     {json: mediaJSON},
		"*/*, " + mediaGraphQL:                    {json: mediaGraphQL},
		mediaJSON + ";q=0.9, " + mediaGraphQL:     {json: mediaGraphQL},
		mediaGraphQL + "; q=0, Application/JSON":  {json: mediaJSON},
		mediaGraphQL + ", " + mediaEvents:         {json: mediaGraphQL, events: true},
		mediaEvents + "; charset=utf-8, text/xml": {events: true},
	} {
		if got := negotiate([]string{header}); got != want {
			t.Errorf("%s: got %+v, want %+v", header, got, want)
		}
	}
}

func TestPersistedQueries(t *testing.T) {
	t.Parallel()
	h := start(t)
	extension := fmt.Sprintf(`{"persistedQuery":{"version":1,"sha256Hash":"%x"}}`, sha256.Sum256([]byte("{me}")))
	byHash := func() reply { return h.do("GET", "/graphql?extensions="+url.QueryEscape(extension), "") }
	byHash().wantError(t, persistedQueryNotFound, "PersistedQueryNotFound")
	h.do("POST", "/graphql", `{"query":"{item{id}}","extensions":`+extension+`}`).wantStatus(t, 400).wantError(t, fault.InvalidInput, "SHA-256")
	h.do("POST", "/graphql", `{"query":"{me}","extensions":`+extension+`}`).wantData(t, `{"me":"ana"}`)
	byHash().wantData(t, `{"me":"ana"}`)
}

func TestOnlyLargeAnswersAreCompressed(t *testing.T) {
	t.Parallel()
	h := start(t)
	for size, want := range map[int]string{100: "", 3 << 20: "gzip"} {
		query := fmt.Sprintf(`{ item { text(bytes: %d) } }`, size)
		if got := h.post(query, "", "Accept-Encoding", "gzip").header.Get("Content-Encoding"); got != want {
			t.Errorf("%d bytes: encoded as %q", size, got)
		}
		for _, encoding := range []string{"", "identity"} { // with none set, the client asks for gzip and decodes it
			h.post(query, "", "Accept-Encoding", encoding).wantData(t, `{"item":{"text":"`+strings.Repeat("x", size)+`"}}`)
		}
	}
}

func TestCORS(t *testing.T) {
	t.Parallel()
	open := start(t, func(c *Config) { c.AllowedOrigins = []string{"https://*.example.com"} })
	for _, test := range []struct {
		h            *harness
		origin, want string
	}{
		{open, "https://app.example.com", "https://app.example.com"},
		{open, "https://example.org", ""},
		{start(t), "https://app.example.com", ""},
	} {
		preflight := test.h.do("OPTIONS", "/graphql", "", "Origin", test.origin,
			"Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "authorization,content-type")
		refusal := test.h.post(`{ me }`, "", "Origin", test.origin, "Authorization", "")
		for _, got := range []reply{preflight, refusal} {
			if allowed := got.header.Get("Access-Control-Allow-Origin"); allowed != test.want {
				t.Errorf("%s: allowed %q, want %q", test.origin, allowed, test.want)
			}
		}
	}
	for origin, valid := range map[string]bool{
		"*": true, "http://localhost:*": true, "https://*.example.com": true, "example.com": false, "https://example.com/": false,
	} {
		if err := (Options{AllowedOrigins: []string{origin}}).Validate(); (err == nil) != valid {
			t.Errorf("%s: got %v", origin, err)
		}
	}
}

func TestPages(t *testing.T) {
	t.Parallel()
	var down atomic.Bool
	page := func(name string) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, name) })
	}
	h := start(t, func(c *Config) {
		c.GraphiQL, c.Console = page("graphiql"), page("console")
		c.OIDC = auth.OIDCConfig{Issuer: "https://id.example.com", ClientID: "console"}
		c.Ready = func(context.Context) error {
			if down.Load() {
				return errors.New("dial postgres://secret")
			}
			return nil
		}
	})
	h.post(`{ mee }`, "")
	for path, part := range map[string]string{
		"/healthz": "ok", "/readyz": "ok", "/graphiql": "graphiql", "/graphiql/app.js": "graphiql", "/": "console", "/runs/1": "console",
		"/signin.json": `{"clientId":"console","issuer":"https://id.example.com","scopes":"openid profile email"}`,
		"/metrics":     `quorate_graphql_errors_total{code="GRAPHQL_VALIDATION_FAILED"} 1`,
	} {
		if got := h.do("GET", path, "").wantStatus(t, 200); !strings.Contains(got.body, part) {
			t.Errorf("%s: got %.200s", path, got.body)
		}
	}
	if got := start(t).do("GET", "/signin.json", ""); got.body != "{}\n" {
		t.Errorf("got %s", got.body)
	}
	down.Store(true)
	if got := h.do("GET", "/readyz", "").wantStatus(t, 503); strings.Contains(got.body, "secret") {
		t.Errorf("got %s", got.body)
	}
	down.Store(false)
	h.FailReadiness()
	h.do("GET", "/readyz", "").wantStatus(t, 503)
	h.do("GET", "/healthz", "").wantStatus(t, 200)
}

func TestLogHasNoSecretOrPayload(t *testing.T) {
	t.Parallel()
	quiet := start(t)
	quiet.post(`{ me }`, "")
	if log := quiet.logs.String(); log != "" {
		t.Errorf("a good request logged %s", log)
	}
	logs := &logBuffer{}
	h := start(t, func(c *Config) {
		c.Logger = slog.New(slog.NewJSONHandler(logs, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	h.post(`query Echo($j: JSON) { echo(json: $j, box: {name: "private"}) }`, `{"j":"private"}`, "Authorization", "Bearer private")
	h.post(`{ echo(box: {n: "private"}) }`, "")
	if log := logs.String(); strings.Contains(log, "private") || !strings.Contains(log, `"operation":"Echo"`) {
		t.Errorf("got %s", log)
	}
}

// tag is an extension that leaves its name on fields and responses.
type tag struct{ name string }

func (t tag) ExtensionName() string                 { return t.name }
func (tag) Validate(graphql.ExecutableSchema) error { return nil }

func (t tag) InterceptRootField(ctx context.Context, next graphql.RootResolver) graphql.Marshaler {
	return graphql.Array{graphql.MarshalString(t.name), next(ctx)}
}

func (t tag) InterceptResponse(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	graphql.RegisterExtension(ctx, t.name, true)
	return next(ctx)
}

func TestExtensionsRunInOrder(t *testing.T) {
	t.Parallel()
	h := start(t, func(c *Config) { c.Extensions = []graphql.HandlerExtension{tag{"outer"}, tag{"inner"}} })
	if got := h.post(`{ me }`, ""); got.body != `{"extensions":{"inner":true,"outer":true},"data":{"me":["outer",["inner","ana"]]}}` {
		t.Errorf("got %s", got.body)
	}
}

// This test sets the global provider, and so does not run in parallel.
func TestSpansContinueTheCallersTrace(t *testing.T) {
	spans := tracetest.NewSpanRecorder()
	otel.SetTracerProvider(sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(spans)))
	defer otel.SetTracerProvider(noop.NewTracerProvider())
	const traceID = "0123456789abcdef0123456789abcdef"
	start(t).post(`query Save { fail(how: "fault") }`, "", "Traceparent", "00-"+traceID+"-0123456789abcdef-01")
	span := spans.Ended()[0]
	if span.Name() != "query Save" || span.SpanContext().TraceID().String() != traceID || span.Status().Description != "REVISION_CONFLICT" {
		t.Errorf("got %s in %s with %v", span.Name(), span.SpanContext().TraceID(), span.Status())
	}
}
