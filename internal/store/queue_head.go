package store

import (
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/workflow"
)

// While an old snapshot is held, vacuum leaves every claimed task's row at the front of the queue. So a claim
// starts from a floor: where the queue lately began. A task below the floor is passed over for at most floorLife,
// and is never missed, since a claim that finds nothing reads the queue's head from the very start.
const (
	floorLife = time.Second
	// floorSlack allows for the tasks of transactions that have read the clock and not yet committed.
	floorSlack = 250 * time.Millisecond
)

// queueFloor has a time for each rank of one agent's queue. The zero queueFloor is below every task.
type queueFloor struct {
	byRank [workflow.RankLow - workflow.RankHigh + 1]time.Time
	readAt time.Time
}

func (s *Store) floorOf(spaceID, agentID uuid.UUID) queueFloor {
	if floor, _ := s.floors.Get(inSpace[uuid.UUID]{spaceID, agentID}); time.Since(floor.readAt) < floorLife {
		if late := s.queuedLateAt.Load(); late == nil || floor.readAt.After(*late) {
			return floor
		}
	}
	return queueFloor{}
}

// noteLateTasks voids every floor, even one that is still being read, if one could hide a task that has just been committed.
func (t *RunTx) noteLateTasks(tasks []workflow.QueuedTask) {
	highestFloor := t.Now.Add(time.Since(t.began) - floorSlack)
	if slices.ContainsFunc(tasks, func(task workflow.QueuedTask) bool { return task.ReadyAt.Before(highestFloor) }) {
		t.store.queuedLateAt.Store(new(time.Now()))
	}
}

const queueHeads = `
SELECT wanted, level, head.ready_at, clock_timestamp() FROM unnest($2::uuid[]) AS wanted CROSS JOIN unnest(` + ranks + `) AS level
LEFT JOIN LATERAL (SELECT ready_at FROM queue WHERE space_id = $1 AND agent_id = wanted AND rank = level` + queueOrder + ` LIMIT 1) head ON true`

// heads are the beginnings of some agents' queues.
type heads struct {
	floors map[uuid.UUID]queueFloor
	// nextReady is how long until an agent's first task is ready, if it has any.
	nextReady map[uuid.UUID]time.Duration
}

// readHeads returns maps that are filled when the batch is sent. agentIDs may repeat one.
func readHeads(batch *pipeline, agentIDs []uuid.UUID) heads {
	if len(agentIDs) == 0 {
		return heads{}
	}
	found := heads{map[uuid.UUID]queueFloor{}, map[uuid.UUID]time.Duration{}}
	readAt := time.Now()
	batch.addEach(func(rows pgx.Rows) error {
		var agentID uuid.UUID
		var rank int
		var head, now time.Time
		if err := rows.Scan(intoID(&agentID), &rank, intoTime(&head), &now); err != nil {
			return err
		}
		floor, lowest := found.floors[agentID], now.Add(-floorSlack)
		if !head.IsZero() {
			if wait, known := found.nextReady[agentID]; !known || head.Sub(now) < wait {
				found.nextReady[agentID] = head.Sub(now)
			}
			lowest = slices.MinFunc([]time.Time{lowest, head}, time.Time.Compare)
		}
		floor.byRank[rank-workflow.RankHigh], floor.readAt = lowest, readAt
		found.floors[agentID] = floor
		return nil
	}, queueHeads, agentIDs)
	return found
}
