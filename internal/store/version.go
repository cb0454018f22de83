package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/migrations"
)

// schemaVersion is read by every write, since an older server would drop the fields of a body that it does not know.
const schemaVersion = `(SELECT max(version_id) FROM ` + migrations.VersionTable + `)`

// checkVersion refuses a row whose first column is a schema version that is newer than this server's.
func (s *Store) checkVersion(rows pgx.Rows) error {
	var version int64
	if err := rows.Scan(append([]any{&version}, make([]any, len(rows.RawValues())-1)...)...); err != nil || version <= s.version {
		return err
	}
	outdated := fault.New(fault.Unavailable, "this server is too old for the database, which is at schema version %d and not %d; "+
		"it writes nothing until it is upgraded", version, s.version)
	s.outages.report(outdated)
	return outdated
}

// Ping returns UNAVAILABLE unless the database answers and this server may write to it. In a cluster, one node is enough.
func (s *Store) Ping(ctx context.Context) error {
	return s.classify(s.pool.each(ctx, s.checkVersion, `SELECT `+schemaVersion, nil))
}
