package faults

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/quorate-project/quorate/internal/servertest"
)

// serverBinary builds as the Makefile does, so that the two share a build cache.
var serverBinary = sync.OnceValues(func() (string, error) {
	path, err := filepath.Abs("../../bin/faults/quorate-server")
	if err != nil {
		return "", err
	}
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-o", path, "../../cmd/server")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build the server: %w\n%s", err, output)
	}
	return path, nil
})

var (
	apiLink   = regexp.MustCompile(`http://(\S+)/graphql$`)
	errorLine = regexp.MustCompile(`(?m)^(.*level=ERROR.*|panic: .*|fatal error: .*)$`)
)

// replica is a quorate-server process that can be killed and started again.
type replica struct {
	// URL leads through front, and so lasts across restarts.
	URL   string
	front *proxy
	// addr is where the process listens, or nil while there is none.
	addr atomic.Pointer[string]

	binary string
	env    []string
	log    *os.File
	cmd    *exec.Cmd
}

// newReplica prepares a replica without starting it. The test fails if it logs an error or panics.
func newReplica(t *testing.T, databaseURL string, env ...string) *replica {
	t.Helper()
	binary, err := serverBinary()
	must(t, err)
	r := &replica{binary: binary, env: append(env,
		"DATABASE_URL="+databaseURL, "QUORATE_ADDR=127.0.0.1:0", "QUORATE_ADMIN_TOKEN="+servertest.AdminSecret, "QUORATE_POOL_SIZE=8")}
	r.log, err = os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	r.front = newProxy(t, func() (net.Conn, error) {
		if addr := r.addr.Load(); addr != nil {
			return net.Dial("tcp", *addr)
		}
		return nil, errors.New("the replica is down")
	})
	r.URL = "http://" + r.front.addr
	t.Cleanup(func() {
		r.kill()
		_ = r.log.Close()
		for _, line := range errorLine.FindAllString(r.logged(), 5) {
			t.Errorf("a replica logged: %s", line)
		}
	})
	return r
}

func startReplica(t *testing.T, databaseURL string, env ...string) *replica {
	t.Helper()
	r := newReplica(t, databaseURL, env...)
	must(t, r.start())
	return r
}

// start returns once the process listens.
func (r *replica) start() error {
	r.cmd = &exec.Cmd{Path: r.binary, Env: r.env, Stderr: r.log, SysProcAttr: endWithParent()}
	stdout, err := r.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := r.cmd.Start(); err != nil {
		return err
	}
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if link := apiLink.FindStringSubmatch(lines.Text()); link != nil {
			r.addr.Store(&link[1])
			return nil
		}
	}
	return fmt.Errorf("the replica did not start (%w):\n%s", r.cmd.Wait(), r.logged())
}

func (r *replica) logged() string {
	text, _ := os.ReadFile(r.log.Name())
	return string(text)
}

func (r *replica) signal(signal syscall.Signal) error { return r.cmd.Process.Signal(signal) }

// kill is kill -9.
func (r *replica) kill() {
	if r.addr.Swap(nil) != nil {
		_ = r.signal(syscall.SIGKILL)
		_ = r.cmd.Wait()
	}
}

// wait returns how the process ended.
func (r *replica) wait() error {
	r.addr.Store(nil)
	return r.cmd.Wait()
}

func (r *replica) admin(t *testing.T) *client {
	return servertest.NewClient(t, r.URL, servertest.AdminSecret)
}
