package store

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/pgtest"
)

// movable is a space in a cluster. Its stores never call FindNodes, so each goes by what it last found out for itself.
type movable struct {
	*testing.T
	url     string
	spaceID uuid.UUID
}

func newMovable(t *testing.T) movable {
	pgtest.NeedCitus(t)
	t.Parallel()
	m := movable{t, pgtest.NewDatabase(t), uuid.New()}
	m.sql(`INSERT INTO space (id, slug, name, created_at, catalog_stamp) VALUES ('%[1]s', 'space', 'first', now(), '%[1]s')`)
	return m
}

func (m movable) sql(format string) string {
	m.Helper()
	return pgtest.SQL(m, m.url, fmt.Sprintf(format, m.spaceID))
}

func (m movable) store() *Store {
	s, err := Open(m.Context(), Config{URL: m.url, PoolSize: 4, Timeout: time.Minute})
	if err != nil {
		m.Fatal(err)
	}
	m.Cleanup(s.Close)
	return s
}

const moveSpace = `
SELECT citus_move_shard_placement(shardid, here.nodeid, (SELECT min(nodeid) FROM pg_dist_node WHERE groupid NOT IN (0, here.groupid)), 'block_writes')
FROM pg_dist_placement JOIN pg_dist_node here USING (groupid) WHERE shardid = get_shard_id_for_distribution_column('space', '%s'::uuid)`

func (m movable) wantName(s *Store, want string) {
	m.Helper()
	if space, err := s.In(m.spaceID).Space(m.Context()); err != nil || space == nil || space.Name != want {
		m.Fatalf("got %+v, %v; want the name %s", space, err, want)
	}
}

func (m movable) rename(t *tx, name string) {
	m.Helper()
	defer t.Close(m.Context())
	batch := &pipeline{spaceID: m.spaceID}
	batch.add(`UPDATE space SET name = $2 WHERE id = $1`, name)
	if err := t.commit(m.Context(), batch); err != nil {
		m.Fatal(err)
	}
}

func (m movable) begin(s *Store) *tx {
	m.Helper()
	t, err := s.begin(m.Context(), m.spaceID, lockSpaceExclusive, func(*pipeline) {})
	if err != nil {
		m.Fatal(err)
	}
	return t
}

func TestAReplicaThatGuessesTheWrongNodeIsStillRight(t *testing.T) {
	m := newMovable(t)
	for i, change := range []string{
		moveSpace, // This leaves the old rows behind.
		`SELECT isolate_tenant_to_new_shard('space', '%s'::uuid, 'CASCADE', 'block_writes')`,
		moveSpace,
	} {
		writer, reader, name := m.store(), m.store(), fmt.Sprint("name ", i)
		m.rename(m.begin(writer), "before")
		m.wantName(reader, "before")
		m.sql(change)
		if i == 2 {
			pgtest.SQL(t, m.url, `CALL citus_cleanup_orphaned_resources()`)
		}
		m.rename(m.begin(writer), name)
		m.wantName(reader, name)
		if stored := m.sql(`SELECT name FROM space WHERE id = '%s'`); stored != name {
			t.Fatalf("Citus has the name %q, want %q", stored, name)
		}
	}
}

func TestAMoveAndAMigrationWaitForATransaction(t *testing.T) {
	m := newMovable(t)
	s := m.store()
	for _, statement := range []string{fmt.Sprintf(moveSpace, m.spaceID), `BEGIN; LOCK TABLE quorate_migration; COMMIT`} {
		open := m.begin(s)
		var pid int
		if err := open.conn.QueryRow(t.Context(), `SELECT pg_backend_pid()`).Scan(&pid); err != nil {
			t.Fatal(err)
		}
		done := make(chan error, 1)
		go func() {
			_, err := s.pool.entry.pool.conns.Exec(context.Background(), statement)
			done <- err
		}()
		for blocking := false; !blocking; time.Sleep(20 * time.Millisecond) {
			if len(done) > 0 {
				t.Fatalf("this did not wait (%v): %s", <-done, statement)
			}
			const blocks = `SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted AND $1 = ANY (pg_blocking_pids(pid)))`
			if err := open.conn.QueryRow(t.Context(), blocks, pid).Scan(&blocking); err != nil {
				t.Fatal(err)
			}
		}
		m.rename(open, statement)
		if err := <-done; err != nil {
			t.Fatal(err)
		}
		m.wantName(s, statement)
	}
}

func TestAClusterRefusesAUserWhoDoesNotOwnTheTables(t *testing.T) {
	m, role := newMovable(t), "other_"+strings.ReplaceAll(uuid.NewString(), "-", "")
	pgtest.SQL(t, m.url, "CREATE ROLE "+role+" LOGIN")
	defer pgtest.SQL(t, m.url, "DROP ROLE "+role)
	if _, err := Open(t.Context(), Config{URL: m.url + "&user=" + role, PoolSize: 1, Timeout: time.Minute}); err == nil || !strings.Contains(err.Error(), "does not own") {
		t.Errorf("got %v", err)
	}
}
