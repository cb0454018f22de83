package store

import (
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/workflow"
)

const (
	// ranks and then queueOrder are workflow.CompareTasks, and the end of the table's key.
	ranks       = `'{-1,0,1}'::smallint[]`
	queueOrder  = ` ORDER BY queue.ready_at, queue.run_id, queue.step, queue.task`
	queueArrays = `unnest($2::uuid[], $3::timestamptz[], $4::uuid[], $5::int[], $6::int[], $7::smallint[])`
	enqueue     = `INSERT INTO queue (space_id, agent_id, ready_at, run_id, step, task, rank) SELECT $1, * FROM ` + queueArrays
	dequeue     = `
DELETE FROM queue USING (
    SELECT (SELECT ctid FROM queue WHERE space_id = $1 AND agent_id = gone.agent_id AND rank = gone.rank AND ready_at = gone.ready_at
                                   AND run_id = gone.run_id AND step = gone.step AND task = gone.task) AS place
    FROM ` + queueArrays + ` AS gone(agent_id, ready_at, run_id, step, task, rank)` + everyRow + `) found
WHERE space_id = $1 AND ctid = found.place`
)

// writeQueue returns the agent of each task that it adds.
func writeQueue(batch *pipeline, queue difference[workflow.QueuedTask]) []uuid.UUID {
	agentOf := func(q workflow.QueuedTask) uuid.UUID { return q.AgentID }
	queue.write(batch, dequeue, enqueue, func(rows []workflow.QueuedTask) []any {
		return []any{
			column(rows, agentOf),
			column(rows, func(q workflow.QueuedTask) time.Time { return q.ReadyAt }),
			column(rows, func(q workflow.QueuedTask) uuid.UUID { return q.RunID }),
			column(rows, func(q workflow.QueuedTask) int32 { return int32(q.Step) }),
			column(rows, func(q workflow.QueuedTask) int32 { return int32(q.Number) }),
			column(rows, func(q workflow.QueuedTask) int16 { return int16(q.Rank) }),
		}
	})
	return column(queue.added, agentOf)
}
