package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// ErrInUse means that another process has started the cluster.
var ErrInUse = errors.New("the data directory is in use")

// ownerPatience is how long an owner that was just killed gets to let go.
const ownerPatience = time.Second

// lockOwner takes the directory for this process. The system frees the lock however the process ends.
func lockOwner(ctx context.Context, dir string) (*os.File, error) {
	lock, err := openLock(filepath.Join(dir, "owner.lock"))
	if err != nil {
		return nil, fmt.Errorf("cannot use the data directory: %w; set QUORATE_DATA_DIR to a folder that you can write", err)
	}
	held, err := acquire(ctx, lock, ownerPatience)
	if held {
		err = writePID(lock, os.Getpid())
	} else if err == nil {
		err = fmt.Errorf("%w: process %d is running on %s. Stop it, or set QUORATE_DATA_DIR to another folder. "+
			"Servers can share data only through DATABASE_URL", ErrInUse, readPID(lock.Name()), dir)
	}
	if err != nil {
		_ = lock.Close()
		return nil, err
	}
	return lock, nil
}

// clearLeftovers ends what remains of an earlier PostgreSQL, and returns the lock for the next to inherit.
// Every process of PostgreSQL's holds that lock, so it tells for certain what a process ID, which may
// be a zombie's or reused, cannot.
func (c *Cluster) clearLeftovers(ctx context.Context) (*os.File, error) {
	lock, err := openLock(c.path("postgres.lock"))
	if err != nil {
		return nil, err
	}
	pidFile := filepath.Join(c.DataDir(), "postmaster.pid")
	earlier := readPID(lock.Name())
	// A postmaster that someone started by hand has another ID, and is left for PostgreSQL to report.
	ours := func() bool { return earlier > 0 && readPID(pidFile) == earlier }

	held, err := acquire(ctx, lock, 0)
	if !held && err == nil {
		if ours() {
			_ = syscall.Kill(earlier, syscall.SIGINT)
		}
		if held, err = acquire(ctx, lock, shutdownTimeout); !held && err == nil {
			err = fmt.Errorf("an earlier PostgreSQL (process %d or its children) still runs on %s; end it and start again", earlier, c.DataDir())
		}
	}
	if err != nil {
		_ = lock.Close()
		return nil, err
	}
	if ours() {
		if dir, port, ok := readSocket(pidFile); ok {
			socket := filepath.Join(dir, ".s.PGSQL."+port)
			_, _ = os.Remove(socket), os.Remove(socket+".lock")
		}
		_ = os.Remove(pidFile)
	}
	return lock, nil
}

// RunningURL returns the URL of a database in the cluster that another process runs in dir.
func RunningURL(dir, database string) (string, error) {
	socketDir, port, ok := readSocket(filepath.Join(dir, dataName, "postmaster.pid"))
	if !ok {
		return "", fmt.Errorf("the process that uses %s is starting or stopping its database; try again in a moment", dir)
	}
	return socketURL(socketDir, port, database), nil
}

// Exists reports whether a cluster was ever made in dir.
func Exists(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, dataName))
	return !errors.Is(err, os.ErrNotExist)
}

func openLock(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
}

// acquire reports whether it got the lock within the time given.
func acquire(ctx context.Context, lock *os.File, patience time.Duration) (bool, error) {
	for deadline := time.Now().Add(patience); ; {
		switch err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); {
		case err == nil:
			return true, nil
		case !errors.Is(err, syscall.EWOULDBLOCK):
			return false, fmt.Errorf("cannot lock %s: %w", lock.Name(), err)
		case !time.Now().Before(deadline):
			return false, nil
		}
		select {
		case <-ctx.Done():
			return false, ctx.Err()
		case <-time.After(pollInterval):
		}
	}
}

// writePID syncs, so that after a power cut the ID still matches the one in postmaster.pid.
func writePID(lock *os.File, pid int) error {
	_, err := lock.WriteAt(fmt.Appendf(nil, "%-10d\n", pid), 0)
	return errors.Join(err, lock.Sync())
}

// readPID returns the number on a file's first line, or 0.
func readPID(path string) int {
	text, _ := os.ReadFile(path)
	line, _, _ := strings.Cut(string(text), "\n")
	pid, _ := strconv.Atoi(strings.TrimSpace(line))
	return pid
}

// readSocket reads where a postmaster listens from its postmaster.pid.
func readSocket(pidFile string) (dir, port string, ok bool) {
	const portLine, socketLine = 3, 4
	text, _ := os.ReadFile(pidFile)
	lines := strings.Split(string(text), "\n")
	if len(lines) <= socketLine || lines[socketLine] == "" {
		return "", "", false
	}
	return lines[socketLine], lines[portLine], true
}
