package loaders

import (
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// childWindow is a page of one step's children. Its siblings differ in the step alone.
type childWindow struct {
	step        workflow.StepRef
	from, count int
}

var (
	childrenInWindow = &relation[childWindow, []uuid.UUID]{
		fetch: func(s *Shared, keys []childWindow) (map[childWindow][]uuid.UUID, error) {
			found, err := s.db.Children(s.ctx, mapped(keys, func(k childWindow) workflow.StepRef { return k.step }), keys[0].from, keys[0].count)
			return zip(keys, mapped(keys, func(k childWindow) []uuid.UUID { return found[k.step] })), err
		},
		see: func(s *seen, _ childWindow, childIDs []uuid.UUID) { s.runIDs = append(s.runIDs, childIDs...) },
	}
	slotsOfQueue = &relation[workflow.SlotQueue, []workflow.SlotEntry]{
		fetch: fromStore(store.Reader.SlotQueues),
		see: func(s *seen, queue workflow.SlotQueue, entries []workflow.SlotEntry) {
			s.runIDs = append(s.runIDs, blockers(queue, entries)...)
		},
	}
)

// Children lists the runs that a step has started, in the order of their items. A page leaves out those that the viewer may not read.
func (l *Loaders) Children(step *workflow.StepRun, window Window) (*Page[*workflow.Run], error) {
	bounds, err := window.check(l.limits, "child run")
	if err != nil {
		return nil, err
	}
	from, err := bounds.number()
	if err != nil {
		return nil, err
	}
	started := step.Children.Started
	var childIDs []uuid.UUID
	if from < started {
		childIDs, err = childrenInWindow.load(l.Shared, childWindow{step.Children.Of, from, bounds.first}, func(s *seen) (windows []childWindow) {
			s.eachStep(func(_ *workflow.Run, other *workflow.Step) {
				if from < other.Children.Started {
					windows = append(windows, childWindow{other.Children.Of, from, bounds.first})
				}
			})
			return windows
		})
		if err != nil {
			return nil, err
		}
	}
	// The items are read after the step, and may be ahead of it.
	childIDs = childIDs[:min(len(childIDs), max(started-from, 0))]
	if _, err := l.Runs(childIDs); err != nil {
		return nil, err
	}
	page := newPage(bounds, childIDs, func(childID uuid.UUID) string { return strconv.Itoa(from + slices.Index(childIDs, childID) + 1) }, counted(started))
	page.PageInfo.HasNextPage = from+len(childIDs) < started
	return Converted(page, func(childID uuid.UUID) (*workflow.Run, bool) {
		run, _ := l.Run(childID) // Loaded just above.
		return run, run != nil
	}), nil
}

// Parent finds the step that started a run.
func (l *Loaders) Parent(run *workflow.Run) (*workflow.StepRun, error) {
	if run.Parent == nil {
		return nil, nil
	}
	l.note(func(s *seen) { s.stepRefs = append(s.stepRefs, run.Parent.Step) })
	parent, err := l.loadRun(run.ParentID(), func(s *seen) (parentIDs []uuid.UUID) {
		for _, child := range s.runs {
			if child.Parent != nil {
				parentIDs, s.stepRefs = append(parentIDs, child.ParentID()), append(s.stepRefs, child.Parent.Step)
			}
		}
		return parentIDs
	})
	if parent == nil {
		return nil, err
	}
	return l.StepOf(parent, run.Parent.Step.StepKey)
}

// BlockedBy lists the runs that hold the slots which a wait is for, as far as the viewer may read them.
func (l *Loaders) BlockedBy(wait *workflow.Wait) ([]*workflow.Run, error) {
	if wait.Reason != workflow.ForSlot {
		return nil, nil
	}
	queue := wait.StepRun.Run.Slot.SlotQueue
	entries, err := slotsOfQueue.load(l.Shared, queue, func(s *seen) (queues []workflow.SlotQueue) {
		for _, run := range s.runs {
			if entry := run.Slot.Entry(); entry.RunID != uuid.Nil && !entry.Held() {
				queues = append(queues, entry.SlotQueue)
			}
		}
		return queues
	})
	if err != nil {
		return nil, err
	}
	return l.Runs(slices.DeleteFunc(blockers(queue, entries), func(runID uuid.UUID) bool { return runID == wait.StepRun.Run.ID }))
}

// blockers are a key's holders or, for those who wait to borrow, the one who has the lender's slot.
func blockers(queue workflow.SlotQueue, entries []workflow.SlotEntry) (runIDs []uuid.UUID) {
	for _, entry := range entries {
		if entry.Held() && (queue.LenderID == uuid.Nil || entry.SlotQueue == queue) {
			runIDs = append(runIDs, entry.RunID)
		}
	}
	return runIDs
}
