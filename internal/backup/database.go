package backup

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/localpg"
	"github.com/quorate-project/quorate/internal/pgconfig"
	"github.com/quorate-project/quorate/migrations"
)

// database is a connection to the place that a URL points at.
type database struct {
	*pgx.Conn
	url, binDir, role string
	major             int
	// schema is where a server with this URL keeps its tables. It is empty if the search path names none that exists.
	schema string
	// version is that of Quorate's tables in the schema, or 0 if there are none.
	version int64
}

const selectPlace = `
SELECT current_setting('server_version_num')::int / 10000, current_user, coalesce(current_schema(), ''),
       EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = $1)`

func connect(ctx context.Context, binDir, databaseURL string) (*database, error) {
	conn, err := pgconfig.Connect(ctx, databaseURL)
	if err != nil {
		return nil, err
	}
	db := &database{Conn: conn, url: databaseURL, binDir: binDir}
	var migrated bool
	err = conn.QueryRow(ctx, selectPlace, migrations.VersionTable).Scan(&db.major, &db.role, &db.schema, &migrated)
	if err == nil && migrated {
		err = conn.QueryRow(ctx, `SELECT coalesce(max(version_id), 0) FROM `+migrations.VersionTable).Scan(&db.version)
	}
	if err != nil {
		db.close(ctx)
		return nil, err
	}
	return db, nil
}

func (db *database) close(ctx context.Context) { _ = db.Close(ctx) }

// names runs a query that returns one column of text.
func (db *database) names(ctx context.Context, query string, args ...any) ([]string, error) {
	rows, _ := db.Query(ctx, query, args...) // CollectRows returns its error.
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// program is one of PostgreSQL's client programs, ready to run.
type program struct {
	*exec.Cmd
	said bytes.Buffer
}

func (db *database) program(ctx context.Context, name string, args ...string) (*program, error) {
	path, err := localpg.FindClient(db.binDir, name, db.major)
	if err != nil {
		return nil, err
	}
	p := &program{Cmd: exec.CommandContext(ctx, path, args...)}
	p.Stderr = &p.said
	return p, nil
}

// explain adds what the program said to the error with which it ended.
func (p *program) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s failed (%w):\n%s", filepath.Base(p.Path), err, bytes.TrimSpace(p.said.Bytes()))
}

var (
	urlPassword = regexp.MustCompile(`^(postgres(?:ql)?://[^:/?]*):[^/?]*@`)
	// keywordOption is one option of a connection string such as "host=db password='a b'".
	keywordOption = regexp.MustCompile(`[^\s=]+\s*=\s*(?:'(?:[^'\\]|\\.)*'|(?:[^\s\\]|\\.)*)`)
)

// libpqURL returns the URL as pg_dump can take it: without the password, which anyone could read
// in the process list, and without pgx's own options and the session's settings, which pg_dump refuses.
func (db *database) libpqURL() string {
	keep := func(options []string) (kept []string) {
		for _, option := range options {
			name, _, _ := strings.Cut(option, "=")
			name = strings.TrimSpace(name)
			_, isSetting := db.Config().RuntimeParams[name]
			isPgxOption := name == "default_query_exec_mode" || strings.HasPrefix(name, "pool_") || strings.HasSuffix(name, "_cache_capacity")
			if name == "options" || name != "password" && !isSetting && !isPgxOption {
				kept = append(kept, option)
			}
		}
		return kept
	}
	if !strings.HasPrefix(db.url, "postgres://") && !strings.HasPrefix(db.url, "postgresql://") {
		return strings.Join(keep(keywordOption.FindAllString(db.url, -1)), " ")
	}
	address, query, _ := strings.Cut(urlPassword.ReplaceAllString(db.url, "$1@"), "?")
	return address + "?" + strings.Join(keep(strings.Split(query, "&")), "&")
}
