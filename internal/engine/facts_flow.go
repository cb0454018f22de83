package engine

import (
	"context"
	"iter"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// flowFacts are the facts about other runs, children and slots.
type flowFacts struct {
	runs       table[uuid.UUID, *workflow.Run]
	items      table[workflow.ItemKey, *workflow.Item]
	itemLists  table[workflow.StepRef, []*workflow.Item]
	slots      table[uuid.UUID, workflow.SlotEntry]
	slotQueues table[workflow.SlotQueue, []workflow.SlotEntry]
	// damagedRuns has, for each load of runs, those that could not be read.
	damagedRuns []map[uuid.UUID]error
}

func (f *facts) openFlowFacts(tx *store.RunTx) {
	f.runs.open(f, func(ctx context.Context, runIDs []uuid.UUID) (map[uuid.UUID]*workflow.Run, error) {
		found, err := tx.Runs(ctx, runIDs)
		f.damagedRuns = append(f.damagedRuns, found.Damaged)
		return found.Runs, err
	})
	f.items.open(f, tx.Items)
	f.itemLists.open(f, tx.ItemsOf)
	f.slots.open(f, tx.LockSlotsOf)
	f.slotQueues.open(f, tx.LockSlotQueues)
}

// Run fails the job if the run cannot be read, so that a parent never takes a damaged child for a missing one.
func (f *facts) Run(runID uuid.UUID) *workflow.Run {
	if write := f.batch.writes[runID]; write != nil {
		return write.Run()
	}
	for _, damaged := range f.damagedRuns {
		if damaged[runID] != nil {
			f.damage = damaged[runID]
		}
	}
	return f.runs.get(runID)
}

func (f *facts) Item(key workflow.ItemKey) *workflow.Item { return f.items.get(key) }

// Items lays the batch's items over the stored ones.
func (f *facts) Items(step workflow.StepRef) []*workflow.Item {
	items := slices.Clone(f.itemLists.get(step))
	for number := 0; ; number++ {
		newer := f.items.known[workflow.ItemKey{Step: step, Number: number}]
		switch {
		case newer != nil && number < len(items):
			items[number] = newer
		case newer != nil:
			items = append(items, newer)
		case number >= len(items):
			return items
		}
	}
}

// unstoredSlots yields the slot of each run that the batch, or the job being decided, has written. A later one replaces an earlier.
func (f *facts) unstoredSlots() iter.Seq2[uuid.UUID, workflow.SlotEntry] {
	return func(yield func(uuid.UUID, workflow.SlotEntry) bool) {
		for runID, write := range f.batch.writes {
			if slot := write.Run().Slot; slot != nil && !yield(runID, slot.Entry()) {
				return
			}
		}
		for _, outcome := range f.stage.staged {
			if run := outcome.Writes.Run; run.Slot != nil && !yield(run.ID, run.Slot.Entry()) {
				return
			}
		}
	}
}

func (f *facts) SlotOf(runID uuid.UUID) workflow.SlotEntry {
	entry := f.slots.get(runID)
	if write := f.batch.writes[runID]; write != nil {
		return write.Run().Slot.Entry()
	}
	return entry
}

// SlotQueue lays the batch's slots over the stored ones. Where the queue is longer than what was read,
// the last run that was read stays in the list whatever has become of it, so that nobody passes those behind it.
func (f *facts) SlotQueue(queue workflow.SlotQueue) []workflow.SlotEntry {
	stored, byRun := f.slotQueues.get(queue), map[uuid.UUID]workflow.SlotEntry{}
	var entries []workflow.SlotEntry
	waiters := 0
	for _, entry := range stored {
		if byRun[entry.RunID] = entry; !entry.Held() {
			if waiters++; waiters == store.WaitersRead {
				entries = append(entries, entry)
			}
		}
	}
	for runID, entry := range f.unstoredSlots() {
		byRun[runID] = entry
	}
	for _, entry := range byRun {
		if entry.Key == queue.Key {
			entries = append(entries, entry)
		}
	}
	return entries
}
