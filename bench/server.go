package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
)

// server is a running quorate-server.
type server struct {
	cmd *exec.Cmd
	// address is its host and port, on loopback.
	address string
}

// startServer returns once the server has said where it listens. Its log goes to standard error.
func startServer(ctx context.Context, path string, variables ...string) (*server, error) {
	s := &server{cmd: exec.Command(path)}
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		ours := strings.HasPrefix(variable, "QUORATE_") && !strings.HasPrefix(variable, "QUORATE_PG_BIN=")
		return ours || strings.HasPrefix(variable, "DATABASE_URL=") || strings.HasPrefix(variable, "OTEL_")
	})
	s.cmd.Env = slices.Concat(inherited, []string{"QUORATE_ADDR=127.0.0.1:0", "QUORATE_LOG_LEVEL=warn"}, variables)
	s.cmd.Stderr = os.Stderr
	// In a group of its own it misses Ctrl-C, and is stopped in its turn.
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	welcome, err := s.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := s.cmd.Start(); err != nil {
		return nil, fmt.Errorf("%w; run `make build`, or name the server with -server", err)
	}
	defer context.AfterFunc(ctx, func() { _ = s.cmd.Process.Signal(syscall.SIGTERM) })()
	apiLine := regexp.MustCompile(`http://(127\.0\.0\.1:\d+)/graphql$`)
	for lines := bufio.NewScanner(welcome); lines.Scan(); {
		if match := apiLine.FindStringSubmatch(lines.Text()); match != nil {
			s.address = match[1]
			go func() { _, _ = io.Copy(io.Discard, welcome) }()
			return s, nil
		}
	}
	return nil, fmt.Errorf("%s ended before it served: %w", path, s.cmd.Wait())
}

func (s *server) pid() int { return s.cmd.Process.Pid }

// stop may be repeated.
func (s *server) stop() {
	_ = s.cmd.Process.Signal(syscall.SIGTERM)
	_ = s.cmd.Wait()
}

// residentBytes is the memory that the process holds.
func (s *server) residentBytes() (int, error) {
	stat, err := statOf(s.pid())
	return stat.ResidentMemory(), err
}
