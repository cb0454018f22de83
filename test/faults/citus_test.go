package faults

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/quorate-project/quorate/internal/localpg"
	"github.com/quorate-project/quorate/internal/pgconfig"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
	"github.com/quorate-project/quorate/internal/service"
	"github.com/quorate-project/quorate/migrations"
)

// citus is a cluster that the test may crash, so it is the test's own and not the one that pgtest.CitusVariable names.
// QUORATE_PG_BIN must lead to a PostgreSQL that has Citus.
type citus struct {
	coordinator *localpg.Cluster
	// workers are known to the cluster by the addresses of their links. The last is a spare, and not at first in the cluster.
	workers []*localpg.Cluster
	links   []*proxy
	ports   []string
}

const spare = 2

func startCitus(t *testing.T) *citus {
	pgtest.NeedCitus(t)
	startNode := func() (*localpg.Cluster, int) {
		free, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		port := free.Addr().(*net.TCPAddr).Port
		must(t, free.Close())
		node := startPostgres(t, localpg.Config{Port: port, Settings: map[string]string{
			"shared_preload_libraries": "citus", "wal_level": "logical", "shared_buffers": "64MB", "max_connections": "200",
			"citus.local_hostname": "127.0.0.1", "citus.node_conninfo": "sslmode=disable",
		}})
		pgtest.SQL(t, node.URL("postgres"), `CREATE EXTENSION citus`)
		return node, port
	}
	coordinator, port := startNode()
	c := &citus{coordinator: coordinator}
	pgtest.SQL(t, c.url(), fmt.Sprintf(`SELECT citus_set_coordinator_host('127.0.0.1', %d)`, port))
	for i := range spare + 1 {
		worker, _ := startNode()
		link, _ := databaseProxy(t, worker.URL("postgres"))
		c.workers, c.links, c.ports = append(c.workers, worker), append(c.links, link), append(c.ports, strings.TrimPrefix(link.addr, "127.0.0.1:"))
		if i != spare {
			pgtest.SQL(t, c.url(), `SELECT citus_add_node(`+c.address(i)+`)`)
		}
	}
	_, err := migrations.Distribute(t.Context(), c.url()+"&application_name=distribute", pgtest.Shards)
	must(t, err)
	return c
}

func (c *citus) url() string { return c.coordinator.TCPURL("postgres") }

func (c *citus) address(worker int) string { return `'127.0.0.1', ` + c.ports[worker] }

// ask runs statements on the coordinator, each by itself, and returns the first value that the last one gave.
func (c *citus) ask(ctx context.Context, statements ...string) (answer string, err error) {
	conn, err := pgconfig.Connect(ctx, c.url())
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	for _, statement := range statements {
		results, err := conn.PgConn().Exec(ctx, statement).ReadAll()
		if err != nil {
			return "", fmt.Errorf("%s: %w", statement, err)
		}
		if rows := results[0].Rows; len(rows) > 0 {
			answer = string(rows[0][0])
		}
	}
	return answer, nil
}

func shardOf(slug string) string {
	return `(SELECT get_shard_id_for_distribution_column('space', space_id) FROM space_directory WHERE slug = '` + slug + `')`
}

// holder finds the worker that has a space, and the space's shard.
func (c *citus) holder(ctx context.Context, slug string) (worker int, shardID string, err error) {
	if shardID, err = c.ask(ctx, shardOf(slug)); err != nil {
		return 0, "", err
	}
	port, err := c.ask(ctx, `SELECT nodeport FROM pg_dist_shard_placement WHERE shardid = `+shardID)
	return slices.Index(c.ports, port), shardID, err
}

// move takes a space's shard to a worker, unless it is there.
func (c *citus) move(ctx context.Context, slug string, to int, mode string) error {
	from, shardID, err := c.holder(ctx, slug)
	if err == nil && from != to {
		_, err = c.ask(ctx, fmt.Sprintf(`SELECT citus_move_shard_placement(%s, %s, %s, '%s')`, shardID, c.address(from), c.address(to), mode))
	}
	return err
}

