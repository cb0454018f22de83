package store

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/quorate-project/quorate/internal/search"
	"github.com/quorate-project/quorate/internal/workflow"
)

const familyOfRun = `
WITH RECURSIVE kin(id, ended) AS (
    SELECT id, ended_at IS NOT NULL FROM run WHERE space_id = $1 AND id = $2
    UNION ALL
    SELECT child.* FROM kin, LATERAL (SELECT id, ended_at IS NOT NULL FROM run WHERE space_id = $1 AND parent_run_id = kin.id OFFSET 0) child)
SELECT * FROM kin`

// Family lists a run and all its descendants, their own retries included. It also names one of them that has not ended, if there is one.
func (r Reader) Family(ctx context.Context, rootID uuid.UUID) (runIDs []uuid.UUID, unendedID uuid.UUID, err error) {
	runIDs, err = list(ctx, r, func(rows pgx.Rows) (runID uuid.UUID, err error) {
		var ended bool
		if err = rows.Scan(intoID(&runID), &ended); !ended {
			unendedID = runID
		}
		return runID, err
	}, familyOfRun, rootID)
	return runIDs, unendedID, err
}

// The space's exclusive lock keeps each row at its ctid between the statement that reads it and the one that rewrites it.
const (
	placedBodies = `SELECT wanted, part.* FROM unnest($2::uuid[]) AS wanted, LATERAL (SELECT ctid, body FROM `
	ofWantedRun  = ` WHERE space_id = $1 AND run_id = wanted OFFSET 0) part`
	atPlaces     = ` SET body = w.body FROM (SELECT * FROM unnest($2::tid[], $3::text[])` + everyRow + `) AS w(place, body) WHERE space_id = $1 AND ctid = w.place`

	placedSteps, rewriteSteps         = placedBodies + `step_run` + ofWantedRun, `UPDATE step_run` + atPlaces
	placedAttempts, rewriteAttempts   = placedBodies + `attempt` + ofWantedRun, `UPDATE attempt` + atPlaces
	placedDecisions, rewriteDecisions = placedBodies + `decision` + ofWantedRun, `UPDATE decision` + atPlaces
	placedItems, rewriteItems         = placedBodies + `item` + ofWantedRun, `UPDATE item` + atPlaces
	placedEvents, rewriteEvents       = placedBodies + `event` + ofWantedRun, `UPDATE event` + atPlaces

	placedRuns = placedBodies + `run WHERE space_id = $1 AND id = wanted LIMIT 1) part`
	redactRuns = `
UPDATE run SET body = w.body, terms = w.terms, stamp = $5, issue_id = NULL, idempotency_key = NULL, idempotency_hash = sha256(convert_to(idempotency_key, 'UTF8'))
FROM (SELECT * FROM unnest($2::tid[], $3::text[], $4::text[])` + everyRow + `) AS w(place, body, terms)
WHERE run.space_id = $1 AND run.ctid = w.place`

	eraseCopies = `
WITH payloads AS (DELETE FROM payload` + ofRuns + `, outside_ids AS (DELETE FROM outside_id` + ofRuns + `
UPDATE delivery SET title = $3 WHERE space_id = $1 AND run_id = ANY ($2::uuid[])`
)

// redactedAtOnce bounds the runs whose parts are in memory, and keeps each statement short.
const redactedAtOnce = 200

