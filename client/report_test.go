package client_test

import (
	"context"
	"errors"
	"io"
	"math"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/quorate-project/quorate/client"
)

type reported struct {
	Log, Progress string
	Usage         client.Usage
}

// reports returns what each attempt at a run's first step has reported.
func (f *fixture) reports(run *client.Run) []reported {
	f.Helper()
	var data struct{ StepRun struct{ Attempts []reported } }
	f.check(f.admin.Do(f.ctx, `query($id: ID!) { stepRun(id: $id) { attempts { log progress usage { inputTokens outputTokens costUsd } } } }`,
		map[string]any{"id": run.Steps[0].ID}, &data))
	return data.StepRun.Attempts
}

func TestReportsArriveWhileTheTaskRuns(t *testing.T) {
	f := newFixture(t, oneStep)
	arrived, seen := make(chan struct{}, 100), make(chan struct{})
	f.makeTrouble(func(w http.ResponseWriter, r request, forward func(http.ResponseWriter)) {
		if forward(w); r.OperationName == "reportTask" {
			arrived <- struct{}{}
		}
	})
	f.work(client.WorkOptions{}, func(_ context.Context, task *client.Task) (any, error) {
		task.Logf("step %d", 1)
		<-seen
		task.Progress("nearly " + strings.Repeat("é", 1<<20))
		task.Logf("step 2\n")
		return nil, nil
	})
	run := f.start("")
	receive(f, arrived)
	if log := f.reports(run)[0].Log; log != "step 1\n" {
		t.Errorf("the running attempt's log is %q", log)
	}
	close(seen)
	if got := f.reports(f.ended(run, client.RunSucceeded))[0]; got.Log != "step 1\nstep 2\n" || !strings.HasPrefix(got.Progress, "nearly éé") {
		t.Errorf("got %+v", got)
	}
}

func TestLogSurvivesLostAnswersAndSplitCharacters(t *testing.T) {
	f := newFixture(t, oneStep)
	var count atomic.Int32
	f.makeTrouble(func(w http.ResponseWriter, r request, forward func(http.ResponseWriter)) {
		if r.OperationName == "reportTask" && count.Add(1)%3 == 1 {
			loseAnswer(forward)
		}
		forward(w)
	})
	text := strings.Repeat("a€😀é\n", 15000)
	f.work(client.WorkOptions{}, func(_ context.Context, task *client.Task) (any, error) {
		for piece := range slices.Chunk([]byte(text+"\xffz\xe2\x82"), 7) {
			_, _ = task.Log().Write(piece)
		}
		return nil, nil
	})
	if log := f.reports(f.ended(f.start(""), client.RunSucceeded))[0].Log; log != text+"\uFFFDz\uFFFD" {
		t.Errorf("the log has %d bytes for %d, and ends %q", len(log), len(text), log[max(len(log)-20, 0):])
	}
}

func TestLogGoesOnAfterTheServerLosesItsEnd(t *testing.T) {
	f := newFixture(t, oneStep)
	var count atomic.Int32
	lost := make(chan struct{})
	f.makeTrouble(func(w http.ResponseWriter, r request, forward func(http.ResponseWriter)) {
		if r.OperationName != "reportTask" {
			forward(w)
			return
		}
		switch count.Add(1) {
		case 1:
			_, _ = io.WriteString(w, `{"data": {"reportTask": {}}}`)
			return
		case 2: // It follows the first one's acknowledgement.
			defer close(lost)
		}
		forward(w)
	})
	f.work(client.WorkOptions{}, func(_ context.Context, task *client.Task) (any, error) {
		for {
			task.Logf("working")
			select {
			case <-lost:
				task.Logf("done")
				return nil, nil
			case <-time.After(50 * time.Millisecond):
			}
		}
	})
	if log := f.reports(f.ended(f.start(""), client.RunSucceeded))[0].Log; !strings.HasSuffix(log, "working\ndone\n") {
		t.Errorf("the log is %q", log)
	}
}

func TestUsageCountsHoweverTheAttemptEnds(t *testing.T) {
	f := newFixture(t, threeTries)
	handle := func(_ context.Context, task *client.Task) (any, error) {
		task.AddUsage(client.Usage{InputTokens: 10, CostUSD: 0.25})
		task.AddUsage(client.Usage{InputTokens: float64(task.Attempt), OutputTokens: math.NaN(), CostUSD: -1})
		return nil, []error{errors.New("no luck"), client.Fatal(errors.New("no key")), nil}[task.Attempt-1]
	}
	run := f.start("")
	if err := f.bot.Work(f.ctx, handle, client.WorkOptions{}); err == nil {
		t.Fatal("the fatal error was lost")
	}
	f.work(client.WorkOptions{}, handle)
	attempts := f.reports(f.ended(run, client.RunSucceeded))
	for i := range 3 {
		if want := (client.Usage{InputTokens: float64(11 + i), CostUSD: 0.25}); attempts[i].Usage != want {
			t.Errorf("attempt %d cost %+v, want %+v", i+1, attempts[i].Usage, want)
		}
	}
}

func TestRefusedReportsDoNotCostTheOutput(t *testing.T) {
	f := newFixture(t, oneStep)
	f.makeTrouble(func(w http.ResponseWriter, r request, forward func(http.ResponseWriter)) {
		if r.OperationName == "reportTask" {
			refuse(w, http.StatusOK, client.CodeLimitExceeded)
		} else {
			forward(w)
		}
	})
	f.work(client.WorkOptions{}, func(_ context.Context, task *client.Task) (any, error) {
		task.Logf("%s", strings.Repeat("x", 17<<20))
		task.SetUsage(client.Usage{OutputTokens: 5})
		return nil, nil
	})
	if got := f.reports(f.ended(f.start(""), client.RunSucceeded))[0]; got != (reported{Usage: client.Usage{OutputTokens: 5}}) {
		t.Errorf("got %+v", got)
	}
}