// deployOnCitus is newDeployment for a cluster. Each fault strikes the worker that has the workload's space at the time.
func deployOnCitus(t *testing.T, env []string) (*deployment, []fault) {
	c := startCitus(t)
	d := &deployment{postgres: c.coordinator, links: c.links}
	for range 3 {
		d.replicas = append(d.replicas, startReplica(t, c.url(), env...))
	}
	faults := append(d.faults(), c.faults()...)
	for i, each := range faults {
		faults[i].name = strings.Replace(each.name, "PostgreSQL", "coordinator", 1)
		faults[i].inject = func(ctx context.Context, _ int, lasts time.Duration) (bool, error) {
			holder, _, err := c.holder(ctx, "default")
			if err != nil {
				return false, err
			}
			return each.inject(ctx, holder, lasts)
		}
	}
	return d, faults
}

func (c *citus) faults() []fault {
	moved := func(mode string) func(context.Context, int, time.Duration) (bool, error) {
		return func(ctx context.Context, holder int, _ time.Duration) (bool, error) {
			return true, c.move(ctx, "default", (holder+1)%spare, mode)
		}
	}
	spareAdded := false
	return []fault{
		{"worker crashed", func(ctx context.Context, holder int, lasts time.Duration) (bool, error) {
			if err := c.workers[holder].Crash(ctx); err != nil {
				return false, err
			}
			service.Sleep(ctx, lasts)
			return true, c.workers[holder].Restart(ctx)
		}},
		{"shard moved while it was written", moved("force_logical")},
		{"shard moved while writes waited", moved("block_writes")},
		{"node added and rebalanced, or drained and removed", func(ctx context.Context, _ int, _ time.Duration) (bool, error) {
			if spareAdded = !spareAdded; !spareAdded {
				_, err := c.ask(ctx, `SELECT citus_drain_node(`+c.address(spare)+`, 'force_logical')`,
					`CALL citus_cleanup_orphaned_resources()`, `SELECT citus_remove_node(`+c.address(spare)+`)`)
				return true, err
			}
			_, err := c.ask(ctx, `SELECT citus_add_node(`+c.address(spare)+`)`,
				`SELECT rebalance_table_shards(rebalance_strategy := 'by_shard_count', shard_transfer_mode := 'force_logical')`)
			if err != nil {
				return false, err
			}
			return true, c.move(ctx, "default", spare, "force_logical")
		}},
	}
}

func TestANodeThatIsDownStopsOnlyItsOwnSpaces(t *testing.T) {
	c := startCitus(t)
	first := servertest.Start(t, onDatabase(c.url()))
	lost := newTeam(first.Admin(t))
	down, _, err := c.holder(t.Context(), "default")
	must(t, err)
	var kept team
	for n, holder := 0, down; holder == down; n++ {
		slug := fmt.Sprint("space-", n)
		kept.admin = lost.admin.As(lost.admin.Mutate("createSpace", vars{"slug": slug}, "adminToken").Get("adminToken").Str)
		holder, _, err = c.holder(t.Context(), slug)
		must(t, err)
	}
	kept = newTeam(kept.admin)
	second := first.Replica(t)
	waiting := lost.admin.StartRun("signed-off", nil)

	works := func(m team) {
		t.Helper()
		run := persist(t, m.admin, "startRun", vars{"workflowId": "timed"}, "run { id }").Get("run.id").Str
		awaitStatus(t, m.at(second).admin, run, "SUCCEEDED")
		run = m.admin.StartRun("one-task", nil)
		stream := m.at(second).admin.Subscribe(statusQuery, vars{"id": run})
		stream.Next()
		m.worker.Work("done", "")
		stream.Until("data.runStatus.status", "SUCCEEDED")
	}
	must(t, c.workers[down].Crash(t.Context()))
	expect(t, "a command in a space of the node", lost.admin.TryMutate("startRun", vars{"workflowId": "one-task"}, "__typename").Code(), "UNAVAILABLE")
	works(kept)
	expect(t, "a new token, which needs every node", kept.admin.TryMutate("createToken", vars{"name": "new"}, "__typename").Code(), "UNAVAILABLE")

	started := startReplica(t, c.url())
	expect(t, "the readiness of a replica that starts meanwhile", statusOf(started.URL+"/readyz"), 200)
	kept.admin.At(&servertest.Server{URL: started.URL}).StartRun("timed", nil)

	must(t, c.workers[down].Restart(t.Context()))
	must(t, c.coordinator.Crash(t.Context()))
	works(kept)
	persist(t, lost.admin, "cancelRun", vars{"runId": waiting}, "__typename")
	works(lost)
}
