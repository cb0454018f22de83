package store

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Node is a PostgreSQL server that holds spaces, with its own log of changes. A database that is not distributed has one.
type Node struct {
	store *Store
	// address is the host and port of a cluster's node.
	address string
	pool    *pool
	listen  *pgx.ConnConfig
	// pooled says that sessions are shared, so settings last only for a transaction.
	pooled bool
	// names lead to a cluster's node's own copies of the log and the version table.
	names *tableNames
	// down says that the node's last statement outside a space found it unavailable. Work across spaces
	// then leaves it out, until a reading of its log succeeds.
	down atomic.Bool
	// unannounced says that this replica has committed here since it last sent a notification.
	unannounced atomic.Bool
}

// settings keeps plans on their indexes, and ends a session whose replica froze while it held locks.
const settings = `
SELECT set_config('plan_cache_mode', 'force_generic_plan', $2),
       set_config('enable_seqscan', 'off', $2), set_config('enable_bitmapscan', 'off', $2), set_config('jit', 'off', $2),
       set_config('max_parallel_workers_per_gather', '0', $2),
       set_config('statement_timeout', $1, $2), set_config('idle_in_transaction_session_timeout', $1, $2)`

// clusterSettings keeps Citus from sending awaitMigration to the other nodes.
const clusterSettings = settings + `, set_config('citus.enable_ddl_propagation', 'off', $2)`

// open makes the node's pool, which connects only when it is first used.
func (n *Node) open(config *pgxpool.Config, settings string) error {
	config.MaxConnIdleTime = 5 * time.Minute
	config.PingTimeout = time.Second
	if n.pooled {
		config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	} else {
		config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
			_, err := conn.Exec(ctx, settings, n.store.timeoutSetting(), false)
			return err
		}
	}
	conns, err := pgxpool.NewWithConfig(context.Background(), config)
	n.pool = newPool(conns, int(config.MaxConns), n.store.outages.report)
	return err
}

// Nodes lists the nodes that held spaces when FindNodes last looked.
func (s *Store) Nodes() []*Node { return s.pool.layout.Load().nodes }

// String names the node in a log.
func (n *Node) String() string {
	if n.address == "" {
		return "the database"
	}
	return "the database node " + n.address
}

// each runs a statement that is in no space.
func (n *Node) each(ctx context.Context, visit func(pgx.Rows) error, sql string, args []any) error {
	return n.query(ctx, visit, n.names.rename(sql), args)
}

func (n *Node) query(ctx context.Context, visit func(pgx.Rows) error, sql string, args []any) error {
	conn, err := n.pool.acquire(ctx, uuid.Nil)
	if err == nil {
		defer conn.release()
		err = conn.query(ctx, visit, sql, args)
	}
	if n.address == "" {
		return err
	}
	if n.down.Store(isOutage(err)); err != nil {
		return fmt.Errorf("%s: %w", n, err)
	}
	return nil
}
