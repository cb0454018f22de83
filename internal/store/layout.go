package store

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"strconv"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/quorate-project/quorate/internal/lru"
	"github.com/quorate-project/quorate/internal/pgconfig"
	"github.com/quorate-project/quorate/migrations"
)

// layout is which node held each shard at one time. It never changes.
type layout struct {
	shards map[int64]*shard
	// nodes are those that hold a shard.
	nodes []*Node
	held  map[*Node][]*shard
}

func newLayout(shards []*shard) *layout {
	l := &layout{shards: by(shards, func(s *shard) int64 { return s.id }), held: map[*Node][]*shard{}}
	for _, s := range shards {
		if l.held[s.node] == nil {
			l.nodes = append(l.nodes, s.node)
		}
		l.held[s.node] = append(l.held[s.node], s)
	}
	return l
}

const (
	// rememberedSpaces bounds the spaces whose shard is known without asking.
	rememberedSpaces = 100_000
	// preparedOnANode is twice the driver's default, since each shard has statements of its own.
	preparedOnANode = 1024
)

// openCluster has the router follow a Citus cluster. Its nodes are reached with the entry's settings, each at its own address.
func (r *router) openCluster(ctx context.Context, config *pgxpool.Config) error {
	r.config, r.nodes, r.shardIDs = config, map[string]*Node{}, lru.New[uuid.UUID, int64](rememberedSpaces)
	r.layout.Store(newLayout(nil))
	if err := r.entry.each(ctx, refuseOtherOwner, selectOtherOwner, nil); err != nil {
		return err
	}
	_, err := r.readLayout(ctx, r.entry)
	return err
}

const selectOtherOwner = `SELECT current_user::text, relowner::regrole::text FROM pg_class WHERE oid = to_regclass('space') AND NOT pg_has_role(relowner, 'USAGE')`

func refuseOtherOwner(rows pgx.Rows) error {
	var user, owner string
	if err := rows.Scan(&user, &owner); err != nil {
		return err
	}
	return fmt.Errorf("the user %s does not own the tables, and Citus lets only their owner hold a shard; connect as %s", user, owner)
}

// FindNodes reads again where a cluster's shards are. Commands find that out for themselves, but work across spaces does not.
func (s *Store) FindNodes(ctx context.Context) error {
	if !s.pool.distributed() {
		return nil
	}
	ctx, cancel := s.bound(ctx)
	defer cancel()
	return s.classify(s.pool.atAnyNode(ctx, func(node *Node) error {
		_, err := s.pool.readLayout(ctx, node)
		return err
	}))
}

// placement is a row of selectPlacements.
type placement struct {
	shardID int64
	host    string
	port    uint16
	// tables and shards name the tables that were asked for, and their shards that go with this one.
	tables, shards []string
}

func (p placement) address() string { return net.JoinHostPort(p.host, strconv.Itoa(int(p.port))) }

const selectPlacements = `
SELECT own.shardid, nodename, nodeport, parts.* FROM pg_dist_shard own JOIN pg_dist_placement USING (shardid) JOIN pg_dist_node USING (groupid),
LATERAL (SELECT array_agg(wanted), array_agg(shard_name(part.logicalrelid, part.shardid)) FROM unnest($1::text[]) AS wanted,
         LATERAL (SELECT * FROM pg_dist_shard WHERE logicalrelid = to_regclass(wanted) OFFSET 0) part
         WHERE part.shardminvalue IS NULL OR part.shardminvalue = own.shardminvalue) parts
WHERE own.logicalrelid = 'space'::regclass AND noderole = 'primary' ORDER BY own.shardid`

func (n *Node) placements(ctx context.Context, tables []string) (found []placement, err error) {
	err = n.each(ctx, func(rows pgx.Rows) error {
		var p placement
		err := rows.Scan(&p.shardID, &p.host, &p.port, &p.tables, &p.shards)
		found = append(found, p)
		return err
	}, selectPlacements, []any{tables})
	if err == nil && len(found) == 0 {
		err = errors.New("the table space is no longer distributed; restart the server")
	}
	return found, err
}

// nodeTables are read from each node's own copy. The directories are left to Citus, which writes all their copies together.
var nodeTables = []string{"change", migrations.VersionTable}

// readLayout asks a node where the shards are, and goes by its answer from now on.
func (r *router) readLayout(ctx context.Context, from *Node) (*layout, error) {
	known := r.layout.Load()
	unchanged := func(p placement) bool {
		return known.shards[p.shardID] != nil && known.shards[p.shardID].node.address == p.address()
	}
	found, err := from.placements(ctx, nil)
	if err != nil || !slices.ContainsFunc(found, func(p placement) bool { return !unchanged(p) }) {
		return known, err
	}
	if found, err = from.placements(ctx, append(migrations.ShardedTables(), nodeTables...)); err != nil {
		return nil, err
	}
	shards := make([]*shard, len(found))
	for i, p := range found {
		if unchanged(p) {
			shards[i] = known.shards[p.shardID]
		} else if shards[i], err = r.shardAt(p); err != nil {
			return nil, err
		}
	}
	next := newLayout(shards)
	if len(next.shards) < len(shards) {
		return nil, errors.New("a shard has more than one placement, and Quorate writes only one; set citus.shard_replication_factor to 1")
	}
	r.layout.Store(next)
	return next, nil
}

func (r *router) shardAt(p placement) (*shard, error) {
	names := map[string]string{}
	for i, table := range p.tables {
		names[table] = p.shards[i]
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.nodes[p.address()] == nil {
		own := maps.Clone(names)
		maps.DeleteFunc(own, func(table, _ string) bool { return !slices.Contains(nodeTables, table) })
		config := r.config.Copy()
		pgconfig.Redirect(config.ConnConfig, p.host, p.port)
		node := &Node{store: r.store, address: p.address(), names: newTableNames(own), listen: config.ConnConfig.Copy()}
		node.listen.Tracer = nil
		config.ConnConfig.StatementCacheCapacity = max(config.ConnConfig.StatementCacheCapacity, preparedOnANode)
		if err := node.open(config, clusterSettings); err != nil {
			return nil, fmt.Errorf("%s: %w", node, err)
		}
		r.nodes[node.address] = node
	}
	return &shard{id: p.shardID, node: r.nodes[p.address()], names: newTableNames(names)}, nil
}
