package store

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/quorate-project/quorate/internal/lru"
)

// router sends each statement to the node that has its rows. What it knows of a cluster
// is only a guess, which shard.hold checks. In a database that is not distributed it has nothing to choose.
type router struct {
	store *Store
	// entry is the server that the database's URL names.
	entry  *Node
	layout atomic.Pointer[layout]

	// The rest is set only for a cluster.
	config *pgxpool.Config
	// shardIDs remembers where Citus puts each space.
	shardIDs *lru.Cache[uuid.UUID, int64]
	// mu guards nodes, which has every node that was ever seen, by its address.
	mu    sync.Mutex
	nodes map[string]*Node
}

func (r *router) distributed() bool { return r.config != nil }

// atShardOf calls use with the shard that holds a space, and again if that shard turns out to have moved.
// use must begin with shard.hold.
func (r *router) atShardOf(ctx context.Context, spaceID uuid.UUID, use func(*shard) error) error {
	known := r.layout.Load()
	if !r.distributed() {
		return use(known.shards[0])
	}
	at, err := r.locate(ctx, known, spaceID)
	for err == nil {
		// Once Citus has dropped what a shard left behind, a statement fails as it is prepared, before the check.
		if err = use(at); !errors.Is(err, errMoved) && !hasCode(err, codeUndefinedTable) {
			return err
		}
		left, failure := at, err
		if known, err = r.readLayout(ctx, left.node); err != nil {
			break
		}
		if at, err = r.locate(ctx, known, spaceID); err == nil && at.id == left.id && at.node == left.node {
			return failure
		}
	}
	return err
}

const shardOfSpace = `SELECT get_shard_id_for_distribution_column('space', $1::uuid)`

func (r *router) locate(ctx context.Context, known *layout, spaceID uuid.UUID) (*shard, error) {
	shardID, _ := r.shardIDs.Get(spaceID)
	if known.shards[shardID] != nil {
		return known.shards[shardID], nil
	}
	err := r.atAnyNode(ctx, func(node *Node) error {
		err := node.each(ctx, func(rows pgx.Rows) error { return rows.Scan(&shardID) }, shardOfSpace, []any{present(spaceID)})
		if err == nil && known.shards[shardID] == nil {
			known, err = r.readLayout(ctx, node) // A shard was split.
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if known.shards[shardID] == nil {
		return nil, errMoved
	}
	r.shardIDs.Put(spaceID, shardID, 1)
	return known.shards[shardID], nil
}

// upNodes leaves out the nodes that are down, unless all are.
func (l *layout) upNodes() []*Node {
	if up := slices.DeleteFunc(slices.Clone(l.nodes), func(node *Node) bool { return node.down.Load() }); len(up) > 0 {
		return up
	}
	return slices.Clone(l.nodes)
}

// atAnyNode calls use with one node after another until one is available. The entry is the last, since a coordinator should have no work.
func (r *router) atAnyNode(ctx context.Context, use func(*Node) error) (err error) {
	nodes := r.layout.Load().upNodes()
	rand.Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
	for _, node := range append(nodes, r.entry) {
		if err = use(node); !isOutage(err) || ctx.Err() != nil {
			break
		}
	}
	return err
}

// atEachNode calls use with each node that is up, and gives each a timeout of its own. An outage is returned only if it is of them all.
func (r *router) atEachNode(ctx context.Context, known *layout, use func(context.Context, *Node) error) error {
	var outage error
	answered := false
	for _, node := range known.upNodes() {
		bounded, cancel := r.store.bound(ctx)
		err := use(bounded, node)
		cancel()
		switch {
		case err == nil:
			answered = true
		case isOutage(err):
			outage = r.store.classify(err)
		default:
			return err
		}
	}
	if answered {
		return nil
	}
	return outage
}

// each runs a statement that is in no space. In a cluster, one that reads spaces' tables runs once for each shard,
// and visit gets the rows of them all, in no order. They are only hints: some may be missing, and some out of date.
// Any other statement runs on any node, and must be safe to repeat.
func (r *router) each(ctx context.Context, visit func(pgx.Rows) error, sql string, args []any) error {
	if !r.distributed() {
		return r.entry.each(ctx, visit, sql, args)
	}
	known := r.layout.Load()
	if first := known.held[known.nodes[0]][0]; first.names.rename(sql) == first.node.names.rename(sql) {
		return r.atAnyNode(ctx, func(node *Node) error { return node.each(ctx, visit, sql, args) })
	}
	return r.atEachNode(ctx, known, func(ctx context.Context, node *Node) error {
		parts := column(known.held[node], func(s *shard) string { return "(" + s.names.rename(sql) + ")" })
		err := node.query(ctx, visit, strings.Join(parts, " UNION ALL "), args)
		if hasCode(err, codeUndefinedTable) {
			_, err = r.readLayout(ctx, node) // A shard has moved. The next search will find it.
		}
		return err
	})
}

// eachPool calls use with every pool that was ever opened.
func (r *router) eachPool(use func(*pgxpool.Pool)) {
	r.mu.Lock()
	nodes := slices.AppendSeq([]*Node{r.entry}, maps.Values(r.nodes))
	r.mu.Unlock()
	for _, node := range nodes {
		use(node.pool.conns)
	}
}
