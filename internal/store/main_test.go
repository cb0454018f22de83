package store

import (
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func open(t *testing.T, poolSize int) *Store {
	t.Helper()
	t.Parallel()
	s, err := Open(t.Context(), Config{URL: pgtest.NewPlainDatabase(t), PoolSize: poolSize, Timeout: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// texts returns the first column of a statement's rows.
func texts(t *testing.T, s *Store, sql string, args ...any) []string {
	t.Helper()
	rows, _ := s.pool.entry.pool.conns.Query(t.Context(), sql, args...) // CollectRows returns its error.
	found, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		t.Fatal(err)
	}
	return found
}
