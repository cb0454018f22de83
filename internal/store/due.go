package store

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/quorate-project/quorate/internal/workflow"
)

// dueRows gathers a batch's changes to when runs are next reconciled, and by whom.
type dueRows struct {
	ended []uuid.UUID
	// sooner may only bring a pass forward, so that it never undoes a pass that a change to a member asked for.
	// exact comes from a pass, which may set any time.
	sooner, exact []*workflow.Run
	leased        []*workflow.Writes
}

func (d *dueRows) collect(write *RunWrite) {
	run := write.Run()
	if run.Status.Ended() {
		d.ended = append(d.ended, run.ID)
		return
	}
	reconciled := false
	var leased *workflow.Writes
	for _, writes := range write.Writes {
		reconciled = reconciled || writes.Reconciled
		if writes.Lease != nil {
			leased = writes
		}
	}
	if leased != nil {
		d.leased = append(d.leased, leased)
	}
	if reconciled {
		d.exact = append(d.exact, run)
	} else if !run.NextReconcileAt.Equal(write.before().NextReconcileAt) {
		d.sooner = append(d.sooner, run)
	}
}

const (
	deleteDue = `DELETE FROM run_due WHERE space_id = $1 AND run_id = ANY ($2::uuid[])`
	insertDue = `
INSERT INTO run_due (space_id, run_id, due_at) SELECT $1, * FROM unnest($2::uuid[], $3::timestamptz[])
ON CONFLICT (space_id, run_id) DO UPDATE SET due_at = `
	bringDueForward = insertDue + `least(run_due.due_at, excluded.due_at)`
	setDue          = insertDue + `excluded.due_at`
	setLeases       = `
INSERT INTO run_due (space_id, run_id, leased_by, lease_expires_at) SELECT $1, * FROM unnest($2::uuid[], $3::text[], $4::timestamptz[])
ON CONFLICT (space_id, run_id) DO UPDATE SET leased_by = excluded.leased_by, lease_expires_at = excluded.lease_expires_at`
)

func (d *dueRows) write(batch *pipeline) {
	if len(d.ended) > 0 {
		batch.add(deleteDue, d.ended)
	}
	schedule := func(sql string, runs []*workflow.Run) {
		if len(runs) > 0 {
			batch.add(sql,
				column(runs, func(r *workflow.Run) uuid.UUID { return r.ID }),
				column(runs, func(r *workflow.Run) pgtype.Timestamptz { return timeOrNull(r.NextReconcileAt) }))
		}
	}
	schedule(bringDueForward, d.sooner)
	schedule(setDue, d.exact)
	if len(d.leased) > 0 {
		batch.add(setLeases,
			column(d.leased, func(o *workflow.Writes) uuid.UUID { return o.Run.ID }),
			column(d.leased, func(o *workflow.Writes) pgtype.Text { return textOrNull(o.Lease.Owner) }),
			column(d.leased, func(o *workflow.Writes) pgtype.Timestamptz { return timeOrNull(o.Lease.ExpiresAt) }))
	}
}

const (
	wantedLeases = `
SELECT wanted, coalesce(leased_by, ''), lease_expires_at FROM unnest($2::uuid[]) AS wanted,
LATERAL (SELECT leased_by, lease_expires_at FROM run_due WHERE space_id = $1 AND run_id = wanted `
	readLeases = wantedLeases + `LIMIT 1) lease`
	lockLeases = wantedLeases + `FOR UPDATE) lease`
)

func scanLease(rows pgx.Rows) (runID uuid.UUID, lease workflow.Lease, err error) {
	err = rows.Scan(intoID(&runID), &lease.Owner, intoTime(&lease.ExpiresAt))
	return runID, lease, err
}

// Leases finds the leases on runs.
func (r Reader) Leases(ctx context.Context, runIDs []uuid.UUID) (map[uuid.UUID]workflow.Lease, error) {
	return keyed(ctx, r, scanLease, readLeases, runIDs)
}

// LockLeases finds the leases on locked runs, and keeps LeaseDueRuns from taking them meanwhile.
func (t *RunTx) LockLeases(ctx context.Context, runIDs []uuid.UUID) (map[uuid.UUID]workflow.Lease, error) {
	return keyed(ctx, t.Reader, scanLease, lockLeases, runIDs)
}

