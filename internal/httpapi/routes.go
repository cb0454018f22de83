package httpapi

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/rs/cors"

	"github.com/quorate-project/quorate/internal/fault"
)

const (
	requestIDHeader = "X-Request-Id"
	tokenPath       = "/signin/token"
	readyTimeout    = 2 * time.Second
)

func (s *Server) route(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/graphql" {
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(s.config.WriteTimeout))
		w.Header().Set("X-Content-Type-Options", "nosniff")
		s.pages.ServeHTTP(w, r)
		return
	}
	if s.cors != nil && r.Header["Origin"] != nil {
		s.cors.ServeHTTP(w, r, s.serveGraphQL)
		return
	}
	s.serveGraphQL(w, r)
}

// newPages returns every route but /graphql.
func (s *Server) newPages() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	mux.HandleFunc("GET /readyz", s.serveReadiness)
	mux.HandleFunc("GET /signin.json", s.serveSignIn)
	if s.config.TokenEndpoint != nil {
		mux.Handle("POST "+tokenPath, s.config.TokenEndpoint)
	}
	if s.config.Triggers != nil {
		mux.HandleFunc("POST /hooks/{space}/{workflow}/{name}", s.serveHook)
		mux.HandleFunc("POST /hooks/", s.serveHook)                                  // Any other address gets the same answer as an unknown trigger.
		mux.HandleFunc("GET /hooks/", func(w http.ResponseWriter, _ *http.Request) { // The console's page would look like success to a sender.
			w.Header().Set("Allow", http.MethodPost)
			http.Error(w, "a trigger takes POST only", http.StatusMethodNotAllowed)
		})
	}
	mux.Handle("GET /metrics", promhttp.HandlerFor(s.config.Metrics, promhttp.HandlerOpts{
		ErrorHandling: promhttp.ContinueOnError, // an outage must not hide the metrics that show it
		ErrorLog:      slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}))
	if s.config.GraphiQL != nil {
		mux.Handle("GET /graphiql", s.config.GraphiQL)
		mux.Handle("GET /graphiql/", s.config.GraphiQL)
	}
	if s.config.Console != nil {
		mux.Handle("GET /", s.config.Console)
	}
	return s.compress(mux)
}

func (s *Server) serveReadiness(w http.ResponseWriter, r *http.Request) {
	if s.unready.Load() {
		http.Error(w, "shutting down", http.StatusServiceUnavailable)
		return
	}
	if s.config.Ready != nil {
		ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
		defer cancel()
		if err := s.config.Ready(ctx); err != nil {
			s.outageLog.Do(func() { s.log.WarnContext(ctx, "not ready", "error", fault.Cause(err)) })
			reason := "the database is unavailable"
			if known, ok := errors.AsType[*fault.Error](err); ok {
				reason = known.Message
			}
			http.Error(w, reason, http.StatusServiceUnavailable)
			return
		}
	}
	_, _ = io.WriteString(w, "ok\n")
}

// serveSignIn tells the console where to send people to sign in.
func (s *Server) serveSignIn(w http.ResponseWriter, _ *http.Request) {
	var settings struct {
		ClientID      string            `json:"clientId,omitempty"`
		Issuer        string            `json:"issuer,omitempty"`
		Scopes        string            `json:"scopes,omitempty"`
		Parameters    map[string]string `json:"parameters,omitempty"`
		TokenEndpoint string            `json:"tokenEndpoint,omitempty"`
	}
	if oidc := s.config.OIDC.WithDefaults(); oidc.Issuer != "" && oidc.ClientID != "" {
		settings.Issuer, settings.ClientID, settings.Scopes = oidc.Issuer, oidc.ClientID, oidc.Scopes
		settings.Parameters, _ = oidc.AuthorizationParameters() // checked at start
	}
	if s.config.TokenEndpoint != nil {
		settings.TokenEndpoint = tokenPath
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-cache")
	_ = json.NewEncoder(w).Encode(settings)
}

func newCORS(origins []string) *cors.Cors {
	if len(origins) == 0 {
		return nil // the library reads an empty list as "any origin"
	}
	return cors.New(cors.Options{
		AllowedOrigins: origins,
		AllowedMethods: []string{http.MethodGet, http.MethodPost},
		AllowedHeaders: []string{"*"},
		ExposedHeaders: []string{requestIDHeader, "Retry-After"},
		MaxAge:         int((2 * time.Hour).Seconds()),
	})
}

// requestID returns the ID that a proxy or client gave the request, if it is fit for a log, or else a new one.
func requestID(header http.Header) string {
	if given := header[requestIDHeader]; len(given) == 1 && given[0] != "" && len(given[0]) <= 64 &&
		!strings.ContainsFunc(given[0], func(r rune) bool { return r <= ' ' || r > '~' }) {
		return given[0]
	}
	var id [8]byte
	binary.BigEndian.PutUint64(id[:], rand.Uint64())
	return hex.EncodeToString(id[:])
}
