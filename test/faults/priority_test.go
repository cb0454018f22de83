package faults

import (
	"testing"

	"github.com/quorate-project/quorate/internal/servertest"
)

// A waiting claim joins the transaction that makes a task, and so has not looked at the queue.
func TestAWaitingClaimDoesNotPassHigherWorkThatItHasNotHeardOf(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	here := newTeam(server.Admin(t))
	there := here.at(server.Replica(t))
	// No replica hears of another's commits.
	execute(t, connect(t, server.DatabaseURL), `
CREATE FUNCTION drop_row() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
CREATE TRIGGER unheard BEFORE INSERT ON change FOR EACH ROW EXECUTE FUNCTION drop_row()`)
	const priorities = "tasks { stepRun { run { priority } } }"

	for _, pair := range [][2]string{{"HIGH", "NORMAL"}, {"HIGH", "LOW"}, {"NORMAL", "LOW"}} {
		higher, lower := pair[0], pair[1]
		claim := inBackground(t, here.worker, "claimTasks", vars{"waitSeconds": 60}, priorities)
		awaitMetric(t, server.URL, waitingClaims, 1)
		there.admin.Mutate("startRun", vars{"workflowId": "one-task", "priority": higher}, "created")
		here.admin.Mutate("startRun", vars{"workflowId": "one-task", "priority": lower}, "created")
		expect(t, "the waiting claim's task", claim().Data("claimTasks.tasks.0.stepRun.run.priority").Str, higher)
		expect(t, "the next task", here.worker.Claim("stepRun { run { priority } }").Get("stepRun.run.priority").Str, lower)
		awaitMetric(t, server.URL, waitingClaims, 0)
	}
}
