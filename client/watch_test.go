package client_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/quorate-project/quorate/client"
)

const threeSteps = "steps: [{step_id: a, target: bot, prompt: A.}, {step_id: b, target: bot, prompt: B.}, {step_id: c, target: bot, prompt: C.}]"

// cutAfter breaks a stream in the middle of whatever it is sending once it has sent that many bytes.
type cutAfter struct {
	http.ResponseWriter
	bytes int
}

func (c *cutAfter) Write(chunk []byte) (int, error) {
	n, err := c.ResponseWriter.Write(chunk[:min(len(chunk), c.bytes)])
	_ = http.NewResponseController(c.ResponseWriter).Flush()
	if c.bytes -= n; c.bytes == 0 {
		panic(http.ErrAbortHandler)
	}
	return n, err
}

// breakStreams treats subscriptions in turn to a cut, an early "complete" and a refusal.
func breakStreams(f *fixture, operation string, bytes int) *atomic.Int32 {
	var streams atomic.Int32
	f.makeTrouble(func(w http.ResponseWriter, r request, forward func(http.ResponseWriter)) {
		if r.OperationName != operation {
			forward(w)
			return
		}
		switch streams.Add(1) {
		case 2:
			w.Header().Set("Content-Type", "text/event-stream")
			_, _ = io.WriteString(w, ":\r\n\r\nevent: complete\r\n\r\n")
		case 3:
			refuse(w, http.StatusServiceUnavailable, client.CodeUnavailable)
		default:
			forward(&cutAfter{w, bytes})
		}
	})
	return &streams
}

func TestWatchEventsResumesWithNoGapOrRepeat(t *testing.T) {
	f := newFixture(t, threeSteps)
	streams := breakStreams(f, "watchEvents", 1500)
	run := f.start("1")
	var got, want []string
	for event, err := range f.bot.WatchEvents(f.ctx, run.ID, 1) {
		f.check(err)
		if got = append(got, event.ID); len(got) == 1 {
			f.work(client.WorkOptions{}, echo)
		}
	}
	for event, err := range f.admin.Events(f.ctx, run.ID) {
		f.check(err)
		want = append(want, event.ID)
	}
	if !slices.Equal(got, want[1:]) || streams.Load() < 4 {
		t.Errorf("over %d streams got %v, want %v", streams.Load(), got, want[1:])
	}
}

func TestWatchResumesAndNeverGoesBack(t *testing.T) {
	f := newFixture(t, threeSteps)
	streams := breakStreams(f, "watchRun", 4000)
	last := &client.Run{}
	for run, err := range f.bot.Watch(f.ctx, f.start("1").ID) {
		f.check(err)
		if run.Version <= last.Version {
			t.Fatalf("version %d after %d", run.Version, last.Version)
		}
		if last = run; !run.Status.Ended() {
			// One step for each state seen, so that the stream outgrows its cut.
			for _, task := range must(f.bot.ClaimTasks(f.ctx, client.ClaimTasksInput{}))(t) {
				f.check(f.bot.CompleteTask(f.ctx, client.CompleteTaskInput{TaskRunID: task.TaskRunID}))
			}
		}
	}
	if last.Status != client.RunSucceeded || streams.Load() < 4 {
		t.Errorf("the last status is %s, after %d streams", last.Status, streams.Load())
	}
}

func TestWorkerAndWatcherOutliveTheirServer(t *testing.T) {
	f := newFixture(t, threeSteps)
	successor, restarted := f.server.Replica(t), make(chan struct{})
	f.work(client.WorkOptions{Concurrency: 2}, func(ctx context.Context, task *client.Task) (any, error) {
		if task.StepRun.StepID == "a" {
			<-restarted
		}
		return task.Attempt, ctx.Err()
	})
	run, seq := f.start(""), 0
	for event, err := range f.bot.WatchEvents(f.ctx, run.ID, 0) {
		f.check(err)
		if seq++; event.Seq != seq {
			t.Errorf("event %d came in place of %d", event.Seq, seq)
		}
		if event.StepRun.StepID == "a" && event.To == string(client.StepRunning) {
			f.server.Stop()
			close(restarted)
			if _, err := f.bot.Viewer(f.ctx); client.CodeOf(err) != client.CodeUnavailable {
				t.Errorf("with no server: %v", err)
			}
			f.relayTo(successor)
		}
	}
	if run = must(f.bot.Run(f.ctx, run.ID))(t); run.Status != client.RunSucceeded || run.Version != seq {
		t.Errorf("the run is %s at version %d, and the last event seen is %d", run.Status, run.Version, seq)
	}
}

func TestWatchEndsWithItsReason(t *testing.T) {
	f := newFixture(t, oneStep)
	run := f.start("")
	watch := func(ctx context.Context, id string, then func()) (last error) {
		for _, err := range f.bot.Watch(ctx, id) {
			if last = err; err == nil {
				then()
			}
		}
		return last
	}
	if err := watch(f.ctx, "run_nothing", nil); client.CodeOf(err) != client.CodeNotFound {
		t.Errorf("an unknown run: %v", err)
	}
	ctx, cancel := context.WithCancel(f.ctx)
	if err := watch(ctx, run.ID, cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("a canceled context: %v", err)
	}
	if err := watch(f.ctx, run.ID, func() { must(f.admin.RevokeToken(f.ctx, f.botToken.ID))(t) }); client.CodeOf(err) != client.CodeUnauthenticated {
		t.Errorf("a revoked token: %v", err)
	}
	f.makeTrouble(func(http.ResponseWriter, request, func(http.ResponseWriter)) { panic(http.ErrAbortHandler) })
	if err := watch(f.ctx, run.ID, nil); client.CodeOf(err) != client.CodeUnavailable {
		t.Errorf("a server that was never reached: %v", err)
	}
}
