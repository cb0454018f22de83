package store

import (
	"context"
	"encoding/binary"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/quorate-project/quorate/internal/workflow"
)

// A transaction takes its space's lock on slots before it reads or writes any, and holds it until it ends.
// So two that admit runs, or that free slots and wake the next in line, always see each other's work.

// WaitersRead is how many of a queue's first runs SlotQueues returns.
const WaitersRead = 16

const (
	lockSlots = `SELECT pg_advisory_xact_lock($1::int, $2::int)`

	slotColumns  = `SELECT run_id, key, lender_id, since, capacity, token FROM slot WHERE space_id = $1`
	queuesWanted = `unnest($2::uuid[], $3::uuid[]) AS wanted(key, lender_id)`
	// inQueue ends in workflow.CompareWaiters.
	inQueue = ` AND key = wanted.key AND lender_id = wanted.lender_id AND token IS NULL ORDER BY since, run_id`

	slotsOfRuns = `SELECT s.* FROM unnest($2::uuid[]) AS wanted, LATERAL (` + slotColumns + ` AND run_id = wanted LIMIT 1) s`
	slotQueues  = `
SELECT wanted.*, s.* FROM ` + queuesWanted + `,
LATERAL ((` + slotColumns + ` AND key = wanted.key AND token IS NOT NULL ORDER BY since, run_id) UNION ALL (` + slotColumns + inQueue + ` LIMIT $4)) s`

	deleteSlots = `
DELETE FROM slot USING (
    SELECT (SELECT ctid FROM slot WHERE space_id = $1 AND run_id = gone) AS place FROM unnest($2::uuid[]) AS gone` + everyRow + `) found
WHERE space_id = $1 AND ctid = found.place`
	insertSlots = `
INSERT INTO slot (space_id, run_id, key, lender_id, since, capacity, token)
SELECT $1, * FROM unnest($2::uuid[], $3::uuid[], $4::uuid[], $5::timestamptz[], $6::int[], $7::uuid[])`
	wakeFirstInQueues = intoMailbox + `
SELECT $1, first.run_id, $4, first.run_id, $5 FROM ` + queuesWanted + `,
LATERAL (SELECT run_id FROM slot WHERE space_id = $1` + inQueue + ` LIMIT 1) first ON CONFLICT DO NOTHING`
)

// slotLock is the lock's key. A key of two numbers never names the same lock as the space's own, which is one number.
func (t *RunTx) slotLock() []any {
	return []any{int32(binary.BigEndian.Uint32(t.spaceID[8:])), int32(binary.BigEndian.Uint32(t.spaceID[12:]))}
}

func (t *RunTx) lockSlots(ctx context.Context) error {
	if t.slotsLocked {
		return nil
	}
	t.slotsLocked = true
	return t.store.each(ctx, t.conn, ignoreRow, lockSlots, t.slotLock()...)
}

func slotFields(e *workflow.SlotEntry) []any {
	return []any{intoID(&e.RunID), intoID(&e.Key), intoID(&e.LenderID), &e.Since, &e.Limit, intoID(&e.Token)}
}

func queueColumns(queues []workflow.SlotQueue) []any {
	return []any{
		column(queues, func(q workflow.SlotQueue) uuid.UUID { return q.Key }),
		column(queues, func(q workflow.SlotQueue) uuid.UUID { return q.LenderID }),
	}
}

// LockSlotsOf finds the slots that runs hold or wait for, and keeps all slots from changing.
func (t *RunTx) LockSlotsOf(ctx context.Context, runIDs []uuid.UUID) (map[uuid.UUID]workflow.SlotEntry, error) {
	if err := t.lockSlots(ctx); err != nil {
		return nil, err
	}
	return keyed(ctx, t.Reader, func(rows pgx.Rows) (_ uuid.UUID, e workflow.SlotEntry, err error) {
		err = rows.Scan(slotFields(&e)...)
		return e.RunID, e, err
	}, slotsOfRuns, runIDs)
}

// LockSlotQueues is SlotQueues, and keeps all slots from changing.
func (t *RunTx) LockSlotQueues(ctx context.Context, queues []workflow.SlotQueue) (map[workflow.SlotQueue][]workflow.SlotEntry, error) {
	if err := t.lockSlots(ctx); err != nil {
		return nil, err
	}
	return t.SlotQueues(ctx, queues)
}

// SlotQueues lists, for each queue, all who hold a slot of its key, and then the first who wait in it.
func (r Reader) SlotQueues(ctx context.Context, queues []workflow.SlotQueue) (map[workflow.SlotQueue][]workflow.SlotEntry, error) {
	found := map[workflow.SlotQueue][]workflow.SlotEntry{}
	return found, r.each(ctx, func(rows pgx.Rows) error {
		var queue workflow.SlotQueue
		var entry workflow.SlotEntry
		err := rows.Scan(append([]any{intoID(&queue.Key), intoID(&queue.LenderID)}, slotFields(&entry)...)...)
		found[queue] = append(found[queue], entry)
		return err
	}, slotQueues, append(queueColumns(queues), WaitersRead)...)
}

func slotRows(run *workflow.Run) []workflow.SlotEntry {
	if entry := run.Slot.Entry(); entry.RunID != uuid.Nil {
		return []workflow.SlotEntry{entry}
	}
	return nil
}

// writeSlots must come first in the batch. A transaction that waited for the lock while it held a unique key could deadlock.
func (t *RunTx) writeSlots(batch *pipeline, slots difference[workflow.SlotEntry]) {
	if len(slots.removed)+len(slots.added) == 0 {
		return
	}
	if !t.slotsLocked {
		batch.Queue(lockSlots, t.slotLock()...)
	}
	runOf := func(e workflow.SlotEntry) uuid.UUID { return e.RunID }
	if len(slots.removed) > 0 {
		batch.add(deleteSlots, column(slots.removed, runOf))
	}
	if added := slots.added; len(added) > 0 {
		batch.add(insertSlots, column(added, runOf),
			column(added, func(e workflow.SlotEntry) uuid.UUID { return e.Key }),
			column(added, func(e workflow.SlotEntry) uuid.UUID { return e.LenderID }),
			column(added, func(e workflow.SlotEntry) time.Time { return e.Since }),
			column(added, func(e workflow.SlotEntry) int { return e.Limit }),
			column(added, func(e workflow.SlotEntry) pgtype.UUID { return idOrNull(e.Token) }))
	}
}

// wakeWaiters looks at every state that the batch's runs went through. A run that took a slot and gave it
// back within the batch leaves no row, but another may have queued behind it meanwhile.
func (t *RunTx) wakeWaiters(batch *pipeline, writes []*RunWrite) {
	var queues []workflow.SlotQueue
	for _, write := range writes {
		for _, step := range write.Writes {
			if gone := step.Before.Slot.Entry(); gone.RunID != uuid.Nil && gone != step.Run.Slot.Entry() {
				queues = append(queues, gone.QueuesToWake()...)
			}
		}
	}
	if len(queues) > 0 {
		batch.add(wakeFirstInQueues, append(queueColumns(appendMissing(nil, queues, nil)), workflow.Wake, t.newPosting())...)
	}
}
