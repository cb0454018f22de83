package api

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/localpg"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

// Each folder of testdata/released is a database that some release wrote, with that release's answer to
// endedRuns. Never change one. A release that stores something new adds its own with -release NAME.
var release = flag.String("release", "", "store a database of this version under testdata/released/NAME")

const endedRuns = `{ runs(filter: {status: [SUCCEEDED, FAILED, CANCELED]}, first: 10) { nodes {
	id status version title issueId input result errorMessage createdAt startedAt endedAt createdBy { handle } retryOf { id }
	workflow { key } revision { number definition steps { stepId needs when timeoutSeconds outputSchema } }
	seats { id scope role provenance decisionRequired position holder { handle } }
	events(first: 100) { nodes { seq type at from to message data actor { handle } member { handle } } }
	steps(history: true) {
		id status round superseded output outputSummary errorMessage taskId taskRunId startedAt endedAt
		context { name source fromStep value } runner { handle } agentRevision { number instructions } completedBy { handle }
		reusedFrom { id } reviewed { id } attempts { id number status worker errorMessage member { handle } }
		decisions(includeSuperseded: true) { id role verdict comment note override subjectDigest supersededReason decider { handle } seat { id removedAt } }
		quorum { outcome roundsLeft subjectDigest excluded { seatId } rules { role group need required approvals objections ballots { seatId decision { id } } } }
	} } } }`

const everyFeature = `input_schema: {type: object}
steps:
- {step_id: draft, target: writer, prompt: Draft., output_schema: {type: string}, retry: {max_attempts: 3, backoff: 1m}}
- {step_id: skipped, when: "has(input.never)", target: writer, prompt: Never.}
- {step_id: critique, type: review, quorum: {role: reviewer, need: any, group: critics}}
- step_id: review
  type: review
  when: steps.draft.output != ""
  quorum: {need: 2, group: editors, humans_only: true}
  escalate: {after: 1d, to: admin}
  timeout: 3650d
  on_timeout: approve
- {step_id: sign, type: human_task, target: ana, prompt: Sign., bindings: [{name: log, from_input: /log}, {name: text, from_step: draft}]}
result: {from_step: draft}`

var repeatedStart = Vars{"workflowId": "flow", "title": "on hold", "hold": true, "idempotencyKey": "k", "input": Vars{"log": 1}, "seats": []Vars{{"role": "WATCHER", "holderId": "cleo"}}}

func TestReleasedDatabasesOpenWhole(t *testing.T) {
	if *release != "" {
		storeRelease(t, filepath.Join("testdata/released", *release))
	}
	folders, _ := filepath.Glob("testdata/released/*")
	if len(folders) == 0 {
		t.Fatal("there is no released database")
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			databaseURL := pgtest.NewEmptyDatabase(t)
			if _, err := connect(t, databaseURL).Exec(t.Context(), readZipped(t, filepath.Join(folder, "database.sql.gz"))); err != nil {
				t.Fatal(err)
			}
			admin := servertest.Start(t, func(config *app.Config) { config.DatabaseURL = databaseURL }).Admin(t)
			if got, want := admin.Do(endedRuns, nil).Raw, readZipped(t, filepath.Join(folder, "ended-runs.json.gz")); got != want {
				t.Errorf("the ended runs read\n%s\nand were\n%s", got, want)
			}
			expect(t, admin.Mutate("startRun", repeatedStart, "created"), "created", "false")
			expectParticipantsListed(t, admin)
			expectEveryRunFound(t, admin)
			finishEveryRun(t, admin)
			if token, err := os.ReadFile(filepath.Join(folder, familyTokenFile)); err == nil {
				finishFamily(t, admin.As(string(token)))
			}
			expectParticipantsListed(t, admin)
			expectEveryRunFound(t, admin)
		})
	}
}

