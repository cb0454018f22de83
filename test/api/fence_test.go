package api

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

func TestAReplicaThatIsTooOldWritesNothing(t *testing.T) {
	var log lockedBuffer
	tm := newTeam(t, log.attach)
	tm.admin.Publish("flow", oneStep)
	run := tm.ana.StartRun("flow", nil)
	pgtest.SQL(t, tm.DatabaseURL, `INSERT INTO quorate_migration (version_id, is_applied) VALUES (9999, true)`)
	pgtest.SQL(t, tm.DatabaseURL, `INSERT INTO run_due (space_id, run_id, due_at) SELECT space_id, id, now() FROM run`)
	servertest.Eventually(t, "the reconciler has been refused", func() bool { return strings.Contains(log.String(), "too old") })

	for field, input := range map[string]Vars{"startRun": {"workflowId": "flow"}, "cancelRun": {"runId": run}, "createUser": {"handle": "dan"}} {
		refused(t, tm.admin.TryMutate(field, input, "__typename"), "UNAVAILABLE", "too old", "9999")
	}
	refused(t, tm.writer.TryMutate("claimTasks", Vars{}, "__typename"), "UNAVAILABLE", "too old")
	expect(t, tm.admin.Do("{ runs { nodes { status steps { status } lease { owner } } } }", nil), "runs.nodes", `[{"status":"RUNNING","steps":[{"status":"READY"}],"lease":null}]`)
	response, err := http.Get(tm.URL + "/readyz")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusServiceUnavailable || !strings.Contains(string(body), "too old") {
		t.Errorf("/readyz answers %s: %s", response.Status, body)
	}
}

// Release 1 checks no version. Each of its transactions begins with the first of these, and the others are its only writes outside one.
func TestTheWritesOfReleaseOneFail(t *testing.T) {
	t.Parallel()
	conn := connect(t, pgtest.NewDatabase(t))
	for _, sql := range []string{
		`SELECT clock_timestamp(), (SELECT stamp FROM space)`,
		`UPDATE run_due SET lease_owner = 'replica'`,
		`DELETE FROM change WHERE at < now()`,
	} {
		if _, err := conn.Exec(t.Context(), sql); err == nil || !strings.Contains(err.Error(), "does not exist") {
			t.Errorf("%s gave %v", sql, err)
		}
	}
}
