//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/quorate-project/quorate/client"
)

// once does one task as bot with a shell script.
func (s shell) once(script string, flags ...string) *process {
	return s.as("bot").start(append(append([]string{"worker", "--max-tasks", "1"}, flags...), "--", "sh", "-c", script)...)
}

func (s shell) read(name string) string {
	s.Helper()
	text, err := os.ReadFile(filepath.Join(s.dir, name))
	s.check(err)
	return string(text)
}

func TestCommandGetsTheTaskAndNoToken(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	run := s.startJob(`"$(touch pwned)"`)
	secret := s.secretOf("bot")
	s.with("QUORATE_TOKEN="+secret, "COPY=Bearer "+secret, "QUORATE_ADMIN_TOKEN="+s.server.AdminToken, "KEPT=yes").ok("worker", "--max-tasks", "1", "--",
		"sh", "-c", `cat >stdin; env >env; cp "$QUORATE_TASK_FILE" task; cat "$QUORATE_INSTRUCTIONS_FILE"; echo " $0 $QUORATE_TASK_FILE"`, "$HOME;*")

	task := decode[client.Task](t, s.read("task"))
	if s.read("stdin") != task.Message || !strings.Contains(task.Message, "$(touch pwned)") {
		t.Errorf("standard input was %q, and the message %q", s.read("stdin"), task.Message)
	}
	env := s.read("env")
	requireText(t, env, "KEPT=yes", "QUORATE_TASK_ID="+task.TaskID, "QUORATE_TASK_KIND=WORK", "QUORATE_ATTEMPT=1", "QUORATE_RUN_ID="+run, "QUORATE_STEP_ID=work")
	for _, unwanted := range []string{secret, s.server.AdminToken, "QUORATE_TOKEN", "QUORATE_OUTPUT_SCHEMA_FILE"} {
		if strings.Contains(env, unwanted) {
			t.Errorf("the environment has %s", unwanted)
		}
	}
	output := decode[string](t, string(s.requireRun(run, client.RunSucceeded).Result))
	taskFile, whole := strings.CutPrefix(output, "Be brief. $HOME;* ")
	if _, err := os.Stat(strings.TrimSpace(taskFile)); !whole || !strings.HasSuffix(output, "\n") || !os.IsNotExist(err) {
		t.Errorf("the output is %q, and its file: %v", output, err)
	}
}

func TestCommandOutcomes(t *testing.T) {
	const stringStep = "steps: [{step_id: work, target: bot, prompt: Work., output_schema: {type: string}}]"
	for name, test := range map[string]struct{ definition, script, result, failure string }{
		"JSON stays text without a schema": {textStep, `printf '{"n": 1}'`, `"{\"n\": 1}"`, ""},
		"JSON with a schema":               {schemaStep, `grep -q required "$QUORATE_OUTPUT_SCHEMA_FILE" && echo '{"n": ` + longNumber + `}'`, `{"n":` + longNumber + `}`, ""},
		"text for a string schema":         {stringStep, `printf '{"n": 1}'`, `"{\"n\": 1}"`, ""},
		"JSON for a string schema":         {stringStep, `echo '"done"'`, `"done"`, ""},
		"JSON in a fence":                  {schemaStep, "printf '```json\\n{\"n\": 1}\\n```\\n'", `{"n":1}`, ""},
		"a child keeps the output open":    {textStep, "sleep 600 & printf done", `"done"`, ""},
		"a review":                         {botReviews, `echo '{"verdict": "approved", "comment": "'$QUORATE_TASK_KIND'"}'`, `"comment":"REVIEW"`, ""},
		"not JSON":                         {schemaStep, "echo Sure!", "", `it begins "Sure!\n"`},
		"against the schema":               {schemaStep, "echo {}", "", "the output was refused"},
		"not UTF-8":                        {textStep, `printf 'caf\351'`, "", "not UTF-8"},
		"endless output":                   {textStep, "yes", "", "more than 64 MiB"},
		"a non-zero exit":                  {textStep, "seq 3000 >&2; echo out of paper >&2; exit 3", "", "3000\nout of paper"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShell(t)
			s.publish(test.definition)
			run := s.startJob("")
			worker := s.once(test.script, "--json")
			if test.failure == "" {
				worker.exits(0, `"errorMessage":null`)
				requireText(t, string(s.requireRun(run, client.RunSucceeded).Result), test.result)
				return
			}
			worker.exits(exitFailed, "1 of 1 tasks were not completed")
			message := s.requireRun(run, client.RunFailed).Steps[0].ErrorMessage
			if requireText(t, message, test.failure); len(message) > 5000 {
				t.Errorf("the error is %d bytes long", len(message))
			}
		})
	}
}

func TestOutputFlag(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	for _, test := range []struct{ mode, script, result, failure string }{
		{"text", "echo v1.2", `"v1.2\n"`, ""},
		{"line", `printf 'building\r\n v1.2\r\n\n'`, `"v1.2"`, ""},
		{"json", `echo '{"n": ` + longNumber + `}'`, `{"n":` + longNumber + `}`, ""},
		{"line", "echo", "", "--output line, but the answer is blank"},
		{"json", "echo v1.2", "", "--output json, but the answer is not JSON"},
	} {
		run := s.startJob("")
		worker := s.once(test.script, "--output", test.mode)
		if test.failure != "" {
			worker.exits(exitFailed, test.failure)
			continue
		}
		worker.exits(0)
		if got := string(s.requireRun(run, client.RunSucceeded).Result); got != test.result {
			t.Errorf("--output %s gave %s, want %s", test.mode, got, test.result)
		}
	}
}

