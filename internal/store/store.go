// Package store holds all of the server's SQL, a file for each topic. No rule lives here.
//
// Statements take arrays, so that one serves a whole batch, and $1 is always the
// space. Plans are generic and often made while a table is empty, so a look-up by
// many keys is a LATERAL subquery for each key, which leaves the planner no bad choice.
package store

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/lru"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/pgconfig"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Config says how to reach the database.
type Config struct {
	URL string
	// ListenURL is a direct connection for LISTEN, where URL leads to a transaction pooler.
	ListenURL string
	PoolSize  int
	// Timeout bounds each statement, with the wait for a connection.
	Timeout time.Duration
	Tracer  pgx.QueryTracer
}

// Store is one replica's access to the database.
type Store struct {
	pool    *pgxpool.Pool
	listen  *pgx.ConnConfig
	timeout time.Duration
	// pooled says that sessions are shared, so settings last only for a transaction.
	pooled    bool
	replicaID uuid.UUID
	// churn counts the rows deleted from the queue tables since they were last vacuumed.
	churn atomic.Int64
	// inDoubtUntil is how long a commit that never answered might still land.
	inDoubtUntil atomic.Pointer[time.Time]

	// Plans and agent revisions never change. Runs and catalogs are used only while their stamp is the database's.
	plans          *lru.Cache[inSpace[blueprint.RevisionKey], *definition.Plan]
	agentRevisions *lru.Cache[inSpace[workflow.AgentRevisionKey], *member.AgentRevision]
	runs           *lru.Cache[inSpace[uuid.UUID], stampedRun]
	catalogs       *lru.Cache[uuid.UUID, *Catalog]
}

type inSpace[K comparable] struct {
	spaceID uuid.UUID
	key     K
}

// settings keeps plans on their indexes, and ends a session whose replica froze while it held locks.
const settings = `
SELECT set_config('plan_cache_mode', 'force_generic_plan', $2),
       set_config('enable_seqscan', 'off', $2), set_config('enable_bitmapscan', 'off', $2), set_config('jit', 'off', $2),
       set_config('max_parallel_workers_per_gather', '0', $2),
       set_config('statement_timeout', $1, $2), set_config('idle_in_transaction_session_timeout', $1, $2)`

// Open connects to a migrated database.
func Open(ctx context.Context, config Config) (*Store, error) {
	poolConfig, err := pgconfig.Pool(config.URL)
	if err != nil {
		return nil, err
	}
	s := &Store{
		timeout: config.Timeout, replicaID: uuid.New(),
		plans:          lru.New[inSpace[blueprint.RevisionKey], *definition.Plan](16 << 20),
		agentRevisions: lru.New[inSpace[workflow.AgentRevisionKey], *member.AgentRevision](8 << 20),
		runs:           lru.New[inSpace[uuid.UUID], stampedRun](32 << 20),
		catalogs:       lru.New[uuid.UUID, *Catalog](1024),
	}
	if s.pooled, err = behindPooler(ctx, config.URL); err != nil {
		return nil, err
	}
	if config.ListenURL == "" && !s.pooled {
		config.ListenURL = config.URL
	}
	if config.ListenURL != "" {
		if s.listen, err = pgconfig.Direct(config.ListenURL); err != nil {
			return nil, err
		}
	}
	poolConfig.MaxConns = int32(config.PoolSize)
	poolConfig.MaxConnIdleTime = 5 * time.Minute
	poolConfig.PingTimeout = time.Second
	poolConfig.ConnConfig.Tracer = config.Tracer
	if s.pooled {
		poolConfig.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	} else {
		poolConfig.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
			_, err := conn.Exec(ctx, settings, s.timeoutSetting(), false)
			return err
		}
	}
	s.pool, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), poolConfig)
	return s, err
}

// behindPooler tells by the process ID: a pooler makes up the one that it gives a client.
func behindPooler(ctx context.Context, url string) (bool, error) {
	config, err := pgconfig.Direct(url)
	if err != nil {
		return false, err
	}
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return false, fmt.Errorf("connect to the database: %w", err)
	}
	defer func() { _ = conn.Close(ctx) }()
	var pid uint32
	err = conn.QueryRow(ctx, `SELECT pg_backend_pid()`).Scan(&pid)
	return pid != conn.PgConn().PID(), err
}

func (s *Store) timeoutSetting() string { return fmt.Sprint(s.timeout.Milliseconds()) }

// Close ends every connection.
func (s *Store) Close() { s.pool.Close() }

// ReplicaID tells this process from the others on the database.
func (s *Store) ReplicaID() uuid.UUID { return s.replicaID }

// CanListen is false behind a pooler with no direct URL, where notifications never arrive.
func (s *Store) CanListen() bool { return s.listen != nil }

// Ping returns UNAVAILABLE unless the database answers.
func (s *Store) Ping(ctx context.Context) error {
	return s.classify(s.pool.Ping(ctx))
}

// Forget drops the copies of things that never change. After an outage the database may be a restored one.
func (s *Store) Forget() {
	s.plans.Purge()
	s.agentRevisions.Purge()
}

// bound gives a statement its time. A caller who leaves does not cancel it, since that would cost the connection.
func (s *Store) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), s.timeout)
}
