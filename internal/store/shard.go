package store

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/migrations"
)

// shard is the part of every table that holds some spaces, at the node where it was last seen.
// A database that is not distributed is one shard, with no names.
type shard struct {
	// id is Citus's ID for the shard of the table space.
	id    int64
	node  *Node
	names *tableNames
	// churn counts the rows deleted from the queue tables since they were last vacuumed.
	churn atomic.Int64
}

func (s *shard) distributed() bool { return s.names != nil }

const (
	// holdShard takes the lock that Citus takes for a write, in SHARE mode. To move or split a shard, Citus holds
	// it exclusively on every node until the new placement is committed. So the shard stays until the transaction ends.
	holdShard = `SELECT lock_shard_metadata(5, ARRAY[$1::bigint])`
	// shardIsHere is a statement of its own, so that it sees a move that holdShard waited for.
	shardIsHere = `SELECT EXISTS (SELECT FROM pg_dist_placement JOIN pg_dist_local_group USING (groupid) WHERE shardid = $1)`
	// awaitMigration is needed because the version is read from the node's copy, while a migration locks the table itself.
	awaitMigration = `LOCK TABLE ` + migrations.VersionTable + ` IN ACCESS SHARE MODE`
)

var errMoved = errors.New("the space's shard is not on the node that the cluster's metadata names")

// hold adds the statements that keep the shard on its node, and that fail with errMoved if it has left.
// No result of a later statement in the batch is then read. Those statements still run, so they must not commit a write.
func (s *shard) hold(batch *pgx.Batch) {
	batch.Queue(holdShard, s.id).QueryRow(func(row pgx.Row) error {
		err := row.Scan(nil)
		if hasCode(err, codeInternal) { // Citus has no code for a shard that a split has replaced.
			return fmt.Errorf("%w: %s", errMoved, err.Error())
		}
		return err
	})
	batch.Queue(shardIsHere, s.id).QueryRow(func(row pgx.Row) error {
		var here bool
		if err := row.Scan(&here); err != nil || here {
			return err
		}
		return errMoved
	})
}

// SendBatch runs a batch on the connection's shard.
func (c *connection) SendBatch(ctx context.Context, batch *pgx.Batch) pgx.BatchResults {
	for _, query := range batch.QueuedQueries {
		query.SQL = c.shard.names.rename(query.SQL)
	}
	return c.Conn.SendBatch(ctx, batch)
}

// each runs a statement on the connection's shard, which its transaction holds.
func (c *connection) each(ctx context.Context, visit func(pgx.Rows) error, sql string, args []any) error {
	return c.query(ctx, visit, c.shard.names.rename(sql), args)
}

// oneSpace runs each statement by itself, on a connection from the space's allowance.
type oneSpace struct {
	router  *router
	spaceID uuid.UUID
}

func (s oneSpace) each(ctx context.Context, visit func(pgx.Rows) error, sql string, args []any) error {
	return s.router.atShardOf(ctx, s.spaceID, func(at *shard) error {
		conn, err := at.acquire(ctx, s.spaceID)
		if err != nil {
			return err
		}
		defer conn.release()
		if !at.distributed() {
			return conn.each(ctx, visit, sql, args)
		}
		// A shard that has moved leaves its old rows behind for a while, so a read needs the check too.
		batch := &pgx.Batch{}
		at.hold(batch)
		batch.Queue(sql, args...).Query(func(rows pgx.Rows) error { return visitAll(rows, visit) })
		return conn.SendBatch(ctx, batch).Close()
	})
}

func (s *shard) acquire(ctx context.Context, spaceID uuid.UUID) (*connection, error) {
	conn, err := s.node.pool.acquire(ctx, spaceID)
	if err == nil {
		conn.shard = s
	}
	return conn, err
}