// expectParticipantsListed compares each member's list of runs with the runs' own seats and runners.
func expectParticipantsListed(t *testing.T, admin *Client) {
	runs := admin.Do(`{ runs { nodes { id seats { holder { handle } } steps { runner { handle } } sign: runner(stepId: "sign") { handle } } } }`, nil).Get("runs.nodes").Array()
	for _, handle := range admin.Do("{ members { nodes { handle } } }", nil).Get("members.nodes.#.handle").Array() {
		var want []string
		for _, run := range runs {
			if strings.Contains(run.Raw, handle.Raw) {
				want = append(want, run.Get("id").Raw)
			}
		}
		listed := admin.Do("query($who: ID) { runs(filter: {participantId: $who}) { nodes { id } } }", Vars{"who": handle.Str})
		expect(t, listed, "runs.nodes.#.id", "["+strings.Join(want, ",")+"]")
	}
}

func finishEveryRun(t *testing.T, admin *Client) {
	unended := func() gjson.Result {
		return admin.Do(`{ runs(filter: {status: [PENDING, RUNNING]}) { nodes { id status } } }`, nil).Get("runs.nodes")
	}
	runs := unended()
	admin.Mutate("transitionRun", Vars{"runId": runs.Get(`#(status=="PENDING").id`).Str, "expectedStatus": "PENDING", "newStatus": "RUNNING"}, "applied")
	admin.Mutate("updateMember", Vars{"memberId": "gone", "active": true}, "__typename")
	workers := map[*Client]any{admin.SignIn("writer"): "text", admin.SignIn("critic"): Vars{"verdict": "approved"}}
	people := []*Client{admin.SignIn("ana"), admin.SignIn("ben"), admin.SignIn("gone")}
	servertest.Eventually(t, "every run has ended", func() bool {
		for worker, output := range workers {
			for _, task := range worker.Mutate("claimTasks", Vars{"max": 100}, "tasks { taskRunId }").Get("tasks.#.taskRunId").Array() {
				worker.Mutate("completeTask", Vars{"taskRunId": task.Str, "output": output}, "__typename")
			}
		}
		for _, person := range people {
			for _, item := range person.Do("{ viewer { inbox { nodes { kind stepRun { id } } } } }", nil).Get("viewer.inbox.nodes").Array() {
				if step := item.Get("stepRun.id").Str; item.Get("kind").Str == "SUBMIT" {
					person.Mutate("submitStep", Vars{"stepRunId": step, "output": "signed"}, "__typename")
				} else {
					refused(t, approving(person, step)(), "")
				}
			}
		}
		return len(unended().Array()) == 0
	})
	for _, run := range runs.Array() {
		expect(t, admin.Run(run.Get("id").Str, "title status"), "status", "SUCCEEDED")
	}
}

