package faults

import (
	"net/http"
	"syscall"
	"testing"

	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

func TestSIGTERMFailsReadinessFirst(t *testing.T) {
	t.Parallel()
	r := startReplica(t, pgtest.NewDatabase(t), "QUORATE_SHUTDOWN_DELAY=1h")
	expect(t, "/readyz", statusOf(r.URL+"/readyz"), http.StatusOK)
	must(t, r.signal(syscall.SIGTERM))
	servertest.Eventually(t, "readiness fails", func() bool { return statusOf(r.URL+"/readyz") == http.StatusServiceUnavailable })
	expect(t, "/healthz", statusOf(r.URL+"/healthz"), http.StatusOK)
	members := newTeam(r.admin(t))
	runID := members.admin.StartRun("one-task", nil)
	members.worker.Work("done", "")
	awaitStatus(t, members.admin, runID, "SUCCEEDED")
}

func TestSIGTERMDrains(t *testing.T) {
	t.Parallel()
	url := pgtest.NewDatabase(t)
	r := startReplica(t, url, "QUORATE_STATEMENT_TIMEOUT=5m", "QUORATE_REQUEST_TIMEOUT=5m", "QUORATE_SHUTDOWN_TIMEOUT=5m")
	members := newTeam(r.admin(t))
	runID := members.admin.StartRun("signed-off", nil)
	members.worker.Work("done", "")
	stream := members.admin.Subscribe(statusQuery, vars{"id": runID})
	stream.Until("data.runStatus.status", "RUNNING")
	claim := inBackground(t, members.worker, "claimTasks", vars{"waitSeconds": 60}, "tasks { taskId }")
	awaitMetric(t, r.URL, waitingClaims, 1)

	// A lock on the run keeps this request in flight until all else has ended.
	blocker := connect(t, url)
	execute(t, blocker, `BEGIN; SELECT FROM run FOR UPDATE`)
	inFlight := inBackground(t, members.admin, "cancelRun", vars{"runId": runID}, "run { status }")
	awaitMetric(t, r.URL, "quorate_requests_in_flight", 1)

	must(t, r.signal(syscall.SIGTERM))
	expect(t, "further answers on the stream", len(stream.Rest()), 0)
	expect(t, "the stream completed, so that its client would not reconnect", stream.Completed, false)
	expect(t, "the waiting claim", claim().Data("claimTasks.tasks").Raw, "[]")
	execute(t, blocker, `ROLLBACK`)
	expect(t, "the request in flight", inFlight().Data("cancelRun.run.status").Str, "CANCELED")
	must(t, r.wait())
}
