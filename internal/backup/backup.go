// Package backup copies Quorate's tables to a file and back, whatever else shares their database.
//
// A backup is an archive in pg_dump's custom format. A restore takes only the rows from it, and has
// the migrations make the tables, indexes and functions, so they can go into a schema of any name.
package backup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/migrations"
)

// selectOthers lists what pg_dump would take for tables in the current schema, except for the given tables.
const selectOthers = `
SELECT relname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
WHERE nspname = current_schema() AND relkind IN ('r', 'p', 'v', 'm', 'f', 'S') AND relname <> ALL ($1::text[])`

// Write saves one consistent snapshot to a new file. Writers carry on meanwhile.
// The file appears only when it is whole. binDir is as for localpg.Find.
func Write(ctx context.Context, binDir, databaseURL, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists, and a backup never replaces a file; give another name", path)
	}
	db, err := connect(ctx, binDir, databaseURL)
	if err != nil {
		return err
	}
	defer db.close(ctx)
	selection, err := db.selectOwn(ctx)
	if err != nil {
		return err
	}
	return writeWhole(path, func(partial string) error {
		cmd, err := db.program(ctx, "pg_dump", append(selection, "--format=custom", "--encoding=UTF8", "--file", partial,
			"--no-password", "--role", db.role, "--dbname", db.libpqURL())...)
		if err != nil {
			return err
		}
		cmd.Env = append(os.Environ(), "PGPASSWORD="+db.Config().Password)
		return cmd.explain(cmd.Run())
	})
}

// selectOwn returns the options that limit pg_dump to Quorate's schema, less the tables that others keep there.
// Naming Quorate's tables instead would leave out the functions that they use.
func (db *database) selectOwn(ctx context.Context) ([]string, error) {
	if db.version == 0 {
		return nil, errors.New("the database has no tables of Quorate's, so there is nothing to back up; check QUORATE_DATA_DIR, or DATABASE_URL and its search_path")
	}
	if db.version > migrations.Latest() {
		return nil, fmt.Errorf("the database is at schema version %d, and this server knows the tables only up to %d; back up with the newer server", db.version, migrations.Latest())
	}
	if distributed, err := migrations.Distributed(ctx, db.Conn); err != nil {
		return nil, err
	} else if distributed {
		return nil, errors.New("the database is distributed, and no snapshot spans its nodes; back up each node, as docs/citus.md describes")
	}
	// Every version's tables are kept, in case a server migrates the database before pg_dump takes its snapshot.
	own := append(migrations.Tables(migrations.Latest()), migrations.VersionTable, migrations.VersionTable+"_id_seq")
	others, err := db.names(ctx, selectOthers, append(own, migrations.Tables(db.version)...))
	options := []string{"--schema", pgx.Identifier{db.schema}.Sanitize()}
	for _, other := range others {
		options = append(options, "--exclude-table", pgx.Identifier{db.schema, other}.Sanitize())
	}
	return options, err
}

// writeWhole has write fill a private file beside path, and gives it that name once it is on the disk.
func writeWhole(path string, write func(partial string) error) error {
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	defer func() { _ = folder.Close() }()
	partial, err := os.CreateTemp(folder.Name(), filepath.Base(path)+".unfinished-")
	if err != nil {
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	defer func() { _, _ = partial.Close(), os.Remove(partial.Name()) }()
	if err := write(partial.Name()); err != nil {
		return err
	}
	if err := partial.Sync(); err != nil {
		return err
	}
	if err := os.Rename(partial.Name(), path); err != nil {
		return err
	}
	return folder.Sync()
}
