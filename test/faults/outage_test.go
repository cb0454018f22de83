package faults

import (
	"net/http"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/localpg"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

// expectToRideOut takes a new server through an outage, with streams open and a timer set.
func expectToRideOut(t *testing.T, server *servertest.Server, begin, end func()) {
	t.Helper()
	members := newTeam(server.Admin(t))
	runID := members.admin.StartRun("one-task", nil)
	taskRunID := members.worker.Mutate("claimTasks", vars{"leaseSeconds": 3600}, "tasks { taskRunId }").Get("tasks.0.taskRunId").Str
	events := members.admin.Subscribe(eventsQuery, vars{"id": runID})
	events.Until("data.runEvents.seq", "4")
	changes := followChanges(t, members.admin, members.admin)
	timedID := members.admin.StartRun("timed", nil)

	begin()
	write := inBackground(t, members.worker, "completeTask", vars{"taskRunId": taskRunID}, "__typename")
	claim := inBackground(t, members.worker, "claimTasks", vars{"waitSeconds": 60}, "__typename")
	expect(t, "a read", members.admin.Try(`{ runs { totalCount } }`, nil).Code(), "UNAVAILABLE")
	expect(t, "a write", write().Code(), "UNAVAILABLE")
	expect(t, "a claim", claim().Code(), "UNAVAILABLE")
	expect(t, "/readyz", statusOf(server.URL+"/readyz"), http.StatusServiceUnavailable)
	expect(t, "/healthz", statusOf(server.URL+"/healthz"), http.StatusOK)
	end()

	for change := (servertest.Answer{}); change.Data("runsChanged.id").Str != timedID; {
		change = changes.Until("data.runsChanged.status", "SUCCEEDED")
	}
	persist(t, members.worker, "completeTask", vars{"taskRunId": taskRunID}, "__typename")
	events.Until("data.runEvents.seq", "5")
	expect(t, "the last event", events.Rest()[0].Data("runEvents").Raw, `{"seq":6,"type":"RUN_STATUS_CHANGED","to":"SUCCEEDED"}`)
	servertest.Eventually(t, "the server is ready", func() bool { return statusOf(server.URL+"/readyz") == http.StatusOK })
}

func impatient(config *app.Config) { config.StatementTimeout = 4 * time.Second }

func TestADatabaseCrashIsRiddenOut(t *testing.T) {
	t.Parallel()
	postgres := startPostgres(t, localpg.Config{Settings: unsynced()})
	// With so long a time-out, UNAVAILABLE cannot have come from waiting for it.
	server := servertest.Start(t, onDatabase(postgres.URL("postgres")), func(config *app.Config) {
		config.StatementTimeout, config.HTTP.RequestTimeout = time.Hour, time.Hour
	})
	expectToRideOut(t, server, func() { must(t, postgres.Crash(t.Context())) }, func() { must(t, postgres.Restart(t.Context())) })
}

// The old connections stay black holes, as when a firewall forgets them.
func TestFrozenConnectionsAreRiddenOut(t *testing.T) {
	t.Parallel()
	direct := pgtest.NewDatabase(t)
	link, url := databaseProxy(t, direct)
	server := servertest.Start(t, onDatabase(url), impatient)
	defer link.cut() // or closing the server would wait for them
	db := connect(t, direct)
	awaitListeners(t, db, 1)
	expectToRideOut(t, server, link.freeze, link.thaw)
	awaitListeners(t, db, 2) // The frozen one, and its replacement.
}

func awaitListeners(t *testing.T, db *pgx.Conn, want int) {
	t.Helper()
	servertest.Eventually(t, "the replicas listen", func() bool {
		return count(t, db, `SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN %'`) >= want
	})
}

func TestACommitWhoseAnswerIsLostHappensOnce(t *testing.T) {
	t.Parallel()
	link, url := databaseProxy(t, pgtest.NewDatabase(t))
	members := newTeam(servertest.Start(t, onDatabase(url)).Admin(t))
	repeated := func(c *client, field string, input vars, selection string) servertest.Answer {
		t.Helper()
		link.loseCommitAnswer()
		expect(t, "the first "+field, c.TryMutate(field, input, selection).Code(), "UNAVAILABLE")
		return persist(t, c, field, input, selection)
	}

	started := repeated(members.admin, "startRun", vars{"workflowId": "signed-off", "idempotencyKey": "once"}, "created run { id }")
	expect(t, "created by the repeat", started.Get("created").Bool(), false)
	runID := started.Get("run.id").Str
	events := members.admin.Subscribe(eventsQuery, vars{"id": runID})
	repeated(members.worker, "completeTask", vars{"taskRunId": members.worker.Claim("").Get("taskRunId").Str}, "__typename")
	repeated(members.ana, "recordDecision", vars{"stepRunId": members.admin.StepRunID(runID, "review"), "verdict": "APPROVED"}, "__typename")

	expectWholeHistory(t, members.admin, runID, 0, events)
	expect(t, "decisions", countEvents(members.admin, runID, "DECISION_RECORDED"), 1)
	expect(t, "runs", members.admin.Do(`{ runs { totalCount } }`, nil).Get("runs.totalCount").Int(), 1)
}

func TestAFrozenReplicaGivesUpItsLocks(t *testing.T) {
	t.Parallel()
	direct := pgtest.NewDatabase(t)
	link, url := databaseProxy(t, direct)
	healthy := servertest.Start(t, onDatabase(direct))
	doomed := servertest.Start(t, onDatabase(url), impatient)
	defer link.cut()
	members := newTeam(healthy.Admin(t))
	runID := members.admin.StartRun("one-task", nil)

	// The replica locks the run, waits to read its steps, and is cut off before it can go on.
	blocker := connect(t, direct)
	execute(t, blocker, `BEGIN; LOCK step_run`)
	cutOff := inBackground(t, members.admin.At(doomed), "cancelRun", vars{"runId": runID}, "__typename")
	servertest.Eventually(t, "the replica waits", func() bool {
		return count(t, blocker, `SELECT count(*) FROM pg_locks WHERE relation = 'step_run'::regclass AND NOT granted`) > 0
	})
	link.freeze()
	execute(t, blocker, `ROLLBACK`)

	members.worker.Work("done", "")
	expect(t, "the frozen replica's answer", cutOff().Code(), "UNAVAILABLE")
	awaitStatus(t, members.admin, runID, "SUCCEEDED")
}
