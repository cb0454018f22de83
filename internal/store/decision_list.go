package store

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/workflow"
)

// DecisionPosition is a decision's place in a list, which is newest first.
type DecisionPosition struct {
	DecidedAt time.Time
	workflow.Key
}

// DecisionFilter narrows a list of decisions. A zero ID or a nil Digest adds no condition; the other fields always apply.
type DecisionFilter struct {
	Verdicts          []string
	IncludeSuperseded bool
	// After and Before are exclusive bounds.
	After                 time.Time
	Before                DecisionPosition
	DeciderID, WorkflowID uuid.UUID
	Digest                *string
	// Readership must be nil if WorkflowID is one of its granted workflows.
	Readership *Readership
}

// Each way into the decisions is an index that goes on with (verdict, superseded) and ends in the position.
// A list reads the head of one range for each such pair and merges them, so a page costs the same at any depth.
// {index} is the condition that picks the index. A condition inside coalesce is checked row by row.
const (
	decisionRanges   = `unnest($2::text[]) AS verdicts(verdict), unnest($3::boolean[]) AS states(superseded)`
	decisionsInRange = `decision d
WHERE d.space_id = $1 AND {index} AND d.verdict = wanted.verdict AND d.superseded = wanted.superseded
AND d.decided_at > $4 AND (d.decided_at, d.run_id, d.number) < ($5, $6, $7) AND coalesce(d.workflow_id = $9::uuid, true)`

	pageOfDecisions = `
SELECT head.* FROM (SELECT * FROM ` + decisionRanges + `) wanted,
LATERAL (SELECT d.decided_at, d.run_id, d.number FROM ` + decisionsInRange + ` ORDER BY 1 DESC, 2 DESC, 3 DESC LIMIT $11) head
ORDER BY 1 DESC, 2 DESC, 3 DESC LIMIT $11`

	countOfDecisions = `
SELECT coalesce(sum(range.count), 0)::bigint FROM (SELECT * FROM ` + decisionRanges + `) wanted,
LATERAL (SELECT count(*) FROM ` + decisionsInRange + `) range`
)

// statement completes a list's SQL with the index that is likely to hold the fewest decisions, and returns its arguments.
func (f DecisionFilter) statement(sql string) (string, []any) {
	index := `d.verdict <> '' AND $8::uuid IS NULL AND $10::text IS NULL`
	switch {
	case f.Digest != nil:
		index = `d.digest = $10 AND coalesce(d.decider_id = $8, true)`
	case f.DeciderID != uuid.Nil:
		index = `d.decider_id = $8 AND $10::text IS NULL`
	case f.WorkflowID != uuid.Nil:
		index = `d.workflow_id = $9 AND $8::uuid IS NULL AND $10::text IS NULL`
	}
	states := []bool{false}
	if f.IncludeSuperseded {
		states = append(states, true)
	}
	return strings.ReplaceAll(sql, "{index}", index), []any{
		f.Verdicts, states, f.After, f.Before.DecidedAt, f.Before.RunID, f.Before.Number,
		idOrNull(f.DeciderID), idOrNull(f.WorkflowID), f.Digest,
	}
}

// DecisionPage lists the positions of the decisions that pass a filter, newest first.
func (r Reader) DecisionPage(ctx context.Context, filter DecisionFilter, limit int) ([]DecisionPosition, error) {
	sql, args := filter.statement(pageOfDecisions)
	if args = append(args, limit); filter.Readership != nil {
		var err error
		if sql, args, err = r.readableDecisions(ctx, filter, pageOfReadableDecisions, limit); err != nil {
			return nil, err
		}
	}
	return list(ctx, r, func(rows pgx.Rows) (position DecisionPosition, err error) {
		err = rows.Scan(&position.DecidedAt, intoID(&position.RunID), &position.Number)
		return position, err
	}, sql, args...)
}

// CountDecisions counts the decisions that pass a filter.
func (r Reader) CountDecisions(ctx context.Context, filter DecisionFilter) (int, error) {
	sql, args := filter.statement(countOfDecisions)
	if filter.Readership != nil {
		var err error
		if sql, args, err = r.readableDecisions(ctx, filter, countOfReadableDecisions, 0); err != nil {
			return 0, err
		}
	}
	return one(ctx, r, scalar[int], sql, args...)
}
