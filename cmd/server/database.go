package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"

	"github.com/quorate-project/quorate/internal/localpg"
)

const (
	embeddedDatabase = "quorate"
	// spareConnections serve LISTEN, backups and the other commands, beyond the pool.
	spareConnections = 50
)

// startEmbedded starts the embedded PostgreSQL, making it and its database if need be.
func startEmbedded(ctx context.Context, s *settings) (*localpg.Cluster, error) {
	cluster, err := localpg.Start(ctx, localpg.Config{
		Dir:      s.dataDir,
		BinDir:   s.pgBin,
		Settings: map[string]string{"max_connections": strconv.Itoa(s.PoolSize + spareConnections)},
	})
	if err != nil {
		return nil, err
	}
	if err := cluster.EnsureDatabase(ctx, embeddedDatabase); err != nil {
		cluster.Stop()
		return nil, err
	}
	return cluster, nil
}

// keepRunning restarts PostgreSQL whenever it ends, until ctx does. It gives up when a restart fails.
func keepRunning(ctx context.Context, cluster *localpg.Cluster, log *slog.Logger) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-cluster.Exited():
		}
		log.Error("the embedded PostgreSQL ended; restarting it")
		if err := cluster.Restart(ctx); err != nil && ctx.Err() == nil {
			return fmt.Errorf("the embedded PostgreSQL ended and cannot be restarted: %w", err)
		}
	}
}

// withDatabase calls use with the database's URL. The embedded database is shared with a server
// that runs it, or else started for the call.
func withDatabase(ctx context.Context, s *settings, use func(url string) error) error {
	if !s.embedded() {
		return use(s.DatabaseURL)
	}
	cluster, err := startEmbedded(ctx, s)
	if errors.Is(err, localpg.ErrInUse) {
		url, err := localpg.RunningURL(s.dataDir, embeddedDatabase)
		if err != nil {
			return err
		}
		return use(url)
	} else if err != nil {
		return err
	}
	defer cluster.Stop()
	return use(cluster.URL(embeddedDatabase))
}

// withExistingDatabase does not let a mistyped folder become a new database.
func withExistingDatabase(ctx context.Context, s *settings, use func(url string) error) error {
	if s.embedded() && !localpg.Exists(s.dataDir) {
		return fmt.Errorf("there is no database in %s; run this as the server's user, with its QUORATE_DATA_DIR or DATABASE_URL", s.dataDir)
	}
	return withDatabase(ctx, s, use)
}
