package client_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/quorate-project/quorate/client"
)

const threeTries = "steps: [{step_id: work, target: bot, prompt: Work., retry: {max_attempts: 3, backoff: 1ms}}]"

func TestWorkerKeepsEveryDigitAndCharacter(t *testing.T) {
	f := newFixture(t, oneStep)
	const value = `{"big":123456789012345678901234567890,"exact":0.10000000000000000001,"text":"<a>\u0000é"}`
	f.work(client.WorkOptions{}, func(ctx context.Context, task *client.Task) (any, error) {
		if task.OutputSchema != nil || task.AgentRevision.Instructions != "Be brief." || task.StepRun.Run.Workflow.Key != "job" {
			return nil, fmt.Errorf("got the task %+v", task)
		}
		return echo(ctx, task)
	})
	if run := f.ended(f.start(value), client.RunSucceeded); string(run.Result) != value {
		t.Errorf("result %s, want %s", run.Result, value)
	}
}

func TestWorkerFillsItsSlotsAndNoMore(t *testing.T) {
	f := newFixture(t, oneStep)
	const slots, total = 4, 24
	var runs []*client.Run
	for i := range total {
		runs = append(runs, f.start(fmt.Sprint(i)))
	}
	var piggybacked, calls, inHand atomic.Int32
	f.makeTrouble(func(w http.ResponseWriter, r request, forward func(http.ResponseWriter)) {
		if r.completes() && r.Variables.Claim != nil {
			piggybacked.Add(1)
		}
		forward(w)
	})
	var together sync.WaitGroup
	together.Add(slots)
	f.work(client.WorkOptions{Concurrency: slots}, func(ctx context.Context, task *client.Task) (any, error) {
		defer inHand.Add(-1)
		if n := inHand.Add(1); n > slots {
			return nil, fmt.Errorf("%d tasks at once", n)
		}
		if calls.Add(1) <= slots {
			together.Done()
			together.Wait()
		}
		return echo(ctx, task)
	})
	for i, run := range runs {
		if got := string(f.ended(run, client.RunSucceeded).Result); got != fmt.Sprint(i) {
			t.Errorf("run %d has the result %s", i, got)
		}
	}
	if calls.Load() != total || piggybacked.Load() == 0 {
		t.Errorf("%d calls for %d tasks, and %d requests that both completed and claimed", calls.Load(), total, piggybacked.Load())
	}
}

func TestFailuresFollowTheRetryPolicy(t *testing.T) {
	for name, test := range map[string]struct {
		handle   func() (any, error)
		attempts int
		message  string
	}{
		"error":          {func() (any, error) { return nil, errors.New("no luck") }, 3, "no luck"},
		"permanent":      {func() (any, error) { return nil, fmt.Errorf("sorry: %w", client.Permanent(errors.New("never"))) }, 1, "sorry: never"},
		"panic":          {func() (any, error) { panic("oops") }, 3, "panicked: oops"},
		"not JSON":       {func() (any, error) { return make(chan int), nil }, 3, "cannot be written as JSON"},
		"huge message":   {func() (any, error) { return nil, client.Permanent(errors.New(strings.Repeat("é", 5<<20))) }, 1, "éé"},
		"against schema": {func() (any, error) { return 7, nil }, 3, "the output was refused"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, strings.Replace(threeTries, "retry:", "output_schema: {type: string}, retry:", 1))
			f.work(client.WorkOptions{}, func(context.Context, *client.Task) (any, error) { return test.handle() })
			run := f.ended(f.start(""), client.RunFailed)
			if got := f.attempts(run); len(got) != test.attempts || !strings.Contains(run.Steps[0].ErrorMessage, test.message) {
				t.Errorf("attempts %v and error %.200q, want %d and %q", got, run.Steps[0].ErrorMessage, test.attempts, test.message)
			}
		})
	}
}

func TestOutputTooLargeForARequestFailsOnlyItsTask(t *testing.T) {
	f := newFixture(t, oneStep)
	large, small := f.start(fmt.Sprint(9<<20)), f.start("1")
	f.work(client.WorkOptions{Concurrency: 2}, func(_ context.Context, task *client.Task) (any, error) {
		var size int
		_, err := fmt.Sscan(string(task.Value("input")), &size)
		return strings.Repeat("x", size), err
	})
	f.ended(small, client.RunSucceeded)
	if message := f.ended(large, client.RunFailed).Steps[0].ErrorMessage; !strings.Contains(message, "the output was refused") {
		t.Errorf("error %q", message)
	}
}

