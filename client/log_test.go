package client_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/quorate-project/quorate/client"
)

func TestWatchLogYieldsEachByteOnceAcrossServers(t *testing.T) {
	f := newFixture(t, oneStep)
	run := must(f.admin.StartRun(f.ctx, client.StartRunInput{WorkflowID: "job"}))(t)
	task := must(f.bot.ClaimTasks(f.ctx, client.ClaimTasksInput{LeaseSeconds: 600}))(t)[0]
	attempt := must(f.bot.RunActivity(f.ctx, run.ID))(t)[0].Attempts[0]
	write := func(text string) {
		f.check(f.bot.ReportTask(f.ctx, client.ReportTaskInput{TaskRunID: task.TaskRunID, Log: text}))
	}
	write("skip é ")

	var got strings.Builder
	for chunk, err := range f.bot.WatchLog(f.ctx, attempt, len("skip ")) {
		f.check(err)
		if got.WriteString(chunk.Text); got.String() != "é " {
			continue
		}
		// The stream completes early, and the attempt has ended by the time that the client asks why.
		f.relayTo(f.server.Replica(t))
		f.server.Stop()
		write("and the rest")
		f.check(f.bot.CompleteTask(f.ctx, client.CompleteTaskInput{TaskRunID: task.TaskRunID}))
	}
	if got.String() != "é and the rest" {
		t.Errorf("the log is %q", got.String())
	}
	if _, err := f.bot.Log(f.ctx, run.ID); client.CodeOf(err) != client.CodeNotFound {
		t.Errorf("the log of what is no attempt: %v", err)
	}
}

func TestALostAnswerMovesARunOnce(t *testing.T) {
	f := newFixture(t, oneStep)
	run := must(f.admin.StartRun(f.ctx, client.StartRunInput{WorkflowID: "job"}))(t)
	var requests atomic.Int32
	f.makeTrouble(func(w http.ResponseWriter, _ request, forward func(http.ResponseWriter)) {
		if requests.Add(1) == 1 {
			loseAnswer(forward)
		}
		forward(w)
	})
	moved := must(f.connect(f.relay.URL, f.server.AdminToken).RetryRunWith(f.ctx, client.RetryRunInput{RunID: run.ID, Cancel: true}))(t)
	if old := must(f.admin.RunSummary(f.ctx, run.ID))(t); old.RetriedAs.ID != moved.ID || moved.RetryOf.ID != run.ID || requests.Load() != 2 {
		t.Errorf("after %d requests, %+v became %+v", requests.Load(), old, moved)
	}
}
