package api

import (
	"encoding/binary"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

// lockedBuffer is a server's log.
type lockedBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *lockedBuffer) attach(config *app.Config) {
	config.Logger = slog.New(slog.NewTextHandler(b, nil))
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// otherSpace makes a space with a published workflow of one task, and returns its admin.
func otherSpace(tm *team, definition string) *Client {
	admin := tm.admin.As(tm.admin.Mutate("createSpace", Vars{"slug": "other"}, "adminToken").Get("adminToken").Str)
	admin.AddUser("ana", "MEMBER")
	admin.Publish("flow", definition)
	return admin
}

const timedReview = "steps: [{step_id: a, type: review, seats: [{role: approver, member: ana}], timeout: 1h, on_timeout: approve}]"

func TestAClaimThatHasNoRoomLeasesNothing(t *testing.T) {
	tm := newTeam(t, func(config *app.Config) { config.HTTP.MaxBytesInFlight = 24 << 20 })
	tm.admin.Publish("flow", oneStep)
	const workers = 16
	for range workers {
		tm.ana.StartRun("flow", strings.Repeat("x", 2<<20))
	}
	received := 0
	for _, answer := range together(slices.Repeat([]func() servertest.Answer{func() servertest.Answer {
		return tm.writer.TryMutate("claimTasks", Vars{}, "tasks { message }")
	}}, workers)...) {
		if received += len(answer.Data("claimTasks.tasks").Array()); answer.Code() != "" {
			refused(t, answer, "UNAVAILABLE", "max-bytes-in-flight")
		}
	}
	leased := tm.admin.Do("{ runs { nodes { steps { status } } } }", nil).Get(`runs.nodes.#(steps.0.status=="RUNNING")#|#`).Int()
	if received == 0 || int(leased) != received {
		t.Errorf("%d tasks were leased, and %d reached a worker", leased, received)
	}
}

func TestASpaceThatWaitsForItsLockHoldsUpNoOther(t *testing.T) {
	tm := newTeam(t)
	other := otherSpace(tm, timedReview)
	spaceID := uuid.MustParse(strings.TrimPrefix(tm.admin.Do("{ viewer { space { id } } }", nil).Get("viewer.space.id").Str, "spc_"))
	holder := connect(t, pgtest.HolderURL(t, tm.DatabaseURL, spaceID.String()))
	if _, err := holder.Exec(t.Context(), `SELECT pg_advisory_lock($1)`, int64(binary.BigEndian.Uint64(spaceID[8:]))); err != nil {
		t.Fatal(err)
	}
	answers := make(chan []servertest.Answer)
	go func() {
		answers <- together(slices.Repeat([]func() servertest.Answer{func() servertest.Answer { return tm.ana.TryMutate("createToken", Vars{}, "secret") }}, 48)...)
	}()
	waiting := func() (sessions int) {
		if err := holder.QueryRow(t.Context(), `SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`).Scan(&sessions); err != nil {
			t.Fatal(err)
		}
		return sessions
	}
	servertest.Eventually(t, "a token waits for the lock", func() bool { return waiting() > 0 })

	other.StartRun("flow", nil)
	refused(t, tm.ben.TryMutate("createUser", Vars{"handle": "dan"}, "__typename"), "FORBIDDEN")
	if sessions := waiting(); sessions != 1 {
		t.Errorf("%d connections wait for one space's lock", sessions)
	}
	if _, err := holder.Exec(t.Context(), `SELECT pg_advisory_unlock_all()`); err != nil {
		t.Fatal(err)
	}
	for _, answer := range <-answers {
		refused(t, answer, "")
	}
}

func TestAPlanThatCannotBeReadHarmsOnlyItsOwnRuns(t *testing.T) {
	tm := newTeam(t)
	const parallel = "steps: [{step_id: a, target: writer, prompt: A.}, {step_id: b, target: ana, prompt: B., needs: []}]"
	tm.admin.Publish("bad", parallel)
	tm.admin.Publish("good", parallel)
	damaged, sound := tm.ana.StartRun("bad", nil), tm.ana.StartRun("good", nil)
	pgtest.SQL(t, tm.DatabaseURL, `UPDATE revision SET plan = '{}' WHERE name = 'bad'`)
	var log lockedBuffer
	replica := tm.Replica(t, log.attach)
	ana, admin := tm.ana.At(replica), tm.admin.At(replica)

	expect(t, tm.writer.At(replica).Claim("stepRun { run { id } }"), "stepRun.run.id", sound)
	lists := ana.Do("{ runs { nodes { id } } viewer { inbox { nodes { stepRun { run { id } } } } } }", nil)
	expect(t, lists, "runs.nodes.#.id", `["`+sound+`"]`)
	expect(t, lists, "viewer.inbox.nodes.#.stepRun.run.id", `["`+sound+`"]`)
	if !strings.Contains(log.String(), damaged) {
		t.Errorf("the log does not name the run that was left out:\n%s", &log)
	}
	refused(t, ana.Try(`query($id: ID!) { run(id: $id) { id } }`, Vars{"id": damaged}), "INTERNAL")
	refused(t, ana.TryMutate("startRun", Vars{"workflowId": "bad"}, "created"), "INTERNAL")
	ana.Mutate("cancelRun", Vars{"runId": sound}, "__typename")

	// Saving the workflow again compiles its text afresh.
	admin.Mutate("updateWorkflow", Vars{"workflowId": "bad", "expectedRevision": 1, "status": "DRAFT"}, "__typename")
	admin.Mutate("updateWorkflow", Vars{"workflowId": "bad", "expectedRevision": 2, "status": "PUBLISHED"}, "__typename")
	ana.StartRun("bad", nil)
}

func TestARepeatIsAnsweredInABatchThatWritesItsRun(t *testing.T) {
	statements := &writeRecorder{}
	tm := newTeam(t, func(config *app.Config) { config.QueryTracer = statements })
	tm.admin.Publish("flow", "steps: [{step_id: a, target: writer, prompt: A.}, {step_id: b, target: writer, prompt: B., needs: []}]")
	tm.ana.StartRun("flow", nil)
	finished, live := Vars{"taskRunId": tm.writer.Work("done", "").Get("taskRunId").Str}, Vars{"taskRunId": tm.writer.Claim("").Get("taskRunId").Str}
	ran := statements.during(func() {
		expect(t, tm.writer.Mutate("completeTasks", Vars{"completions": []Vars{live, finished, live}}, "refusals { code }"), "refusals", "[]")
	})
	if commits := len(slices.DeleteFunc(ran, func(s pgx.TraceQueryStartData) bool { return s.SQL != "COMMIT" })); commits != 1 {
		t.Errorf("it took %d transactions, so a run that is written all the time could starve a repeat", commits)
	}
}

func TestSpacesTakeTurnsAtTheReconciler(t *testing.T) {
	tm := newTeam(t)
	other := otherSpace(tm, timedReview)
	tm.admin.Publish("flow", timedReview)
	const backlog = 1500
	for range backlog / 500 {
		tm.admin.Mutate("startRuns", Vars{"runs": slices.Repeat([]Vars{{"workflowId": "flow"}}, 500)}, "__typename")
	}
	last := other.StartRun("flow", nil)
	tm.Stop()
	pgtest.SQL(t, tm.DatabaseURL, `UPDATE run_due SET due_at = timezone('UTC', timezone('UTC', due_at) - interval '2 hours');
		UPDATE step_run SET body = regexp_replace(body, '"deadline_at":"\d{4}', '"deadline_at":"2001')`)

	replica := tm.Replica(t)
	servertest.Eventually(t, "every timer has fired", func() bool {
		return tm.admin.At(replica).Do("{ runs(filter: {status: RUNNING}) { totalCount } }", nil).Get("runs.totalCount").Int() == 0
	})
	var before int
	err := connect(t, tm.DatabaseURL).QueryRow(t.Context(), `SELECT count(*) FROM run WHERE ended_at < (SELECT ended_at FROM run WHERE id = $1::text::uuid)`,
		strings.TrimPrefix(last, "run_")).Scan(&before)
	expect(t, other.At(replica).Run(last, "status"), "status", "SUCCEEDED")
	if err != nil || before > backlog*2/3 {
		t.Errorf("the other space's timer fired after %d of %d (%v)", before, backlog, err)
	}
}

func TestRequestsWaitForTheConnectionsThatTheDatabaseAllows(t *testing.T) {
	pgtest.SkipOnCitus(t, "it holds up reads by locking a table, which leaves its shards free")
	tm := newTeam(t)
	tm.admin.Publish("flow", oneStep)
	role := "limited_" + strings.ReplaceAll(uuid.NewString(), "-", "")
	pgtest.SQL(t, tm.DatabaseURL, "CREATE ROLE "+role+" LOGIN CONNECTION LIMIT 4; GRANT ALL ON ALL TABLES IN SCHEMA public TO "+role)
	var log lockedBuffer
	replica := tm.Replica(t, log.attach, func(config *app.Config) {
		config.DatabaseURL, config.PoolSize, config.SkipMigrations = tm.DatabaseURL+"&user="+role, 16, true
	})
	// While the table is locked every read keeps its connection, so the limit is certainly reached.
	blocker := connect(t, tm.DatabaseURL)
	if _, err := blocker.Exec(t.Context(), "BEGIN; LOCK TABLE run"); err != nil {
		t.Fatal(err)
	}
	answers := make(chan []servertest.Answer)
	go func() {
		answers <- together(slices.Repeat([]func() servertest.Answer{func() servertest.Answer { return tm.ana.At(replica).Try("{ runs { totalCount } }", nil) }}, 32)...)
	}()
	servertest.Eventually(t, "the log names the limit", func() bool { return strings.Contains(log.String(), "too many connections") })
	if _, err := blocker.Exec(t.Context(), "COMMIT"); err != nil {
		t.Fatal(err)
	}
	for _, answer := range <-answers {
		refused(t, answer, "")
	}
}

func TestTheLogNamesEachCauseOfAnOutage(t *testing.T) {
	pgtest.SkipOnCitus(t, "it needs a trigger, which Citus refuses")
	var log lockedBuffer
	tm := newTeam(t, log.attach)
	tm.admin.Publish("flow", oneStep)
	for code, message := range map[string]string{"53100": "No space left on device", "53200": "out of shared memory"} {
		pgtest.SQL(t, tm.DatabaseURL, fmt.Sprintf(`
CREATE OR REPLACE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE '%s' USING ERRCODE = '%s'; END $$;
CREATE OR REPLACE TRIGGER fail BEFORE INSERT ON event EXECUTE FUNCTION fail()`, message, code))
		answer := tm.ana.TryMutate("startRun", Vars{"workflowId": "flow"}, "created")
		if refused(t, answer, "UNAVAILABLE"); !strings.Contains(log.String(), message) || strings.Contains(answer.Raw, message) {
			t.Errorf("the answer is %s, and the log:\n%s", answer.Raw, &log)
		}
	}
}

func TestRevokingATokenHidesNoCompletion(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", oneStep)
	first, second := tm.ana.StartRun("flow", nil), tm.ana.StartRun("flow", nil)
	minted := tm.admin.Mutate("createToken", Vars{"memberId": "writer"}, "secret token { id }")
	worker := tm.writer.As(minted.Get("secret").Str)
	completions := []Vars{{"taskRunId": worker.Claim("").Get("taskRunId").Str}, {"taskRunId": worker.Claim("").Get("taskRunId").Str}}
	// The second run is locked, so its completion lands in a later batch.
	lock := fmt.Sprintf("BEGIN; SELECT FROM run WHERE space_id = '%s' AND id = '%s' FOR UPDATE", pgtest.SQL(t, tm.DatabaseURL, "SELECT id FROM space"), strings.TrimPrefix(second, "run_"))
	if _, err := connect(t, tm.DatabaseURL).Exec(t.Context(), lock); err != nil {
		t.Fatal(err)
	}
	answered := make(chan servertest.Answer)
	go func() {
		answered <- worker.TryMutate("completeTasks", Vars{"completions": completions, "claim": Vars{"waitSeconds": 60}}, "refusals { taskRunId code } tasks { taskId }")
	}()
	servertest.Eventually(t, "the first has committed", func() bool { return tm.ana.Run(first, "status").Get("status").Str == "SUCCEEDED" })
	tm.admin.Mutate("revokeToken", Vars{"tokenId": minted.Get("token.id").Str}, "__typename")
	expect(t, (<-answered).Result, "data.completeTasks", fmt.Sprintf(`{"refusals":[{"taskRunId":%q,"code":"UNAUTHENTICATED"}],"tasks":[]}`, completions[1]["taskRunId"]))
}

func TestRetentionKeepsARunForAsLongAsItsRetry(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", reviewThenPublish(twoApprovers))
	source := tm.cleo.StartRun("flow", nil)
	tm.ana.Decide(source, "review", "APPROVED", "")
	tm.ben.Decide(source, "review", "APPROVED", "")
	tm.admin.Mutate("cancelRun", Vars{"runId": source}, "__typename")
	retry := tm.admin.Mutate("retryRun", Vars{"runId": source}, "run { id }").Get("run.id").Str
	later := tm.cleo.StartRun("flow", nil)
	tm.cleo.Mutate("cancelRun", Vars{"runId": later}, "__typename")
	exists := func(run string) bool { return tm.admin.Run(run, "id").IsObject() }

	tm.Replica(t, func(config *app.Config) { config.Retention = time.Millisecond })
	servertest.Eventually(t, "a run that ended later is deleted", func() bool { return !exists(later) })
	expect(t, tm.admin.Step(retry, "review", "reusedFrom { decisions { decider { handle } } }"), "reusedFrom.decisions.#.decider.handle", `["ana","ben"]`)
	tm.publisher.Work("done", "")
	servertest.Eventually(t, "the retry is deleted", func() bool { return !exists(retry) })
	if exists(source) {
		t.Error("the source outlived its retry, and could be retried again")
	}
}
