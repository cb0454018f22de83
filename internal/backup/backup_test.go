package backup

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/quorate-project/quorate/internal/localpg"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/migrations"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

var binDir = os.Getenv("QUORATE_PG_BIN")

// released is what the first release's `backup` wrote of a database with runs in every state,
// beside a provider's schema and an extension. Never change it.
const released = "testdata/released.dump"

// provider is what a managed service keeps in a database, out of its customer's reach.
const provider = `
CREATE SCHEMA auth; CREATE TABLE auth.users (secret text); CREATE EXTENSION citext;
CREATE TABLE public.billing (id serial, secret text); CREATE VIEW public.invoices AS SELECT * FROM public.billing;
INSERT INTO auth.users VALUES ('theirs'); INSERT INTO public.billing (secret) VALUES ('theirs')`

func managedDatabase(t *testing.T) (owner, superuser string) {
	t.Helper()
	superuser = pgtest.NewEmptyDatabase(t)
	pgtest.SQL(t, superuser, provider)
	return pgtest.AsOwner(t, superuser), superuser
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got error %v, want one that says %q", err, want)
	}
}

func client(t *testing.T, program string, args ...string) string {
	t.Helper()
	path, err := localpg.FindClient(binDir, program, 0)
	must(t, err)
	said, err := exec.Command(path, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, said)
	}
	return string(said)
}

// contents describes the rows, constraints, indexes and triggers of Quorate's tables, without their schema's name.
func contents(t *testing.T, url string, version int64) string {
	t.Helper()
	var all strings.Builder
	for _, table := range migrations.Tables(version) {
		all.WriteString(pgtest.SQL(t, url, strings.ReplaceAll(`
			SELECT t::text FROM TABLE_NAME t
			UNION ALL SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = 'TABLE_NAME'::regclass
			UNION ALL SELECT pg_get_indexdef(indexrelid, 0, true) FROM pg_index WHERE indrelid = 'TABLE_NAME'::regclass
			UNION ALL SELECT pg_get_triggerdef(oid, true) || tgenabled::text FROM pg_trigger WHERE tgrelid = 'TABLE_NAME'::regclass AND NOT tgisinternal
			ORDER BY 1`, "TABLE_NAME", table)))
	}
	return all.String()
}

func TestABackupOfTheReleaseRestoresWhereTheURLPoints(t *testing.T) {
	plain := pgtest.NewEmptyDatabase(t)
	client(t, "pg_restore", "--no-owner", "--no-privileges", "--dbname", plain, released)
	want := contents(t, plain, 2)
	if !strings.Contains(want, "SUCCEEDED") {
		t.Fatal("the released backup has no runs")
	}
	for _, options := range []string{"", "&search_path=elsewhere"} {
		target, _ := managedDatabase(t)
		must(t, Restore(t.Context(), binDir, target+options, released))
		if got := contents(t, target+options, 2); got != want {
			t.Errorf("with %q the database holds\n%s\nwant\n%s", options, got, want)
		}
		if version := pgtest.SQL(t, target+options, `SELECT max(version_id) FROM quorate_migration`); version != "2" {
			t.Errorf("the database is at version %s, which the release cannot open", version)
		}
	}
}

func TestRoundTripsBetweenSchemasBesideAProvider(t *testing.T) {
	source, _ := managedDatabase(t)
	must(t, Restore(t.Context(), binDir, source, released))
	must(t, migrations.Apply(t.Context(), source))
	pgtest.SQL(t, source, `UPDATE agent_revision SET instructions = E'é\n\\.\nCOPY public.space (id) FROM stdin;\n' || repeat('long', 50000)`)
	want := contents(t, source, migrations.Latest())

	for _, options := range []string{
		"&search_path=%22Odd.%20%22%22name*%22&statement_timeout=60000&pool_max_conns=3&default_query_exec_mode=exec",
		"&options=-csearch_path%3Dexisting,public",
		"",
	} {
		file := filepath.Join(t.TempDir(), "backup")
		must(t, Write(t.Context(), binDir, source, file))
		if script := client(t, "pg_restore", "--file", "-", file); strings.Contains(script, "theirs") || strings.Contains(script, "billing") {
			t.Error("the backup holds the provider's tables")
		}
		owner, superuser := managedDatabase(t)
		pgtest.SQL(t, owner, `CREATE SCHEMA existing`)
		source = owner + options
		must(t, Restore(t.Context(), binDir, source, file))
		must(t, migrations.Check(t.Context(), source))
		if contents(t, source, migrations.Latest()) != want {
			t.Errorf("with %q the restored database differs", options)
		}
		if theirs := pgtest.SQL(t, superuser, `SELECT secret FROM billing`); theirs != "theirs" {
			t.Errorf("the provider's table now holds %q", theirs)
		}
	}
}

func TestPgRestoreAloneCanLoadABackup(t *testing.T) {
	source, target := pgtest.NewEmptyDatabase(t)+"&search_path=quorate", pgtest.NewEmptyDatabase(t)
	must(t, Restore(t.Context(), binDir, source, released))
	must(t, migrations.Apply(t.Context(), source))
	file := filepath.Join(t.TempDir(), "backup")
	must(t, Write(t.Context(), binDir, source, file))
	client(t, "pg_restore", "--single-transaction", "--dbname", target, file)
	if contents(t, target+"&search_path=quorate", migrations.Latest()) != contents(t, source, migrations.Latest()) {
		t.Error("the restored database differs")
	}
}

