package pgtest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/quorate-project/quorate/internal/pgconfig"
	"github.com/quorate-project/quorate/migrations"
)

// CitusVariable names the variable that makes NewDatabase return distributed databases. It holds a superuser's URL
// for each of some PostgreSQL servers that preload Citus, separated by spaces, the coordinator first.
const CitusVariable = "QUORATE_TEST_CITUS"

// Shards is how many shards a test's distributed database has.
const Shards = 4

func citusServers() []string { return strings.Fields(os.Getenv(CitusVariable)) }

// OnCitus reports whether NewDatabase returns distributed databases.
func OnCitus() bool { return len(citusServers()) > 0 }

// NeedCitus skips a test unless a cluster is named.
func NeedCitus(t testing.TB) {
	t.Helper()
	if len(citusServers()) < 3 {
		t.Skip(CitusVariable + " does not name a coordinator and two workers")
	}
}

// SkipOnCitus skips a test that cannot run on a cluster, for a reason that lies in the test.
func SkipOnCitus(t testing.TB, reason string) {
	t.Helper()
	if OnCitus() {
		t.Skip("not on a cluster: " + reason)
	}
}

// NodeURLs returns the URL of a cluster's database at each of its servers, the coordinator first.
func NodeURLs(databaseURL string) []string {
	parsed, _ := url.Parse(databaseURL)
	return citusURLs(strings.TrimPrefix(parsed.Path, "/"))
}

// HolderURL returns the URL of NewDatabase's database at the server that holds a space.
func HolderURL(t testing.TB, databaseURL, spaceID string) string {
	t.Helper()
	if !OnCitus() {
		return databaseURL
	}
	// The workers were added in order, and the coordinator's group is 0.
	group, err := strconv.Atoi(SQL(t, databaseURL, "SELECT groupid FROM pg_dist_placement WHERE shardid = get_shard_id_for_distribution_column('space', '"+spaceID+"'::uuid)"))
	must(t, err)
	return NodeURLs(databaseURL)[group]
}

func citusURLs(database string) (urls []string) {
	for _, server := range citusServers() {
		if parsed, err := url.Parse(server); err == nil { // Connecting reports a URL that cannot be read.
			query := parsed.Query()
			query.Set("dbname", database)
			parsed.Path, parsed.RawQuery = database, query.Encode()
			server = parsed.String()
		}
		urls = append(urls, server)
	}
	return urls
}

// citusName includes the process's ID, since test binaries share the servers.
func citusName(suffix any) string { return fmt.Sprintf("quorate_test_%d_%v", os.Getpid(), suffix) }

// NewCitusDatabase returns the coordinator's URL of an empty database whose nodes have been added.
func NewCitusDatabase(t testing.TB) string {
	t.Helper()
	name := citusName(running(t).databases.Add(1))
	t.Cleanup(func() { must(t, dropEverywhere(name)) })
	must(t, formCluster(name))
	return citusURLs(name)[0]
}

func formCluster(name string) error {
	if err := execAt(citusServers(), "CREATE DATABASE "+name); err != nil {
		return err
	}
	urls := citusURLs(name)
	if err := execAt(urls, "CREATE EXTENSION citus"); err != nil {
		return err
	}
	function := "citus_set_coordinator_host"
	for _, node := range urls {
		config, err := pgconfig.Direct(node)
		if err != nil {
			return err
		}
		if err := execAt(urls[:1], fmt.Sprintf("SELECT %s('%s', %d)", function, config.Host, config.Port)); err != nil {
			return err
		}
		function = "citus_add_node"
	}
	return nil
}

// makeCitusTemplate makes a distributed database to copy. Citus keeps sessions of its own in it, which must be ended first.
var makeCitusTemplate = sync.OnceValue(func() error {
	name := citusName(migratedTemplate)
	if err := formCluster(name); err != nil {
		return err
	}
	if _, err := migrations.Distribute(context.Background(), citusURLs(name)[0], Shards); err != nil {
		return err
	}
	if err := execAt(citusServers(), "ALTER DATABASE "+name+" ALLOW_CONNECTIONS false"); err != nil {
		return err
	}
	return execAt(citusServers(), "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '"+name+"'")
})

func newDistributedDatabase(t testing.TB) string {
	t.Helper()
	name := citusName(running(t).databases.Add(1))
	must(t, makeCitusTemplate())
	t.Cleanup(func() { must(t, dropEverywhere(name)) })
	must(t, execAt(citusServers(), "CREATE DATABASE "+name+" STRATEGY file_copy TEMPLATE "+citusName(migratedTemplate)))
	return citusURLs(name)[0]
}

func dropEverywhere(name string) error {
	return execAt(citusServers(), "DROP DATABASE IF EXISTS "+name+" WITH (FORCE)")
}

func execAt(urls []string, statement string) error {
	ctx := context.Background() // a test's own is canceled before its clean-up
	for _, databaseURL := range urls {
		conn, err := pgconfig.Connect(ctx, databaseURL)
		if err != nil {
			return err
		}
		_, err = conn.Exec(ctx, statement)
		if _ = conn.Close(ctx); err != nil {
			return fmt.Errorf("%s: %w", statement, err)
		}
	}
	return nil
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal("pgtest:", err)
	}
}
