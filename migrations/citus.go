package migrations

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"

	"github.com/quorate-project/quorate/internal/pgconfig"
)

// The number of shards into which Distribute divides the spaces.
const (
	DefaultShards = 32
	MaxShards     = 256
)

const (
	oldestCitus = 14
	// oneConnectionToEachNode makes a migration's locks and writes on a node end together. Without Citus it does nothing.
	oneConnectionToEachNode = `SELECT set_config(name, 'sequential', false) FROM pg_settings WHERE name = 'citus.multi_shard_modify_mode'`
)

// Distributed reports whether Citus has divided the database by space. It returns an error if only some of the tables are.
func Distributed(ctx context.Context, conn *pgx.Conn) (bool, error) {
	distributed, left, err := survey(ctx, conn)
	if err == nil && distributed && len(left) > 0 {
		err = fmt.Errorf("the database is distributed, but its table %s is not, or not with the table space: run `quorate-server migrate` on the coordinator", left[0])
	}
	return distributed, err
}

// selectUndistributed lists the tables that exist and are not yet as Distribute leaves them.
const selectUndistributed = `
SELECT name FROM unnest($1::text[]) WITH ORDINALITY AS wanted(name, n) LEFT JOIN pg_dist_partition ON logicalrelid = to_regclass(name)
WHERE to_regclass(name) IS NOT NULL AND CASE WHEN name = ANY ($2::text[]) THEN repmodel = 't'
    ELSE colocationid = (SELECT colocationid FROM pg_dist_partition WHERE logicalrelid = to_regclass('space') AND partmethod = 'h') END IS NOT TRUE
ORDER BY n`

// survey reports whether the table space is distributed and, if Citus is installed, which tables are not.
func survey(ctx context.Context, conn *pgx.Conn) (distributed bool, left []string, err error) {
	var citus, migrated bool
	err = conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_extension WHERE extname = 'citus'), to_regclass('space') IS NOT NULL`).Scan(&citus, &migrated)
	if err != nil || !citus || !migrated {
		return false, nil, err
	}
	rows, _ := conn.Query(ctx, selectUndistributed, slices.Concat(unsharded, ShardedTables()), unsharded) // CollectRows returns its error.
	left, err = pgx.CollectRows(rows, pgx.RowTo[string])
	return err == nil && !slices.Contains(left, "space"), left, err
}

// Distribute migrates a Citus cluster's database, and divides its rows by space among the nodes. No server may be running.
// It divides all the tables or none. It reports false if the database was already distributed.
func Distribute(ctx context.Context, databaseURL string, shards int) (divided bool, err error) {
	if shards < 1 || shards > MaxShards {
		return false, fmt.Errorf("the number of shards must be from 1 to %d, and not %d", MaxShards, shards)
	}
	conn, err := pgconfig.Connect(ctx, databaseURL)
	if err != nil {
		return false, err
	}
	defer func() { _ = conn.Close(ctx) }()
	if distributed, _, err := survey(ctx, conn); err != nil {
		return false, err
	} else if distributed {
		return false, Apply(ctx, databaseURL)
	}
	if err := refuseUnfitCluster(ctx, conn); err != nil {
		return false, err
	}
	if err := Apply(ctx, databaseURL); err != nil {
		return false, err
	}
	err = withProvider(ctx, databaseURL, func(*goose.Provider, int64, int64) error { return distributeTables(ctx, conn, shards) })
	return err == nil, err
}

func refuseUnfitCluster(ctx context.Context, conn *pgx.Conn) error {
	var major int
	err := conn.QueryRow(ctx, `SELECT split_part(extversion, '.', 1)::int FROM pg_extension WHERE extname = 'citus'`).Scan(&major)
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return errors.New("the database does not have the extension citus: run `CREATE EXTENSION citus` in it on every node, and then add the nodes")
	case err != nil:
		return err
	case major < oldestCitus:
		return fmt.Errorf("the database has Citus %d, and Quorate needs %d or later", major, oldestCitus)
	}
	const query = `
SELECT citus_is_coordinator(), EXISTS (SELECT FROM pg_dist_node WHERE groupid = 0),
       (SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
        AND application_name = current_setting('application_name'))`
	var coordinator, listed bool
	var sessions int
	switch err := conn.QueryRow(ctx, query).Scan(&coordinator, &listed, &sessions); {
	case err != nil:
		return err
	case !listed:
		return errors.New("the cluster does not list its coordinator: run `SELECT citus_set_coordinator_host('HOST', PORT)` there, and then add the nodes")
	case !coordinator:
		return errors.New("the database's URL names a worker node; give the coordinator's")
	case sessions > 0:
		return fmt.Errorf("a server has %d connections to the database, and it learns that a database is distributed only as it starts; stop every server first", sessions)
	}
	return nil
}

// distributeTables distributes, in one transaction, each table that is not yet. shards matters only if the table space is one of them.
func distributeTables(ctx context.Context, conn *pgx.Conn, shards int) error {
	_, left, err := survey(ctx, conn)
	if err != nil || len(left) == 0 {
		return err
	}
	return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SET LOCAL citus.multi_shard_modify_mode = sequential; SET LOCAL citus.shard_replication_factor = 1`); err != nil {
			return err
		}
		for _, table := range left {
			switch {
			case slices.Contains(unsharded, table):
				_, err = tx.Exec(ctx, `SELECT create_reference_table($1)`, table)
			case table == "space":
				_, err = tx.Exec(ctx, `SELECT create_distributed_table('space', 'id', shard_count := $1)`, shards)
			default:
				_, err = tx.Exec(ctx, `SELECT create_distributed_table($1, 'space_id', colocate_with := 'space')`, table)
			}
			if err != nil {
				return fmt.Errorf("distribute the table %s: %w", table, err)
			}
		}
		// The rows that were copied would stay on the coordinator, where neither retention nor redaction reaches them.
		_, err := tx.Exec(ctx, `SELECT truncate_local_data_after_distributing_table(name::regclass) FROM unnest($1::text[]) AS name`, left)
		return err
	})
}

// keepDistributed distributes the tables that migrations have added to a distributed database. It is called
// before and after each migration, so it also finishes an upgrade that was interrupted between the two.
func keepDistributed(ctx context.Context, databaseURL string) error {
	conn, err := pgconfig.Connect(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	if distributed, _, err := survey(ctx, conn); err != nil || !distributed {
		return err
	}
	return distributeTables(ctx, conn, 0)
}
