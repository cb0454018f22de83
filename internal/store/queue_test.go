package store

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/workflow"
)

func TestTheQueueIsInTheOrderOfClaims(t *testing.T) {
	s, began := open(t, 2), time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)
	var tasks []workflow.QueuedTask
	for n := range 16 {
		scrambled := n * 7 % 16
		tasks = append(tasks, workflow.QueuedTask{
			ReadyAt: began.Add(time.Duration(scrambled&1) * time.Second), RunID: uuid.UUID{byte(scrambled & 2 * 100)}, Step: scrambled & 4, Number: scrambled & 8,
		})
	}
	batch := &pipeline{}
	writeQueue(batch, difference[workflow.QueuedTask]{added: tasks})
	if err := s.pool.entry.pool.conns.SendBatch(t.Context(), &batch.Batch).Close(); err != nil {
		t.Fatal(err)
	}
	slices.SortFunc(tasks, workflow.CompareTasks)
	want := column(tasks, func(q workflow.QueuedTask) string { return fmt.Sprint(q.ReadyAt.Unix(), q.RunID, q.Step, q.Number) })
	if got := texts(t, s, `SELECT concat_ws(' ', extract(epoch FROM ready_at)::bigint, run_id, step, task) FROM queue`+queueOrder); !slices.Equal(got, want) {
		t.Errorf("the queue's order is\n%q\nand the claims' is\n%q", got, want)
	}
}
