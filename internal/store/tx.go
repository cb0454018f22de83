package store

import (
	"context"
	"encoding/binary"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// tx is a transaction in one space. Its statements go out in pipelined batches.
type tx struct {
	Reader
	conn *connection
	// Now is the database's time once the locks were held.
	Now time.Time
	// Catalog is the space's members, tokens and workflows as of Now.
	Catalog *Catalog
	// HighQueued says that some task of the space had HIGH priority and was in the queue.
	HighQueued bool
}

// pipeline is a batch of statements in one space.
type pipeline struct {
	pgx.Batch
	spaceID uuid.UUID
}

// add queues a statement with the space as $1.
func (p *pipeline) add(sql string, args ...any) *pgx.QueuedQuery {
	return p.Queue(sql, encodable(append([]any{p.spaceID}, args...))...)
}

func (p *pipeline) addEach(visit func(pgx.Rows) error, sql string, args ...any) {
	p.add(sql, args...).Query(func(rows pgx.Rows) error { return visitAll(rows, visit) })
}

const (
	lockSpaceShared    = `SELECT ` + schemaVersion + `, pg_advisory_xact_lock_shared($1)`
	lockSpaceExclusive = `SELECT ` + schemaVersion + `, pg_advisory_xact_lock($1)`
	// readClock is a statement of its own, since one that waited for a lock keeps its old snapshot.
	readClock = `SELECT clock_timestamp(), (SELECT catalog_stamp FROM space WHERE id = $1),
    (SELECT space_id FROM queue WHERE space_id = $1 AND rank < 0 ORDER BY space_id LIMIT 1) IS NOT NULL`
)

// begin checks the schema version, takes the space's lock and any locks that more adds, and reads the clock, all in one round trip.
// more is called again if the space has moved to another node. What it adds must not write.
func (s *Store) begin(ctx context.Context, spaceID uuid.UUID, lockSpace string, more func(*pipeline)) (t *tx, err error) {
	ctx, cancel := s.bound(ctx)
	defer cancel()
	err = s.pool.atShardOf(ctx, spaceID, func(at *shard) (err error) {
		t, err = s.beginAt(ctx, at, spaceID, lockSpace, more)
		return err
	})
	return t, s.classify(err)
}

// beginAt holds the shard before it takes any other lock. A lock is one node's, so it excludes others only while the space stays there.
func (s *Store) beginAt(ctx context.Context, at *shard, spaceID uuid.UUID, lockSpace string, more func(*pipeline)) (*tx, error) {
	conn, err := at.acquire(ctx, spaceID)
	if err != nil {
		return nil, err
	}
	t := &tx{Reader: Reader{store: s, db: conn, spaceID: spaceID}, conn: conn}
	batch := &pipeline{spaceID: spaceID}
	batch.Queue(`BEGIN ISOLATION LEVEL READ COMMITTED`)
	if at.node.pooled {
		batch.Queue(settings, s.timeoutSetting(), true)
	}
	if at.distributed() {
		at.hold(&batch.Batch)
		batch.Queue(awaitMigration)
	}
	batch.Queue(lockSpace, int64(binary.BigEndian.Uint64(spaceID[8:]))).Query(func(rows pgx.Rows) error { return visitAll(rows, s.checkVersion) })
	more(batch)
	var stamp uuid.UUID
	batch.addEach(func(rows pgx.Rows) error { return rows.Scan(&t.Now, intoID(&stamp), &t.HighQueued) }, readClock)
	if err := conn.SendBatch(ctx, &batch.Batch).Close(); err != nil {
		t.Close(ctx)
		return nil, err
	}
	t.Now, t.Catalog = t.Now.UTC(), s.catalogAt(spaceID, stamp)
	return t, nil
}

// commit sends the last statements and COMMIT in one round trip. Unless RolledBack
// says otherwise, an error leaves the outcome unknown.
func (t *tx) commit(ctx context.Context, batch *pipeline) error {
	ctx, cancel := t.store.bound(ctx)
	defer cancel()
	batch.Queue(`COMMIT`)
	err := t.store.classify(t.conn.SendBatch(ctx, &batch.Batch).Close())
	t.conn.shard.node.unannounced.Store(true)
	if err != nil && !RolledBack(err) {
		doubtEnds := time.Now().Add(2 * t.store.timeout)
		t.store.inDoubtUntil.Store(&doubtEnds)
	}
	return err
}

// Close rolls back whatever was not committed, and frees the connection.
func (t *tx) Close(ctx context.Context) {
	if pg := t.conn.Conn.Conn().PgConn(); !pg.IsClosed() && pg.TxStatus() != 'I' {
		ctx, cancel := t.store.bound(ctx)
		defer cancel()
		_, _ = t.conn.Exec(ctx, `ROLLBACK`) // If this fails, Release drops the connection.
	}
	t.conn.release()
}
