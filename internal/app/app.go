// Package app wires one replica together, for the server's command and for tests.
package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/graph"
	"github.com/quorate-project/quorate/internal/auth"
	"github.com/quorate-project/quorate/internal/catalog"
	"github.com/quorate-project/quorate/internal/engine"
	"github.com/quorate-project/quorate/internal/httpapi"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/live"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/outbox"
	"github.com/quorate-project/quorate/internal/service"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/trigger"
	"github.com/quorate-project/quorate/internal/ui"
	"github.com/quorate-project/quorate/migrations"
	"github.com/quorate-project/quorate/proof"
)

// Config is the settings of a replica.
type Config struct {
	DatabaseURL string
	// ListenURL is a direct connection for LISTEN, where DatabaseURL leads to a transaction pooler.
	ListenURL        string
	PoolSize         int
	StatementTimeout time.Duration
	// Retention is how long an ended run is kept; 0 is for ever.
	Retention time.Duration
	// ShutdownDelay is how long readiness fails before the server stops listening,
	// and ShutdownTimeout how long requests in flight then have.
	ShutdownDelay, ShutdownTimeout time.Duration
	// SkipMigrations only checks that the database is at this version.
	SkipMigrations bool
	Limits         limits.Limits
	HTTP           httpapi.Options
	OIDC           auth.OIDCConfig
	Outbox         outbox.Config
	// SignInURLs are where, besides the issuer itself, the console may connect to sign in.
	SignInURLs []string
	// Signer signs receipts and the audit log. With none, nothing is signed.
	Signer      *proof.Signer
	Logger      *slog.Logger
	QueryTracer pgx.QueryTracer
}

// DefaultConfig returns the documented defaults.
func DefaultConfig() Config {
	return Config{
		PoolSize: 16, StatementTimeout: 10 * time.Second, ShutdownTimeout: 20 * time.Second,
		Limits: limits.Default(), HTTP: httpapi.DefaultOptions(), Logger: slog.Default(),
		OIDC: auth.OIDCConfig{TokenLapse: auth.DefaultTokenLapse}, Outbox: outbox.Config{MailDelay: outbox.DefaultMailDelay},
	}
}

// App is a replica that is connected to its database.
type App struct {
	config   Config
	store    *store.Store
	source   *loaders.Source
	hub      *live.Hub
	engine   *engine.Engine
	metrics  *metrics
	catalog  *catalog.Catalog
	auth     *auth.Authenticator
	outbox   *outbox.Outbox
	triggers *trigger.Triggers
}

// Open migrates the database and connects to it. It refuses one that is newer than this server.
func Open(ctx context.Context, config Config) (*App, error) {
	config.Logger = cmp.Or(config.Logger, slog.Default())
	prepare := migrations.Apply
	if config.SkipMigrations {
		prepare = migrations.Check
	}
	if err := prepare(ctx, config.DatabaseURL); err != nil {
		return nil, err
	}
	db, err := store.Open(ctx, store.Config{
		URL: config.DatabaseURL, ListenURL: config.ListenURL, PoolSize: config.PoolSize, Timeout: config.StatementTimeout,
		Tracer: config.QueryTracer, Logger: config.Logger,
	})
	if err != nil {
		return nil, err
	}
	if config.Signer != nil {
		if err := db.AddSigningKey(ctx, config.Signer.Key); err != nil {
			db.Close()
			return nil, err
		}
	}
	a := &App{config: config, store: db, source: &loaders.Source{Store: db, Limits: config.Limits, MaxAnswerBytes: config.HTTP.MaxAnswerBytes}}
	a.hub = live.NewHub(a.source, config.Logger, live.Listener{Changed: a.changed, Missed: func() { a.engine.WakeAllClaims() }})
	a.metrics = newMetrics(db)
	a.engine = engine.New(engine.Config{
		Store: db, Limits: config.Limits, Signer: config.Signer, Patience: config.StatementTimeout,
		Outbox:   engine.Outbox{Mail: config.Outbox.SendsMail(), MailDelay: config.Outbox.MailDelay, Wake: func(lanes ...store.Lane) { a.outbox.Wake(lanes...) }},
		Announce: a.hub.Announce, Observe: a.metrics.observeBatch, Logger: config.Logger,
	})
	a.catalog = catalog.New(db, config.Limits, config.Signer, a.hub.Announce)
	a.catalog.SignOn = catalog.SignOnSettings{Issuer: config.OIDC.Issuer, Space: config.OIDC.WithDefaults().Space, TokenLapse: config.OIDC.TokenLapse, Logger: config.Logger}
	a.triggers = &trigger.Triggers{Engine: a.engine, Store: db, MaxBodyBytes: config.HTTP.MaxRequestBytes, Observe: a.metrics.observeFiring, Logger: config.Logger}
	if a.outbox, err = outbox.New(config.Outbox, db, a.catalog, config.Logger, a.metrics.observeAttempt); err != nil {
		db.Close()
		return nil, err
	}
	if a.auth, err = auth.New(a.catalog, config.OIDC, config.Logger); err != nil {
		db.Close()
		return nil, err
	}
	return a, nil
}