const (
	wakeAt   = `least(due_at, lease_expires_at)`
	isDue    = wakeAt + ` <= (SELECT clock_timestamp())`
	unleased = `coalesce(lease_expires_at <= clock_timestamp(), true)`

	dueInSpace = `SELECT run_id FROM run_due WHERE space_id = $1 AND ` + isDue + ` ORDER BY ` + wakeAt + ` LIMIT $2`
	nextDue    = `SELECT ` + wakeAt + `, clock_timestamp() FROM run_due WHERE ` + wakeAt + ` IS NOT NULL AND ` + unleased + ` ORDER BY ` + wakeAt + ` LIMIT 1`
	dueSpaces  = `
SELECT space.id FROM space,
LATERAL (SELECT ` + wakeAt + ` AS at FROM run_due WHERE space_id = space.id AND ` + isDue + ` AND ` + unleased + ` ORDER BY ` + wakeAt + ` LIMIT 1) head
ORDER BY head.at`
	leaseDue = `
WITH due AS (SELECT run_id FROM run_due WHERE space_id = $1 AND ` + wakeAt + ` <= $2 AND coalesce(lease_expires_at <= $2, true)
             ORDER BY ` + wakeAt + ` LIMIT $3 FOR UPDATE SKIP LOCKED)
INSERT INTO run_due (space_id, run_id, leased_by, lease_expires_at) SELECT $1, run_id, $4, $5 FROM due
ON CONFLICT (space_id, run_id) DO UPDATE SET leased_by = excluded.leased_by, lease_expires_at = excluded.lease_expires_at
RETURNING run_id`
)

// DueRuns lists the runs whose pass is due or whose lease has expired, longest overdue first.
func (r Reader) DueRuns(ctx context.Context, limit int) ([]uuid.UUID, error) {
	return list(ctx, r, scalar[uuid.UUID], dueInSpace, limit)
}

// UntilDue is how long until some unleased run in any space is due, or at most the given time. It reads one index entry of each shard.
func (s *Store) UntilDue(ctx context.Context, atMost time.Duration) (time.Duration, error) {
	err := s.each(ctx, s.pool, func(rows pgx.Rows) error {
		var at, now time.Time
		err := rows.Scan(&at, &now)
		atMost = min(atMost, at.Sub(now))
		return err
	}, nextDue)
	return atMost, err
}

// SpacesWithDueRuns lists the spaces that have an unleased run that is due. Those of one shard come longest overdue first.
func (s *Store) SpacesWithDueRuns(ctx context.Context) ([]uuid.UUID, error) {
	return s.spaceIDs(ctx, dueSpaces)
}

// LeaseDueRuns leases up to limit of a space's longest overdue runs, and returns them.
func (s *Store) LeaseDueRuns(ctx context.Context, spaceID uuid.UUID, owner string, lease time.Duration, limit int) (runIDs []uuid.UUID, err error) {
	t, err := s.begin(ctx, spaceID, lockSpaceShared, func(*pipeline) {})
	if err != nil {
		return nil, err
	}
	defer t.Close(ctx)
	batch := &pipeline{spaceID: spaceID}
	batch.addEach(func(rows pgx.Rows) error {
		runID, err := scalar[uuid.UUID](rows)
		runIDs = append(runIDs, runID)
		return err
	}, leaseDue, t.Now, limit, owner, t.Now.Add(lease))
	if err := t.commit(ctx, batch); err != nil {
		return nil, err
	}
	return runIDs, nil
}

// requestSweep also reaches the runs that wait for someone to join a group, whose inbox rows have the zero member.
const requestSweep = `
INSERT INTO run_due (space_id, run_id, due_at)
SELECT $1::uuid, run_id, $3::timestamptz FROM (
    SELECT run_id FROM inbox WHERE space_id = $1 AND member_id = $2
    UNION SELECT run_id FROM inbox WHERE space_id = $1 AND member_id = '00000000-0000-0000-0000-000000000000'
    UNION SELECT run_id FROM queue WHERE space_id = $1 AND agent_id = $2) touched
ON CONFLICT (space_id, run_id) DO UPDATE SET due_at = least(run_due.due_at, excluded.due_at)`

// RequestSweep makes every run that a change to the member may touch due now.
func (t *CatalogTx) RequestSweep(ctx context.Context, memberID uuid.UUID) error {
	return t.exec(ctx, requestSweep, memberID, t.Now)
}
