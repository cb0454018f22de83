package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"
)

// lab gives one scenario its databases and servers, and removes them afterwards.
type lab struct {
	*settings
	cluster *cluster
	// variables are more settings for its servers.
	variables []string
	// nodes, while they are set, make each new database a distributed one.
	nodes []*cluster
	cleanups
}

func (l *lab) newDatabase(ctx context.Context) (*database, error) {
	if l.nodes != nil {
		return l.newDistributedDatabase(ctx)
	}
	d, drop, err := l.cluster.createDatabase(ctx, newDatabaseName())
	if err == nil {
		l.onClose(drop)
	}
	return d, err
}

// site is a Quorate of its own: a database, its replicas, and the admin's way in through the first.
type site struct {
	database   *database
	servers    []*server
	adminToken string
	admin      *client
}

func (l *lab) emptySite(ctx context.Context) (*site, error) {
	d, err := l.newDatabase(ctx)
	return &site{database: d, adminToken: rand.Text() + rand.Text()}, err
}

func (l *lab) newSite(ctx context.Context, replicas int) (*site, error) {
	s, err := l.emptySite(ctx)
	for ; err == nil && replicas > 0; replicas-- {
		err = l.addReplica(ctx, s, s.database.url.String())
	}
	return s, err
}

func (l *lab) addReplica(ctx context.Context, s *site, databaseURL string) error {
	started, err := startServer(ctx, l.serverPath, append([]string{"DATABASE_URL=" + databaseURL, "QUORATE_ADMIN_TOKEN=" + s.adminToken}, l.variables...)...)
	if err != nil {
		return err
	}
	l.onClose(started.stop)
	s.servers = append(s.servers, started)
	s.admin = newClient(s.servers[0], s.adminToken)
	if l.profileDir == "" {
		return nil
	}
	return l.profile(started)
}

// profile samples a server's stacks until the scenario ends.
func (l *lab) profile(s *server) error {
	if err := os.MkdirAll(l.profileDir, 0o755); err != nil {
		return err
	}
	pid := strconv.Itoa(s.pid())
	path := filepath.Join(l.profileDir, "server-"+pid+".perf")
	perf := exec.Command("perf", "record", "--quiet", "-g", "--freq", "499", "--pid", pid, "--output", path)
	perf.Stderr = os.Stderr
	if err := perf.Start(); err != nil {
		return fmt.Errorf("-profile needs perf: %w", err)
	}
	l.onClose(func() {
		_ = perf.Process.Signal(os.Interrupt)
		_ = perf.Wait()
		fmt.Println("perf report --input", path)
	})
	return nil
}

// pause waits, unless ctx ends first.
func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
