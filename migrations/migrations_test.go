package migrations_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/migrations"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// A backup carries the rows of the listed tables and nothing else, so no other state may exist, not even a sequence.
func TestTablesAreAllThatEachVersionStores(t *testing.T) {
	url := pgtest.NewEmptyDatabase(t)
	for version := int64(1); version <= migrations.Latest(); version++ {
		if err := migrations.ApplyUpTo(t.Context(), url, version, func() error { return nil }); err != nil {
			t.Fatal(err)
		}
		stored := strings.Fields(pgtest.SQL(t, url, `
			SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind NOT IN ('i', 'I', 'c')
			AND relname NOT LIKE 'quorate\_migration%' ORDER BY relname COLLATE "C"`))
		if listed := slices.Sorted(slices.Values(migrations.Tables(version))); !slices.Equal(listed, stored) {
			t.Errorf("at version %d, Tables lists\n%v\nand the database has\n%v", version, listed, stored)
		}
	}
	if err := migrations.Check(t.Context(), url); err != nil {
		t.Errorf("Latest is not the last migration: %v", err)
	}
}

// PostgreSQL refuses a delete, even of no rows, from a published table that has no replica identity.
func TestEveryTableHasAReplicaIdentity(t *testing.T) {
	url := pgtest.NewDatabase(t)
	pgtest.SQL(t, url, `CREATE PUBLICATION everything FOR ALL TABLES`)
	for _, table := range append(migrations.Tables(migrations.Latest()), migrations.VersionTable) {
		pgtest.SQL(t, url, `DELETE FROM `+table+` WHERE false`)
	}
}

func TestUnfitDatabasesAreRefusedByName(t *testing.T) {
	for url, want := range map[string]string{
		pgtest.NewDatabaseEncoded(t, "LATIN1"):              "has the encoding LATIN1, and Quorate needs UTF8",
		pgtest.NewDatabaseEncoded(t, "SQL_ASCII"):           "has the encoding SQL_ASCII, and Quorate needs UTF8",
		pgtest.NewEmptyDatabase(t) + "&search_path=nowhere": "the search path (nowhere) names no schema",
	} {
		for _, err := range []error{migrations.Apply(t.Context(), url), migrations.Check(t.Context(), url)} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
		if tables := pgtest.SQL(t, url, `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`); tables != "" {
			t.Errorf("the refusal left tables: %s", tables)
		}
	}
}

func TestRisks(t *testing.T) {
	pgtest.SQL(t, pgtest.NewEmptyDatabase(t), `CREATE ROLE anon; CREATE ROLE reporter`)
	const fsync = "fsync off" // as every test's cluster has it
	for name, c := range map[string]struct {
		setUp, options string
		want           []string
	}{
		"a role that only reads": {setUp: `ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO reporter`, want: []string{fsync}},
		"asynchronous commits":   {options: "&synchronous_commit=off", want: []string{fsync, "synchronous_commit off"}},
		"a provider's defaults":  {setUp: `ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO anon`, want: []string{fsync, "roles (anon) can write"}},
		"everyone":               {setUp: `ALTER DEFAULT PRIVILEGES GRANT INSERT ON TABLES TO PUBLIC`, want: []string{fsync, "public, reporter"}},
		"a schema of its own":    {setUp: `CREATE SCHEMA own; ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO anon`, options: "&search_path=own", want: []string{fsync}},
		"someone else's table":   {setUp: `CREATE TABLE posts (); GRANT ALL ON posts TO anon`, want: []string{fsync}},
	} {
		t.Run(name, func(t *testing.T) {
			url := pgtest.AsOwner(t, pgtest.NewEmptyDatabase(t)) + c.options
			pgtest.SQL(t, url, "SELECT;"+c.setUp)
			if err := migrations.Apply(t.Context(), url); err != nil {
				t.Fatal(err)
			}
			if got, err := migrations.Risks(t.Context(), url); err != nil || !slices.EqualFunc(got, c.want, strings.Contains) {
				t.Errorf("got %q and %v, want %q", got, err, c.want)
			}
		})
	}
}
