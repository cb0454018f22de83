package store

import (
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// This file writes the SQL of run_find.go. Its statements take the arguments of run_scan.go, and their own from $18.

// keysBetween skips from each key of run_term to the next, so it costs the same however many runs have each.
const keysBetween = `
WITH RECURSIVE found(key) AS (
    (SELECT key FROM run_term WHERE space_id = $1 AND key >= $2 AND key < $3 ORDER BY key LIMIT 1)
    UNION ALL
    SELECT next.key FROM found, LATERAL (SELECT key FROM run_term WHERE space_id = $1 AND key > found.key AND key < $3 ORDER BY key LIMIT 1) next)
SELECT key FROM found`

// sourceIndex is an index whose ranges are in list order.
type sourceIndex struct {
	// ranges has a row for each range. rows is the FROM and WHERE of the one that is called wanted.
	ranges, rows string
}

var (
	byKey = sourceIndex{
		ranges: `unnest($18::bytea[]) AS wanted(key)`,
		rows:   `(SELECT run_id AS position FROM run_term WHERE space_id = $1 AND key = wanted.key) r WHERE r.position > $4 AND r.position < $5`,
	}
	bySpan = sourceIndex{
		ranges: `unnest($18::uuid[], $19::uuid[]) WITH ORDINALITY AS wanted(low, high, n)`,
		rows: `run r WHERE r.span = (wanted.n - 1)::smallint AND r.space_id = $1 AND r.position > greatest($4, wanted.low) AND r.position < least($5, wanted.high)
AND (` + endedInPeriod + `) IS TRUE`,
	}
)

// head merges the first $6 runs of the ranges. A run may be in several of them.
// Where the ranges are many, their first runs alone fill the head, and no range is read past the last of those.
func (s sourceIndex) head(oldestFirst bool) string {
	direction, within, end := directionOf(oldestFirst), ` >= `, `$4`
	if oldestFirst {
		within, end = ` <= `, `$5`
	}
	ordered := ` ORDER BY 1 ` + direction
	return runParameters + `,
firsts AS MATERIALIZED (SELECT wanted.*, (SELECT r.position FROM ` + s.rows + ordered + ` LIMIT 1) AS first FROM ` + s.ranges + `),
edge AS MATERIALIZED (SELECT coalesce((SELECT DISTINCT first FROM firsts WHERE first IS NOT NULL` + ordered + ` OFFSET $6 - 1 LIMIT 1), ` + end + `) AS edge)
SELECT DISTINCT head.position FROM (SELECT * FROM firsts, edge WHERE first` + within + `edge OFFSET 0) wanted,
LATERAL (SELECT r.position FROM ` + s.rows + ` AND r.position` + within + `wanted.edge` + ordered + ` LIMIT $6) head` + ordered + ` LIMIT $6`
}

// count counts the runs of the ranges or, if checked, those of them that pass the filter.
func (s sourceIndex) count(f RunFilter, checked bool) string {
	sql := runParameters + `
SELECT count(*) FROM (SELECT DISTINCT range.position FROM ` + s.ranges + `, LATERAL (SELECT r.position FROM ` + s.rows + ` ORDER BY 1 OFFSET 0) range OFFSET 0) candidate`
	if checked {
		sql += ` WHERE ` + candidatePasses(f)
	}
	return sql
}

func passingCandidates(f RunFilter) string {
	return runParameters + `
SELECT position FROM unnest($18::uuid[]) WITH ORDINALITY AS candidate(position, n) WHERE ` + candidatePasses(f) + ` ORDER BY n LIMIT $6`
}

// candidatePasses has the checks in a select list, so that the planner cannot take an index for them.
func candidatePasses(f RunFilter) string {
	return `(SELECT ` + strings.Join(f.allChecks(), ` AND `) + ` FROM run r, (SELECT ($2::uuid[])[1] AS workflow) wanted WHERE r.space_id = $1 AND r.id = candidate.position)`
}

func scanID(rows pgx.Rows) (found uuid.UUID, err error) {
	err = rows.Scan(intoID(&found))
	return found, err
}
