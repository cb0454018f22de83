package store

import (
	"regexp"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/migrations"
)

func TestRenamingTouchesOnlyTables(t *testing.T) {
	names := map[string]string{"run": "run_7", "slot": "slot_8", "token": "token_9"}
	for sql, want := range map[string]string{
		`SELECT run.id, token FROM run, slot s WHERE slot = 'FROM run'`:                              `SELECT run.id, token FROM run_7 AS run, slot_8 s WHERE slot = 'FROM run'`,
		`SELECT FROM unnest($1) AS w(id, token), run AS r JOIN slot ON true, token`:                  `SELECT FROM unnest($1) AS w(id, token), run_7 AS r JOIN slot_8 AS slot ON true, token_9 AS token`,
		`SELECT (SELECT 1 FROM run), token FROM member ORDER BY id, slot`:                            `SELECT (SELECT 1 FROM run_7 AS run), token FROM member ORDER BY id, slot`,
		`INSERT INTO slot (id, token) SELECT 1, 2 FROM w ON CONFLICT DO UPDATE SET a = 1, token = 2`: `INSERT INTO slot_8 AS slot (id, token) SELECT 1, 2 FROM w ON CONFLICT DO UPDATE SET a = 1, token = 2`,
		`UPDATE run SET a = 1 WHERE b IS DISTINCT FROM token`:                                        `UPDATE run_7 AS run SET a = 1 WHERE b IS DISTINCT FROM token`,
		`DELETE FROM run USING slot RETURNING id, token`:                                             `DELETE FROM run_7 AS run USING slot_8 AS slot RETURNING id, token`,
	} {
		if got := renameTables(sql, names); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

// A shard is an ordinary table with a longer name, so this needs no Citus.
func TestEveryStatementWorksOnAShard(t *testing.T) {
	s := open(t, 1)
	conn, err := s.pool.entry.pool.conns.Acquire(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Release()
	prepare := func(sql string) error {
		_, err := conn.Conn().PgConn().Prepare(t.Context(), "", sql, nil)
		return err
	}
	tables := append(migrations.ShardedTables(), nodeTables...)
	shadow := regexp.MustCompile(`(WITH|RECURSIVE|\),)\s+(` + strings.Join(tables, "|") + `)(\([^)]*\))? AS (MATERIALIZED )?\(`)
	whole := map[string]string{}
	for name, sql := range statementsInSource(t) {
		if shadow.MatchString(sql) {
			t.Errorf("%s has a WITH query that is named like a table", name)
		}
		if prepare(sql) == nil {
			whole[name] = sql
		}
	}
	if len(whole) < 100 {
		t.Fatalf("only %d whole statements were found", len(whole))
	}
	names := map[string]string{}
	for _, table := range tables {
		names[table] = table + "_102008"
		if _, err := conn.Exec(t.Context(), "ALTER TABLE "+table+" RENAME TO "+names[table]); err != nil {
			t.Fatal(err)
		}
	}
	for name, sql := range whole {
		renamed := renameTables(sql, names)
		if err := prepare(renamed); err != nil {
			t.Errorf("%s: %v:\n%s", name, err, renamed)
		}
		if renamed != sql && directoryName.MatchString(sql) {
			t.Errorf("%s names both a directory, which Citus plans, and a shard", name)
		}
	}
}

var directoryName = regexp.MustCompile(`\b(\w+_directory|signing_key)\b`)