// storeRelease leaves a run in every state, and dumps the database.
func storeRelease(t *testing.T, folder string) {
	tm := newTeam(t)
	critic := tm.admin.AddAgent("critic", "critics")
	tm.admin.AddUser("gone", "MEMBER")
	tm.admin.Publish("flow", everyFeature)
	long := strings.Repeat("long ", 100)
	input := json.RawMessage(`{"log": "` + long + `", "exact": [12345678901234567890.10, "\u0000"]}`)
	stages := []func(run string){
		func(string) { tm.writer.Work(long, "") },
		func(string) { critic.Work(Vars{"verdict": "approved"}, "") },
		func(run string) { tm.ben.Decide(run, "review", "CHANGES_REQUESTED", "Shorter.") },
		func(string) { tm.writer.Work("short", "") },
		func(string) { critic.Work(Vars{"verdict": "approved", "comment": "Fine."}, "") },
		func(run string) { tm.ana.Decide(run, "review", "APPROVED", "") },
		func(run string) { tm.ben.Decide(run, "review", "APPROVED", "Good.") },
		func(run string) {
			tm.ana.Mutate("submitStep", Vars{"stepRunId": tm.ana.StepRunID(run, "sign")}, "__typename")
		},
	}
	runTo := func(stage int, title string) string {
		run := tm.cleo.Mutate("startRun", Vars{"workflowId": "flow", "title": title, "issueId": "I-1", "input": input}, "run { id }").Get("run.id").Str
		for _, advance := range stages[:stage] {
			advance(run)
		}
		return run
	}
	runTo(8, "succeeded")
	tm.ana.Decide(runTo(2, "rejected"), "review", "REJECTED", "No.")
	canceled := runTo(7, "canceled, and retried")
	tm.cleo.Mutate("cancelRun", Vars{"runId": canceled, "reason": "Not now."}, "__typename")
	tm.admin.Mutate("retryRun", Vars{"runId": canceled}, "created")
	runTo(6, "one vote in, in its second round")
	tm.admin.Mutate("setRunner", Vars{"runId": runTo(7, "stuck"), "stepId": "sign", "holderId": "gone"}, "__typename")
	tm.admin.Mutate("updateMember", Vars{"memberId": "gone", "active": false}, "__typename")
	tm.ana.Mutate("transitionStepRun", Vars{"stepRunId": tm.ana.StepRunID(runTo(7, "a person is at it"), "sign"), "expectedStatus": "WAITING", "newStatus": "RUNNING", "taskId": "outside"}, "applied")
	runTo(3, "backing off, with feedback")
	tm.writer.Mutate("failTask", Vars{"taskRunId": tm.writer.Claim("").Get("taskRunId").Str, "errorMessage": "Busy."}, "__typename")
	runTo(1, "an agent is reviewing")
	critic.Claim("")
	runTo(0, "claimed")
	tm.writer.Claim("")
	runTo(0, "ready")
	tm.admin.Mutate("startRun", repeatedStart, "created")
	familyToken := storeFamily(t, tm)
	answer := tm.admin.Do(endedRuns, nil).Raw
	tm.Stop()
	// The times are moved back below and the IDs are not, so each run will have ended before its ID was made.
	if _, err := connect(t, tm.DatabaseURL).Exec(t.Context(), `UPDATE run SET span = 0 WHERE span IS NOT NULL`); err != nil {
		t.Fatal(err)
	}

	binaries, err := localpg.Find(os.Getenv("QUORATE_PG_BIN"))
	if err != nil {
		t.Fatal(err)
	}
	dump, err := exec.Command(binaries.Path("pg_dump"), "--inserts", "--no-owner", "--no-privileges", "--exclude-table-data=change", tm.DatabaseURL).Output()
	if err != nil {
		t.Fatal(err)
	}
	// Moved years back, so that leases have expired and backoffs have passed whenever it is opened.
	now := time.Now().UTC()
	aged := regexp.MustCompile(now.Format("2006") + `(-\d\d-\d\d[T ])`)
	age := func(text string) string {
		return aged.ReplaceAllString(text, now.AddDate(-4, 0, 0).Format("2006")+"$1")
	}
	writeZipped(t, filepath.Join(folder, "database.sql.gz"), age(regexp.MustCompile(`(?m)^\\.*$`).ReplaceAllString(string(dump), "")))
	writeZipped(t, filepath.Join(folder, "ended-runs.json.gz"), age(answer))
	if err := os.WriteFile(filepath.Join(folder, familyTokenFile), []byte(familyToken), 0o644); err != nil {
		t.Fatal(err)
	}
}

func writeZipped(t *testing.T, path, text string) {
	var zipped strings.Builder
	writer := gzip.NewWriter(&zipped)
	_, _ = io.WriteString(writer, text) // Into memory.
	if err := errors.Join(writer.Close(), os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(zipped.String()), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func readZipped(t *testing.T, path string) string {
	zipped, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := gzip.NewReader(strings.NewReader(string(zipped)))
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	config := app.DefaultConfig()
	config.DatabaseURL = pgtest.NewDatabase(t)
	if _, err := connect(t, config.DatabaseURL).Exec(t.Context(), `INSERT INTO quorate_migration (version_id, is_applied) VALUES (9999, true)`); err != nil {
		t.Fatal(err)
	}
	for _, config.SkipMigrations = range []bool{false, true} {
		if _, err := app.Open(t.Context(), config); err == nil || !strings.Contains(err.Error(), "newer than this server") {
			t.Errorf("opening it gave %v", err)
		}
	}
}
