package pgtest

import (
	"context"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/pgconfig"
)

// SQL runs statements on a connection of their own. It returns the last one's rows, a line for each, with spaces between the columns.
func SQL(t testing.TB, databaseURL, statements string) string {
	t.Helper()
	ctx := context.Background() // the test's own is canceled before its clean-up
	conn, err := pgconfig.Connect(ctx, databaseURL)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close(ctx) }()
	results, err := conn.PgConn().Exec(ctx, statements).ReadAll()
	if err != nil {
		t.Fatalf("%s: %v", statements, err)
	}
	var lines []string
	for _, row := range results[len(results)-1].Rows {
		columns := make([]string, len(row))
		for i, column := range row {
			columns[i] = string(column)
		}
		lines = append(lines, strings.Join(columns, " "))
	}
	return strings.Join(lines, "\n")
}

// AsOwner gives a database to a new role of the same name with no other rights, as a managed service would, and returns that role's URL.
func AsOwner(t testing.TB, databaseURL string) string {
	t.Helper()
	name := SQL(t, databaseURL, "SELECT current_database()")
	SQL(t, databaseURL, "CREATE ROLE "+name+" LOGIN; ALTER DATABASE "+name+" OWNER TO "+name)
	return strings.Replace(databaseURL, "//postgres@", "//"+name+"@", 1)
}

// NewDatabaseEncoded is NewEmptyDatabase in another encoding than UTF8.
func NewDatabaseEncoded(t testing.TB, encoding string) string {
	t.Helper()
	return clone(t, "template0 LOCALE 'C' ENCODING '"+encoding+"'")
}