// Redact erases the content of ended runs from every table. Each gets a new stamp, so no replica serves its old copy.
func (t *CatalogTx) Redact(ctx context.Context, runIDs []uuid.UUID, redaction workflow.Redaction) error {
	t.redactedRuns = append(t.redactedRuns, runIDs...)
	for some := range slices.Chunk(runIDs, redactedAtOnce) {
		batch := &pipeline{spaceID: t.spaceID}
		if err := t.redactParts(ctx, batch, some, redaction); err != nil {
			return err
		}
		if err := t.redactRuns(ctx, batch, some, redaction); err != nil {
			return err
		}
		batch.add(eraseCopies, some, workflow.RedactedTitle)
		batch.add(eraseLogs, some)
		if err := t.send(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

func (t *CatalogTx) send(ctx context.Context, batch *pipeline) error {
	ctx, cancel := t.store.bound(ctx)
	defer cancel()
	return t.store.classify(t.conn.SendBatch(ctx, &batch.Batch).Close())
}

func (t *CatalogTx) redactParts(ctx context.Context, batch *pipeline, runIDs []uuid.UUID, redaction workflow.Redaction) error {
	for _, table := range []struct {
		read, write string
		redact      bodyChange
	}{
		{placedSteps, rewriteSteps, changing(redaction.Step)},
		{placedAttempts, rewriteAttempts, changing(redaction.Attempt)},
		{placedDecisions, rewriteDecisions, changing(redaction.Decision)},
		{placedItems, rewriteItems, changing(redaction.Item)},
		{placedEvents, rewriteEvents, changing(func(row []workflow.Event) []workflow.Event { return column(row, redaction.Event) })},
	} {
		rows, err := t.changedRows(ctx, table.read, runIDs, table.redact)
		if err != nil {
			return err
		}
		batch.add(table.write, rows.places, rows.bodies)
	}
	return nil
}

func (t *CatalogTx) redactRuns(ctx context.Context, batch *pipeline, runIDs []uuid.UUID, redaction workflow.Redaction) error {
	var events eventRows
	rows, err := t.changedRows(ctx, placedRuns, runIDs, func(runID uuid.UUID, stored []byte) (string, error) {
		return changing(func(run workflow.Run) workflow.Run {
			run.ID = runID
			run, event := redaction.Run(run)
			events.add(&event)
			return run
		})(runID, stored)
	})
	if err != nil {
		return err
	}
	indexed, err := t.terms(ctx, runIDs)
	if err != nil {
		return err
	}
	unindex(batch, indexed, search.Terms.WithoutContent)
	terms := column(rows.runIDs, func(runID uuid.UUID) string { return string(indexed[runID].WithoutContent()) })
	batch.add(redactRuns, rows.places, rows.bodies, terms, rand.Int64())
	events.write(batch)
	return nil
}

// bodyChange gives the new body of one of a run's rows.
type bodyChange func(runID uuid.UUID, stored []byte) (string, error)

func changing[T any](change func(T) T) bodyChange {
	return func(_ uuid.UUID, stored []byte) (string, error) {
		var part T
		if err := json.Unmarshal(stored, &part); err != nil {
			return "", err
		}
		return body(change(part)), nil
	}
}

// placedRows are new bodies, with the places of the rows that are to have them.
type placedRows struct {
	runIDs []uuid.UUID
	places pgtype.FlatArray[pgtype.TID]
	bodies []string
}

// changedRows reads the runs' rows of one table, and returns those whose bodies a change alters.
func (t *CatalogTx) changedRows(ctx context.Context, sql string, runIDs []uuid.UUID, change bodyChange) (changed placedRows, err error) {
	err = t.each(ctx, func(rows pgx.Rows) error {
		var runID uuid.UUID
		var place pgtype.TID
		var stored []byte
		if err := rows.Scan(intoID(&runID), &place, &stored); err != nil {
			return err
		}
		next, err := change(runID, stored)
		if err != nil {
			return t.store.damaged(runID, err)
		}
		if next != string(stored) {
			changed.runIDs, changed.places, changed.bodies = append(changed.runIDs, runID), append(changed.places, place), append(changed.bodies, next)
		}
		return nil
	}, sql, runIDs)
	return changed, err
}

// forgetRedacted drops the replica's copies of the runs that a catalog transaction changed. Their stamps
// already keep them from being served, but erased content should not stay in memory either.
func (s *Store) forgetRedacted(change Change) {
	if change.Catalog {
		for _, runID := range change.RunIDs {
			s.runs.Remove(inSpace[uuid.UUID]{change.SpaceID, runID})
		}
	}
}