// changed passes on the news of a commit by any replica.
func (a *App) changed(change store.Change) {
	if change.Catalog {
		a.auth.Forget(change.SpaceID)
	}
	a.engine.WakeClaims(change)
}

// Close ends the database's connections.
func (a *App) Close() { a.store.Close() }

// Bootstrap makes the default space and its admin, with the given token or, on the first start, a new one that it returns.
func (a *App) Bootstrap(ctx context.Context, token string) (made string, err error) {
	return a.catalog.Bootstrap(ctx, token)
}

// ReplaceAdminToken revokes the tokens that the server made for an admin, and returns a new one.
func (a *App) ReplaceAdminToken(ctx context.Context, space, handle string) (secret string, err error) {
	return a.catalog.ReplaceAdminToken(ctx, space, handle)
}

// Serve answers on listener until ctx ends, and then drains. It may be called once.
func (a *App) Serve(ctx context.Context, listener net.Listener) error {
	config := a.config
	defer a.engine.Close()
	defer a.outbox.Close()
	a.outbox.PublicURL = cmp.Or(a.outbox.PublicURL, "http://"+listener.Addr().String())

	// Background work outlives ctx, since the requests that are draining depend on it.
	working := context.WithoutCancel(ctx)
	services, err := a.services(working)
	if err != nil {
		return err
	}
	defer service.Start(working, config.Logger, services...)()

	server := httpapi.New(httpapi.Config{
		Options:    config.HTTP,
		Schema:     graph.NewSchema(&graph.Services{Engine: a.engine, Catalog: a.catalog, Hub: a.hub}),
		Extensions: []graphql.HandlerExtension{graph.NewScoping(a.source), wholeEvents{}},
		Auth:       a.auth, OIDC: config.OIDC, TokenEndpoint: a.auth.TokenEndpoint(), Triggers: a.triggers,
		Ready: a.store.Ping, Metrics: a.metrics.registry, Logger: config.Logger,
		GraphiQL: ui.GraphiQL(), Console: ui.Console(append([]string{config.OIDC.Issuer}, config.SignInURLs...)...),
		MaxJSONDepth: config.Limits.JSONDepth, MaxPageSize: config.Limits.PageSize,
	})
	served := make(chan error, 1)
	go func() { served <- server.Serve(listener) }()
	select {
	case err := <-served:
		return err
	case <-ctx.Done():
	}

	server.FailReadiness()
	time.Sleep(config.ShutdownDelay)
	a.engine.StopWaiting()
	draining, cancel := context.WithTimeout(working, config.ShutdownTimeout)
	defer cancel()
	return errors.Join(server.Shutdown(draining), <-served)
}
