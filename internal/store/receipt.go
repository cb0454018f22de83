package store

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/receipt"
	"github.com/quorate-project/quorate/internal/workflow"
)

// AddReceipts has Commit store receipts with the writes that settled their reviews.
func (t *RunTx) AddReceipts(signed []*receipt.Receipt) {
	t.records = append(t.records, func(batch *pipeline) { writeReceipts(batch, signed) })
}

const (
	insertReceipts = `
INSERT INTO receipt (space_id, run_id, step, round, key_id, envelope)
SELECT $1, * FROM unnest($2::uuid[], $3::int[], $4::int[], $5::text[], $6::text[])`
	receiptsByReview = `
SELECT wanted.*, r.* FROM unnest($2::uuid[], $3::int[], $4::int[]) AS wanted(run_id, step, round),
LATERAL (SELECT key_id, envelope FROM receipt WHERE space_id = $1 AND run_id = wanted.run_id AND step = wanted.step AND round = wanted.round LIMIT 1) r`
)

func writeReceipts(batch *pipeline, receipts []*receipt.Receipt) {
	if len(receipts) > 0 {
		batch.add(insertReceipts, append(stepColumns(column(receipts, func(r *receipt.Receipt) workflow.StepRef { return r.Review })),
			column(receipts, func(r *receipt.Receipt) string { return r.KeyID }),
			column(receipts, func(r *receipt.Receipt) string { return r.Envelope }))...)
	}
}

// Receipts finds the receipts of reviews.
func (r Reader) Receipts(ctx context.Context, reviews []workflow.StepRef) (map[workflow.StepRef]*receipt.Receipt, error) {
	return keyed(ctx, r, func(rows pgx.Rows) (workflow.StepRef, *receipt.Receipt, error) {
		var found receipt.Receipt
		err := rows.Scan(intoID(&found.Review.RunID), &found.Review.Index, &found.Review.Round, &found.KeyID, &found.Envelope)
		return found.Review, &found, err
	}, receiptsByReview, stepColumns(reviews)...)
}

const originsByRevision = wantedRevisions + `
(SELECT slug FROM space WHERE id = $1), (SELECT key FROM workflow WHERE space_id = $1 AND id = wanted.workflow_id),
encode(sha256(convert_to(definition, 'UTF8')), 'hex')` + fromRevision

// Origins finds what receipts say of revisions. The database takes each definition's digest, so that its text is not sent.
func (r Reader) Origins(ctx context.Context, keys []blueprint.RevisionKey) (map[blueprint.RevisionKey]receipt.Origin, error) {
	return readRevisions(ctx, r, originsByRevision, keys, func(rows pgx.Rows) (key blueprint.RevisionKey, origin receipt.Origin, err error) {
		err = rows.Scan(intoID(&key.WorkflowID), &key.Number, &origin.Space.Slug, &origin.Workflow.Key, &origin.Workflow.DefinitionDigest)
		origin.Space.ID, origin.Workflow.ID, origin.Workflow.Revision = id.Space.Format(r.spaceID), id.Workflow.Format(key.WorkflowID), key.Number
		return key, origin, err
	})
}

// seatEventRows follows each run back through those that it retries, and takes the rows of events that mention a seat's event.
const seatEventRows = `
WITH RECURSIVE chain(wanted, id, depth) AS (
    SELECT wanted, wanted, 0 FROM unnest($2::uuid[]) AS wanted
    UNION ALL
    SELECT chain.wanted, retry.retry_of, depth + 1 FROM chain,
    LATERAL (SELECT retry_of FROM run WHERE space_id = $1 AND id = chain.id LIMIT 1) retry WHERE retry.retry_of IS NOT NULL)
SELECT wanted, id, e.* FROM chain,
LATERAL (SELECT number, at, actor_id, body FROM event WHERE space_id = $1 AND run_id = chain.id AND strpos(body, '"SEAT_') > 0 OFFSET 0) e
ORDER BY depth DESC, number`

// SeatEvents lists the seat events of each run and of the runs that it retries, oldest first, among other events that share their rows.
func (r Reader) SeatEvents(ctx context.Context, runIDs []uuid.UUID) (map[uuid.UUID][]*workflow.Event, error) {
	found := map[uuid.UUID][]*workflow.Event{}
	err := r.each(ctx, func(rows pgx.Rows) error {
		var wanted, runID uuid.UUID
		row, err := scanEventRow(rows, intoID(&wanted), intoID(&runID))
		for _, event := range row {
			event.RunID = runID
		}
		found[wanted] = append(found[wanted], row...)
		return err
	}, seatEventRows, runIDs)
	return found, err
}
