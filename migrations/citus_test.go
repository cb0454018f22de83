package migrations_test

import (
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/pgconfig"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/migrations"
)

func wantRefusal(t *testing.T, url string, shards int, want string) {
	t.Helper()
	if _, err := migrations.Distribute(t.Context(), url, shards); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestOnlyAClusterIsDistributed(t *testing.T) {
	t.Parallel()
	url := pgtest.NewEmptyDatabase(t)
	wantRefusal(t, url, migrations.DefaultShards, "CREATE EXTENSION citus")
	wantRefusal(t, url, 0, "from 1 to 256")
	wantRefusal(t, url, migrations.MaxShards+1, "from 1 to 256")
	if migrations.Check(t.Context(), url) == nil {
		t.Error("the database was migrated all the same")
	}
}

func TestDistributingNeedsTheCoordinatorAndNoServer(t *testing.T) {
	pgtest.NeedCitus(t)
	t.Parallel()
	url := pgtest.NewCitusDatabase(t)
	wantRefusal(t, pgtest.NodeURLs(url)[1], pgtest.Shards, "names a worker node")
	server, err := pgconfig.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close(t.Context())
	wantRefusal(t, url, pgtest.Shards, "stop every server")
}

// A migration that made a table and was interrupted before the table was distributed leaves this state too.
func TestTheTablesOfALaterMigrationAreDistributed(t *testing.T) {
	pgtest.NeedCitus(t)
	t.Parallel()
	url := pgtest.NewDatabase(t)
	pgtest.SQL(t, url, `SELECT undistribute_table('log_chunk')`)
	conn, err := pgconfig.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	if _, err := migrations.Distributed(t.Context(), conn); err == nil || !strings.Contains(err.Error(), "log_chunk") {
		t.Errorf("a table that is not distributed gave %v", err)
	}
	if err := migrations.Apply(t.Context(), url); err != nil {
		t.Fatal(err)
	}
	if distributed, err := migrations.Distributed(t.Context(), conn); !distributed || err != nil {
		t.Errorf("after the migration: %t, %v", distributed, err)
	}
}
