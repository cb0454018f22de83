package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/quorate-project/quorate/internal/localpg"
	"github.com/quorate-project/quorate/internal/pgtest"
)

const (
	// asServer makes the test binary act as quorate-server, so that the race detector watches it too.
	asServer = "QUORATE_TEST_AS_SERVER"
	repoRoot = "../.."
	patience = 2 * time.Minute
)

func TestMain(m *testing.M) {
	if os.Getenv(asServer) != "" {
		main()
		return
	}
	pgtest.Main(m)
}

// command prepares quorate-server with none of the tester's own settings, on a free port.
func command(t *testing.T, env []string, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	ctx, cancel := context.WithTimeout(context.Background(), 5*patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, self, args...)
	cmd.Dir = "/"
	cmd.Env = []string{asServer + "=1", "QUORATE_ADDR=127.0.0.1:0", "GORACE=halt_on_error=1 atexit_sleep_ms=0"}
	for _, name := range []string{"PATH", "HOME", "QUORATE_PG_BIN"} {
		cmd.Env = append(cmd.Env, name+"="+os.Getenv(name))
	}
	cmd.Env = append(cmd.Env, env...)
	return cmd
}

// embeddedIn and externalAt are the two ways to give a server its database.
func embeddedIn(dir string, more ...string) []string { return append(more, "QUORATE_DATA_DIR="+dir) }
func externalAt(url string, more ...string) []string { return append(more, "DATABASE_URL="+url) }

// server is a running quorate-server, and what it printed.
type server struct {
	url, token string
	client     *http.Client
	cmd        *exec.Cmd
	printed    string
	log        bytes.Buffer // to be read once it has ended
}

var graphiQLLink = regexp.MustCompile(`(http\S+)/graphiql(?:#token=(\S+))?`)

// start returns once the server has printed its links. It stops with the test.
func start(t *testing.T, cmd *exec.Cmd) *server {
	t.Helper()
	s := &server{cmd: cmd, client: &http.Client{Timeout: patience}}
	cmd.Stderr = &s.log
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() {
		s.stop(t)
		if t.Failed() {
			t.Logf("the server's log:\n%s", &s.log)
		}
	})
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		s.printed += lines.Text() + "\n"
		if link := graphiQLLink.FindStringSubmatch(lines.Text()); link != nil {
			s.url, s.token = link[1], link[2]
			return s
		}
	}
	t.Fatal("the server ended without printing a link")
	return nil
}

// stop sends SIGTERM, and expects a clean exit.
func (s *server) stop(t *testing.T) {
	t.Helper()
	if s.cmd.ProcessState != nil {
		return
	}
	s.client.CloseIdleConnections()
	_ = s.cmd.Process.Signal(syscall.SIGTERM)
	if err := s.cmd.Wait(); err != nil {
		t.Errorf("the server did not exit cleanly: %v", err)
	}
}

func (s *server) kill(t *testing.T) {
	t.Helper()
	must(t, s.cmd.Process.Kill())
	_ = s.cmd.Wait()
}

func (s *server) get(t *testing.T, path string) string {
	t.Helper()
	response, err := s.client.Get(s.url + path)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	return string(body)
}

// succeed runs a command to its end and returns what it printed.
func succeed(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var log bytes.Buffer
	cmd.Stderr = &log
	printed, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, printed, &log)
	}
	return strings.TrimSpace(string(printed))
}

// refuse expects a command to fail with a message that holds every part.
func refuse(t *testing.T, cmd *exec.Cmd, parts ...string) {
	t.Helper()
	said, _ := cmd.CombinedOutput()
	if code := cmd.ProcessState.ExitCode(); code != 1 {
		t.Fatalf("%s: exit code %d, want 1\n%s", cmd, code, said)
	}
	wantText(t, string(said), parts...)
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("want %q in:\n%s", part, text)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(content)
}

// pgBin returns the PostgreSQL that these tests use, for a process with another home folder.
func pgBin(t *testing.T) string {
	t.Helper()
	binaries, err := localpg.Find(os.Getenv("QUORATE_PG_BIN"))
	must(t, err)
	return binaries.Dir
}
