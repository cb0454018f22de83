package faults

import (
	"log/slog"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

func countEvents(c *client, runID, eventType string) int {
	return len(c.Run(runID, "events(first: 500) { nodes { type } }").Get(`events.nodes.#(type=="` + eventType + `")#`).Array())
}

func TestAWorkerThatHeartbeatsIsNeverReclaimed(t *testing.T) {
	t.Parallel()
	const lease = 3
	first := servertest.Start(t)
	here := newTeam(first.Admin(t))
	there := here.at(first.Replica(t))
	runID := here.admin.StartRun("one-task", nil)
	taskRunID := here.worker.Mutate("claimTasks", vars{"leaseSeconds": lease, "waitSeconds": 30}, "tasks { taskRunId }").Get("tasks.0.taskRunId").Str
	rival := inBackground(t, there.worker, "claimTasks", vars{"waitSeconds": 5 * lease}, "tasks { taskRunId }")
	for beat, until := 0, time.Now().Add(5*lease*time.Second); time.Now().Before(until); beat++ {
		[]team{here, there}[beat%2].worker.Mutate("heartbeatTask", vars{"taskRunId": taskRunID, "leaseSeconds": lease}, "leaseExpiresAt")
		time.Sleep(100 * time.Millisecond)
	}
	here.worker.Mutate("completeTask", vars{"taskRunId": taskRunID}, "__typename")
	expect(t, "the rival's tasks", rival().Data("claimTasks.tasks").Raw, "[]")
	expect(t, "the attempts", here.admin.Step(runID, "work", "attempts { status }").Get("attempts.#.status").Raw, `["SUCCEEDED"]`)
}

func TestAWorkerThatStallsIsRefused(t *testing.T) {
	t.Parallel()
	first := servertest.Start(t)
	here := newTeam(first.Admin(t))
	there := here.at(first.Replica(t))
	stall := func() (taskRunID string, expiry time.Time) {
		task := here.worker.Mutate("claimTasks", vars{"leaseSeconds": 1, "waitSeconds": 30}, "tasks { taskRunId leaseExpiresAt }").Get("tasks.0")
		return task.Get("taskRunId").Str, task.Get("leaseExpiresAt").Time()
	}
	expectRefusals := func(taskRunID string) {
		for field, input := range map[string]vars{"heartbeatTask": {}, "completeTask": {"output": "stale"}, "failTask": {"errorMessage": "stale"}} {
			input["taskRunId"] = taskRunID
			expect(t, field, here.worker.TryMutate(field, input, "__typename").Code(), "LEASE_LOST")
		}
	}

	runID := here.admin.StartRun("one-task", nil)
	stale, _ := stall()
	fresh := there.worker.Claim("attempt")
	expect(t, "the next attempt", fresh.Get("attempt").Int(), 2)
	expectRefusals(stale)
	there.worker.Mutate("completeTask", vars{"taskRunId": fresh.Get("taskRunId").Str, "output": "fresh"}, "__typename")
	expectRefusals(stale)
	expect(t, "the step", here.admin.Step(runID, "work", "output attempts { status }").Raw, `{"output":"fresh","attempts":[{"status":"LOST"},{"status":"SUCCEEDED"}]}`)

	// The clock alone ends an attempt: holding the run's lease keeps every reconciler from noticing.
	runID = here.admin.StartRun("one-task", nil)
	here.admin.Mutate("claimRunLease", vars{"runId": runID, "owner": "asleep", "leaseSeconds": 300}, "applied")
	stale, expiry := stall()
	time.Sleep(time.Until(expiry) + time.Millisecond)
	expectRefusals(stale)
}

func TestAnExpiredLeaseIsTakenOver(t *testing.T) {
	t.Parallel()
	members := newTeam(servertest.Start(t).Admin(t))
	runID := members.admin.Mutate("startRun", vars{"workflowId": "timed", "hold": true}, "run { id }").Get("run.id").Str
	// One request, so that little of the lease has passed when the timer is set.
	expiry := members.admin.Do(`mutation($id: ID!) {
		claimRunLease(input: {runId: $id, owner: "crashed", leaseSeconds: 3}) { run { lease { expiresAt } } }
		transitionRun(input: {runId: $id, expectedStatus: PENDING, newStatus: RUNNING}) { applied } }`, vars{"id": runID}).Get("claimRunLease.run.lease.expiresAt").Time()
	awaitStatus(t, members.admin, runID, "SUCCEEDED")
	if ended := members.admin.Run(runID, "endedAt").Get("endedAt").Time(); expiry.IsZero() || ended.Before(expiry) {
		t.Errorf("the run was reconciled at %s, while it was leased until %s", ended, expiry)
	}
	expect(t, "a renewal by the old owner", members.admin.Mutate("renewRunLease", vars{"runId": runID, "owner": "crashed"}, "applied run { lease { owner } }").Raw,
		`{"applied":false,"run":{"lease":null}}`)
}

func TestTimersFireOnceAfterARestart(t *testing.T) {
	t.Parallel()
	url := pgtest.NewDatabase(t)
	first, second := startReplica(t, url), newReplica(t, url)
	members := newTeam(first.admin(t))
	members.admin.AddUser("dana", "MEMBER")
	members.admin.Publish("timers", `
steps:
  - {step_id: work, target: worker, prompt: Work., needs: []}
  - {step_id: escalated, type: review, needs: [], seats: [{role: approver, member: ana}], escalate: {after: 2s, to: dana}}
  - {step_id: timed, type: review, needs: [], seats: [{role: approver, member: ana}], timeout: 2s, on_timeout: approve}`)
	const runs = 20
	runIDs := members.admin.Mutate("startRuns", vars{"runs": slices.Repeat([]vars{{"workflowId": "timers"}}, runs)}, "results { run { id } }").Get("results.#.run.id").Array()
	tasks := members.worker.Mutate("claimTasks", vars{"max": runs, "leaseSeconds": 2}, "tasks { leaseExpiresAt }").Get("tasks").Array()
	first.kill()
	expect(t, "tasks claimed", len(tasks), runs)
	time.Sleep(time.Until(tasks[0].Get("leaseExpiresAt").Time()))

	// Two replicas find the overdue timers, and a pass by hand afterwards finds nothing more.
	var starting errgroup.Group
	starting.Go(first.start)
	starting.Go(second.start)
	must(t, starting.Wait())
	for _, runID := range runIDs {
		members.admin.Subscribe(eventsQuery, vars{"id": runID.Str}).Until("data.runEvents.type", "ATTEMPT_FAILED")
		second.admin(t).Mutate("reconcileRun", vars{"runId": runID.Str}, "__typename")
		expect(t, "the steps", members.admin.Run(runID.Str, "steps { status }").Get("steps.#.status").Raw, `["READY","WAITING","SUCCEEDED"]`)
		expect(t, "lost attempts", countEvents(members.admin, runID.Str, "ATTEMPT_FAILED"), 1)
		expect(t, "escalations", countEvents(members.admin, runID.Str, "REVIEW_ESCALATED"), 1)
	}
}

func TestRunsThatCannotBeReconciledStarveNoOthers(t *testing.T) {
	t.Parallel()
	for name, sabotage := range map[string]string{
		"unreadable": `UPDATE run SET body = 'not JSON', stamp = 0 WHERE issue_id = 'bad'`,
		"unwritable": `ALTER TABLE run ADD CHECK (issue_id <> 'bad' OR status = 'RUNNING')`,
		"locked":     `BEGIN; SELECT FROM run WHERE issue_id = 'bad' FOR UPDATE`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := servertest.Start(t, func(config *app.Config) { config.Logger = slog.New(slog.DiscardHandler) })
			members, db, saboteur := newTeam(server.Admin(t)), connect(t, server.DatabaseURL), connect(t, server.DatabaseURL)
			// More than one round of the reconciler takes, and all due before the good run.
			const bad = 210
			execute(t, db, `ALTER TABLE run_due ADD CONSTRAINT nobody_reconciles CHECK (leased_by IS NULL)`)
			members.admin.Mutate("startRuns", vars{"runs": slices.Repeat([]vars{{"workflowId": "timed", "issueId": "bad"}}, bad)}, "__typename")
			execute(t, saboteur, sabotage)
			execute(t, db, `ALTER TABLE run_due DROP CONSTRAINT nobody_reconciles`)

			awaitStatus(t, members.admin, members.admin.StartRun("timed", nil), "SUCCEEDED")
			expect(t, "bad runs that still wait", count(t, db, `SELECT count(*) FROM run WHERE status = 'RUNNING'`), bad)
		})
	}
}