func TestWorkerReviews(t *testing.T) {
	f := newFixture(t, `steps: [{step_id: check, type: review, prompt: Good?, seats: [{role: reviewer, member: bot}]}]`)
	f.work(client.WorkOptions{}, func(_ context.Context, task *client.Task) (any, error) {
		return client.Review{Verdict: client.Approved, Comment: string(task.Kind)}, nil
	})
	run := f.ended(f.start("1"), client.RunSucceeded)
	decisions := must(f.admin.StepRun(f.ctx, run.Steps[0].ID))(t).Decisions
	if len(decisions) != 1 || decisions[0].Decider.Handle != "bot" || decisions[0].Comment != string(client.TaskReview) {
		t.Errorf("decisions %+v", decisions)
	}
}

func TestHeartbeatsOutlastTheLease(t *testing.T) {
	f := newFixture(t, oneStep)
	beats := make(chan struct{}, 100)
	f.makeTrouble(func(w http.ResponseWriter, r request, forward func(http.ResponseWriter)) {
		forward(w)
		if r.OperationName == "heartbeatTask" {
			beats <- struct{}{}
		}
	})
	f.work(client.WorkOptions{Lease: 4 * time.Second}, func(ctx context.Context, _ *client.Task) (any, error) {
		// A beat comes every third of a lease.
		for range 4 {
			select {
			case <-beats:
			case <-ctx.Done():
			}
		}
		return "done", nil
	})
	if got := f.attempts(f.ended(f.start(""), client.RunSucceeded)); len(got) != 1 {
		t.Errorf("attempts %v", got)
	}
}

func TestLostLeaseStopsTheHandler(t *testing.T) {
	for name, test := range map[string]struct {
		definition string
		lose       func(*fixture, *client.Run)
	}{
		"canceled": {oneStep, func(f *fixture, run *client.Run) { must(f.admin.CancelRun(f.ctx, run.ID, ""))(f) }},
		"deadline": {"steps: [{step_id: work, target: bot, prompt: Work., timeout: 1s}]", func(*fixture, *client.Run) {}},
		"cut off": {oneStep, func(f *fixture, _ *client.Run) {
			f.makeTrouble(func(http.ResponseWriter, request, func(http.ResponseWriter)) { panic(http.ErrAbortHandler) })
		}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, test.definition)
			handle, started, stopped := stall()
			w := f.work(client.WorkOptions{Lease: 2 * time.Second}, handle)
			run := f.start("")
			receive(f, started)
			test.lose(f, run)
			if cause, outcome := receive(f, stopped), receive(f, w.finished); client.CodeOf(cause) != client.CodeLeaseLost || client.CodeOf(outcome) != client.CodeLeaseLost {
				t.Errorf("the handler was stopped by %v, and the task ended with %v", cause, outcome)
			}
		})
	}
}

func TestLostAnswerToACompletionIsRepeatedWithoutAClaim(t *testing.T) {
	f := newFixture(t, oneStep)
	var sent, calls atomic.Int32
	f.makeTrouble(func(w http.ResponseWriter, r request, forward func(http.ResponseWriter)) {
		if r.completes() && sent.Add(1) == 1 {
			loseAnswer(forward)
		}
		if r.completes() && r.Variables.Claim != nil {
			t.Error("the repeat claims again")
		}
		forward(w)
	})
	w := f.work(client.WorkOptions{}, func(context.Context, *client.Task) (any, error) { return calls.Add(1), nil })
	run := f.start("")
	if err := receive(f, w.finished); err != nil || sent.Load() != 2 || string(f.ended(run, client.RunSucceeded).Result) != "1" {
		t.Errorf("outcome %v after %d requests and %d calls", err, sent.Load(), calls.Load())
	}
}

func TestLostAnswerToAClaimIsRedelivered(t *testing.T) {
	f := newFixture(t, oneStep)
	run := f.start("1")
	var requests atomic.Int32
	f.makeTrouble(func(w http.ResponseWriter, _ request, forward func(http.ResponseWriter)) {
		if requests.Add(1) == 1 {
			loseAnswer(forward)
		}
		forward(w)
	})
	f.work(client.WorkOptions{Lease: 2 * time.Second}, echo)
	if got := f.attempts(f.ended(run, client.RunSucceeded)); got[0] != "LOST" {
		t.Errorf("attempts %v", got)
	}
}

func TestWorkerOutlastsPassingTrouble(t *testing.T) {
	f := newFixture(t, threeTries)
	var requests atomic.Int32
	f.makeTrouble(func(w http.ResponseWriter, _ request, forward func(http.ResponseWriter)) {
		switch n := requests.Add(1); {
		case n%2 == 0:
			forward(w)
		case n%8 == 1:
			http.Error(w, "<html>bad gateway</html>", http.StatusBadGateway)
		case n%8 == 3:
			refuse(w, http.StatusTooManyRequests, client.CodeRateLimited)
		case n%8 == 5:
			refuse(w, http.StatusOK, client.CodeUnavailable)
		default:
			refuse(w, http.StatusOK, client.CodeInternal)
		}
	})
	f.work(client.WorkOptions{}, func(_ context.Context, task *client.Task) (any, error) {
		if task.Attempt == 1 {
			return nil, errors.New("once more")
		}
		return "done", nil
	})
	if got := f.attempts(f.ended(f.start(""), client.RunSucceeded)); !slices.Equal(got, []string{"FAILED", "SUCCEEDED"}) {
		t.Errorf("attempts %v", got)
	}
}

