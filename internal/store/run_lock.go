package store

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/quorate-project/quorate/internal/workflow"
)

// Neither statement waits for a run, so no order among runs is needed to rule out deadlock.
const (
	// lockNamedRuns gives a null stamp for a run that is busy or absent.
	lockNamedRuns = `
SELECT wanted, r.* FROM unnest($2::uuid[]) AS wanted
LEFT JOIN LATERAL (SELECT stamp, ctid FROM run WHERE space_id = $1 AND id = wanted FOR NO KEY UPDATE SKIP LOCKED) r ON true`

	// lockQueuedRuns locks the runs of each agent's first ready tasks. The queue only
	// suggests them: what is claimed is decided from the locked runs' own state.
	lockQueuedRuns = `
SELECT locked.* FROM unnest($2::uuid[], $3::int[], $4::timestamptz[], $5::timestamptz[], $6::timestamptz[]) AS wanted(agent_id, tasks, high, normal, low),
LATERAL (SELECT ranked.* FROM unnest(` + ranks + `, ARRAY[high, normal, low]) AS level(rank, floor),
         LATERAL (SELECT r.* FROM queue,
                  LATERAL (SELECT id, stamp, ctid FROM run WHERE space_id = $1 AND id = queue.run_id FOR NO KEY UPDATE SKIP LOCKED) r
                  WHERE queue.space_id = $1 AND queue.agent_id = wanted.agent_id AND queue.rank = level.rank
                    AND queue.ready_at BETWEEN level.floor AND (SELECT clock_timestamp())
                 ` + queueOrder + ` LIMIT wanted.tasks) ranked
         LIMIT wanted.tasks) locked`

	existingRuns = `
SELECT wanted FROM unnest($2::uuid[]) AS wanted, LATERAL (SELECT FROM run WHERE space_id = $1 AND id = wanted LIMIT 1) r`
)

// RunTx is a transaction that holds the locks on some runs of one space.
type RunTx struct {
	*tx
	// Locked has the state of each run that the transaction may write.
	Locked map[uuid.UUID]*workflow.Run
	// Busy are named runs that another transaction holds.
	Busy map[uuid.UUID]bool
	// Damaged are locked runs that cannot be read.
	Damaged map[uuid.UUID]error
	// places say where the locked rows are stored, which the lock keeps from changing.
	places map[uuid.UUID]pgtype.TID
	// floorless are the agents whose queues were searched from the start. Commit reads their heads.
	floorless []uuid.UUID
	// began is this replica's time just before Now was read.
	began time.Time
	// records add the statements that store what the batch causes outside its runs. Commit sends them after the runs' own.
	records []func(*pipeline)
	// slotsLocked says that it has the space's lock on slots, and posted that its commit may add to the mailbox.
	slotsLocked, posted bool
	// usage is what AddUsage has gathered.
	usage []*workflow.UsageReported
}

// LockRuns locks the named runs, and those that hold up to the given number of ready tasks of each agent.
// It takes one round trip, and another for runs whose present state this replica has not seen.
func (s *Store) LockRuns(ctx context.Context, spaceID uuid.UUID, named []uuid.UUID, tasks map[uuid.UUID]int) (*RunTx, error) {
	stamps, places := make(map[uuid.UUID]int64, len(named)), make(map[uuid.UUID]pgtype.TID, len(named))
	var skipped []uuid.UUID
	note := func(rows pgx.Rows) error {
		var runID uuid.UUID
		var stamp pgtype.Int8
		var place pgtype.TID
		err := rows.Scan(intoID(&runID), &stamp, &place)
		if stamp.Valid {
			stamps[runID], places[runID] = stamp.Int64, place
		} else {
			skipped = append(skipped, runID)
		}
		return err
	}
	began, agents := time.Now(), slices.Collect(maps.Keys(tasks))
	floors := column(agents, func(agentID uuid.UUID) queueFloor { return s.floorOf(spaceID, agentID) })
	t, err := s.begin(ctx, spaceID, lockSpaceShared, func(batch *pipeline) {
		if len(named) > 0 {
			batch.addEach(note, lockNamedRuns, named)
		}
		if len(agents) > 0 {
			args := []any{agents, column(agents, func(agentID uuid.UUID) int { return tasks[agentID] })}
			for rank := range floors[0].byRank {
				args = append(args, column(floors, func(floor queueFloor) time.Time { return floor.byRank[rank] }))
			}
			batch.addEach(note, lockQueuedRuns, args...)
		}
	})
	if err != nil {
		return nil, err
	}
	locked := &RunTx{tx: t, Locked: make(map[uuid.UUID]*workflow.Run, len(stamps)), Busy: map[uuid.UUID]bool{}, places: places, began: began}
	for i, floor := range floors {
		if floor.readAt.IsZero() {
			locked.floorless = append(locked.floorless, agents[i])
		}
	}
	if err := locked.load(ctx, stamps, skipped); err != nil {
		t.Close(ctx)
		return nil, err
	}
	return locked, nil
}

func (t *RunTx) load(ctx context.Context, stamps map[uuid.UUID]int64, skipped []uuid.UUID) error {
	var unseen []uuid.UUID
	for runID, stamp := range stamps {
		if cached, found := t.store.runs.Get(inSpace[uuid.UUID]{t.spaceID, runID}); found && cached.stamp == stamp {
			t.Locked[runID] = cached.run
		} else {
			unseen = append(unseen, runID)
		}
	}
	if len(unseen) > 0 {
		found, err := t.Runs(ctx, unseen)
		if err != nil {
			return err
		}
		maps.Copy(t.Locked, found.Runs)
		t.Damaged = found.Damaged
	}
	if len(skipped) == 0 {
		return nil
	}
	return t.each(ctx, func(rows pgx.Rows) error {
		var runID uuid.UUID
		err := rows.Scan(intoID(&runID))
		_, lockedSince := stamps[runID]
		t.Busy[runID] = !lockedSince
		return err
	}, existingRuns, skipped)
}
