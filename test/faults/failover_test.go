package faults

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/localpg"
	"github.com/quorate-project/quorate/internal/servertest"
	"github.com/quorate-project/quorate/internal/service"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/migrations"
)

// pair is a primary and its synchronous standby.
type pair struct {
	primary, standby *localpg.Cluster
	replication      *proxy
	// url names both hosts.
	url string
}

func startPair(t *testing.T) pair {
	p := pair{primary: startPostgres(t, localpg.Config{Settings: unsynced()})}
	var source string
	p.replication, source = databaseProxy(t, p.primary.URL("postgres"))
	p.standby = startPostgres(t, localpg.Config{Settings: unsynced(), StandbyOf: source})
	db := connect(t, p.primary.URL("postgres"))
	execute(t, db, `ALTER SYSTEM SET synchronous_standby_names = '*'`)
	execute(t, db, `SELECT pg_reload_conf()`)
	servertest.Eventually(t, "the standby is synchronous", func() bool {
		return count(t, db, `SELECT count(*) FROM pg_stat_replication WHERE sync_state = 'sync' AND state = 'streaming'`) == 1
	})
	toPrimary, _ := databaseProxy(t, p.primary.URL("postgres"))
	toStandby, _ := databaseProxy(t, p.standby.URL("postgres"))
	// The standby comes first, so a server that took any host that answers could not write.
	p.url = urlOf(toStandby.addr+","+toPrimary.addr, "postgres")
	return p
}

func (p pair) failOver(t *testing.T) *pgx.Conn {
	must(t, p.primary.Crash(t.Context()))
	p.replication.cut()
	db := connect(t, p.standby.URL("postgres"))
	expect(t, "promoted", count(t, db, `SELECT pg_promote()::int`), 1)
	return db
}

func TestFailoverLosesNothing(t *testing.T) {
	t.Parallel()
	databases := startPair(t)
	first := servertest.Start(t, onDatabase(databases.url))
	second := first.Replica(t)
	members := newTeam(first.Admin(t))
	runID := members.admin.StartRun("signed-off", nil)
	members.worker.Work("done", "")
	stepRunID := members.admin.StepRunID(runID, "review")
	events := members.admin.At(second).Subscribe(eventsQuery, vars{"id": runID})

	ctx, stop := context.WithCancel(t.Context())
	w := newWitness(t, t.Context(), first.URL, second.URL)
	var (
		writers      sync.WaitGroup
		keys         atomic.Int64
		acknowledged sync.Map
	)
	defer writers.Wait()
	defer stop()
	for range 8 {
		writers.Go(func() {
			for service.Sleep(ctx, retryPause/5) {
				key := fmt.Sprint(keys.Add(1))
				started, _ := w.mutate(members.admin, "startRun", vars{"workflowId": "one-task", "idempotencyKey": key, "issueId": key}, "run { id }")
				acknowledged.Store(key, started.Get("run.id").Str)
			}
		})
	}
	awaitMoreWrites := func() {
		goal := keys.Load() + 50
		servertest.Eventually(t, "writes go through", func() bool { return keys.Load() >= goal })
	}
	awaitMoreWrites()
	promoted := databases.failOver(t)
	awaitMoreWrites()
	stop()
	writers.Wait()

	persist(t, members.ana, "recordDecision", vars{"stepRunId": stepRunID, "verdict": "APPROVED"}, "__typename")
	expectWholeHistory(t, members.admin, runID, 0, events)
	expect(t, "runs on the new primary", count(t, promoted, `SELECT count(*) FROM run`), int(keys.Load())+1)
	for key, runID := range acknowledged.Range {
		expect(t, "an acknowledged run", members.admin.Run(runID.(string), "issueId").Get("issueId").Str, key.(string))
	}
}

// Transaction IDs that never reached the standby are handed out again, to changes that must not pass for read.
func TestChangesAreSeenWhenTransactionIDsAreReused(t *testing.T) {
	t.Parallel()
	databases := startPair(t)
	must(t, migrations.Apply(t.Context(), databases.url))
	follower, err := store.Open(t.Context(), store.Config{URL: databases.url, PoolSize: 1, Timeout: servertest.Patience})
	must(t, err)
	defer follower.Close()
	databases.replication.freeze()
	primary := connect(t, databases.primary.URL("postgres"))
	for range 100 {
		execute(t, primary, `BEGIN; SELECT pg_current_xact_id(); ROLLBACK`)
	}
	_, cursor, err := follower.ChangesSince(t.Context(), store.ChangeCursor{})
	must(t, err)

	databases.failOver(t)
	servertest.Start(t, onDatabase(databases.url)) // It makes the default space, which is a change.
	var changes []store.Change
	servertest.Eventually(t, "the follower reconnects", func() bool {
		changes, _, err = follower.ChangesSince(t.Context(), cursor)
		return err == nil
	})
	expect(t, "some change was seen", len(changes) > 0, true)
}

// PostgreSQL shows a commit whose wait for the standby was canceled. A repeat that finds it must not vouch for it.
func TestARepeatWaitsForTheStandbyToo(t *testing.T) {
	t.Parallel()
	databases := startPair(t)
	members := newTeam(servertest.Start(t, onDatabase(databases.url), impatient).Admin(t))
	primary := connect(t, databases.primary.URL("postgres"))
	input := vars{"workflowId": "one-task", "idempotencyKey": "once"}

	databases.replication.freeze()
	expect(t, "the start", members.admin.TryMutate("startRun", input, "created").Code(), "UNAVAILABLE")
	servertest.Eventually(t, "the primary alone has the run", func() bool { return count(t, primary, `SELECT count(*) FROM run`) == 1 })
	expect(t, "the repeat", members.admin.TryMutate("startRun", input, "created").Code(), "UNAVAILABLE")

	databases.failOver(t)
	expect(t, "created after the failover", persist(t, members.admin, "startRun", input, "created").Get("created").Bool(), true)
}
