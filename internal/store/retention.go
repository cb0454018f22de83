package store

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/search"
)

// A retry carries its source's approvals, and is what says that the source was retried. So a run
// and its retries are kept until the last of them has expired, and are then deleted together.
// A child is kept for as long as its parent is, and so goes in the same sweep as its root.
const (
	endedStatuses = `unnest('{SUCCEEDED,FAILED,CANCELED}'::text[]) AS wanted`
	expiredSpaces = `
SELECT id FROM space WHERE (SELECT true FROM ` + endedStatuses + `,
    LATERAL (SELECT FROM run WHERE status <> '' AND status = wanted AND space_id = space.id AND position < $1 AND ended_at < $2
             ORDER BY position LIMIT 1) old LIMIT 1)`
	// expiredChains gives each run with the last retry of its chain.
	expiredChains = `
WITH RECURSIVE chain(last, id, retry_of) AS (
    (SELECT old.id, old.id, old.retry_of FROM ` + endedStatuses + `,
     LATERAL (SELECT id, retry_of FROM run r WHERE status <> '' AND status = wanted AND space_id = $1 AND position < $2 AND ended_at < $3
              AND (SELECT true FROM run WHERE space_id = $1 AND retry_of = r.id LIMIT 1) IS NULL
              AND (SELECT true FROM run WHERE space_id = $1 AND id = r.parent_run_id LIMIT 1) IS NULL ORDER BY position LIMIT $4) old LIMIT $4)
    UNION ALL
    SELECT chain.last, source.* FROM chain, LATERAL (SELECT id, retry_of FROM run WHERE space_id = $1 AND id = chain.retry_of LIMIT 1) source)
SELECT last, id FROM chain`
	// deleteUnreadParticipants scans the space, so it is only for runs that cannot be read.
	deleteUnreadParticipants = `DELETE FROM run_member WHERE space_id = $1 AND run_id = ANY ($2::uuid[])`
)

const (
	ofRuns     = ` WHERE space_id = $1 AND run_id = ANY ($2::uuid[]))`
	deleteRuns = `
WITH steps AS (DELETE FROM step_run` + ofRuns + `, events AS (DELETE FROM event` + ofRuns + `,
     attempts AS (DELETE FROM attempt` + ofRuns + `, payloads AS (DELETE FROM payload` + ofRuns + `,
     seats AS (DELETE FROM seat` + ofRuns + `, decisions AS (DELETE FROM decision` + ofRuns + `,
     outside_ids AS (DELETE FROM outside_id` + ofRuns + `, receipts AS (DELETE FROM receipt` + ofRuns + `,
     items AS (DELETE FROM item` + ofRuns + `,
     reports AS (DELETE FROM attempt_report` + ofRuns + `, logs AS (DELETE FROM log_chunk` + ofRuns + `
DELETE FROM run WHERE space_id = $1 AND id = ANY ($2::uuid[])`
)

// deletedAtOnce keeps each deletion short.
const deletedAtOnce = 100

// DeleteEndedRuns deletes the runs that ended longer ago than age, with all their parts. Spaces take turns.
func (s *Store) DeleteEndedRuns(ctx context.Context, age time.Duration) error {
	var cutoff time.Time
	if err := s.each(ctx, s.pool, func(rows pgx.Rows) error { return rows.Scan(&cutoff) }, `SELECT clock_timestamp() - $1::interval`, age); err != nil {
		return err
	}
	spaceIDs, failures := s.spaceIDs(ctx, expiredSpaces, id.Floor(cutoff), cutoff)
	for len(spaceIDs) > 0 && ctx.Err() == nil {
		spaceIDs = slices.DeleteFunc(spaceIDs, func(spaceID uuid.UUID) bool {
			deleted, err := s.deleteSomeRuns(ctx, spaceID, cutoff)
			failures = errors.Join(failures, err)
			return err != nil || deleted == 0
		})
		time.Sleep(10 * time.Millisecond) // Leaves the database some time for commands.
	}
	return failures
}

// deleteSomeRuns takes the runs' locks, so that it never deletes a run that is being retried.
func (s *Store) deleteSomeRuns(ctx context.Context, spaceID uuid.UUID, cutoff time.Time) (int, error) {
	chains := map[uuid.UUID][]uuid.UUID{}
	err := s.In(spaceID).each(ctx, func(rows pgx.Rows) error {
		var last, runID uuid.UUID
		err := rows.Scan(intoID(&last), intoID(&runID))
		chains[last] = append(chains[last], runID)
		return err
	}, expiredChains, id.Floor(cutoff), cutoff, deletedAtOnce)
	if err != nil || len(chains) == 0 {
		return 0, err
	}
	t, err := s.LockRuns(ctx, spaceID, slices.Concat(slices.Collect(maps.Values(chains))...), nil)
	if err != nil {
		return 0, err
	}
	defer t.Close(ctx)
	retried, err := t.Retries(ctx, slices.Collect(maps.Keys(chains)))
	if err != nil {
		return 0, err
	}
	var doomed []uuid.UUID
	for last, chain := range chains {
		if retried[last] == uuid.Nil && !slices.ContainsFunc(chain, func(runID uuid.UUID) bool { return t.Busy[runID] }) {
			doomed = append(doomed, chain...)
		}
	}
	return len(doomed), t.deleteRuns(ctx, doomed)
}

func (t *RunTx) deleteRuns(ctx context.Context, runIDs []uuid.UUID) error {
	batch := &pipeline{spaceID: t.spaceID}
	var participants difference[participantRow]
	var unread []uuid.UUID
	for _, runID := range runIDs {
		if run := t.Locked[runID]; run != nil {
			participants.compare(participantRows(run), nil)
		} else if t.Damaged[runID] != nil {
			unread = append(unread, runID)
		}
	}
	writeParticipants(batch, participants)
	if len(unread) > 0 {
		batch.add(deleteUnreadParticipants, unread)
	}
	indexed, err := t.terms(ctx, runIDs)
	if err != nil {
		return err
	}
	unindex(batch, indexed, func(search.Terms) search.Terms { return "" })
	batch.add(deleteRuns, runIDs)
	return t.commit(ctx, batch)
}
