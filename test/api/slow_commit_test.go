package api

import (
	"testing"
	"time"

	"github.com/quorate-project/quorate/internal/pgtest"
)

func TestASlowClaimStillFindsATaskThatWasQueuedLate(t *testing.T) {
	pgtest.SkipOnCitus(t, "it needs a trigger, which Citus refuses")
	team := newTeam(t)
	team.admin.Publish("flow", oneStep)
	team.admin.StartRun("flow", nil)
	task := team.writer.Claim("")
	pgtest.SQL(t, team.DatabaseURL, `
		CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1.1); RETURN NULL; END';
		CREATE CONSTRAINT TRIGGER slow AFTER INSERT ON queue INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION slow();
		CREATE CONSTRAINT TRIGGER slow AFTER INSERT ON attempt INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION slow()`)
	other, started := team.Replica(t), make(chan struct{})
	go func() {
		defer close(started)
		team.admin.At(other).TryMutate("startRun", Vars{"workflowId": "flow"}, "run { id }")
	}()
	time.Sleep(800 * time.Millisecond)
	// This look leaves a floor above the task that is being committed. On a slow machine it comes late, and takes the task.
	early := team.writer.Mutate("claimTasks", Vars{}, "tasks { taskRunId }")
	<-started
	completion := Vars{"taskRunId": task.Get("taskRunId").Str, "output": "done"}
	late := team.writer.Mutate("completeTasks", Vars{"completions": []Vars{completion}, "claim": Vars{}}, "tasks { taskRunId }")
	if claimed := early.Get("tasks.#").Int() + late.Get("tasks.#").Int(); claimed != 1 {
		t.Errorf("%d tasks were claimed, want the one that was queued", claimed)
	}
}
