//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/internal/pgtest"
)

const gatedPatch = `steps:
- {step_id: code, target: bot, prompt: Write., output_schema: {type: string}}
- {step_id: sign-off, type: review, on_reject: continue, seats: [{role: approver, member: ana}], bindings: [{name: patch, from_step: code}]}
- {step_id: deploy, target: bot, prompt: Deploy., bindings: [{name: patch, from_step: code}]}`

const patch = "+const limit = 20 // <é\u2028>\n"

// reviewedPatch takes a run of code-change through its gate, and returns the run and the gate's step run.
func (s shell) reviewedPatch(verdict string) (run, gate string) {
	s.Helper()
	run = strings.TrimSpace(s.ok("run", "code-change", "-q"))
	bot, err := client.New(s.server.URL, s.secretOf("bot"))
	s.check(err)
	tasks, err := bot.ClaimTasks(s.ctx, client.ClaimTasksInput{})
	s.check(err)
	s.check(bot.CompleteTask(s.ctx, client.CompleteTaskInput{TaskRunID: tasks[0].TaskRunID, Output: []byte(`"+const limit = 20 // <é\u2028>\n"`)}))
	gate = s.requireRun(run, client.RunRunning).Steps[1].ID
	s.start("receipt", gate).exits(exitFailed, "has not settled")
	s.as("ana").ok(verdict, gate, "-m", "A private remark.")
	return run, gate
}

func newGatedShell(t *testing.T) shell {
	s := newShell(t)
	s.publish(textStep)
	s.ok("apply", s.write("code-change.yaml", gatedPatch), "--publish")
	s.write("quorate.pem", s.ok("keys"))
	s.write("patch.diff", patch)
	return s
}

func TestAReceiptVerifiesWithNoServer(t *testing.T) {
	s := newGatedShell(t)
	run, gate := s.reviewedPatch("approve")
	s.write("receipt.json", s.ok("receipt", gate))
	s.start("receipt", s.requireRun(run, client.RunRunning).Steps[0].ID).exits(exitFailed, "only reviews have one")
	s.start("verify", "--run", run, "--key", "quorate.pem", "--step", "sign-off", "--file", "patch.diff").exits(0, "agrees with its receipts")
	pgtest.SQL(t, s.server.DatabaseURL, `UPDATE step_run SET body = replace(body, 'limit = 20', 'limit = 9000')`)
	s.start("verify", "--run", run, "--key", "quorate.pem").exits(exitFailed, `the value "patch" is not the one that was reviewed`)
	s.server.Stop()

	s = s.with("QUORATE_URL", "QUORATE_TOKEN")
	verify := func(args ...string) *process {
		return s.start(append([]string{"verify", "receipt.json", "--key", "quorate.pem"}, args...)...)
	}
	verify("--file", "patch.diff", "--space", "default", "--workflow", "code-change", "--step", "sign-off", "--run", run).exits(0, "sign-off approved by votes", "ana: approved")
	verify("--file", s.write("other.diff", patch+"\n")).exits(exitFailed, "does not cover other.diff")
	verify("--run", "run_other").exits(exitFailed, "is from "+run)
	verify("--run", "").exits(exitUsage, "--run is empty")
	verify("--file", "").exits(exitUsage, "--file")
	verify("--key", "patch.diff").exits(exitUsage, "no key in PEM")
	verify("--allow-unsigned").exits(exitUsage, "does not apply")
	s.start("verify", "receipt.json").exits(exitUsage, "--key is missing")
	s.start("verify", "--key", "quorate.pem").exits(exitUsage, "give a FILE")
}

func TestCosignVerifiesAReceipt(t *testing.T) {
	installed, _ := filepath.Abs("../../.tools/cosign/bin")
	s := newGatedShell(t)
	_, gate := s.reviewedPatch("approve")
	s.write("receipt.json", s.ok("receipt", gate))
	cosign := func() (string, error) {
		cmd := exec.CommandContext(s.ctx, "sh", "-ec", blockOf(t, "docs/receipts.md", "<!-- cosign -->\\s*```sh\n(.*?)```"))
		cmd.Dir, cmd.Env = s.dir, []string{"HOME=" + s.dir, "PATH=" + os.Getenv("PATH") + ":" + installed}
		said, err := cmd.CombinedOutput()
		return string(said), err
	}
	if said, err := cosign(); err != nil {
		t.Fatalf("%v (`scripts/setup.sh cosign` installs it):\n%s", err, said)
	}
	s.write("patch.diff", patch+"+evil\n")
	if said, err := cosign(); err == nil {
		t.Errorf("cosign accepted another file:\n%s", said)
	}
}

func TestTheDocumentedScriptDeploysOnlyWhatWasApproved(t *testing.T) {
	s := newGatedShell(t)
	program, err := os.Executable()
	s.check(err)
	s.check(os.Symlink(program, filepath.Join(s.dir, "quorate")))
	s.write("gate.sh", blockOf(t, "docs/receipts.md", "<!-- deploy -->\\s*```sh\n(.*?)```"))
	s.write("deploy", "#!/bin/sh\ncat \"$1\" >>deployed\n")
	s.inRepository(s.dir, "chmod +x gate.sh deploy; touch deployed")
	deploy := func(run string, want client.RunStatus, deployed string) *client.Run {
		t.Helper()
		s.as("bot").with("PATH="+s.dir+":"+os.Getenv("PATH")).start("worker", "--max-tasks", "1", "--", "./gate.sh").
			exits(map[client.RunStatus]int{client.RunSucceeded: 0, client.RunFailed: exitFailed}[want])
		if got, _ := os.ReadFile(filepath.Join(s.dir, "deployed")); string(got) != deployed {
			t.Fatalf("deployed %q, want %q", got, deployed)
		}
		return s.requireRun(run, want)
	}

	rejected, _ := s.reviewedPatch("reject")
	requireText(t, deploy(rejected, client.RunFailed, "").ErrorMessage, "its outcome is rejected")

	approved, _ := s.reviewedPatch("approve")
	deploy(approved, client.RunSucceeded, patch)

	canceled, _ := s.reviewedPatch("approve")
	s.ok("cancel", canceled)
	deploy(strings.TrimSpace(s.ok("retry", canceled, "-q")), client.RunSucceeded, patch+patch)
}
