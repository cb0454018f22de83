// Package migrations holds the database's schema. A released migration is never edited.
package migrations

import (
	"context"
	"embed"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/quorate-project/quorate/internal/pgconfig"
)

//go:embed *.sql
var files embed.FS

// lockKey is the advisory lock that lets one server at a time migrate.
const lockKey = 0x71756f72617465

// Apply brings a database up to this version. Any number of servers may call it at once.
// It refuses a database that a later version has migrated.
func Apply(ctx context.Context, databaseURL string) error {
	return withProvider(ctx, databaseURL, func(provider *goose.Provider, current, latest int64) error {
		for try := 1; ; try++ {
			if err := upWithProgress(ctx, databaseURL, provider, latest); !deadlocked(err) || try == deadlockTries {
				return err
			}
		}
	})
}

// deadlockTries bounds the tries of migrations that lose a deadlock to a running server's statement.
// Each migration is one transaction, so the one that lost has changed nothing.
const deadlockTries = 5

func deadlocked(err error) bool {
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == "40P01"
}

// Check refuses a database that is not at exactly this version.
func Check(ctx context.Context, databaseURL string) error {
	return withProvider(ctx, databaseURL, func(_ *goose.Provider, current, latest int64) error {
		if current < latest {
			return fmt.Errorf("the database is at schema version %d and this server needs %d: run `quorate-server migrate`", current, latest)
		}
		return nil
	})
}

// ApplyUpTo brings a database up to a version, and calls then before any server can start on it.
// It refuses a database that is already past that version.
func ApplyUpTo(ctx context.Context, databaseURL string, version int64, then func() error) error {
	return withProvider(ctx, databaseURL, func(provider *goose.Provider, current, _ int64) error {
		if current > version {
			return fmt.Errorf("the database is already at schema version %d, which is past %d; use an empty database", current, version)
		}
		if _, err := provider.UpTo(ctx, version); err != nil {
			return err
		}
		return then()
	})
}

// withProvider holds the lock in a transaction of its own, which also works behind a transaction pooler.
func withProvider(ctx context.Context, databaseURL string, use func(provider *goose.Provider, current, latest int64) error) (err error) {
	config, err := pgconfig.Direct(databaseURL)
	if err != nil {
		return err
	}
	db := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, oneConnectionToEachNode)
		return err
	}))
	defer func() { err = errors.Join(err, db.Close()) }()
	lock, err := db.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("connect to the database: %w", err)
	}
	defer func() { _ = lock.Rollback() }() // It has written nothing.
	if _, err := lock.ExecContext(ctx, `SELECT pg_advisory_xact_lock($1)`, lockKey); err != nil {
		return fmt.Errorf("lock the database for migration: %w", err)
	}
	if err := refuseUnfit(ctx, lock); err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectPostgres, db, files, goose.WithTableName(VersionTable), goose.WithDisableGlobalRegistry(true),
		goose.WithGoMigrations(goose.NewGoMigration(5, &goose.GoFunc{RunTx: foldNames}, nil)),
		goose.WithGoMigrations(goose.NewGoMigration(14, &goose.GoFunc{RunTx: indexRuns}, nil)), goose.WithExcludeNames([]string{indexRunsFile}))
	if err != nil {
		return err
	}
	current, latest, err := provider.GetVersions(ctx)
	if err != nil {
		return fmt.Errorf("read the schema version: %w", err)
	}
	if current > latest {
		return fmt.Errorf("the database is at schema version %d, which is newer than this server's %d: upgrade the server, or restore a backup from before the upgrade", current, latest)
	}
	return use(provider, current, latest)
}