func TestWaitingRunsCostNoPolling(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	db := connect(t, server.DatabaseURL)
	execute(t, db, `
INSERT INTO run_due (space_id, run_id, due_at)
SELECT space.id, gen_random_uuid(), now() + interval '1 day' + n * interval '1 second' FROM space, generate_series(1, 100000) n`)
	const (
		scans    = `SELECT sum(pg_stat_get_numscans(oid))::int FROM pg_class WHERE relname LIKE 'run_due%'`
		rowsRead = `SELECT sum(pg_stat_get_tuples_returned(oid))::int FROM pg_class WHERE relname LIKE 'run_due%'`
	)
	scansBefore := count(t, db, scans)
	servertest.Eventually(t, "the reconciler has looked many times", func() bool { return count(t, db, scans) >= scansBefore+20 })
	// A probe that met the rows before they were committed stepped over each of them, so only later probes count.
	scansBefore, rowsBefore := count(t, db, scans), count(t, db, rowsRead)
	servertest.Eventually(t, "it has looked again", func() bool { return count(t, db, scans) >= scansBefore+5 })
	if rows, looks := count(t, db, rowsRead)-rowsBefore, count(t, db, scans)-scansBefore; rows > 10*looks {
		t.Errorf("%d looks for due runs read %d rows", looks, rows)
	}
}
