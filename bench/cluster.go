package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// cluster is the one PostgreSQL that every system uses.
type cluster struct {
	url   *url.URL
	admin *pgxpool.Pool
	// postmaster is 0 if PostgreSQL's processes cannot be seen from here.
	postmaster int
	cleanups
}

// cleanups are run last first.
type cleanups []func()

func (c *cleanups) onClose(cleanup func()) { *c = append(*c, cleanup) }

func (c *cleanups) close() {
	for i := len(*c) - 1; i >= 0; i-- {
		(*c)[i]()
	}
	*c = nil
}

func openCluster(ctx context.Context, s *settings) (_ *cluster, err error) {
	c := &cluster{}
	defer func() {
		if err != nil {
			c.close()
		}
	}()
	address := s.databaseURL
	if address == "" {
		if address, err = c.startEmbedded(ctx, s.serverPath); err != nil {
			return nil, err
		}
	}
	if c.url, err = url.Parse(address); err != nil || c.url.Scheme == "" {
		return nil, errors.New("-database-url must be a URL such as postgres://user@host/postgres")
	}
	if c.admin, err = pgxpool.New(ctx, address); err != nil {
		return nil, err
	}
	c.onClose(c.admin.Close)

	var backend int
	var durable bool
	const check = `SELECT pg_backend_pid(), current_setting('fsync')::bool AND current_setting('synchronous_commit') <> 'off'`
	if err := c.admin.QueryRow(ctx, check).Scan(&backend, &durable); err != nil {
		return nil, err
	}
	if !durable {
		return nil, errors.New("PostgreSQL has fsync or synchronous_commit off, so its figures would mean nothing")
	}
	if stat, err := statOf(backend); err == nil && stat.Comm == "postgres" {
		c.postmaster = stat.PPID
	}
	return c, nil
}

// startEmbedded borrows the embedded PostgreSQL of a server that does nothing else.
func (c *cluster) startEmbedded(ctx context.Context, serverPath string) (string, error) {
	dir, err := os.MkdirTemp("", "quorate-bench-")
	if err != nil {
		return "", err
	}
	c.onClose(func() { _ = os.RemoveAll(dir) })
	if err := os.Chmod(dir, 0o711); err != nil { // Under root, PostgreSQL runs as another user.
		return "", err
	}
	// The pool is never filled: its size sets max_connections.
	host, err := startServer(ctx, serverPath, "QUORATE_DATA_DIR="+dir, "QUORATE_POOL_SIZE=150")
	if err != nil {
		return "", err
	}
	c.onClose(host.stop)

	const portLine, socketLine = 3, 4
	text, err := os.ReadFile(filepath.Join(dir, "postgres", "postmaster.pid"))
	lines := strings.Split(string(text), "\n")
	if err != nil || len(lines) <= socketLine {
		return "", errors.Join(errors.New("cannot find the embedded PostgreSQL's socket"), err)
	}
	query := url.Values{"host": {lines[socketLine]}, "port": {lines[portLine]}, "sslmode": {"disable"}}
	return "postgres://postgres@/postgres?" + query.Encode(), nil
}

// database is a temporary one, for one system.
type database struct {
	name string
	url  url.URL
	// pool is the harness's own way in, to verify and to prepare.
	pool *pgxpool.Pool
}

func newDatabaseName() string { return "quorate_bench_" + strings.ToLower(rand.Text()[:10]) }

func (c *cluster) createDatabase(ctx context.Context, name string) (_ *database, drop func(), _ error) {
	d := &database{name: name, url: *c.url}
	d.url.Path = "/" + d.name
	var err error
	if d.pool, err = pgxpool.New(ctx, d.url.String()); err != nil {
		return nil, nil, err
	}
	quoted := pgx.Identifier{d.name}.Sanitize()
	if _, err := c.admin.Exec(ctx, "CREATE DATABASE "+quoted); err != nil {
		d.pool.Close()
		return nil, nil, err
	}
	return d, func() {
		d.pool.Close()
		if _, err := c.admin.Exec(context.WithoutCancel(ctx), "DROP DATABASE "+quoted+" WITH (FORCE)"); err != nil {
			fmt.Fprintf(os.Stderr, "bench: cannot drop %s: %v\n", d.name, err)
		}
	}, nil
}

// urlWith returns the database's URL with some parameters replaced.
func (d *database) urlWith(parameters map[string]string) string {
	changed, query := d.url, d.url.Query()
	for name, value := range parameters {
		query.Set(name, value)
	}
	changed.RawQuery = query.Encode()
	return changed.String()
}
