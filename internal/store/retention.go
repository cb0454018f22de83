package store

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/id"
)

// expiredRuns spares a retry whose source is still kept, since the retry is what says that the source was retried.
const expiredRuns = `
SELECT space.id, old.id FROM space, unnest('{SUCCEEDED,FAILED,CANCELED}'::text[]) AS wanted,
LATERAL (SELECT id FROM run r WHERE status <> '' AND status = wanted AND space_id = space.id AND position < $1 AND ended_at < $2
         AND (retry_of IS NULL OR (SELECT true FROM run WHERE space_id = r.space_id AND id = r.retry_of) IS NULL)
         ORDER BY position LIMIT $3) old
LIMIT $3`

const (
	ofRuns     = ` WHERE space_id = $1 AND run_id = ANY ($2::uuid[]))`
	deleteRuns = `
WITH steps AS (DELETE FROM step_run` + ofRuns + `, events AS (DELETE FROM event` + ofRuns + `,
     attempts AS (DELETE FROM attempt` + ofRuns + `, payloads AS (DELETE FROM payload` + ofRuns + `,
     seats AS (DELETE FROM seat` + ofRuns + `, decisions AS (DELETE FROM decision` + ofRuns + `,
     outside_ids AS (DELETE FROM outside_id` + ofRuns + `
DELETE FROM run WHERE space_id = $1 AND id = ANY ($2::uuid[])`
)

// DeleteEndedRuns deletes at most limit runs that ended longer ago than age, with all their parts, and says how many.
func (s *Store) DeleteEndedRuns(ctx context.Context, age time.Duration, limit int) (deleted int, err error) {
	var cutoff time.Time
	if err := s.each(ctx, s.pool, func(rows pgx.Rows) error { return rows.Scan(&cutoff) }, `SELECT clock_timestamp() - $1::interval`, age); err != nil {
		return 0, err
	}
	expired, err := s.runsBySpace(ctx, expiredRuns, id.Floor(cutoff), cutoff, limit)
	if err != nil {
		return 0, err
	}
	for spaceID, runIDs := range expired {
		count, err := s.deleteRuns(ctx, spaceID, runIDs)
		if deleted += count; err != nil {
			return deleted, err
		}
	}
	return deleted, nil
}

// deleteRuns takes the runs' locks, so that it never pulls a run from under its retry.
func (s *Store) deleteRuns(ctx context.Context, spaceID uuid.UUID, runIDs []uuid.UUID) (int, error) {
	t, err := s.LockRuns(ctx, spaceID, runIDs, nil)
	if err != nil {
		return 0, err
	}
	defer t.Close(ctx)
	var locked []uuid.UUID
	var participants difference[participantRow]
	for runID, run := range t.Locked {
		locked = append(locked, runID)
		participants.compare(participantRows(run), nil)
	}
	batch := &pipeline{spaceID: spaceID}
	writeParticipants(batch, participants)
	batch.add(deleteRuns, locked)
	return len(locked), t.commit(ctx, batch)
}
