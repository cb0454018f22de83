package localpg

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	pollInterval    = 10 * time.Millisecond
	shutdownTimeout = time.Minute
	maxLogBytes     = 8 << 20
)

// settings suit a busy queue. Durability keeps PostgreSQL's defaults, and memory is taken only when used.
func (c *Cluster) settings() map[string]string {
	settings := map[string]string{
		"listen_addresses":        "",
		"port":                    strconv.Itoa(c.port()),
		"unix_socket_directories": c.socketDir,
		"shared_buffers":          "256MB",
		"max_wal_size":            "2GB",
		"checkpoint_timeout":      "10min",
		"autovacuum_naptime":      "10s",
		"random_page_cost":        "1.1",
		"jit":                     "off",
		"timezone":                "UTC",
		"log_timezone":            "UTC",
		"log_checkpoints":         "off",
		"log_error_verbosity":     "terse", // details and statements would quote users' data
		"log_min_error_statement": "panic",
	}
	if c.config.Port != 0 {
		settings["listen_addresses"] = "127.0.0.1"
	}
	maps.Copy(settings, c.config.Settings)
	return settings
}

// launch starts the postmaster and waits until it accepts connections.
func (c *Cluster) launch(ctx context.Context) (*process, error) {
	lock, err := c.clearLeftovers(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = lock.Close() }()
	log, logStart, err := openLog(c.path("postgres.log"))
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()

	var args []string
	settings := c.settings()
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		args = append(args, "-c", name+"="+settings[name])
	}
	cmd, err := c.account.command(c.binaries, "postgres", c.DataDir(), args...)
	if err != nil {
		return nil, err
	}
	cmd.Stdout, cmd.Stderr = log, log
	running, err := spawn(cmd, lock)
	if err != nil {
		return nil, err
	}
	if err = writePID(lock, running.Pid); err == nil {
		err = running.awaitReady(ctx, c.URL("postgres"))
	}
	if err != nil {
		running.end(syscall.SIGINT)
		said, _ := io.ReadAll(io.NewSectionReader(log, logStart, 8<<10))
		return nil, fmt.Errorf("PostgreSQL did not start (%w). Its log, %s, says:\n%s", err, log.Name(), bytes.TrimSpace(said))
	}
	return running, nil
}

// openLog sets a long log aside, and returns where this start's lines will begin.
func openLog(path string) (*os.File, int64, error) {
	var size int64
	if info, err := os.Stat(path); err == nil {
		if size = info.Size(); size > maxLogBytes && os.Rename(path, path+".old") == nil {
			size = 0
		}
	}
	log, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	return log, size, err
}

// process is a running child.
type process struct {
	*os.Process
	exited chan struct{}
	err    error // set once exited is closed
}

// spawn starts cmd, which also inherits the given files, and closes cmd's own ExtraFiles.
func spawn(cmd *exec.Cmd, inherited ...*os.File) (*process, error) {
	for _, file := range cmd.ExtraFiles {
		defer func() { _ = file.Close() }()
	}
	cmd.ExtraFiles = append(cmd.ExtraFiles, inherited...)
	p := &process{exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		// The parent-death signal follows the thread that forked, so that thread must outlive the child.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		started <- err
		if err == nil {
			p.err = cmd.Wait()
			close(p.exited)
		}
	}()
	if err := <-started; err != nil {
		return nil, fmt.Errorf("cannot run PostgreSQL's program: %w", err)
	}
	p.Process = cmd.Process
	return p, nil
}

// awaitReady has no time limit of its own: recovery after a crash takes as long as it takes.
func (p *process) awaitReady(ctx context.Context, url string) error {
	for pause := pollInterval; ; pause = min(pause+pollInterval/2, 250*time.Millisecond) {
		select {
		case <-p.exited:
			if p.err == nil {
				return io.ErrUnexpectedEOF
			}
			return p.err
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
		config, err := pgconn.ParseConfig(url)
		if err != nil {
			return err
		}
		if conn, err := pgconn.ConnectConfig(ctx, config); err == nil {
			return conn.Close(ctx)
		}
	}
}

// end signals the process and waits for it. One that dawdles is made to quit, and recovers at its next start.
func (p *process) end(signal syscall.Signal) {
	_ = p.Signal(signal)
	select {
	case <-p.exited:
	case <-time.After(shutdownTimeout):
		_ = p.Signal(syscall.SIGQUIT)
		<-p.exited
	}
}
