package migrations_test

import (
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/migrations"
)

func databaseOfReleaseOne(t *testing.T) string {
	t.Helper()
	url := pgtest.NewEmptyDatabase(t)
	if err := migrations.ApplyUpTo(t.Context(), url, 2, func() error { return nil }); err != nil {
		t.Fatal(err)
	}
	return url
}

// Release 1 reads a run by locking seat and then space, and the first migration locks them in the other order.
func TestAnUpgradeOutlastsADeadlockWithARunningServer(t *testing.T) {
	url := databaseOfReleaseOne(t)
	reader, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = reader.Close(t.Context()) }()
	if _, err := reader.Exec(t.Context(), `BEGIN; SELECT FROM seat`); err != nil {
		t.Fatal(err)
	}
	applied := make(chan error, 1)
	go func() { applied <- migrations.Apply(t.Context(), url) }()
	for waiting := false; !waiting && len(applied) == 0; time.Sleep(10 * time.Millisecond) {
		if err := reader.QueryRow(t.Context(), `
			SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid)))`).Scan(&waiting); err != nil {
			t.Fatal(err)
		}
	}
	// The migration has waited longer, so it loses. Only on a stalled machine does this read lose instead.
	_, _ = reader.Exec(t.Context(), `SELECT FROM space`)
	if _, err := reader.Exec(t.Context(), `ROLLBACK`); err != nil {
		t.Fatal(err)
	}
	if err := <-applied; err != nil {
		t.Fatal(err)
	}
	if err := migrations.Check(t.Context(), url); err != nil {
		t.Error(err)
	}
}

func TestAnUpgradePassesOverDamagedPlans(t *testing.T) {
	url := databaseOfReleaseOne(t)
	pgtest.SQL(t, url, `
		SET session_replication_role = replica; -- Skips the foreign keys.
		INSERT INTO revision (space_id, workflow_id, number, name, description, status, definition, plan, created_by, created_at)
		SELECT gen_random_uuid(), gen_random_uuid(), 1, '', '', 'PUBLISHED', '', plan, gen_random_uuid(), now()
		FROM json_array_elements('[7, {}, {"steps": 7}, {"steps": {}}, {"steps": [7, {"index": 1, "target": "nobody"}]}]') AS plan`)
	if err := migrations.Apply(t.Context(), url); err != nil {
		t.Fatal(err)
	}
	if kept := pgtest.SQL(t, url, `SELECT count(*) FROM revision`); kept != "5" {
		t.Errorf("%q revisions are left, want 5", kept)
	}
}

func TestAnUpgradeIndexesEveryRunThatItCanRead(t *testing.T) {
	url := databaseOfReleaseOne(t)
	// These are more than one batch, in two spaces. Every hundredth body is damaged, and no run has its revision.
	pgtest.SQL(t, url, `
		INSERT INTO run (space_id, id, position, workflow_id, created_by, stamp, stuck, status, issue_id, body)
		SELECT md5((n % 2)::text)::uuid, id, id, id, id, 0, false, 'RUNNING', 'BUG',
		       CASE n % 100 WHEN 0 THEN '{' ELSE '{"workflow":"' || id || '","revision":1,"status":"RUNNING","version":1,"title":"\"Caf\u00e9\u0000\\","x":"y"}' END
		FROM generate_series(1, 2100) AS n, LATERAL (SELECT md5('run' || n)::uuid AS id) made;
		INSERT INTO step_run SELECT space_id, id, 0, 0, '{"index":0,"round":1,"status":"READY"}' FROM run LIMIT 3`)
	if err := migrations.Apply(t.Context(), url); err != nil {
		t.Fatal(err)
	}
	const counts = `SELECT (SELECT count(*) FROM run WHERE terms LIKE ' bug cafe @%') || ' ' || (SELECT count(*) FROM run_term WHERE key = '\x01' || 'bug'::bytea)`
	if got := pgtest.SQL(t, url, counts); got != "2079 2100" {
		t.Errorf("%s runs are indexed by title and by issue, want 2079 and 2100", got)
	}
}

func TestAnUpgradeSetsLongInboxesApart(t *testing.T) {
	url := databaseOfReleaseOne(t)
	pgtest.SQL(t, url, `
		INSERT INTO inbox (space_id, member_id, kind, since, run_id, step, round, workflow_id, review)
		SELECT one, gen_random_uuid(), 'DECIDE', now(), one, entries, 1, one, true
		FROM gen_random_uuid() AS one, generate_series(50, 51) AS entries, generate_series(1, entries)`)
	if err := migrations.Apply(t.Context(), url); err != nil {
		t.Fatal(err)
	}
	if apart := pgtest.SQL(t, url, `SELECT concat_ws(' ', count(*), min(step)) FROM inbox WHERE apart`); apart != "51 51" {
		t.Errorf("the rows apart and their first step are %s, want the 51 of step 51", apart)
	}
}
