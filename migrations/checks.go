package migrations

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/quorate-project/quorate/internal/pgconfig"
)

// refuseUnfit returns an error for a database that Quorate cannot work in.
func refuseUnfit(ctx context.Context, tx *sql.Tx) error {
	const query = `
SELECT current_setting('server_version_num')::int / 10000, current_database(), current_setting('server_encoding'),
       current_setting('search_path'), current_schema() IS NOT NULL`
	var major int
	var name, encoding, searchPath string
	var hasSchema bool
	switch err := tx.QueryRowContext(ctx, query).Scan(&major, &name, &encoding, &searchPath, &hasSchema); {
	case err != nil:
		return fmt.Errorf("read the database's settings: %w", err)
	case major < 15:
		return fmt.Errorf("the database runs PostgreSQL %d, and Quorate needs 15 or later", major)
	case encoding != "UTF8":
		return fmt.Errorf("the database %q has the encoding %s, and Quorate needs UTF8: make one with `CREATE DATABASE name ENCODING 'UTF8' TEMPLATE template0`, "+
			"and move any data there with `quorate-server backup` and `restore`", name, encoding)
	case !hasSchema:
		return fmt.Errorf("the search path (%s) names no schema that exists and that this user may use: create one, or correct search_path in the database's URL", searchPath)
	}
	return nil
}

// selectRisks leaves out the roles that have the rights of a table's owner, as superusers do, and PostgreSQL's own.
const selectRisks = `
SELECT current_setting('fsync') = 'off', current_setting('synchronous_commit') = 'off', quote_ident(current_schema()),
       (SELECT coalesce(string_agg(DISTINCT quote_ident(role), ', '), '')
        FROM pg_class t, LATERAL (
            SELECT 'public'::name UNION ALL
            SELECT rolname FROM pg_roles r WHERE rolname <> current_user AND rolname !~ '^pg_' AND NOT pg_has_role(r.oid, t.relowner, 'USAGE')
        ) AS other(role)
        WHERE t.oid IN (SELECT to_regclass(name) FROM unnest($1::text[]) AS name)
        AND has_schema_privilege(role, t.relnamespace, 'USAGE')
        AND (has_table_privilege(role, t.oid, 'DELETE, TRUNCATE') OR has_any_column_privilege(role, t.oid, 'INSERT, UPDATE')))`

// Risks describes the settings of a migrated database under which Quorate works, but cannot keep its guarantees.
func Risks(ctx context.Context, databaseURL string) ([]string, error) {
	conn, err := pgconfig.Connect(ctx, databaseURL)
	if err != nil {
		return nil, err
	}
	defer func() { _ = conn.Close(ctx) }()
	var noFsync, asyncCommit bool
	var schema, writers string
	if err := conn.QueryRow(ctx, selectRisks, append(Tables(Latest()), VersionTable)).Scan(&noFsync, &asyncCommit, &schema, &writers); err != nil {
		return nil, fmt.Errorf("read the database's settings: %w", err)
	}
	var risks []string
	if noFsync {
		risks = append(risks, "the database has fsync off, so a power cut can corrupt it")
	}
	if asyncCommit {
		risks = append(risks, "the database has synchronous_commit off, so a crash can lose decisions and outputs that were already acknowledged")
	}
	if writers != "" {
		risks = append(risks, fmt.Sprintf("other database roles (%s) can write Quorate's tables in the schema %s, and so make tokens and decisions; "+
			"revoke their privileges, or move Quorate to a schema of its own", writers, schema))
	}
	return risks, nil
}
