package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

// asProgram makes the test binary the command line itself, so that it runs as a real process under the race detector.
const asProgram = "QUORATE_TEST_AS_PROGRAM"

// patience only turns a hang into a failure.
const patience = 3 * time.Minute

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	pgtest.Main(m)
}

// shell is a user at a prompt, with a real server.
type shell struct {
	*testing.T
	ctx    context.Context
	server *servertest.Server
	admin  *client.Client
	dir    string
	env    []string
	stdin  string
}

// newShell starts a server and is its admin. No setting of this machine reaches the commands.
func newShell(t *testing.T, options ...func(*app.Config)) shell {
	t.Helper()
	t.Parallel()
	s := shell{T: t, server: servertest.Start(t, options...), dir: t.TempDir()}
	var cancel context.CancelFunc
	s.ctx, cancel = context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	var err error
	s.admin, err = client.New(s.server.URL, s.server.AdminToken)
	s.check(err)
	s.env = []string{asProgram + "=1", "GORACE=atexit_sleep_ms=0", "PATH=" + os.Getenv("PATH"), "TMPDIR=" + t.TempDir(), "TERM=xterm", "QUORATE_DATA_DIR=" + s.dir}
	return s.with("QUORATE_URL="+s.server.URL, "QUORATE_TOKEN="+s.server.AdminToken)
}

func (s shell) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// with sets each NAME=value, and unsets each bare NAME.
func (s shell) with(variables ...string) shell {
	for _, variable := range variables {
		name, _, set := strings.Cut(variable, "=")
		s.env = slices.DeleteFunc(slices.Clone(s.env), func(old string) bool { return strings.HasPrefix(old, name+"=") })
		if set {
			s.env = append(s.env, variable)
		}
	}
	return s
}

func (s shell) secretOf(handle string) string {
	s.Helper()
	_, secret, err := s.admin.CreateToken(s.ctx, client.CreateTokenInput{MemberID: handle})
	s.check(err)
	return secret
}

func (s shell) as(handle string) shell { return s.with("QUORATE_TOKEN=" + s.secretOf(handle)) }

func (s shell) feeding(stdin string) shell {
	s.stdin = stdin
	return s
}

func (s shell) write(name, content string) string {
	s.Helper()
	s.check(os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o600))
	return name
}

// publish makes the agent bot, the person ana, and the workflow job.
func (s shell) publish(definition string) {
	s.Helper()
	_, agentErr := s.admin.CreateAgent(s.ctx, client.CreateAgentInput{Handle: "bot", Instructions: "Be brief."})
	_, userErr := s.admin.CreateUser(s.ctx, client.CreateUserInput{Handle: "ana"})
	_, err := s.admin.CreateWorkflow(s.ctx, client.CreateWorkflowInput{Name: "job", Definition: definition, Status: client.WorkflowPublished})
	s.check(errors.Join(agentErr, userErr, err))
}

func (s shell) startJob(input string) string {
	s.Helper()
	run, err := s.admin.StartRun(s.ctx, client.StartRunInput{WorkflowID: "job", Input: json.RawMessage(input)})
	s.check(err)
	return run.ID
}

// requireRun reads a run, which must have that status.
func (s shell) requireRun(id string, want client.RunStatus) *client.Run {
	s.Helper()
	run, err := s.admin.Run(s.ctx, id)
	s.check(err)
	if run.Status != want {
		s.Fatalf("the run is %s (%s), want %s", run.Status, run.ErrorMessage, want)
	}
	return run
}

func (s shell) command(args ...string) *exec.Cmd {
	program, err := os.Executable()
	s.check(err)
	cmd := exec.CommandContext(s.ctx, program, args...)
	cmd.Dir, cmd.Env = s.dir, s.env
	return cmd
}

// process is a command that has been started.
type process struct {
	shell
	cmd            *exec.Cmd
	stdout, stderr *transcript
}

func (s shell) start(args ...string) *process {
	s.Helper()
	p := &process{shell: s, cmd: s.command(args...), stdout: newTranscript(s), stderr: newTranscript(s)}
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = strings.NewReader(s.stdin), p.stdout, p.stderr
	s.check(p.cmd.Start())
	return p
}

// exits waits for the process and requires that exit code, and each of the texts in what it wrote.
func (p *process) exits(code int, texts ...string) (stdout string) {
	p.Helper()
	_ = p.cmd.Wait()
	both := p.stdout.String() + p.stderr.String()
	if got := p.cmd.ProcessState.ExitCode(); got != code {
		p.Fatalf("%q exited with %d, want %d:\n%s", p.cmd.Args[1:], got, code, both)
	}
	requireText(p, both, texts...)
	return p.stdout.String()
}

func (s shell) ok(args ...string) string {
	s.Helper()
	return s.start(args...).exits(0)
}

func decode[T any](t testing.TB, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func requireText(t testing.TB, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(got, text) {
			t.Fatalf("%q is missing from:\n%s", text, got)
		}
	}
}

// transcript is output that a test can wait on.
type transcript struct {
	shell   shell
	mu      sync.Mutex
	text    bytes.Buffer
	changed chan struct{}
}

func newTranscript(s shell) *transcript {
	return &transcript{shell: s, changed: make(chan struct{}, 1)}
}

func (t *transcript) Write(chunk []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	select {
	case t.changed <- struct{}{}:
	default:
	}
	return t.text.Write(chunk)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

func (t *transcript) await(text string) {
	t.shell.Helper()
	for !strings.Contains(t.String(), text) {
		select {
		case <-t.changed:
		case <-t.shell.ctx.Done():
			t.shell.Fatalf("%q never came:\n%s", text, t)
		}
	}
}
