package localpg_test

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/localpg"
)

func start(t *testing.T, config localpg.Config) *localpg.Cluster {
	t.Helper()
	cluster, err := localpg.Start(t.Context(), config)
	must(t, err)
	t.Cleanup(cluster.Stop)
	return cluster
}

func quick(dir string) localpg.Config {
	return localpg.Config{Dir: dir, BinDir: os.Getenv("QUORATE_PG_BIN"), Settings: map[string]string{"fsync": "off"}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got error %v, want one that says %q", err, part)
		}
	}
}

// sql runs statements and returns the first value of the last one's answer.
func sql(t *testing.T, url, statements string) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	must(t, err)
	defer func() { _ = conn.Close(t.Context()) }()
	results, err := conn.PgConn().Exec(t.Context(), statements).ReadAll()
	must(t, err)
	if rows := results[len(results)-1].Rows; len(rows) > 0 {
		return string(rows[0][0])
	}
	return ""
}

func wantSQL(t *testing.T, url, query, want string) {
	t.Helper()
	if got := sql(t, url, query); got != want {
		t.Fatalf("%s = %q, want %q", query, got, want)
	}
}

const (
	writeNote = `CREATE TABLE note (body text); INSERT INTO note VALUES ('kept')`
	readNote  = `SELECT body FROM note`
)

func TestDataSurvivesCrashAndStop(t *testing.T) {
	t.Parallel()
	// Too long and odd for a socket; as root, also under a folder that PostgreSQL's account cannot enter.
	config := quick(filepath.Join(t.TempDir(), `it's "odd", `+strings.Repeat("long", 30)))
	config.Settings = nil
	cluster := start(t, config)
	url := cluster.URL("postgres")
	wantSQL(t, url, `SELECT current_setting('fsync') || ' ' || current_setting('synchronous_commit')`, "on on")
	wantSQL(t, url, `SHOW listen_addresses`, "")
	wantSQL(t, url, `SELECT lower('É')`, "é")
	sql(t, url, writeNote)

	must(t, cluster.Crash(t.Context()))
	<-cluster.Exited()
	must(t, cluster.Restart(t.Context()))
	wantSQL(t, url, readNote, "kept")

	cluster.Stop()
	wantError(t, cluster.Restart(t.Context()), "stopped")
	wantSQL(t, start(t, config).URL("postgres"), readNote, "kept")
}

func TestSecondStartIsRefusedButCanConnect(t *testing.T) {
	t.Parallel()
	config := quick(t.TempDir())
	sql(t, start(t, config).URL("postgres"), writeNote)

	_, err := localpg.Start(t.Context(), config)
	if !errors.Is(err, localpg.ErrInUse) {
		t.Fatalf("got %v, want ErrInUse", err)
	}
	url, err := localpg.RunningURL(config.Dir, "postgres")
	must(t, err)
	wantSQL(t, url, readNote, "kept")
}

func TestRefusalsSayWhatToDoAndDeleteNothing(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		file, content, binDir string
		want                  []string
	}{
		"missing programs": {"notes.txt", "mine", "/nowhere", []string{"/nowhere", "Install it", "DATABASE_URL"}},
		"another version":  {"postgres/PG_VERSION", "99\n", "", []string{"PostgreSQL 99", "QUORATE_PG_BIN", "backup"}},
		"not a cluster":    {"postgres/notes.txt", "mine", "", []string{"not a PostgreSQL cluster", "QUORATE_DATA_DIR"}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			file := filepath.Join(dir, c.file)
			must(t, os.MkdirAll(filepath.Dir(file), 0o700))
			must(t, os.WriteFile(file, []byte(c.content), 0o600))

			_, err := localpg.Start(t.Context(), localpg.Config{Dir: dir, BinDir: c.binDir})
			wantError(t, err, c.want...)
			if kept, _ := os.ReadFile(file); string(kept) != c.content {
				t.Fatalf("%s now holds %q", c.file, kept)
			}
		})
	}
}

func TestBadSettingShowsTheLog(t *testing.T) {
	t.Parallel()
	config := quick(t.TempDir())
	config.Settings["shared_buffers"] = "plenty"
	_, err := localpg.Start(t.Context(), config)
	wantError(t, err, "did not start", "shared_buffers")
	start(t, quick(config.Dir))
}

func TestStandbyFollowsOverTCP(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	config := quick(t.TempDir())
	config.Port = listener.Addr().(*net.TCPAddr).Port
	config.Settings["synchronous_standby_names"] = "*"
	config.Settings["synchronous_commit"] = "remote_apply"
	must(t, listener.Close())
	primary := start(t, config)

	config = quick(t.TempDir())
	config.StandbyOf = primary.TCPURL("postgres")
	standby := start(t, config)
	sql(t, primary.TCPURL("postgres"), writeNote)
	wantSQL(t, standby.URL("postgres"), readNote, "kept")
	wantSQL(t, standby.URL("postgres"), `SELECT pg_is_in_recovery()`, "t")
}
