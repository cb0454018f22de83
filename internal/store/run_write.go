package store

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/quorate-project/quorate/internal/workflow"
)

// RunWrite is all that one transaction did to one run.
type RunWrite struct {
	// Writes are in the order in which their commands were decided. There is at least one.
	Writes []*workflow.Writes

	stamp int64
}

func (w *RunWrite) before() *workflow.Run { return w.Writes[0].Before }

func (w *RunWrite) request() workflow.Request { return w.Writes[0].Request }

// Run is the state after the last command.
func (w *RunWrite) Run() *workflow.Run { return w.Writes[len(w.Writes)-1].Run }

// Committed is what a commit learned.
type Committed struct {
	Change Change
	// NextReady is how long until each agent that was asked about has a ready task; absent if none is queued.
	NextReady map[uuid.UUID]time.Duration
	// Posted says that the mailbox may have new letters.
	Posted bool
}

// Commit stores the writes in one round trip, and reads the queues of the idle agents as the writes leave them.
// The change is worth announcing even with an error, since the commit may have landed.
func (t *RunTx) Commit(ctx context.Context, writes []*RunWrite, idleAgents []uuid.UUID) (Committed, error) {
	// Two transactions that insert the same keys then wait for each other in one order only.
	slices.SortStableFunc(writes, func(a, b *RunWrite) int { return cmp.Compare(a.request().Key, b.request().Key) })
	rows := &runRows{change: Change{SpaceID: t.spaceID}}
	for _, write := range writes {
		write.stamp = rand.Int64()
		rows.collect(write)
	}
	batch := &pipeline{spaceID: t.spaceID}
	if len(writes) > 0 {
		t.writeSlots(batch, rows.slots)
		t.writeRuns(batch, writes)
		rows.write(batch)
		t.wakeWaiters(batch, writes)
		t.store.logChange(batch, rows.change)
	}
	for _, record := range t.records {
		record(batch)
	}
	heads := readHeads(batch, slices.Concat(idleAgents, t.floorless))
	err := t.commit(ctx, batch)
	t.noteLateTasks(rows.queue.added)
	if err != nil {
		return Committed{Change: rows.change}, err
	}
	for agentID, floor := range heads.floors {
		t.store.floors.Put(inSpace[uuid.UUID]{t.spaceID, agentID}, floor, 1)
	}
	t.conn.shard.churn.Add(int64(len(rows.queue.removed) + len(rows.inbox.removed) + len(rows.slots.removed)))
	for _, write := range writes {
		if run, key := write.Run(), (inSpace[uuid.UUID]{t.spaceID, write.Run().ID}); run.Status.Ended() {
			t.store.runs.Remove(key)
		} else {
			t.store.runs.Put(key, stampedRun{run, write.stamp}, weigh(run))
		}
	}
	return Committed{Change: rows.change, NextReady: heads.nextReady, Posted: t.posted}, nil
}

const (
	insertRuns = `
INSERT INTO run (space_id, position, id, workflow_id, created_by, issue_id, retry_of, idempotency_key, request_digest, parent_run_id, terms,
                 stamp, ended_at, stuck, status, body, span, open_steps)
SELECT $1, id, id, workflow_id, created_by, issue_id, retry_of, idempotency_key, request_digest, parent_run_id, terms,
       stamp, ended_at, stuck, status, body, span, open_steps::text[]
FROM unnest($2::uuid[], $3::uuid[], $4::uuid[], $5::text[], $6::uuid[], $7::text[], $8::text[], $9::uuid[], $10::text[],
            $11::bigint[], $12::timestamptz[], $13::boolean[], $14::text[], $15::text[], $16::smallint[], $17::text[])
     AS r(id, workflow_id, created_by, issue_id, retry_of, idempotency_key, request_digest, parent_run_id, terms,
          stamp, ended_at, stuck, status, body, span, open_steps)`

	// updateRuns finds the rows at the places where LockRuns locked them.
	updateRuns = `
UPDATE run SET stamp = w.stamp, ended_at = w.ended_at, stuck = w.stuck, status = w.status, body = w.body, span = w.span, open_steps = w.open_steps::text[]
FROM (SELECT * FROM unnest($2::tid[], $3::bigint[], $4::timestamptz[], $5::boolean[], $6::text[], $7::text[], $8::smallint[], $9::text[])` + everyRow + `)
     AS w(place, stamp, ended_at, stuck, status, body, span, open_steps)
WHERE run.space_id = $1 AND run.ctid = w.place`
)

func (t *RunTx) writeRuns(batch *pipeline, writes []*RunWrite) {
	var created, changed []*RunWrite
	for _, write := range writes {
		if write.Writes[0].New {
			created = append(created, write)
		} else {
			changed = append(changed, write)
		}
	}
	if len(created) > 0 {
		terms := indexNewRuns(batch, created)
		batch.add(insertRuns, append([]any{
			column(created, func(w *RunWrite) uuid.UUID { return w.Run().ID }),
			column(created, func(w *RunWrite) uuid.UUID { return w.Run().WorkflowID }),
			column(created, func(w *RunWrite) uuid.UUID { return w.Run().CreatedByID }),
			column(created, func(w *RunWrite) pgtype.Text { return textOrNull(w.Run().IssueID) }),
			column(created, func(w *RunWrite) pgtype.UUID { return idOrNull(w.Run().RetryOfID) }),
			column(created, func(w *RunWrite) pgtype.Text { return textOrNull(w.request().Key) }),
			column(created, func(w *RunWrite) pgtype.Text { return textOrNull(w.request().Digest) }),
			column(created, func(w *RunWrite) pgtype.UUID { return idOrNull(w.Run().ParentID()) }),
			terms,
		}, changingColumns(created)...)...)
	}
	if len(changed) > 0 {
		places := column(changed, func(w *RunWrite) pgtype.TID { return t.places[w.Run().ID] })
		batch.add(updateRuns, append([]any{pgtype.FlatArray[pgtype.TID](places)}, changingColumns(changed)...)...)
	}
}

func changingColumns(writes []*RunWrite) []any {
	return []any{
		column(writes, func(w *RunWrite) int64 { return w.stamp }),
		column(writes, func(w *RunWrite) pgtype.Timestamptz { return timeOrNull(w.Run().EndedAt) }),
		column(writes, func(w *RunWrite) bool { return w.Run().WasStuck }),
		column(writes, func(w *RunWrite) string { return string(w.Run().Status) }),
		column(writes, func(w *RunWrite) string { return body(w.Run()) }),
		column(writes, func(w *RunWrite) pgtype.Int2 { return spanOf(w.Run()) }),
		column(writes, func(w *RunWrite) string { return openStepsOf(w.Run()) }),
	}
}
