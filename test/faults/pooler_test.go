package faults

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

// startPgBouncer pools a database by transaction over three connections, and returns the URL that leads through it.
func startPgBouncer(t *testing.T, databaseURL string) string {
	t.Helper()
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/pgbouncer")
	}
	if err != nil {
		t.Fatal("this test needs PgBouncer; `scripts/setup.sh pgbouncer` installs it")
	}
	// PgBouncer refuses to run as root, and another user reaches the database only through a proxy.
	_, proxied := databaseProxy(t, databaseURL)
	target, err := pgconn.ParseConfig(proxied)
	must(t, err)
	dir, err := os.MkdirTemp("/tmp", "quorate-pooler-")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	settings := filepath.Join(dir, "pgbouncer.ini")
	must(t, os.WriteFile(settings, fmt.Appendf(nil, `
[databases]
pooled = host=%s port=%d dbname=%s user=postgres
[pgbouncer]
unix_socket_dir = %s
listen_port = 6432
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
log_connections = 0
log_disconnections = 0
`, target.Host, target.Port, target.Database, dir), 0o600))
	cmd := exec.Command(program, settings)
	if os.Geteuid() == 0 {
		must(t, exec.Command("chown", "-R", "nobody", dir).Run())
		cmd = exec.Command(program, "--user", "nobody", settings)
	}
	var log bytes.Buffer
	cmd.Stderr, cmd.SysProcAttr = &log, endWithParent()
	must(t, cmd.Start())
	t.Cleanup(func() {
		_, _ = cmd.Process.Kill(), cmd.Wait()
		if t.Failed() {
			t.Logf("PgBouncer's log:\n%s", &log)
		}
	})
	servertest.Eventually(t, "PgBouncer listens", func() bool {
		conn, err := net.Dial("unix", filepath.Join(dir, ".s.PGSQL.6432"))
		return err == nil && conn.Close() == nil
	})
	return "postgres://postgres@/pooled?sslmode=disable&port=6432&host=" + dir
}

func TestBehindPgBouncer(t *testing.T) {
	t.Parallel()
	for name, listens := range map[string]bool{"with a direct URL": true, "without": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			direct := pgtest.NewEmptyDatabase(t) // The migrations go through the pooler too.
			pooled := startPgBouncer(t, direct)
			configure := func(config *app.Config) {
				if config.DatabaseURL = pooled; listens {
					config.ListenURL = direct
				}
			}
			first, second := servertest.Start(t, configure), servertest.Start(t, configure)
			if listens {
				awaitListeners(t, connect(t, direct), 2)
			}
			members := expectWakeUpsToCross(t, first, second)
			awaitStatus(t, members.admin, members.admin.StartRun("timed", nil), "SUCCEEDED")

			// Many more callers than connections, each of whom must get their own answers.
			var callers sync.WaitGroup
			for i := range 12 {
				admin := members.admin.At([]*servertest.Server{first, second}[i%2])
				callers.Go(func() {
					for j := range 5 {
						key := fmt.Sprint(i, "-", j)
						admin.TryMutate("startRun", vars{"workflowId": "one-task", "issueId": key, "title": key}, "created")
						found := admin.Try(`query($key: String) { runs(filter: {issueId: $key}) { nodes { title } } }`, vars{"key": key})
						if found.Data("runs.nodes.#.title").Raw != `["`+key+`"]` {
							t.Errorf("run %s was read as %s", key, found.Raw)
						}
					}
				})
			}
			callers.Wait()
		})
	}
}
