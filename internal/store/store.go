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
	// pool reaches every node.
	pool *router
	// catalogTurns lets one catalog transaction of a space wait for its lock. The others wait without a connection.
	catalogTurns *spaceLimiter
	// reportTurns keeps a space's reports to a quarter of the pool, so that they leave connections for its commands.
	reportTurns *spaceLimiter
	outages     outageLog
	// version is the schema version that this server knows.
	version   int64
	timeout   time.Duration
	replicaID uuid.UUID
	// inDoubtUntil is how long a commit that never answered might still land.
	inDoubtUntil atomic.Pointer[time.Time]

	// Plans and agent revisions never change. Runs and catalogs are used only while their stamp is the database's.
	plans          *lru.Cache[inSpace[blueprint.RevisionKey], StoredPlan]
	agentRevisions *lru.Cache[inSpace[workflow.AgentRevisionKey], *member.AgentRevision]
	runs           *lru.Cache[inSpace[uuid.UUID], stampedRun]
	catalogs       *lru.Cache[uuid.UUID, *Catalog]
	// floors are by agent. Those that were read before queuedLateAt are void.
	floors       *lru.Cache[inSpace[uuid.UUID], queueFloor]
	queuedLateAt atomic.Pointer[time.Time]
}

type inSpace[K comparable] struct {
	spaceID uuid.UUID
	key     K
}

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
		floors:         lru.New[inSpace[uuid.UUID], queueFloor](1024),
	}
	pooled, distributed, err := inspect(ctx, config.URL)
	if err != nil {
		return nil, err
	}
	entry := &Node{store: s, pooled: pooled}
	if config.ListenURL == "" && !pooled {
		config.ListenURL = config.URL
	}
	if config.ListenURL != "" {
		if entry.listen, err = pgconfig.Direct(config.ListenURL); err != nil {
			return nil, err
		}
	}
	poolConfig.MaxConns = int32(config.PoolSize)
	poolConfig.ConnConfig.Tracer = config.Tracer
	if err := entry.open(poolConfig.Copy(), settings); err != nil {
		return nil, err
	}
	s.pool = &router{store: s, entry: entry}
	if !distributed {
		s.pool.layout.Store(newLayout([]*shard{{node: entry}}))
	} else if err := s.pool.openCluster(ctx, poolConfig); err != nil {
		s.Close()
		return nil, fmt.Errorf("open the cluster: %w", err)
	}
	return s, nil
}

// inspect finds a pooler by comparing the session's process ID with the one given at connection, which a pooler makes up.
func inspect(ctx context.Context, url string) (pooled, distributed bool, err error) {
	conn, err := pgconfig.Connect(ctx, url)
	if err != nil {
		return false, false, err
	}
	defer func() { _ = conn.Close(ctx) }()
	var pid uint32
	if err := conn.QueryRow(ctx, `SELECT pg_backend_pid()`).Scan(&pid); err != nil {
		return false, false, err
	}
	distributed, err = migrations.Distributed(ctx, conn)
	return pid != conn.PgConn().PID(), distributed, err
}

func (s *Store) timeoutSetting() string { return fmt.Sprint(s.timeout.Milliseconds()) }

// Close ends every connection.
func (s *Store) Close() { s.pool.eachPool((*pgxpool.Pool).Close) }

// ReplicaID tells this process from the others on the database.
func (s *Store) ReplicaID() uuid.UUID { return s.replicaID }

// Forget drops the copies of things that never change. After an outage the database may be a restored one.
func (s *Store) Forget() {
	s.plans.Purge()
	s.agentRevisions.Purge()
}

// bound applies the statement timeout. A caller who leaves does not cancel the statement, since that would close its connection.
func (s *Store) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), s.timeout)
}
