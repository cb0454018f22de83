package main

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/proof"
)

// withTypo fails after its review, because the input has no "amuont".
const withTypo = `steps:
- {step_id: check, type: review, seats: [{role: approver, member: ana}]}
- {step_id: pay, target: bot, prompt: Pay., bindings: [{name: amount, from_input: /amuont}]}`

var mended = strings.Replace(withTypo, "amuont", "amount", 1)

// failedAfterApproval returns runs of withTypo, oldest first.
func (s shell) failedAfterApproval(count int) (runs []string) {
	s.Helper()
	ana := s.clientOf("ana")
	for range count {
		run := s.requireRun(s.startJob(`{"amount": 450}`), client.RunRunning)
		_, _, err := ana.RecordDecision(s.ctx, client.RecordDecisionInput{StepRunID: run.Steps[0].ID, Verdict: client.Approved})
		s.check(err)
		runs = append(runs, s.requireRun(run.ID, client.RunFailed).ID)
	}
	return runs
}

func (s shell) requireRunCount(want int) {
	s.Helper()
	if runs := strings.Fields(s.id("runs", "--limit", "0")); len(runs) != want {
		s.Fatalf("there are %d runs, want %d", len(runs), want)
	}
}

func TestAFixReachesFailedRunsAndKeepsTheirApprovals(t *testing.T) {
	s := newShell(t)
	s.publish(withTypo)
	failed := s.failedAfterApproval(3)
	s.ok("cancel", s.startJob("")) // Someone meant that one to stop.
	s.ok("apply", s.write("job.yaml", mended))

	s.start("retry", failed[0], "--revision", "2", "--dry-run").exits(0, "check  keep", "pay    run   Its definition has changed.")
	s.start("retry", "--workflow", "job", "--revision", "latest", "--dry-run").exits(0, "on revision 2 would keep check; run pay", "3 runs: 3 previewed.")
	s.start("retry", failed[0], "--revision", "3").exits(exitFailed, "revision 3")
	s.start("retry", failed[0], "--revision", "newest").exits(exitUsage, "or latest")
	s.start("retry", "--workflow", "job", "--watch").exits(exitUsage, "--watch follows one run")
	s.as("ana").start("retry", failed[0], failed[1], "--revision", "2").exits(exitFailed, "2 refused")
	s.requireRunCount(4)

	first := s.id("retry", failed[0], "--revision", "2")
	s.requireIDs([]string{"retry", failed[0], "--revision", "2"}, first)
	s.start("retry", failed[0]).exits(exitFailed, "already retried as "+first, "INVALID_STATE")
	s.start("retry", "--workflow", "job", "--revision", "latest").exits(0, failed[0]+"\tskipped\talready retried as "+first, "3 runs: 2 retried, 1 skipped.")
	s.requireRunCount(7)
	if inbox := s.as("ana").waiting(); inbox != "" {
		t.Errorf("an approval is asked for again: %s", inbox)
	}
	s.start("show", first).exits(0, "Retry of", failed[0])
	s.start("show", failed[0]).exits(0, "Retried as", first)

	s.write("quorate.pem", s.ok("keys"))
	s.start("verify", "--run", first, "--key", "quorate.pem", "--step", "check").
		exits(0, "check was decided on revision 1, in "+failed[0]+", and kept on revision 2", "agrees with its receipts")
	keys, err := proof.ParseKeys([]byte(s.ok("keys")))
	s.check(err)
	// Only a retry may be of a later revision than its receipt, and no run of an earlier one.
	for run, revision := range map[string]int{failed[0]: 2, first: 0} {
		stored, err := s.admin.StoredRun(s.ctx, run)
		s.check(err)
		stored.Revision.Number = revision
		if _, err := keys.VerifyRun(stored, proof.Gate{}); err == nil {
			t.Errorf("%s verifies as a run of revision %d", run, revision)
		}
	}
}

