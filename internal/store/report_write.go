package store

import (
	"context"
	"strconv"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/workflow"
)

// ReportTopic stands for an attempt in a Change. It can be no run's or member's ID, since it is a UUID of another version.
func ReportTopic(attempt workflow.Key) uuid.UUID {
	return uuid.NewSHA1(attempt.RunID, strconv.AppendInt(nil, int64(attempt.Number), 10))
}

// ReportTx is a transaction that stores one report. It locks no row before Commit, which takes one round trip.
type ReportTx struct {
	*tx
	attempt workflow.Key
	// Log is the size of the attempt's log when the transaction began.
	Log workflow.LogSize
}

const (
	sizeOfLog = `SELECT log_sent, log_stored, log_cut FROM attempt_report WHERE space_id = $1 AND run_id = $2 AND attempt = $3`

	// keepHighestUsage lets reports arrive twice, or out of order.
	keepHighestUsage = `
ON CONFLICT (space_id, run_id, attempt) DO UPDATE SET input_tokens = greatest(stored.input_tokens, excluded.input_tokens),
    output_tokens = greatest(stored.output_tokens, excluded.output_tokens), cost_usd = greatest(stored.cost_usd, excluded.cost_usd)`

	// storeReport writes nothing, and returns no row, if the attempt has ended or its run is gone.
	storeReport = `
WITH report AS (
    INSERT INTO attempt_report AS stored (space_id, run_id, attempt, input_tokens, output_tokens, cost_usd, progress, log_sent, log_stored, log_cut)
    SELECT $1::uuid, $2::uuid, $3::int, $4::float8, $5::float8, $6::float8, $7::text, $8::bigint, $9::bigint, $10::boolean
    WHERE EXISTS (SELECT FROM run WHERE space_id = $1 AND id = $2)
      AND NOT EXISTS (SELECT FROM attempt WHERE space_id = $1 AND run_id = $2 AND number = $3)` + keepHighestUsage + `,
        progress = coalesce(excluded.progress, stored.progress), log_sent = greatest(stored.log_sent, excluded.log_sent),
        log_stored = greatest(stored.log_stored, excluded.log_stored), log_cut = stored.log_cut OR excluded.log_cut
    RETURNING true
), chunk AS (
    INSERT INTO log_chunk (space_id, run_id, attempt, start, bytes) SELECT $1, $2, $3, $9 - length($11::bytea), $11 FROM report WHERE $11 <> ''
)
SELECT * FROM report`

	storeUsage = `
INSERT INTO attempt_report AS stored (space_id, run_id, attempt, input_tokens, output_tokens, cost_usd)
SELECT $1, * FROM unnest($2::uuid[], $3::int[], $4::float8[], $5::float8[], $6::float8[])` + keepHighestUsage

	eraseLogs = `
WITH logs AS (DELETE FROM log_chunk` + ofRuns + `
UPDATE attempt_report SET progress = NULL, log_sent = 0, log_stored = 0, log_cut = false WHERE space_id = $1 AND run_id = ANY ($2::uuid[])`
)

// BeginReport waits for one of the space's turns to report. Unless it fails, the caller must call Close.
func (s *Store) BeginReport(ctx context.Context, spaceID uuid.UUID, attempt workflow.Key) (*ReportTx, error) {
	bounded, cancel := s.bound(ctx)
	defer cancel()
	if err := s.reportTurns.enter(bounded, spaceID); err != nil {
		return nil, s.classify(err)
	}
	t := &ReportTx{attempt: attempt}
	var err error
	t.tx, err = s.begin(ctx, spaceID, lockSpaceShared, func(batch *pipeline) {
		batch.addEach(func(rows pgx.Rows) error { return rows.Scan(&t.Log.Sent, &t.Log.Stored, &t.Log.Cut) }, sizeOfLog, attempt.RunID, attempt.Number)
	})
	if err != nil {
		s.reportTurns.leave(spaceID)
		return nil, err
	}
	return t, nil
}

// Commit stores a report's progress and usage, and appends text so that the log has the given size.
// It stores nothing unless the attempt is still running. The error is Taken if another report has appended since
// the transaction began. The change is worth announcing even with an error, since the commit may have landed.
func (t *ReportTx) Commit(ctx context.Context, report *workflow.Report, text string, size workflow.LogSize) (change Change, running bool, err error) {
	var usage workflow.Usage
	if report.Usage != nil {
		usage = *report.Usage
	}
	batch := &pipeline{spaceID: t.spaceID}
	batch.addEach(func(rows pgx.Rows) error { return rows.Scan(&running) }, storeReport, t.attempt.RunID, t.attempt.Number,
		usage.InputTokens, usage.OutputTokens, usage.CostUsd, report.Progress, size.Sent, size.Stored, size.Cut, []byte(text))
	if text != "" || report.Progress != nil {
		change = Change{SpaceID: t.spaceID, InboxIDs: []uuid.UUID{ReportTopic(t.attempt)}}
	}
	t.store.logChange(batch, change)
	err = t.commit(ctx, batch)
	return change, running, err
}

// Close rolls back whatever was not committed, and frees the connection and the turn.
func (t *ReportTx) Close(ctx context.Context) {
	t.tx.Close(ctx)
	t.store.reportTurns.leave(t.spaceID)
}

// AddUsage has Commit store an attempt's usage with the writes that end it. One statement stores all of a transaction's.
func (t *RunTx) AddUsage(reported *workflow.UsageReported) {
	if t.usage = append(t.usage, reported); len(t.usage) > 1 {
		return
	}
	t.records = append(t.records, func(batch *pipeline) {
		batch.add(storeUsage,
			column(t.usage, func(u *workflow.UsageReported) uuid.UUID { return u.Attempt.RunID }),
			column(t.usage, func(u *workflow.UsageReported) int { return u.Attempt.Number }),
			column(t.usage, func(u *workflow.UsageReported) float64 { return u.Usage.InputTokens }),
			column(t.usage, func(u *workflow.UsageReported) float64 { return u.Usage.OutputTokens }),
			column(t.usage, func(u *workflow.UsageReported) float64 { return u.Usage.CostUsd }))
	})
}
