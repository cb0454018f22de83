// Package localpg runs the installed PostgreSQL as a private child process: the
// server's embedded database. It never deletes or upgrades a cluster.
//
// A cluster's directory holds:
//
//	postgres/      PostgreSQL's data
//	postgres.log   its log
//	socket/        its socket, unless the path does not suit one
//	owner.lock     locked by the process that called Start
//	postgres.lock  locked for as long as any of PostgreSQL's processes lives
package localpg

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"
	"syscall"

	"github.com/jackc/pgx/v5"
)

const (
	dataName     = "postgres"
	superuser    = "postgres"
	standardPort = 5432
)

// Config says where and how to run a cluster.
type Config struct {
	// Dir is the cluster's directory. It is made if need be.
	Dir string
	// BinDir is the folder of PostgreSQL's programs. Empty searches the usual places.
	BinDir string
	// Settings are PostgreSQL parameters, which override this package's own.
	Settings map[string]string
	// Port, if set, also opens that loopback TCP port. It asks for no password, so it is for tests.
	Port int
	// StandbyOf, if set, is a primary's URL. A new cluster is then a copy that follows it.
	StandbyOf string
}

// Cluster is a PostgreSQL server that this process owns until Stop.
type Cluster struct {
	config    Config
	binaries  Binaries
	account   account
	owner     *os.File
	socketDir string

	mu      sync.Mutex
	process *process
}

// Start creates the cluster if there is none, starts it, and returns once it accepts connections.
// If another process has it, the error wraps ErrInUse. The context bounds only the start.
func Start(ctx context.Context, config Config) (_ *Cluster, err error) {
	c := &Cluster{config: config}
	if c.config.Dir, err = filepath.Abs(config.Dir); err != nil {
		return nil, err
	}
	if err := makeDir(c.config.Dir); err != nil {
		return nil, fmt.Errorf("cannot make the data directory: %w; set QUORATE_DATA_DIR to a folder that you can write", err)
	}
	if c.owner, err = lockOwner(ctx, c.config.Dir); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			c.release()
		}
	}()
	major, err := storedVersion(c.DataDir())
	if err != nil {
		return nil, err
	}
	if c.binaries, err = find(config.BinDir, "postgres", major); err != nil {
		return nil, err
	}
	if c.account, err = chooseAccount(c.DataDir()); err != nil {
		return nil, err
	}
	if major == 0 {
		if err := c.create(ctx); err != nil {
			return nil, err
		}
	}
	if err := c.makeSocketDir(); err != nil {
		return nil, err
	}
	if err := c.Restart(ctx); err != nil {
		return nil, err
	}
	return c, nil
}

// URL connects to a database as the superuser, over the socket. It holds across restarts.
func (c *Cluster) URL(database string) string {
	return socketURL(c.socketDir, strconv.Itoa(c.port()), database)
}

// TCPURL is URL over Config.Port.
func (c *Cluster) TCPURL(database string) string {
	return fmt.Sprintf("postgres://%s@127.0.0.1:%d/%s?sslmode=disable", superuser, c.config.Port, url.PathEscape(database))
}

// Binaries returns the programs that the cluster runs on.
func (c *Cluster) Binaries() Binaries { return c.binaries }

// DataDir returns PostgreSQL's own data directory.
func (c *Cluster) DataDir() string { return c.path(dataName) }

// PID returns the ID of the latest postmaster, whose children are the other processes.
func (c *Cluster) PID() int { return c.current().Pid }

// Exited is closed when the latest postmaster has ended, for whatever reason.
func (c *Cluster) Exited() <-chan struct{} { return c.current().exited }

// EnsureDatabase creates a database unless it exists.
func (c *Cluster) EnsureDatabase(ctx context.Context, name string) error {
	conn, err := pgx.Connect(ctx, c.URL("postgres"))
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	var exists bool
	if err := conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)`, name).Scan(&exists); err != nil || exists {
		return err
	}
	_, err = conn.Exec(ctx, "CREATE DATABASE "+pgx.Identifier{name}.Sanitize())
	return err
}

// Crash kills PostgreSQL with SIGKILL and waits for its processes to go. Restart recovers it.
func (c *Cluster) Crash(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.process.end(syscall.SIGKILL)
	lock, err := c.clearLeftovers(ctx)
	if err != nil {
		return err
	}
	return lock.Close()
}

// Restart starts PostgreSQL again, after a clean shutdown if it is still running.
func (c *Cluster) Restart(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.owner == nil {
		return errors.New("the cluster has been stopped")
	}
	if c.process != nil {
		c.process.end(syscall.SIGINT)
	}
	started, err := c.launch(ctx)
	if err == nil {
		c.process = started
	}
	return err
}

// Stop shuts PostgreSQL down cleanly and gives up the directory. Repeating it does nothing.
func (c *Cluster) Stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.owner != nil {
		c.process.end(syscall.SIGINT)
		c.release()
	}
}

func (c *Cluster) release() {
	if c.socketDir != "" {
		_ = os.Remove(c.socketDir) // only if empty
	}
	_ = c.owner.Close()
	c.owner = nil
}

func (c *Cluster) current() *process {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.process
}

func (c *Cluster) path(name string) string { return filepath.Join(c.config.Dir, name) }

func (c *Cluster) port() int {
	if c.config.Port != 0 {
		return c.config.Port
	}
	return standardPort // it only names the socket
}

// suitsSocket matches a folder short enough for a socket's address, that needs no quoting.
var suitsSocket = regexp.MustCompile(`^[\w./-]{1,80}$`)

// makeSocketDir makes the folder whose mode is all that guards the database.
func (c *Cluster) makeSocketDir() (err error) {
	dir := c.path("socket")
	if suitsSocket.MatchString(dir) && c.account.reaches(c.config.Dir) {
		err = errors.Join(os.MkdirAll(dir, 0o700), os.Chmod(dir, 0o700))
	} else {
		dir, err = os.MkdirTemp("/tmp", "quorate-socket-")
	}
	if err != nil {
		return fmt.Errorf("cannot make a folder for PostgreSQL's socket: %w", err)
	}
	c.socketDir = dir
	return c.account.give(dir)
}

func socketURL(dir, port, database string) string {
	query := url.Values{"host": {dir}, "port": {port}, "sslmode": {"disable"}}
	return fmt.Sprintf("postgres://%s@/%s?%s", superuser, url.PathEscape(database), query.Encode())
}

// makeDir lets PostgreSQL's account pass through a folder of root's, but not list it.
func makeDir(dir string) error {
	if os.Geteuid() == 0 {
		return os.MkdirAll(dir, 0o711)
	}
	return os.MkdirAll(dir, 0o700)
}
