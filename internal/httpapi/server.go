// Package httpapi serves a GraphQL schema over HTTP, WebSocket and server-sent events.
// It checks credentials, bounds what a request may cost, and shows a client no error except a fault.Error.
package httpapi

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/cors"
	"golang.org/x/time/rate"

	"github.com/quorate-project/quorate/internal/auth"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/trigger"
)

// maxHeaderBytes also bounds the URL, and so a GET request.
const maxHeaderBytes = 64 << 10

// Authenticator says who a credential stands for. It is asked on every request, so it should cache.
type Authenticator interface {
	Authenticate(ctx context.Context, credential string) (*member.Viewer, error)
}

// Config is all that a Server needs. Options, Schema and Auth are required.
type Config struct {
	Options
	Schema graphql.ExecutableSchema
	// Extensions may intercept operations, responses and root fields, but no other fields.
	Extensions []graphql.HandlerExtension
	Auth       Authenticator
	OIDC       auth.OIDCConfig
	// TokenEndpoint, if set, is where the console redeems its code in place of the issuer's endpoint.
	TokenEndpoint http.Handler
	// Triggers, if set, receives what is posted to /hooks.
	Triggers *trigger.Triggers
	// Ready fails /readyz. Its error is logged, not shown.
	Ready             func(ctx context.Context) error
	Metrics           *prometheus.Registry
	Logger            *slog.Logger
	GraphiQL, Console http.Handler

	MaxJSONDepth, MaxPageSize int
}

// Server is the HTTP server.
type Server struct {
	config    Config
	log       *slog.Logger
	http      *http.Server
	pages     http.Handler
	cors      *cors.Cors // nil when no origin is allowed
	compress  func(http.Handler) http.HandlerFunc
	documents *documents
	executor  *operationExecutor
	admission *admission
	metrics   *metrics
	// recheck is how often the credential of an open stream is checked again.
	recheck time.Duration
	// outageLog keeps an outage from writing a line for every request.
	outageLog rate.Sometimes

	unready atomic.Bool
	// draining ends when Shutdown starts, and stopped when it stops waiting.
	draining, stopped context.Context
	drain, stop       context.CancelFunc
	// sockets counts WebSockets, which net/http forgets once they are upgraded.
	sockets sync.WaitGroup
}

// New returns a Server that is ready to Serve. It panics on an extension that it could not run.
func New(config Config) *Server {
	config.Logger = cmp.Or(config.Logger, slog.New(slog.DiscardHandler))
	config.Metrics = cmp.Or(config.Metrics, prometheus.NewRegistry())
	config.MaxJSONDepth = cmp.Or(config.MaxJSONDepth, limits.Default().JSONDepth)
	config.MaxPageSize = cmp.Or(config.MaxPageSize, limits.Default().PageSize)

	s := &Server{
		config:    config,
		log:       config.Logger,
		compress:  newCompressor(),
		cors:      newCORS(config.AllowedOrigins),
		admission: newAdmission(config.Options),
		recheck:   1500 * time.Millisecond,
		outageLog: rate.Sometimes{Interval: time.Second},
	}
	s.draining, s.drain = context.WithCancel(context.Background())
	s.stopped, s.stop = context.WithCancel(context.Background())
	s.metrics = newMetrics(config.Metrics, s.admission)
	s.documents = newDocuments(config, s.admission)
	s.executor = newExecutor(config.Schema, config.Extensions)
	s.pages = s.newPages()
	s.http = &http.Server{
		Handler:        http.HandlerFunc(s.route),
		ReadTimeout:    config.ReadTimeout,
		IdleTimeout:    config.IdleTimeout,
		MaxHeaderBytes: maxHeaderBytes,
		ConnState:      s.countConnection,
		ErrorLog:       slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		HTTP2:          &http.HTTP2Config{MaxConcurrentStreams: config.MaxSubscriptions, WriteByteTimeout: config.WriteTimeout},
	}
	return s
}

// Serve answers on listener, which may be a TLS listener. It returns nil once Shutdown is called.
func (s *Server) Serve(listener net.Listener) error {
	if err := s.http.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// FailReadiness makes /readyz fail from now on, while all else is still served.
func (s *Server) FailReadiness() { s.unready.Store(true) }

// Shutdown stops listening, ends streams so that their clients reconnect, and waits for requests in flight.
// Waiting claims are such requests: the caller must wake them. When ctx ends, all that is left is cut off.
func (s *Server) Shutdown(ctx context.Context) error {
	s.FailReadiness()
	s.drain()
	defer s.stop()
	if err := s.http.Shutdown(ctx); err != nil {
		return errors.Join(err, s.http.Close())
	}
	closed := make(chan struct{})
	go func() {
		s.sockets.Wait()
		close(closed)
	}()
	select {
	case <-closed:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *Server) countConnection(conn net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		if s.admission.connections.force() {
			s.metrics.shed.WithLabelValues(s.admission.connections.setting).Inc()
			_ = conn.Close()
		}
	case http.StateClosed, http.StateHijacked:
		s.admission.connections.leave()
	case http.StateActive, http.StateIdle:
	}
}
