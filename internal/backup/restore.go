package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/migrations"
)

// Restore loads a backup into the schema that the URL points at, which no server may have used.
// It leaves the database at the backup's schema version, so the release that wrote it can open it.
// The rows arrive in one transaction: a failure leaves at most empty tables, and the restore can be repeated.
func Restore(ctx context.Context, binDir, databaseURL, path string) error {
	archive, err := openArchive(path)
	if err != nil {
		return fmt.Errorf("cannot read the backup: %w", err)
	}
	defer func() { _ = archive.Close() }()
	db, err := connect(ctx, binDir, databaseURL)
	if err != nil {
		return err
	}
	defer db.close(ctx)
	if err := db.restore(ctx, archive); err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	return nil
}

func (db *database) restore(ctx context.Context, archive *os.File) error {
	if db.version > 0 {
		if err := db.refuseUsed(ctx); err != nil {
			return err
		}
	}
	schema, version, err := db.findQuorate(ctx, archive)
	if err != nil {
		return err
	}
	tables := migrations.Tables(version)
	if err := db.makeRoom(ctx, tables); err != nil {
		return err
	}
	return migrations.ApplyUpTo(ctx, db.url, version, func() error {
		return pgx.BeginFunc(ctx, db, func(pgx.Tx) error { return db.load(ctx, archive, schema, tables) })
	})
}

// refuseUsed relies on a server's first start making a space.
func (db *database) refuseUsed(ctx context.Context) error {
	var used bool
	if err := db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM space)`).Scan(&used); err != nil || !used {
		return err
	}
	return errors.New("a server has already used this database, and a restore never replaces data; " +
		"set QUORATE_DATA_DIR to a new folder, or DATABASE_URL to an empty database or schema")
}

// findQuorate reads a whole archive, and returns the schema in it that has Quorate's tables, and their version.
// An archive of a whole database may have several such schemas; the URL then chooses by name.
func (db *database) findQuorate(ctx context.Context, archive *os.File) (schema string, version int64, err error) {
	versions := map[string]int64{}
	err = db.eachTable(ctx, archive, func(t table) error {
		if t.name != migrations.VersionTable {
			return nil
		}
		rows, err := io.ReadAll(t.rows)
		for row := range strings.Lines(string(rows)) {
			if fields := strings.Split(row, "\t"); len(fields) > 1 { // id, version_id and so on
				number, _ := strconv.ParseInt(fields[1], 10, 64)
				versions[t.schema] = max(versions[t.schema], number)
			}
		}
		return err
	})
	if err != nil {
		return "", 0, err
	}
	schemas := slices.Sorted(maps.Keys(versions))
	if len(schemas) == 1 {
		schema = schemas[0]
	} else if err := db.QueryRow(ctx, `SELECT quote_ident($1)`, db.schema).Scan(&schema); err != nil {
		return "", 0, err
	}
	switch version = versions[schema]; {
	case version == 0 && len(schemas) > 1:
		return "", 0, fmt.Errorf("the backup has Quorate's tables in several schemas (%s); create the one that you want, and name it as search_path in DATABASE_URL", strings.Join(schemas, ", "))
	case version == 0:
		return "", 0, errors.New("the file is not a backup of Quorate: it has none of its tables")
	case version > migrations.Latest():
		return "", 0, fmt.Errorf("the backup is at schema version %d, which is newer than this server's %d; restore it with the newer server", version, migrations.Latest())
	}
	return schema, version, nil
}

const (
	selectFirstSchema = `
SELECT coalesce(nullif((parse_ident(split_part(current_setting('search_path'), ',', 1)))[1], '$user'), current_user)`
	selectTaken = `SELECT relname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = current_schema() AND relname = ANY ($1::text[])`
)

// makeRoom creates the URL's schema if there is none, and refuses one in which others have taken the tables' names.
func (db *database) makeRoom(ctx context.Context, tables []string) error {
	if db.schema == "" {
		if err := db.QueryRow(ctx, selectFirstSchema).Scan(&db.schema); err != nil {
			return fmt.Errorf("read the search path: %w", err)
		}
		if _, err := db.Exec(ctx, `CREATE SCHEMA `+pgx.Identifier{db.schema}.Sanitize()); err != nil {
			return fmt.Errorf("create the schema %q: %w", db.schema, err)
		}
	}
	taken, err := db.names(ctx, selectTaken, tables)
	if err == nil && len(taken) > 0 && db.version == 0 {
		err = fmt.Errorf("the schema %q has other tables with names that Quorate needs (%s); name another schema as search_path in DATABASE_URL", db.schema, strings.Join(taken, ", "))
	}
	return err
}

// selectConstraints lists pairs of statements that set foreign keys and triggers aside, and bring them back.
const selectConstraints = `
SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
       format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY ($1::regclass[])
UNION ALL
SELECT format('ALTER TABLE %s DISABLE TRIGGER %I', tgrelid::regclass, tgname), format('ALTER TABLE %s ENABLE TRIGGER %I', tgrelid::regclass, tgname)
FROM pg_trigger WHERE NOT tgisinternal AND tgenabled = 'O' AND tgrelid = ANY ($1::regclass[])`

// load fills the tables from one schema of the archive, in whatever order it has them. It needs an open transaction.
func (db *database) load(ctx context.Context, archive *os.File, schema string, tables []string) error {
	all := strings.Join(tables, ", ")
	if _, err := db.Exec(ctx, `SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0; LOCK `+all); err != nil {
		return err
	}
	if err := db.refuseUsed(ctx); err != nil {
		return err
	}
	var before, after []string
	var setAside, bringBack string
	rows, _ := db.Query(ctx, selectConstraints, tables) // ForEachRow returns its error.
	if _, err := pgx.ForEachRow(rows, []any{&setAside, &bringBack}, func() error {
		before, after = append(before, setAside), append(after, bringBack)
		return nil
	}); err != nil {
		return err
	}
	// The backup also has any rows that the migrations have just put in.
	if _, err := db.Exec(ctx, strings.Join(append(before, `TRUNCATE `+all), ";")); err != nil {
		return err
	}
	missing := slices.Clone(tables)
	err := db.eachTable(ctx, archive, func(t table) error {
		at := slices.Index(missing, strings.Trim(t.name, `"`))
		if t.schema != schema || at < 0 {
			return nil
		}
		missing = slices.Delete(missing, at, at+1)
		_, err := db.PgConn().CopyFrom(ctx, t.rows, fmt.Sprintf(`COPY %s %s FROM STDIN (ENCODING %s)`, t.name, t.columns, t.encoding))
		return err
	})
	if err != nil {
		return err
	}
	if len(missing) > 0 {
		return fmt.Errorf("the backup lacks some of Quorate's tables: %s", strings.Join(missing, ", "))
	}
	_, err = db.Exec(ctx, strings.Join(append(after, `ANALYZE `+all), ";"))
	return err
}
