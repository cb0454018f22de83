package workflow

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
)

// QueuedTask is a task that waits for a claim.
type QueuedTask struct {
	AgentID uuid.UUID
	// Rank is that of the run's priority.
	Rank    int
	ReadyAt time.Time
	RunID   uuid.UUID
	// Step is the step's index, and Number the task's within it.
	Step, Number int
}

// The ranks of the priorities. The lowest is claimed first.
const (
	RankHigh = iota - 1
	RankNormal
	RankLow
)

func (r *Run) rank() int {
	switch r.Priority {
	case definition.High:
		return RankHigh
	case definition.Low:
		return RankLow
	}
	return RankNormal
}

// CompareTasks is the order in which an agent's tasks are claimed. The queue table's key repeats it.
func CompareTasks(a, b QueuedTask) int {
	return cmp.Or(a.Rank-b.Rank, a.ReadyAt.Compare(b.ReadyAt), bytes.Compare(a.RunID[:], b.RunID[:]), a.Step-b.Step, a.Number-b.Number)
}

// AppendQueuedTasks appends one step's queued tasks, including those that are backing off.
func (r *Run) AppendQueuedTasks(tasks []QueuedTask, index int) []QueuedTask {
	for i := range r.Latest[index].Tasks {
		if task := &r.Latest[index].Tasks[i]; task.Queued() {
			tasks = append(tasks, QueuedTask{task.MemberID, r.rank(), task.ReadyAt, r.ID, index, task.Number})
		}
	}
	return tasks
}

// AppendReadyTasks appends the run's tasks that may be claimed at the given time.
func (r *Run) AppendReadyTasks(tasks []QueuedTask, now time.Time) []QueuedTask {
	known := len(tasks)
	for index := range r.Latest {
		tasks = r.AppendQueuedTasks(tasks, index)
	}
	ready := slices.DeleteFunc(tasks[known:], func(task QueuedTask) bool { return task.ReadyAt.After(now) })
	return tasks[:known+len(ready)]
}
