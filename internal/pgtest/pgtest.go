// Package pgtest gives each test a database of its own in a real PostgreSQL.
// QUORATE_PG_BIN chooses the PostgreSQL, as it does for the server.
package pgtest

import (
	"context"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
	"go.uber.org/goleak"

	"github.com/quorate-project/quorate/internal/localpg"
	"github.com/quorate-project/quorate/migrations"
)

const migratedTemplate = "migrated"

// shared is the test binary's cluster. TestMain has no other way to hand tests anything.
var shared *testCluster

type testCluster struct {
	*localpg.Cluster
	migrate   func() error
	databases atomic.Int64
}

// Option is a check that Main makes after the tests have passed.
type Option func() error

// CheckLeaks fails the test binary if its tests leave goroutines behind.
func CheckLeaks(options ...goleak.Option) Option {
	return func() error { return goleak.Find(options...) }
}

// Main runs a package's tests with one private cluster, and exits. Call it from TestMain.
func Main(m *testing.M, checks ...Option) {
	code, err := run(m)
	for _, check := range checks {
		if code == 0 && err == nil {
			err = check()
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "pgtest:", err)
		code = 1
	}
	os.Exit(code)
}

func run(m *testing.M) (int, error) {
	dir, err := os.MkdirTemp("", "quorate-test-")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	ctx := context.Background()
	cluster, err := localpg.Start(ctx, localpg.Config{Dir: dir, BinDir: os.Getenv("QUORATE_PG_BIN"), Settings: map[string]string{
		"fsync":            "off",
		"full_page_writes": "off",
		"max_connections":  "500",
		"shared_buffers":   "64MB",
	}})
	if err != nil {
		return 0, err
	}
	defer cluster.Stop()
	shared = &testCluster{Cluster: cluster, migrate: sync.OnceValue(func() error {
		if err := cluster.EnsureDatabase(ctx, migratedTemplate); err != nil {
			return err
		}
		return migrations.Apply(ctx, cluster.URL(migratedTemplate))
	})}
	code := m.Run()
	return code, dropEverywhere(citusName(migratedTemplate))
}

// NewDatabase returns the URL of a fresh, migrated database, which is dropped when the test ends.
// The URL has a query, so further options follow an "&". If CitusVariable is set, the database is distributed.
func NewDatabase(t testing.TB) string {
	t.Helper()
	if OnCitus() {
		return newDistributedDatabase(t)
	}
	return NewPlainDatabase(t)
}

// NewPlainDatabase is NewDatabase, and is never distributed.
func NewPlainDatabase(t testing.TB) string {
	t.Helper()
	if err := running(t).migrate(); err != nil {
		t.Fatalf("pgtest: migrating: %v", err)
	}
	return clone(t, migratedTemplate)
}

// NewEmptyDatabase is NewPlainDatabase without the migrations.
func NewEmptyDatabase(t testing.TB) string {
	t.Helper()
	return clone(t, "template0")
}

func running(t testing.TB) *testCluster {
	t.Helper()
	if shared == nil {
		t.Fatal("pgtest: call pgtest.Main from this package's TestMain")
	}
	return shared
}

func clone(t testing.TB, template string) string {
	t.Helper()
	cluster := running(t)
	name := fmt.Sprintf("test_%d", cluster.databases.Add(1))
	cluster.exec(t, "CREATE DATABASE "+name+" TEMPLATE "+template)
	t.Cleanup(func() { cluster.exec(t, "DROP DATABASE "+name+" WITH (FORCE)") })
	return cluster.URL(name)
}

func (c *testCluster) exec(t testing.TB, statement string) {
	t.Helper()
	ctx := context.Background() // the test's own is canceled before its clean-up
	conn, err := pgx.Connect(ctx, c.URL("postgres"))
	if err == nil {
		defer func() { _ = conn.Close(ctx) }()
		_, err = conn.Exec(ctx, statement)
	}
	if err != nil {
		t.Fatalf("pgtest: %s: %v", statement, err)
	}
}
