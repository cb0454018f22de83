package store

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/workflow"
)

const reportsOfRuns = `
SELECT wanted, r.* FROM unnest($2::uuid[]) AS wanted,
LATERAL (SELECT attempt, coalesce(progress, ''), input_tokens::float8, output_tokens::float8, cost_usd::float8, log_sent, log_stored, log_cut
         FROM attempt_report WHERE space_id = $1 AND run_id = wanted OFFSET 0) r`

// ReportsOf finds what was reported of each run's attempts, by their serial numbers.
func (r Reader) ReportsOf(ctx context.Context, runIDs []uuid.UUID) (map[uuid.UUID]map[int]workflow.Reported, error) {
	found := map[uuid.UUID]map[int]workflow.Reported{}
	err := r.each(ctx, func(rows pgx.Rows) error {
		var key workflow.Key
		var row workflow.Reported
		err := rows.Scan(intoID(&key.RunID), &key.Number, (*string)(&row.Progress), &row.Usage.InputTokens, &row.Usage.OutputTokens, &row.Usage.CostUsd,
			&row.Log.Sent, &row.Log.Stored, &row.Log.Cut)
		if found[key.RunID] == nil {
			found[key.RunID] = map[int]workflow.Reported{}
		}
		found[key.RunID][key.Number] = row
		return err
	}, reportsOfRuns, runIDs)
	return found, err
}

const usageOfRuns = `
WITH RECURSIVE family(wanted, id) AS (
    SELECT DISTINCT wanted, wanted FROM unnest($2::uuid[]) AS wanted
    UNION ALL
    SELECT family.wanted, child.id FROM family, LATERAL (SELECT id FROM run WHERE space_id = $1 AND parent_run_id = family.id OFFSET 0) child)
SELECT wanted, sum(input_tokens)::float8, sum(output_tokens)::float8, sum(cost_usd)::float8 FROM family,
LATERAL (SELECT input_tokens, output_tokens, cost_usd FROM attempt_report WHERE space_id = $1 AND run_id = family.id OFFSET 0) r
GROUP BY wanted`

// UsageOf sums the usage of each run's attempts, and of those of the runs that it started, at any depth.
func (r Reader) UsageOf(ctx context.Context, runIDs []uuid.UUID) (map[uuid.UUID]workflow.Usage, error) {
	return keyed(ctx, r, func(rows pgx.Rows) (runID uuid.UUID, usage workflow.Usage, err error) {
		err = rows.Scan(intoID(&runID), &usage.InputTokens, &usage.OutputTokens, &usage.CostUsd)
		return runID, usage, err
	}, usageOfRuns, runIDs)
}

// LogRange is a part of an attempt's log, in bytes. From is included and To is not.
type LogRange struct {
	Attempt  workflow.Key
	From, To int
}

// logRanges reads from the chunk that holds a range's first byte.
const logRanges = `
SELECT wanted.n, substring(chunks.bytes, (wanted.low - first.start + 1)::int, (wanted.high - wanted.low)::int)
FROM unnest($2::uuid[], $3::int[], $4::bigint[], $5::bigint[]) WITH ORDINALITY AS wanted(run_id, attempt, low, high, n),
LATERAL (SELECT start FROM log_chunk WHERE space_id = $1 AND run_id = wanted.run_id AND attempt = wanted.attempt AND start <= wanted.low
         ORDER BY start DESC LIMIT 1) first,
LATERAL (SELECT string_agg(bytes, '' ORDER BY start) AS bytes FROM log_chunk
         WHERE space_id = $1 AND run_id = wanted.run_id AND attempt = wanted.attempt AND start >= first.start AND start < wanted.high) chunks`

// Logs reads exactly the bytes of each range, so a text may begin or end inside a character.
func (r Reader) Logs(ctx context.Context, ranges []LogRange) (map[LogRange]string, error) {
	return keyed(ctx, r, func(rows pgx.Rows) (LogRange, string, error) {
		ordinal, text := 1, []byte(nil)
		err := rows.Scan(&ordinal, &text)
		return ranges[ordinal-1], string(text), err
	}, logRanges,
		column(ranges, func(r LogRange) uuid.UUID { return r.Attempt.RunID }), column(ranges, func(r LogRange) int { return r.Attempt.Number }),
		column(ranges, func(r LogRange) int { return r.From }), column(ranges, func(r LogRange) int { return r.To }))
}
