package store

import (
	"context"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// RunFilter narrows a list of runs. Zero fields do not, but for Statuses and Before.
type RunFilter struct {
	Statuses []string
	// After and Before bound the runs' IDs, which sort by creation.
	After, Before                          uuid.UUID
	WorkflowID, CreatedByID, ParticipantID uuid.UUID
	IssueID                                *string
	Stuck                                  *bool
}

// RunWindow is the part of a list to read.
type RunWindow struct {
	OldestFirst   bool
	Limit, Offset int
}

// Each way into the runs is an index that ends in (status, position). A list reads
// the head of one range for each status and merges them, so a page costs the same at any depth.
// $2 is the leading values of the index, as text, and a statement answers for each.
const (
	inRange = ` AND r.space_id = $1 AND r.status = wanted.status AND r.position > $4 AND r.position < $5`

	runsOfSpace    = `run r WHERE r.status <> ''` + inRange
	runsOfWorkflow = `run r WHERE r.workflow_id = owner.key::uuid` + inRange
	runsOfCreator  = `run r WHERE r.created_by = owner.key::uuid` + inRange
	runsOfIssue    = `run r WHERE r.issue_id = owner.key` + inRange
	stuckRuns      = `run r WHERE r.stuck` + inRange
	runsOfMember   = `(SELECT m.space_id, m.member_id, m.status, m.run_id AS position, run.* FROM (SELECT * FROM run_member WHERE space_id = $1) m,
                       LATERAL (SELECT workflow_id, created_by, stuck FROM run WHERE space_id = $1 AND id = m.run_id LIMIT 1) run) r
                      WHERE r.member_id = owner.key::uuid` + inRange

	// otherConditions are left out where the index answers the whole filter. The first three are
	// checked once, and skip a status in which another index has no run. The rest go row by row.
	otherConditions = `
AND ($8::uuid IS NULL OR (SELECT true FROM run r WHERE r.workflow_id = $8` + inRange + ` ORDER BY r.position LIMIT 1))
AND ($9::uuid IS NULL OR (SELECT true FROM run r WHERE r.created_by = $9` + inRange + ` ORDER BY r.position LIMIT 1))
AND ($11::uuid IS NULL OR (SELECT true FROM run_member WHERE space_id = $1 AND member_id = $11 AND status = wanted.status LIMIT 1))
AND coalesce(r.workflow_id = $8, true) AND coalesce(r.created_by = $9, true) AND coalesce(r.stuck = $10, true)
AND ($11 IS NULL OR (SELECT true FROM run_member WHERE space_id = $1 AND member_id = $11 AND status = r.status AND run_id = r.position))`

	pageOfRuns = `
SELECT owner.n, page.position FROM unnest($2::text[]) WITH ORDINALITY AS owner(key, n),
LATERAL (SELECT head.position FROM unnest($3::text[]) AS wanted(status),
         LATERAL (SELECT r.position FROM {runs} ORDER BY r.position {direction} LIMIT $6::int + $7::int) head
         ORDER BY head.position {direction} LIMIT $6 OFFSET $7) page`

	countOfRuns = `
SELECT owner.n, sum(range.count)::bigint FROM unnest($2::text[]) WITH ORDINALITY AS owner(key, n), unnest($3::text[]) AS wanted(status),
LATERAL (SELECT count(*) FROM {runs} LIMIT $6::int OFFSET $7::int) range GROUP BY owner.n`
)

// route picks the index that is likely to hold the fewest runs, and returns the rest of the filter.
func (f RunFilter) route() (source, key string, rest RunFilter) {
	rest = f
	switch {
	case f.IssueID != nil:
		source, key = runsOfIssue, *f.IssueID
	case f.Stuck != nil && *f.Stuck:
		source, rest.Stuck = stuckRuns, nil
	case f.ParticipantID != uuid.Nil:
		source, key, rest.ParticipantID = runsOfMember, f.ParticipantID.String(), uuid.Nil
	case f.WorkflowID != uuid.Nil:
		source, key, rest.WorkflowID = runsOfWorkflow, f.WorkflowID.String(), uuid.Nil
	case f.CreatedByID != uuid.Nil:
		source, key, rest.CreatedByID = runsOfCreator, f.CreatedByID.String(), uuid.Nil
	default:
		source = runsOfSpace
	}
	return source, key, rest
}

// overRuns runs a statement for filters that differ in nothing but the key of their index.
func (r Reader) overRuns(ctx context.Context, visit func(pgx.Rows) error, sql string, filters []RunFilter, window RunWindow) error {
	keys := column(filters, func(f RunFilter) string {
		_, key, _ := f.route()
		return key
	})
	source, _, rest := filters[0].route()
	args := []any{keys, rest.Statuses, rest.After, rest.Before, window.Limit, window.Offset}
	if rest.WorkflowID != uuid.Nil || rest.CreatedByID != uuid.Nil || rest.Stuck != nil || rest.ParticipantID != uuid.Nil {
		source += otherConditions
		args = append(args, idOrNull(rest.WorkflowID), idOrNull(rest.CreatedByID), rest.Stuck, idOrNull(rest.ParticipantID))
	}
	direction := "DESC"
	if window.OldestFirst {
		direction = "ASC"
	}
	return r.each(ctx, visit, strings.ReplaceAll(strings.Replace(sql, "{runs}", source, 1), "{direction}", direction), args...)
}

// RunPages lists the IDs of the runs that pass each filter. Several filters may differ in their workflow alone.
func (r Reader) RunPages(ctx context.Context, filters []RunFilter, window RunWindow) ([][]uuid.UUID, error) {
	pages := make([][]uuid.UUID, len(filters))
	err := r.overRuns(ctx, func(rows pgx.Rows) error {
		ordinal, runID := 1, uuid.Nil
		err := rows.Scan(&ordinal, intoID(&runID))
		pages[ordinal-1] = append(pages[ordinal-1], runID)
		return err
	}, pageOfRuns, filters, window)
	return pages, err
}

// CountRuns counts the runs that pass each filter, as RunPages would list them.
func (r Reader) CountRuns(ctx context.Context, filters []RunFilter) ([]int, error) {
	counts := make([]int, len(filters))
	err := r.overRuns(ctx, func(rows pgx.Rows) error {
		ordinal, count := 1, 0
		err := rows.Scan(&ordinal, &count)
		counts[ordinal-1] = count
		return err
	}, countOfRuns, filters, RunWindow{Limit: 1})
	return counts, err
}
