package store

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/workflow"
)

// A list of decisions under a readership has two parts. The granted workflows
// are scanned in the order of an index. The decisions of the member's own runs in other
// workflows are fetched by run if those runs are few. Otherwise the workflows
// that have any are scanned too, and each decision's run is checked.
//
// After the arguments of DecisionFilter.statement come the page's length ($11), the
// granted workflows ($12), the workflows to scan ($13), the runs to fetch ($14) and the member ($15).
const (
	readableDecisionParameters = `WITH parameters AS (SELECT $8::uuid, $9::uuid, $10::text, $11::int)`

	scannedRanges    = `(SELECT * FROM unnest({workflows}) AS scanned(workflow), ` + decisionRanges + `) wanted`
	scannedDecisions = decisionsInRange + ` AND cardinality($13::uuid[]) > 0
AND (d.workflow_id = ANY ($12::uuid[]) OR (d.workflow_id = ANY ($13) AND (
    SELECT r.created_by = $15 OR (SELECT true FROM run_member WHERE space_id = $1 AND member_id = $15 AND status = r.status AND run_id = r.id)
    FROM run r WHERE r.space_id = $1 AND r.id = d.run_id))) IS TRUE`
	headOfScanned = `LATERAL (SELECT d.decided_at, d.run_id, d.number FROM ` + scannedDecisions + ` ORDER BY 1 DESC, 2 DESC, 3 DESC LIMIT `

	fetchedDecisions = `unnest($14::uuid[]) AS own(run_id), LATERAL (SELECT * FROM decision WHERE space_id = $1 AND run_id = own.run_id OFFSET 0) d
WHERE d.verdict = ANY ($2) AND d.superseded = ANY ($3) AND d.decided_at > $4 AND (d.decided_at, d.run_id, d.number) < ($5, $6, $7)
AND coalesce(d.decider_id = $8, true) AND ($10 IS NULL OR d.digest = $10)`

	// Of many ranges, only as many as the page is long can reach it: those whose first decisions come first.
	pageOfReadableDecisions = readableDecisionParameters + `
SELECT head.* FROM (SELECT wanted.* FROM ` + scannedRanges + `, ` + headOfScanned + `1) head ORDER BY head DESC LIMIT $11) wanted, ` + headOfScanned + `$11) head
UNION ALL SELECT d.decided_at, d.run_id, d.number FROM ` + fetchedDecisions + `
ORDER BY 1 DESC, 2 DESC, 3 DESC LIMIT $11`

	countOfReadableDecisions = readableDecisionParameters + `
SELECT (SELECT coalesce(sum(range.count), 0)::bigint FROM ` + scannedRanges + `, LATERAL (SELECT count(*) FROM ` + scannedDecisions + `) range)
     + (SELECT count(*) FROM ` + fetchedDecisions + `)`
)

// readableDecisions completes a statement for a filter that has a readership, and returns its arguments.
func (r Reader) readableDecisions(ctx context.Context, f DecisionFilter, sql string, limit int) (string, []any, error) {
	ownRuns, ownWorkflows, err := r.ownRestrictedRuns(ctx, *f.Readership, f.WorkflowID)
	if f.Digest == nil && f.DeciderID == uuid.Nil {
		sql = strings.NewReplacer("{workflows}", `$13::uuid[]`, "{index}", `d.workflow_id = wanted.workflow`).Replace(sql)
	} else {
		sql = strings.ReplaceAll(sql, "{workflows}", `ARRAY[NULL::uuid]`) // The index by decider or digest has all workflows in one range.
	}
	sql, args := f.statement(sql)
	granted := f.Readership.Granted
	return sql, append(args, limit, granted, slices.Concat(granted, ownWorkflows), ownRuns, f.Readership.MemberID), err
}

// ownRestrictedRuns lists a member's own runs in one restricted workflow or, for the
// zero ID, in all. If there are many, it lists the workflows that have them instead.
func (r Reader) ownRestrictedRuns(ctx context.Context, reader Readership, workflowID uuid.UUID) (runIDs, workflowIDs []uuid.UUID, err error) {
	if reader.Granted = nil; workflowID != uuid.Nil {
		reader.Restricted = []uuid.UUID{workflowID}
	}
	statuses := column(workflow.RunStatuses(), func(status workflow.RunStatus) string { return string(status) })
	own := RunFilter{Statuses: statuses, Before: uuid.Max, Readership: &reader}
	pages, err := r.RunPages(ctx, []RunFilter{own}, RunWindow{Limit: fewRuns + 1})
	if err != nil || len(pages[0]) <= fewRuns {
		return pages[0], nil, err
	}
	pages, err = r.RunPages(ctx, column(reader.Restricted, func(workflowID uuid.UUID) RunFilter {
		own.WorkflowID = workflowID
		return own
	}), RunWindow{Limit: 1})
	for i, page := range pages {
		if len(page) > 0 {
			workflowIDs = append(workflowIDs, reader.Restricted[i])
		}
	}
	return nil, workflowIDs, err
}