func TestABackupIsTheWayOutOfAnotherEncoding(t *testing.T) {
	source := pgtest.NewDatabaseEncoded(t, "LATIN1")
	client(t, "pg_restore", "--no-owner", "--no-privileges", "--schema", "public", "--dbname", source, released)
	pgtest.SQL(t, source, `UPDATE space SET name = 'Café'`)
	ours, theReleases := filepath.Join(t.TempDir(), "backup"), filepath.Join(t.TempDir(), "backup")
	must(t, Write(t.Context(), binDir, source, ours))
	client(t, "pg_dump", "--format=custom", "--file", theReleases, source)
	for _, file := range []string{ours, theReleases} {
		target := pgtest.NewEmptyDatabase(t)
		must(t, Restore(t.Context(), binDir, target, file))
		if name := pgtest.SQL(t, target, `SELECT name FROM space`); name != "Café" {
			t.Errorf("the space is named %q", name)
		}
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	file := func(name string) string { return filepath.Join(dir, name) }
	target, superuser := managedDatabase(t)
	whole, err := os.ReadFile(released)
	must(t, err)
	must(t, os.WriteFile(file("cut"), whole[:len(whole)-10], 0o600))
	must(t, os.WriteFile(file("text"), bytes.Repeat([]byte("notes\n"), 200), 0o600))
	client(t, "pg_dump", "--format=custom", "--file", file("foreign"), superuser)

	wantError(t, Write(ctx, binDir, target, file("new")), "nothing to back up")
	wantError(t, Restore(ctx, binDir, target, file("absent")), "cannot read the backup")
	wantError(t, Restore(ctx, binDir, target, file("cut")), "nothing was restored: pg_restore failed")
	wantError(t, Restore(ctx, binDir, target, file("text")), "valid archive")
	wantError(t, Restore(ctx, binDir, target, file("foreign")), "not a backup of Quorate")
	pgtest.SQL(t, target, `CREATE TABLE event ()`)
	wantError(t, Restore(ctx, binDir, target, released), "names that Quorate needs (event)")
	if tables := pgtest.SQL(t, target, `DROP TABLE event; SELECT tablename FROM pg_tables WHERE tableowner = current_user`); tables != "" {
		t.Fatalf("the refusals left tables: %s", tables)
	}

	source := pgtest.NewEmptyDatabase(t)
	must(t, Restore(ctx, binDir, source, released))
	client(t, "pg_dump", "--format=custom", "--exclude-table-data=decision", "--file", file("partial"), source)
	wantError(t, Restore(ctx, binDir, target, file("partial")), "lacks some of Quorate's tables: decision")
	must(t, Restore(ctx, binDir, target, released))
	wantError(t, Restore(ctx, binDir, target, released), "never replaces data")
	wantError(t, Write(ctx, binDir, target, file("cut")), "never replaces a file")
	wantError(t, Restore(ctx, binDir, pgtest.NewDatabase(t), released), "already at schema version")

	pgtest.SQL(t, source, `INSERT INTO quorate_migration (version_id, is_applied) VALUES (9999, true)`)
	wantError(t, Write(ctx, binDir, source, file("new")), "back up with the newer server")
	client(t, "pg_dump", "--format=custom", "--file", file("newer"), source)
	wantError(t, Restore(ctx, binDir, pgtest.NewEmptyDatabase(t), file("newer")), "newer than this server's")
}

func TestTheURLChoosesAmongSeveralInstallations(t *testing.T) {
	source, target, file := pgtest.NewEmptyDatabase(t), pgtest.NewEmptyDatabase(t), filepath.Join(t.TempDir(), "backup")
	for _, schema := range []string{"one", "two"} {
		must(t, Restore(t.Context(), binDir, source+"&search_path="+schema, released))
		pgtest.SQL(t, source, `UPDATE `+schema+`.space SET name = '`+schema+`'`)
	}
	client(t, "pg_dump", "--format=custom", "--file", file, source)
	wantError(t, Restore(t.Context(), binDir, target, file), "several schemas (one, two)")
	pgtest.SQL(t, target, `CREATE SCHEMA two`)
	must(t, Restore(t.Context(), binDir, target+"&search_path=two", file))
	if name := pgtest.SQL(t, target, `SELECT name FROM two.space`); name != "two" {
		t.Errorf("restored the installation %q", name)
	}
}

func TestRestoreReadsAPipe(t *testing.T) {
	target, pipe := pgtest.NewEmptyDatabase(t), filepath.Join(t.TempDir(), "pipe")
	whole, err := os.ReadFile(released)
	must(t, err)
	must(t, syscall.Mkfifo(pipe, 0o600))
	go func() { _ = os.WriteFile(pipe, whole, 0o600) }() // Restore fails if this does.
	must(t, Restore(t.Context(), binDir, target, pipe))
	if slug := pgtest.SQL(t, target, `SELECT slug FROM space`); slug != "default" {
		t.Errorf("restored the spaces %q", slug)
	}
}

func TestPgDumpIsNotShownThePassword(t *testing.T) {
	url := pgtest.NewDatabase(t)
	place := strings.Fields(pgtest.SQL(t, url, `SELECT current_setting('unix_socket_directories'), current_setting('port'), current_database()`))
	for _, url := range []string{
		strings.Replace(url, "postgres@", "postgres:hunter2@", 1),
		url + "&password=hunter2",
		"user=postgres password = 'a \\' hunter2' search_path=public host=" + place[0] + " port=" + place[1] + " dbname=" + place[2],
	} {
		db, err := connect(t.Context(), binDir, url)
		must(t, err)
		if shown := db.libpqURL(); strings.Contains(shown, "hunter2") {
			t.Errorf("pg_dump is given %s", shown)
		}
		db.close(t.Context())
		must(t, Write(t.Context(), binDir, url, filepath.Join(t.TempDir(), "backup")))
	}
}
