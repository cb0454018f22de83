package migrations

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"
)

// VersionTable records the migrations that a database has had.
const VersionTable = "quorate_migration"

var tableStatement = regexp.MustCompile(`(?m)^(CREATE|DROP) (?:UNLOGGED )?TABLE (?:IF (?:NOT )?EXISTS )?(\w+)`)

// Latest returns the schema version that this server needs.
func Latest() int64 {
	names := fileNames()
	version, _ := goose.NumericComponent(names[len(names)-1])
	return version
}

// fileNames lists the migrations in order. They are embedded, so reading them cannot fail.
func fileNames() []string {
	names, _ := fs.Glob(files, "*.sql")
	return names
}

// Tables lists the tables that Quorate has at a schema version, besides VersionTable, so that they can be
// told from others in the same schema. The names come from the migrations' CREATE TABLE and DROP TABLE
// statements, and a test compares them with a real database at every version.
func Tables(version int64) []string {
	var tables []string
	for _, name := range fileNames() {
		if number, _ := goose.NumericComponent(name); number > version {
			break
		}
		text, _ := files.ReadFile(name)
		up, _, _ := strings.Cut(string(text), "-- +goose Down")
		for _, statement := range tableStatement.FindAllStringSubmatch(up, -1) {
			verb, table := statement[1], statement[2]
			tables = slices.DeleteFunc(tables, func(known string) bool { return known == table })
			if verb == "CREATE" {
				tables = append(tables, table)
			}
		}
	}
	return tables
}

// unsharded are the tables that are not divided by space: the directories, the keys that sign for every space, and each node's own log.
var unsharded = []string{VersionTable, "space_directory", "token_directory", "signing_key", "change"}

// ShardedTables lists the latest version's tables that are divided by space, in the order in which they were made.
func ShardedTables() []string {
	return slices.DeleteFunc(Tables(Latest()), func(table string) bool { return slices.Contains(unsharded, table) })
}
