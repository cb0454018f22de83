package httpapi

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

// sink is a ResponseWriter that keeps nothing.
type sink struct {
	header http.Header
	status int
}

func (s *sink) Header() http.Header            { return s.header }
func (s *sink) WriteHeader(status int)         { s.status = status }
func (*sink) Write(text []byte) (int, error)   { return len(text), nil }
func (*sink) SetWriteDeadline(time.Time) error { return nil }

// BenchmarkPOST measures the edge's own work on a request: no socket, and resolvers that do nothing.
func BenchmarkPOST(b *testing.B) {
	h := start(b, func(c *Config) { c.RequestsPerSecond = 1 << 30 })
	for name, text := range map[string]string{
		"typename": body(`{ __typename }`, ""),
		"mutation": body(`mutation Complete($on: Boolean!, $n: Int!) { item @include(if: $on) { id next { id text(bytes: $n) } } }`, `{"on":true,"n":100}`),
	} {
		b.Run(name, func(b *testing.B) {
			reader := strings.NewReader(text)
			request := httptest.NewRequest(http.MethodPost, "/graphql", reader)
			request.Header = http.Header{"Authorization": {"Bearer ana"}, "Content-Type": {mediaJSON}, "Accept": {mediaJSON}}
			w := &sink{header: http.Header{}}
			b.ReportAllocs()
			for b.Loop() {
				reader.Reset(text)
				if h.route(w, request); w.status != http.StatusOK {
					b.Fatal(w.status)
				}
			}
		})
	}
}

func BenchmarkCostlyDocuments(b *testing.B) {
	h := start(b)
	for _, test := range costlyDocuments() {
		b.Run(test.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = h.documents.compile(test.query)
			}
		})
	}
}
