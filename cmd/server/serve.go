package main

import (
	"cmp"
	"context"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/localpg"
	"github.com/quorate-project/quorate/internal/ui"
	"github.com/quorate-project/quorate/migrations"
)

const shortestSafeToken = 20

// serve runs until ctx ends. Links, and so secrets, go to out and never to the log.
func serve(ctx context.Context, s *settings, out io.Writer) error {
	listener, baseURL, err := listen(ctx, s) // first, since a busy port is the quickest thing to find wrong
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	defer reserveHeap()()

	config := s.Config
	if config.Outbox.PublicURL == "" {
		config.Outbox.PublicURL = baseURL
		if config.Outbox.SendsMail() {
			s.Logger.Info("public-url is not set, so the links in mail lead to the address served", "url", baseURL)
		}
	}
	if s.tracesURL != nil {
		var flush func()
		if config.QueryTracer, flush, err = startTracing(ctx, s.tracesURL, s.Logger); err != nil {
			return err
		}
		defer flush()
	}

	var cluster *localpg.Cluster
	if s.embedded() {
		if cluster, err = startEmbedded(ctx, s); err != nil {
			return err
		}
		defer cluster.Stop()
		config.DatabaseURL = cluster.URL(embeddedDatabase)
		s.Logger.Info("started the embedded PostgreSQL", "version", cluster.Binaries().Major, "dir", s.dataDir)
	}

	if config.Signer, err = loadSigner(s); err != nil {
		return err
	}
	application, err := app.Open(ctx, config)
	if err != nil {
		return err
	}
	defer application.Close()
	risks, err := migrations.Risks(ctx, config.DatabaseURL)
	if err != nil {
		return err
	}
	for _, risk := range risks {
		s.Logger.Warn(risk)
	}
	if s.adminToken != "" && len(s.adminToken) < shortestSafeToken {
		s.Logger.Warn("admin-token is short enough to guess; make one with `openssl rand -hex 32`")
	}
	secret, err := application.Bootstrap(ctx, s.adminToken)
	if err != nil {
		return err
	}

	group, ctx := errgroup.WithContext(ctx)
	if s.embedded() {
		if secret, err = keepAdminToken(s.dataDir, cmp.Or(s.adminToken, secret)); err != nil {
			return err
		}
		if err := writeNote(s.dataDir, serverURLNote, baseURL); err != nil {
			return err
		}
		defer func() { _ = os.Remove(filepath.Join(s.dataDir, serverURLNote)) }()
		group.Go(func() error { return keepRunning(ctx, cluster, s.Logger) })
	}
	s.Logger.Info("serving", "url", baseURL, "version", buildVersion())
	_, _ = io.WriteString(out, welcome(s, baseURL, secret))
	group.Go(func() error { return application.Serve(ctx, listener) })
	return group.Wait()
}

// keepAdminToken stores a secret, or returns the stored one when there is no new one.
func keepAdminToken(dir, secret string) (string, error) {
	if secret == "" {
		return readNote(dir, adminTokenNote), nil
	}
	return secret, writeNote(dir, adminTokenNote, secret)
}

// welcome returns the links to open, signed in if there is a secret to show.
func welcome(s *settings, baseURL, secret string) string {
	fragment, advice := "", "Sign in with a token. `quorate-server admin-token` replaces a lost one."
	if secret != "" {
		fragment = "#token=" + url.QueryEscape(secret)
		advice = "These links sign in as admin. Keep the token now: it will not be shown again."
		if s.embedded() {
			advice = "These links sign in as admin. The token is kept in " + filepath.Join(s.dataDir, adminTokenNote) + "."
		}
	}
	if !ui.Built() {
		advice += "\nThis binary was built without the console and the tour. With Node.js installed, `make run` builds them.\n" +
			`Until then, the page at /graphiql needs the header {"Authorization": "Bearer TOKEN"}.`
	}
	return strings.Join([]string{
		"",
		"Quorate is running. Ctrl-C stops it.",
		"",
		"  Console   " + baseURL + "/" + fragment,
		"  GraphiQL  " + baseURL + "/graphiql" + fragment,
		"  API       " + baseURL + "/graphql",
		"",
		advice + "\n\n",
	}, "\n")
}