func TestDrainFinishesWhatIsInHandAndClaimsNoMore(t *testing.T) {
	f := newFixture(t, oneStep)
	first, second := f.start("1"), f.start("2")
	started, proceed := make(chan struct{}), make(chan struct{})
	w := f.work(client.WorkOptions{Drain: patience}, func(ctx context.Context, _ *client.Task) (any, error) {
		close(started)
		<-proceed
		return "done", ctx.Err()
	})
	receive(f, started)
	w.stop()
	close(proceed)
	f.check(receive(f, w.result))
	f.ended(first, client.RunSucceeded)
	if got := f.attempts(second); got != nil {
		t.Errorf("the second run has the attempts %v", got)
	}
}

// requireHandedBack shows that another worker gets the task long before an hour's lease is out, and that nothing failed.
func requireHandedBack(f *fixture, run *client.Run) {
	f.Helper()
	f.check(f.bot.Work(f.ctx, echo, client.WorkOptions{MaxTasks: 1}))
	if got := f.attempts(f.ended(run, client.RunSucceeded)); !slices.Equal(got, []string{"LOST", "SUCCEEDED"}) {
		f.Errorf("attempts %v", got)
	}
}

func TestDrainHandsBackWhatTakesTooLong(t *testing.T) {
	f := newFixture(t, oneStep)
	handle, started, _ := stall()
	w := f.work(client.WorkOptions{Lease: time.Hour, Drain: time.Millisecond}, handle)
	run := f.start("1")
	receive(f, started)
	w.stop()
	f.check(receive(f, w.result))
	requireHandedBack(f, run)
}

func TestFatalErrorStopsTheWorkerAndSparesTheTask(t *testing.T) {
	f := newFixture(t, oneStep)
	run, broken := f.start("1"), errors.New("the key was revoked")
	err := f.bot.Work(f.ctx, func(context.Context, *client.Task) (any, error) { return nil, client.Fatal(broken) }, client.WorkOptions{Lease: time.Hour})
	if !errors.Is(err, broken) {
		t.Fatalf("Work returned %v", err)
	}
	requireHandedBack(f, run)
}

func TestMaxTasksClaimsNoMore(t *testing.T) {
	f := newFixture(t, oneStep)
	runs := []*client.Run{f.start("1"), f.start("2"), f.start("3")}
	f.check(f.bot.Work(f.ctx, echo, client.WorkOptions{Concurrency: 5, MaxTasks: 2}))
	if got := slices.Concat(f.attempts(runs[0]), f.attempts(runs[1]), f.attempts(runs[2])); !slices.Equal(got, []string{"SUCCEEDED", "SUCCEEDED"}) {
		t.Errorf("attempts %v", got)
	}
}

func TestRevokedTokenStopsTheWorkerAndItsHandlers(t *testing.T) {
	f := newFixture(t, oneStep)
	handle, started, stopped := stall()
	w := f.work(client.WorkOptions{Lease: 10 * time.Second}, handle)
	f.start("")
	receive(f, started)
	must(f.admin.RevokeToken(f.ctx, f.botToken.ID))(t)
	if cause, err := receive(f, stopped), receive(f, w.result); client.CodeOf(cause) != client.CodeUnauthenticated || client.CodeOf(err) != client.CodeUnauthenticated {
		t.Errorf("the handler was stopped by %v, and Work returned %v", cause, err)
	}
}

func TestWorkRefusesAPersonAndBadOptions(t *testing.T) {
	f := newFixture(t, oneStep)
	if err := f.admin.Work(f.ctx, echo, client.WorkOptions{}); client.CodeOf(err) != client.CodeForbidden {
		t.Errorf("as a person: %v", err)
	}
	for _, options := range []client.WorkOptions{{Concurrency: -1}, {Lease: time.Millisecond}, {Lease: 2 * time.Hour}} {
		if f.bot.Work(f.ctx, echo, options) == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
}

func TestLargestClaimFitsTheServersLimits(t *testing.T) {
	f := newFixture(t, oneStep)
	run := f.start("1")
	f.work(client.WorkOptions{Concurrency: 250}, echo)
	f.ended(run, client.RunSucceeded)
}
