package store

import (
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/workflow"
)

func TestAFloorHidesNoTaskFromAClaimThatFindsNothing(t *testing.T) {
	s, spaceID, agentID := open(t, 2), uuid.New(), uuid.New()
	texts(t, s, `INSERT INTO space (id, slug, name, catalog_stamp, created_at) VALUES ($1, 'a', 'a', $1, now()) RETURNING ''`, spaceID)
	// look counts the runs that a claim would lock. They have no plan, so they come back as damaged.
	look := func() (locked int, committed Committed) {
		tx, err := s.LockRuns(t.Context(), spaceID, nil, map[uuid.UUID]int{agentID: 10})
		if err != nil {
			t.Fatal(err)
		}
		defer tx.Close(t.Context())
		if committed, err = tx.Commit(t.Context(), nil, []uuid.UUID{agentID}); err != nil {
			t.Fatal(err)
		}
		return len(tx.Damaged), committed
	}
	keepFloor := func() {
		key := inSpace[uuid.UUID]{spaceID, agentID}
		floor, _ := s.floors.Get(key)
		floor.readAt = time.Now().Add(time.Hour)
		s.floors.Put(key, floor, 1)
	}
	if locked, committed := look(); locked != 0 || len(committed.NextReady) != 0 {
		t.Fatalf("an empty queue gave %d runs and %v", locked, committed.NextReady)
	}

	for earlier, rank := range []int{workflow.RankLow, workflow.RankHigh, workflow.RankNormal} {
		keepFloor()
		texts(t, s, `
WITH made AS (INSERT INTO run (space_id, id, position, workflow_id, created_by, stamp, stuck, status, body) VALUES ($1, $3, $3, $3, $3, 1, false, 'RUNNING', '{}'))
INSERT INTO queue (space_id, agent_id, rank, ready_at, run_id, step, task) VALUES ($1, $2, $4, now() - interval '1 hour', $3, 0, 0) RETURNING ''`, spaceID, agentID, uuid.New(), rank)
		if locked, committed := look(); locked != earlier || committed.NextReady[agentID] > -time.Hour {
			t.Errorf("at rank %d the first look gave %d runs and %v, want %d and a task that is an hour overdue", rank, locked, committed.NextReady, earlier)
		}
		keepFloor()
		if locked, _ := look(); locked != earlier+1 {
			t.Errorf("at rank %d the second look gave %d runs, want %d", rank, locked, earlier+1)
		}
	}
}

func TestATaskThatIsQueuedLateVoidsTheFloors(t *testing.T) {
	s, key := open(t, 2), inSpace[uuid.UUID]{uuid.New(), uuid.New()}
	now, floor := time.Now(), queueFloor{readAt: time.Now()}
	slow := &RunTx{tx: &tx{Reader: Reader{store: s}, Now: now}, began: now.Add(-time.Hour)}

	if slow.noteLateTasks([]workflow.QueuedTask{{ReadyAt: now.Add(2 * time.Hour)}}); s.queuedLateAt.Load() != nil {
		t.Error("a task that was committed before it was ready counts as late")
	}
	slow.noteLateTasks([]workflow.QueuedTask{{ReadyAt: now}})
	if s.floors.Put(key, floor, 1); s.floorOf(key.spaceID, key.key) != (queueFloor{}) {
		t.Error("a floor that was read before the late commit, and stored after it, is in use")
	}
	floor.readAt = now.Add(time.Hour)
	if s.floors.Put(key, floor, 1); s.floorOf(key.spaceID, key.key) != floor {
		t.Error("a floor that was read after the late commit is not in use")
	}
}
