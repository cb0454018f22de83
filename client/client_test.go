package client_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/quorate-project/quorate/client"
)

func TestNewRefusesWhatCannotWork(t *testing.T) {
	for _, test := range [][3]string{
		{"localhost:8080", "t", "http://"},
		{"http://", "t", "host"},
		{"http://localhost", "", "empty"},
		{"http://localhost", "Bearer t", "byte 7"},
	} {
		if _, err := client.New(test[0], test[1]); err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("New(%q, %q): %v", test[0], test[1], err)
		}
	}
}

func TestURLWithOrWithoutThePath(t *testing.T) {
	f := newFixture(t, oneStep)
	for _, suffix := range []string{"", "/", "/graphql", "/graphql/"} {
		if viewer := must(f.connect(f.server.URL+suffix, f.server.AdminToken).Viewer(f.ctx))(t); viewer.Handle != "admin" || viewer.IsAgent() {
			t.Errorf("with %q the viewer is %+v", suffix, viewer)
		}
	}
}

func TestStartRunSurvivesALostAnswer(t *testing.T) {
	f := newFixture(t, oneStep)
	var requests atomic.Int32
	f.makeTrouble(func(w http.ResponseWriter, _ request, forward func(http.ResponseWriter)) {
		if requests.Add(1) == 1 {
			loseAnswer(forward)
		}
		forward(w)
	})
	started := must(f.bot.StartRun(f.ctx, client.StartRunInput{WorkflowID: "job"}))(t)
	for run, err := range f.admin.Runs(f.ctx, client.RunFilter{}) {
		if f.check(err); run.ID != started.ID {
			t.Errorf("a second run was started: %s", run.ID)
		}
	}
}

func TestUnsafeWriteIsRepeatedOnlyWhenRateLimited(t *testing.T) {
	f := newFixture(t, oneStep)
	var requests atomic.Int32
	f.makeTrouble(func(w http.ResponseWriter, _ request, forward func(http.ResponseWriter)) {
		if requests.Add(1) == 1 {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		loseAnswer(forward)
	})
	before := time.Now()
	_, _, err := f.bot.CreateToken(f.ctx, client.CreateTokenInput{})
	if client.CodeOf(err) != client.CodeUnavailable || requests.Load() != 2 || time.Since(before) < time.Second {
		t.Errorf("%v after %d requests in %s", err, requests.Load(), time.Since(before))
	}
}

func TestAnswersThatAreNotGraphQL(t *testing.T) {
	f := newFixture(t, oneStep)
	for status, want := range map[int]string{
		http.StatusOK:                    "check that this is a Quorate server's URL",
		http.StatusNotFound:              "404 Not Found",
		http.StatusMovedPermanently:      "it points to /elsewhere",
		http.StatusRequestEntityTooLarge: "413",
	} {
		f.makeTrouble(func(w http.ResponseWriter, _ request, _ func(http.ResponseWriter)) {
			if status == http.StatusMovedPermanently {
				w.Header().Set("Location", "/elsewhere")
			}
			w.WriteHeader(status)
			_, _ = io.WriteString(w, "<html>")
		})
		if _, err := f.bot.Viewer(f.ctx); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%d: %v", status, err)
		}
	}
}

func TestRefusalsCarryTheirDetails(t *testing.T) {
	f := newFixture(t, oneStep)
	_, err := f.admin.CreateWorkflow(f.ctx, client.CreateWorkflowInput{Name: "bad", Definition: "steps:\n  - step_id: a\n    promt: A.\n"})
	if refusal, ok := errors.AsType[*client.Error](err); !ok || refusal.Code != client.CodeInvalidDefinition || len(refusal.Problems) == 0 || refusal.Problems[0].Line == 0 {
		t.Errorf("a bad definition: %#v", err)
	}
	if run, err := f.admin.Run(f.ctx, "run_nothing"); run != nil || client.CodeOf(err) != client.CodeNotFound {
		t.Errorf("an unknown run: %v, %v", run, err)
	}
}

func TestListsCrossPages(t *testing.T) {
	f := newFixture(t, oneStep)
	const total = 120
	runs := make([]client.StartRunInput, total)
	for i := range runs {
		runs[i] = client.StartRunInput{WorkflowID: "job", Title: fmt.Sprint(i)}
	}
	f.check(f.admin.Do(f.ctx, `mutation($runs: [StartRunInput!]!) { startRuns(input: {runs: $runs}) { results { created } } }`, map[string]any{"runs": runs}, nil))
	titles := map[string]int{}
	for run, err := range f.admin.Runs(f.ctx, client.RunFilter{WorkflowID: "job", Status: []client.RunStatus{client.RunRunning}}) {
		f.check(err)
		if titles[run.Title]++; titles[run.Title] > 1 {
			t.Errorf("run %s came twice", run.Title)
		}
	}
	if len(titles) != total {
		t.Errorf("%d runs, want %d", len(titles), total)
	}
}

func TestBareProtocol(t *testing.T) {
	f := newFixture(t, "steps: [{step_id: work, target: bot, prompt: Work., output_schema: {type: integer}, retry: {max_attempts: 2, backoff: 1ms}}]")
	run := f.start("")
	claim := func() client.Task {
		return must(f.bot.ClaimTasks(f.ctx, client.ClaimTasksInput{WaitSeconds: 60}))(t)[0]
	}
	complete := func(task client.Task, output string) error {
		return f.bot.CompleteTask(f.ctx, client.CompleteTaskInput{TaskRunID: task.TaskRunID, Output: json.RawMessage(output)})
	}
	first := claim()
	if expires := must(f.bot.HeartbeatTask(f.ctx, first.TaskRunID, 600))(t); !expires.After(first.LeaseExpiresAt) {
		t.Errorf("the lease went from %s to %s", first.LeaseExpiresAt, expires)
	}
	f.check(f.bot.FailTask(f.ctx, first.TaskRunID, "again", true))
	second := claim()
	if second.TaskID != first.TaskID || second.TaskRunID == first.TaskRunID {
		t.Errorf("attempts %+v and %+v", first, second)
	}
	if err := complete(first, "1"); client.CodeOf(err) != client.CodeLeaseLost {
		t.Errorf("completing the old attempt: %v", err)
	}
	if err := complete(second, `"two"`); client.CodeOf(err) != client.CodeInvalidInput {
		t.Errorf("completing against the schema: %v", err)
	}
	f.check(errors.Join(complete(second, "2"), complete(second, "2")))
	f.ended(run, client.RunSucceeded)
}