func TestCheckSendsTheEndOfItsOutputBack(t *testing.T) {
	s := newShell(t)
	s.publish(`steps:
  - {step_id: work, target: bot, prompt: Work.}
  - {step_id: test, type: review, exclude: [], seats: [{role: reviewer, member: bot}]}`)
	run := s.startJob("")
	const tests = `grep -q fixed "$QUORATE_CONTEXT_DIR"/work && exit; seq 30000; printf 'FAIL caf\351\0\n' >&2; echo 1 failed; exit 2`
	s.once("echo broken").exits(0)
	s.once(tests, "--check").exits(0, run+" test | 1 failed")
	s.once("cat >message; echo fixed").exits(0)
	s.once(tests, "--check").exits(0)
	s.requireRun(run, client.RunSucceeded)
	message := s.read("message")
	if requireText(t, message, "The check failed (sh: exit status 2).", "30000", "FAIL caf", "1 failed"); len(message) > 25<<10 {
		t.Errorf("the message is %d bytes long", len(message))
	}

	work := s.startJob("")
	s.once("true", "--check").exits(exitFailed, "--check, which only reviews")
	s.requireRun(work, client.RunFailed)
	s.once("true", "--check", "--output", "json").exits(exitUsage, "neither --model nor --output")
}

// pipe makes a named pipe in the shell's directory. Reading it to the end waits until every process that holds it has gone.
func (s shell) pipe(name string) string {
	path := filepath.Join(s.dir, name)
	s.check(syscall.Mkfifo(path, 0o600))
	return path
}

// stubborn starts a worker whose command, and a child of that, ignore SIGTERM. It returns once both run,
// with a function that waits until both are dead.
func (s shell) stubborn(flags ...string) (worker *process, awaitDeath func()) {
	path := s.pipe("alive")
	worker = s.once(`trap '' TERM; exec 3>alive; sleep 600 & echo ready >&2; wait`, flags...)
	dead := make(chan error, 1)
	go func() {
		alive, err := os.Open(path)
		if err == nil {
			_, err = io.Copy(io.Discard, alive)
			_ = alive.Close()
		}
		dead <- err
	}()
	worker.stderr.await("work | ready")
	return worker, func() {
		select {
		case err := <-dead:
			s.check(err)
		case <-s.ctx.Done():
			s.Fatal("the command's processes are still running")
		}
	}
}

func TestLostLeaseKillsTheProcessGroup(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	run := s.startJob("")
	worker, awaitDeath := s.stubborn("--lease", "6s")
	s.ok("cancel", run)
	awaitDeath()
	worker.exits(exitFailed, "not done")
}

func TestSignalLetsTheTaskFinish(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	first, second := s.startJob(""), s.startJob("")
	gate := s.pipe("gate")
	worker := s.as("bot").start("worker", "--drain", patience.String(), "--", "sh", "-c", "echo ready >&2; cat gate")
	worker.stderr.await("ready")
	s.check(worker.cmd.Process.Signal(syscall.SIGTERM))
	worker.stderr.await("Finishing the tasks in hand")
	s.check(os.WriteFile(gate, []byte("done"), 0o600))
	worker.exits(0, "completed")
	s.requireRun(first, client.RunSucceeded)
	if status := s.requireRun(second, client.RunRunning).Steps[0].Status; status != client.StepReady {
		t.Errorf("the second run's step is %s", status)
	}
}

func TestSecondSignalHandsTheTaskBack(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	run := s.startJob("")
	worker, awaitDeath := s.stubborn("--lease", "1h", "--drain", "1h")
	s.check(worker.cmd.Process.Signal(os.Interrupt))
	worker.stderr.await("Interrupt again")
	s.check(worker.cmd.Process.Signal(os.Interrupt))
	awaitDeath()
	worker.exits(exitInterrupted, "handed back")
	s.once("printf done").exits(0, "attempt 2")
	s.requireRun(run, client.RunSucceeded)
}

func TestUnreachableModelSparesTheTask(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	run := s.startJob("")
	// A port that is bound and not listened on refuses connections, and cannot go to another test.
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	s.check(err)
	defer func() { _ = syscall.Close(socket) }()
	s.check(syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}))
	address, err := syscall.Getsockname(socket)
	s.check(err)

	endpoint := fmt.Sprintf("http://127.0.0.1:%d/v1", address.(*syscall.SockaddrInet4).Port)
	s.as("bot").with("OPENAI_BASE_URL="+endpoint).start("worker", "--model", "small").exits(exitFailed, "cannot reach the model's endpoint")
	s.requireUnclaimed(run)
}

func TestWorkerNeedsAnAgentsToken(t *testing.T) {
	newShell(t).start("worker", "--", "cat").exits(exitFailed, "set QUORATE_TOKEN to an agent's token")
}
