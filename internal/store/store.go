package store

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/lru"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/pgconfig"
	"github.com/quorate-project/quorate/internal/workflow"
	"github.com/quorate-project/quorate/migrations"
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
	// Logger is told why the database was unavailable. It may be nil.
	Logger *slog.Logger
}

// Store is one replica's access to the database.
type Store struct {
	pool *pool
	// catalogTurns lets one catalog transaction of a space wait for its lock. The others wait without a connection.
	catalogTurns *spaceLimiter
	// reportTurns keeps a space's reports to a quarter of the pool, so that they leave connections for its commands.
	reportTurns *spaceLimiter
	outages     outageLog
	// version is the schema version that this server knows.
	version int64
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
	plans          *lru.Cache[inSpace[blueprint.RevisionKey], StoredPlan]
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
		timeout: config.Timeout, replicaID: uuid.New(), version: migrations.Latest(),
		catalogTurns: newSpaceLimiter(1), reportTurns: newSpaceLimiter(max(config.PoolSize/4, 1)), outages: outageLog{logger: cmp.Or(config.Logger, slog.Default())},
		plans:          lru.New[inSpace[blueprint.RevisionKey], StoredPlan](16 << 20),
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
	conns, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), poolConfig)
	s.pool = newPool(conns, config.PoolSize, s.outages.report)
	return s, err
}

// behindPooler compares the session's process ID with the one given at connection, which a pooler makes up.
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
func (s *Store) Close() { s.pool.conns.Close() }

// ReplicaID tells this process from the others on the database.
func (s *Store) ReplicaID() uuid.UUID { return s.replicaID }

// CanListen is false behind a pooler with no direct URL, where notifications never arrive.
func (s *Store) CanListen() bool { return s.listen != nil }

// Forget drops the copies of things that never change. After an outage the database may be a restored one.
func (s *Store) Forget() {
	s.plans.Purge()
	s.agentRevisions.Purge()
}

// bound applies the statement timeout. A caller who leaves does not cancel the statement, since that would close its connection.
func (s *Store) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), s.timeout)
}
