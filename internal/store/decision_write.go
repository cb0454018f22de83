package store

import (
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/quorate-project/quorate/internal/workflow"
)

// decisionRow is a new or superseded decision, with the workflow that lists find it under.
type decisionRow struct {
	*workflow.Decision
	workflowID uuid.UUID
}

// slot is null for a superseded decision, which leaves its place to another.
func (d decisionRow) slot() pgtype.Text {
	if !d.SupersededAt.IsZero() {
		return pgtype.Text{}
	}
	return textOrNull(fmt.Sprint(d.Step.Index, " ", d.SeatRole, " ", d.DeciderID))
}

const upsertDecisions = `
INSERT INTO decision (space_id, superseded, run_id, number, step, round, slot, workflow_id, decider_id, decided_at, verdict, digest, body)
SELECT $1, d.slot IS NULL, d.*
FROM unnest($2::uuid[], $3::int[], $4::int[], $5::int[], $6::text[], $7::uuid[], $8::uuid[], $9::timestamptz[], $10::text[], $11::text[], $12::text[])
     AS d(run_id, number, step, round, slot)
ON CONFLICT (space_id, run_id, number) DO UPDATE SET slot = excluded.slot, superseded = excluded.superseded, body = excluded.body`

// writeDecisions must be given a superseded decision before the one that takes its slot.
func writeDecisions(batch *pipeline, rows []decisionRow) {
	if len(rows) == 0 {
		return
	}
	batch.add(upsertDecisions,
		column(rows, func(d decisionRow) uuid.UUID { return d.RunID }),
		column(rows, func(d decisionRow) int { return d.Number }),
		column(rows, func(d decisionRow) int { return d.Step.Index }),
		column(rows, func(d decisionRow) int { return d.Step.Round }),
		column(rows, decisionRow.slot),
		column(rows, func(d decisionRow) uuid.UUID { return d.workflowID }),
		column(rows, func(d decisionRow) uuid.UUID { return d.DeciderID }),
		column(rows, func(d decisionRow) time.Time { return d.DecidedAt }),
		column(rows, func(d decisionRow) string { return string(d.Verdict) }),
		column(rows, func(d decisionRow) string { return d.SubjectDigest }),
		column(rows, func(d decisionRow) string { return body(d.Decision) }))
}