func TestRetrySaysWhenItWillNotHelp(t *testing.T) {
	s := newShell(t)
	s.publish(withTypo)
	failed := s.failedAfterApproval(2)
	s.ok("apply", s.write("job.yaml", mended))
	const newer, again = "job has a newer revision, 2.", "which has already failed"
	s.start("retry", failed[0]).exits(0, newer, again, "amuont")

	// The failed retries fit the filter too, and must not breed.
	s.start("retry", "--workflow", "job").exits(0, newer, again, "is itself a retry", "3 runs: 1 retried, 2 skipped.", "2 failed already")
	s.start("retry", "--workflow", "job").exits(0, "4 runs: 4 skipped.")
	s.start("retry", "--workflow", "job", "--again").exits(0, "4 runs: 2 retried, 2 skipped.")
	s.start("retry", failed[0], "--revision", "2").exits(exitFailed, "on revision 1; retry that one instead")
	s.start("retry", "--workflow", "job", "--revision", "2").exits(0, "6 runs: 2 retried, 4 skipped.")
	s.start("board", "job").exits(0, "pay\t2\n")
}

func TestAnInterruptedRetryGoesOnWhereItStopped(t *testing.T) {
	s := newShell(t)
	s.publish(withTypo)
	s.failedAfterApproval(4)
	s.ok("apply", s.write("job.yaml", mended))

	// The server carries out the second retry, and its answer never comes.
	target, err := url.Parse(s.server.URL)
	s.check(err)
	proxy, withheld := httputil.NewSingleHostReverseProxy(target), make(chan struct{})
	var retries atomic.Int32
	relay := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.Body = io.NopCloser(bytes.NewReader(body)); !bytes.Contains(body, []byte("mutation retryRun")) || retries.Add(1) != 2 {
			proxy.ServeHTTP(w, r)
			return
		}
		proxy.ServeHTTP(httptest.NewRecorder(), r)
		close(withheld)
		<-r.Context().Done()
	}))
	defer relay.Close()

	retry := []string{"retry", "--workflow", "job", "--revision", "latest"}
	interrupted := s.with("QUORATE_URL=" + relay.URL).start(retry...)
	select {
	case <-withheld:
	case <-s.ctx.Done():
	}
	s.check(interrupted.cmd.Process.Signal(os.Interrupt))
	interrupted.exits(exitInterrupted, "Stopped after 1 of 4 runs.")
	s.start(retry...).exits(0, "4 runs: 2 retried, 2 skipped.")
	s.requireRunCount(8)
}

func TestAMoveKeepsTheVotesSoFar(t *testing.T) {
	s := newShell(t)
	twoApprovers := strings.NewReplacer("member: ana}]", "member: ana}, {role: approver, member: ben}], quorum: {need: all}")
	s.ok("member", "add", "ben")
	s.publish(twoApprovers.Replace(withTypo))
	ana, ben, run := s.as("ana"), s.as("ben"), s.startJob(`{"amount": 450}`)
	ana.ok("approve", ana.waiting())
	s.ok("apply", s.write("job.yaml", twoApprovers.Replace(mended)))

	s.start("retry", run, "--revision", "latest", "--dry-run").exits(exitFailed, "unless --move")
	move := []string{"retry", "--workflow", "job", "--at-step", "check", "--revision", "latest", "--move"}
	result := decode[runResult](t, s.ok(append(move, "--json")...))
	if result.RunID != run || result.Result != "MOVED" || result.RetriedAs.Revision.Number != 2 {
		t.Fatalf("the move gave %+v", result)
	}
	s.requireRun(run, client.RunCanceled)
	s.start(move...).exits(0, "it is on revision 2 already")
	s.requireRunCount(2)

	ben.start("approve", ben.waiting()).exits(0, "check: succeeded")
	s.start("verify", "--run", result.RetriedAs.ID, "--key", s.write("quorate.pem", s.ok("keys"))).exits(0, "ana: approved", "ben: approved", "revision 2")
}

func TestRetryLeavesAChildToItsParent(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	s.ok("apply", s.write("batch.yaml", strings.Replace(batch, ", on_child_failure: continue", "", 1)), s.write("item.yaml", item), "--publish")
	run, bot := s.id("run", "batch", "--input", `{"items": [1]}`), s.clientOf("bot")
	s.check(bot.FailTask(s.ctx, s.claim(bot).TaskRunID, "Unreadable", false))
	s.start("watch", run).exits(exitFailed)
	s.start("retry", "--status", "failed", "--revision", "1").exits(exitUsage, "several workflows")
	s.start("retry", "--status", "failed").exits(0, "it is left to its parent, "+run, "2 runs: 1 retried, 1 skipped.")
	s.start("board", "item").exits(0, "work\t1\n")
}
