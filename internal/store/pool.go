package store

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// slotRest is how long the pool stays smaller after the database had no connection to give.
	slotRest = 30 * time.Second
	// fullGap is how often a pool that has no connection at all asks for one.
	fullGap = 100 * time.Millisecond
)

// pool hands out connections. No space gets all of them, and where the database
// allows fewer than the pool's size, callers wait for the ones that it does allow.
type pool struct {
	conns *pgxpool.Pool
	// slots has an entry for each connection that is in use, and for each that the database refused lately.
	slots   chan struct{}
	resting atomic.Int32
	spaces  *spaceLimiter
	// onFull is told when the database refuses a connection for being at its limit.
	onFull func(error)
}

func newPool(conns *pgxpool.Pool, size int, onFull func(error)) *pool {
	keptForOthers := max(size/4, 1)
	return &pool{conns: conns, slots: make(chan struct{}, size), spaces: newSpaceLimiter(max(size-keptForOthers, 1)), onFull: onFull}
}

// connection is on loan from the pool until it is released.
type connection struct {
	*pgxpool.Conn
	pool    *pool
	spaceID uuid.UUID
	// shard is nil for work that is in no space.
	shard *shard
}

// acquire waits for a connection. Work that is in no space passes the zero ID, and shares one allowance.
func (p *pool) acquire(ctx context.Context, spaceID uuid.UUID) (*connection, error) {
	if err := p.spaces.enter(ctx, spaceID); err != nil {
		return nil, err
	}
	conn, err := p.connect(ctx)
	if err != nil {
		p.spaces.leave(spaceID)
		return nil, err
	}
	return &connection{Conn: conn, pool: p, spaceID: spaceID}, nil
}

func (p *pool) connect(ctx context.Context) (*pgxpool.Conn, error) {
	for {
		select {
		case p.slots <- struct{}{}:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		conn, err := p.conns.Acquire(ctx)
		if err == nil {
			return conn, nil
		}
		if !hasCode(err, codeTooManyConnections) {
			<-p.slots
			return nil, err
		}
		p.onFull(err)
		p.restSlot()
	}
}

// restSlot takes the caller's slot out of use for a while. The last slot rests only briefly.
func (p *pool) restSlot() {
	rest := slotRest
	if int(p.resting.Add(1)) >= cap(p.slots) {
		rest = fullGap
	}
	time.AfterFunc(rest, func() {
		p.resting.Add(-1)
		<-p.slots
	})
}

func (c *connection) release() {
	c.Release()
	<-c.pool.slots
	c.pool.spaces.leave(c.spaceID)
}

func (c *connection) query(ctx context.Context, visit func(pgx.Rows) error, sql string, args []any) error {
	rows, err := c.Query(ctx, sql, args...)
	if err != nil {
		return err
	}
	return visitAll(rows, visit)
}
