// Package servertest runs real servers in a test's own process, and talks to them as a client would.
package servertest

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"testing"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/proof"
)

// AdminSecret is the admin's token on every test server.
const AdminSecret = "qrt_admin_token_for_tests"

// Signer returns the key that every test server signs with, unless an option says otherwise.
var Signer = sync.OnceValue(NewSigner)

// NewSigner returns a key that nothing has used.
func NewSigner() *proof.Signer {
	key, err := proof.GenerateKey()
	signer, parseErr := proof.ParseSigner(key)
	if err = errors.Join(err, parseErr); err != nil {
		panic(err)
	}
	return signer
}

// Server is a replica on loopback. It stops when its test ends.
type Server struct {
	// URL has no path.
	URL         string
	AdminToken  string
	DatabaseURL string
	// Stop shuts the server down as SIGTERM would, and waits.
	Stop func()
	// Close ends a stopped server's connections to the database, for a test that starts many.
	Close func()
}

// Start runs a server on a new database, unless an option names one. The test binary needs pgtest.Main.
func Start(t testing.TB, options ...func(*app.Config)) *Server {
	t.Helper()
	config := app.DefaultConfig()
	config.PoolSize, config.Signer = 8, Signer()
	config.Logger = slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	for _, option := range options {
		option(&config)
	}
	if config.DatabaseURL == "" {
		config.DatabaseURL = pgtest.NewDatabase(t)
	}
	replica, err := app.Open(t.Context(), config)
	if err != nil {
		t.Fatalf("open the server: %v", err)
	}
	t.Cleanup(replica.Close)
	if _, err := replica.Bootstrap(t.Context(), AdminSecret); err != nil {
		t.Fatalf("make the admin: %v", err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- replica.Serve(ctx, listener) }()
	stop := sync.OnceFunc(func() {
		cancel()
		if err := <-served; err != nil {
			t.Errorf("serve: %v", err)
		}
	})
	t.Cleanup(stop)
	return &Server{URL: "http://" + listener.Addr().String(), AdminToken: AdminSecret, DatabaseURL: config.DatabaseURL, Stop: stop, Close: replica.Close}
}

// Replica runs another server on the same database.
func (s *Server) Replica(t testing.TB, options ...func(*app.Config)) *Server {
	t.Helper()
	return Start(t, append([]func(*app.Config){func(config *app.Config) { config.DatabaseURL = s.DatabaseURL }}, options...)...)
}
