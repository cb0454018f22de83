package store

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/workflow"
)

type queueRow struct {
	agentID, runID uuid.UUID
	readyAt        time.Time
	step, task     int32
}

func queueRows(run *workflow.Run, index int) []queueRow {
	var rows []queueRow
	for _, task := range run.Latest[index].Tasks {
		if task.Queued() {
			rows = append(rows, queueRow{task.MemberID, run.ID, task.ReadyAt, int32(index), int32(task.Number)})
		}
	}
	return rows
}

const (
	queueArrays = `unnest($2::uuid[], $3::timestamptz[], $4::uuid[], $5::int[], $6::int[])`
	enqueue     = `INSERT INTO queue (space_id, agent_id, ready_at, run_id, step, task) SELECT $1, * FROM ` + queueArrays
	dequeue     = `
DELETE FROM queue WHERE ctid = ANY (ARRAY(
    SELECT (SELECT ctid FROM queue WHERE space_id = $1 AND agent_id = gone.agent_id AND ready_at = gone.ready_at
                                     AND run_id = gone.run_id AND step = gone.step AND task = gone.task)
    FROM ` + queueArrays + ` AS gone(agent_id, ready_at, run_id, step, task)))`
)

// writeQueue returns the agent of each task that it adds.
func writeQueue(batch *pipeline, queue difference[queueRow]) []uuid.UUID {
	agentOf := func(q queueRow) uuid.UUID { return q.agentID }
	queue.write(batch, dequeue, enqueue, func(rows []queueRow) []any {
		return []any{
			column(rows, agentOf),
			column(rows, func(q queueRow) time.Time { return q.readyAt }),
			column(rows, func(q queueRow) uuid.UUID { return q.runID }),
			column(rows, func(q queueRow) int32 { return q.step }),
			column(rows, func(q queueRow) int32 { return q.task }),
		}
	})
	return column(queue.added, agentOf)
}

const nextReady = `
SELECT wanted, head.ready_at, clock_timestamp() FROM unnest($2::uuid[]) AS wanted,
LATERAL (SELECT ready_at FROM queue WHERE space_id = $1 AND agent_id = wanted ORDER BY ready_at LIMIT 1) head`

// readNextReady returns a map that is filled when the batch is sent.
func readNextReady(batch *pipeline, agentIDs []uuid.UUID) map[uuid.UUID]time.Duration {
	if len(agentIDs) == 0 {
		return nil
	}
	waits := map[uuid.UUID]time.Duration{}
	batch.addEach(func(rows pgx.Rows) error {
		var agentID uuid.UUID
		var readyAt, now time.Time
		err := rows.Scan(intoID(&agentID), &readyAt, &now)
		waits[agentID] = readyAt.Sub(now)
		return err
	}, nextReady, agentIDs)
	return waits
}

// vacuumAfter is how many deleted rows a claim may have to step over.
const vacuumAfter = 5000

// VacuumQueues clears the dead rows at the head of the queues, if this replica has
// left enough. Autovacuum looks once a minute, in which a busy server leaves far more.
func (s *Store) VacuumQueues(ctx context.Context) error {
	if s.churn.Load() < vacuumAfter {
		return nil
	}
	s.churn.Store(0)
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	_, err := s.pool.Exec(ctx, `VACUUM (SKIP_LOCKED) queue, inbox, run_due`)
	return s.classify(err)
}
