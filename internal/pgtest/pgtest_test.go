package pgtest_test

import (
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/migrations"
)

func TestMain(m *testing.M) { pgtest.Main(m, pgtest.CheckLeaks()) }

func TestDatabasesAreSeparateAndShortLived(t *testing.T) {
	var url string
	for range 2 {
		t.Run("migrated", func(t *testing.T) {
			url = pgtest.NewDatabase(t)
			if err := migrations.Check(t.Context(), url); err != nil {
				t.Fatal(err)
			}
			conn, err := pgx.Connect(t.Context(), url)
			if err != nil {
				t.Fatal(err)
			}
			defer conn.Close(t.Context())
			if _, err := conn.Exec(t.Context(), `CREATE TABLE only_once ()`); err != nil {
				t.Fatal(err)
			}
		})
	}
	if _, err := pgx.Connect(t.Context(), url); err == nil {
		t.Error("a database outlived its test")
	}
	if migrations.Check(t.Context(), pgtest.NewEmptyDatabase(t)) == nil {
		t.Error("the empty database is migrated")
	}
}
