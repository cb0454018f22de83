package loaders

import (
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// RunFilter is the schema's RunFilter. Nil fields and an empty Status do not narrow the list.
type RunFilter struct {
	WorkflowID, IssueID, CreatedByID, ParticipantID *string
	Status                                          []workflow.RunStatus
	Stuck                                           *bool
	CreatedAfter, CreatedBefore                     *time.Time
}

// RunOrder is a value of the schema's RunOrder.
type RunOrder string

// The orders of a list of runs.
const (
	NewestFirst RunOrder = "NEWEST_FIRST"
	OldestFirst RunOrder = "OLDEST_FIRST"
)

func wantedStatuses(given []workflow.RunStatus) []string {
	statuses := []workflow.RunStatus{workflow.RunPending, workflow.RunRunning, workflow.RunSucceeded, workflow.RunFailed, workflow.RunCanceled}
	return texts(slices.DeleteFunc(statuses, func(status workflow.RunStatus) bool { return len(given) > 0 && !slices.Contains(given, status) }))
}

// nothing stands for a workflow or member that does not exist, so that a filter on it matches no run.
func nothing() uuid.UUID { return uuid.Max }

func (l *Loaders) workflowID(ref *string) (uuid.UUID, error) {
	if ref == nil {
		return uuid.Nil, nil
	}
	flow, err := l.WorkflowByRef(*ref)
	if flow == nil {
		return nothing(), err
	}
	return flow.ID, err
}

func (l *Loaders) memberID(ref *string) (uuid.UUID, error) {
	if ref == nil {
		return uuid.Nil, nil
	}
	found, err := l.MemberByRef(*ref)
	if found == nil {
		return nothing(), err
	}
	return found.ID, err
}

func (l *Loaders) resolve(given RunFilter) (filter store.RunFilter, err error) {
	filter = store.RunFilter{Statuses: wantedStatuses(given.Status), Before: uuid.Max, Stuck: given.Stuck}
	if given.IssueID != nil {
		filter.IssueID = new(limits.Storable(*given.IssueID))
	}
	if given.CreatedAfter != nil {
		filter.After = id.Floor(given.CreatedAfter.Add(time.Microsecond))
	}
	if given.CreatedBefore != nil {
		filter.Before = id.Floor(given.CreatedBefore.Add(time.Microsecond - 1))
	}
	if filter.WorkflowID, err = l.workflowID(given.WorkflowID); err != nil {
		return filter, err
	}
	if filter.CreatedByID, err = l.memberID(given.CreatedByID); err != nil {
		return filter, err
	}
	filter.ParticipantID, err = l.memberID(given.ParticipantID)
	return filter, err
}

// runBounds checks a window, and returns the run at its cursor.
func (l *Loaders) runBounds(window Window) (b bounds, cursor uuid.UUID, err error) {
	if b, err = window.check(l.limits, "run"); err != nil || b.after == "" {
		return b, uuid.Nil, err
	}
	if cursor, err = uuid.Parse(b.after); err != nil {
		return b, uuid.Nil, b.badCursor()
	}
	return b, cursor, nil
}

// afterCursor narrows a filter to the runs that follow the cursor.
func afterCursor(filter store.RunFilter, cursor uuid.UUID, order RunOrder) store.RunFilter {
	switch {
	case cursor == uuid.Nil:
	case order == OldestFirst && slices.Compare(cursor[:], filter.After[:]) > 0:
		filter.After = cursor
	case order == NewestFirst && slices.Compare(cursor[:], filter.Before[:]) < 0:
		filter.Before = cursor
	}
	return filter
}

// RunPage lists the runs that pass a filter.
func (l *Loaders) RunPage(given *RunFilter, order RunOrder, window Window) (*Page[*workflow.Run], error) {
	bounds, cursor, err := l.runBounds(window)
	if err != nil {
		return nil, err
	}
	filter, err := l.resolve(orZero(given))
	if err != nil {
		return nil, err
	}
	pages, err := l.db.RunPages(l.ctx, []store.RunFilter{afterCursor(filter, cursor, order)},
		store.RunWindow{OldestFirst: order == OldestFirst, Limit: bounds.first + 1, Offset: bounds.offset})
	if err != nil {
		return nil, err
	}
	return l.runPage(bounds, pages[0], filter.Statuses, func() (int, error) {
		counts, err := l.db.CountRuns(l.ctx, []store.RunFilter{filter})
		return counts[0], err
	})
}

// runPage loads the listed runs, and leaves out any that has moved to another status since it was listed.
func (l *Loaders) runPage(b bounds, runIDs []uuid.UUID, statuses []string, count func() (int, error)) (*Page[*workflow.Run], error) {
	page := newPage(b, runIDs, uuid.UUID.String, count)
	if _, err := l.Runs(page.Nodes); err != nil {
		return nil, err
	}
	return Converted(page, func(runID uuid.UUID) (*workflow.Run, bool) {
		run, _ := l.Run(runID) // Loaded just above.
		return run, run != nil && slices.Contains(statuses, string(run.Status))
	}), nil
}

// workflowRuns is a page of one workflow's runs. Its siblings differ in the workflow alone.
type workflowRuns struct {
	workflowID, cursor uuid.UUID
	statuses           string
	first, offset      int
}

func (w workflowRuns) filter() store.RunFilter {
	return afterCursor(store.RunFilter{WorkflowID: w.workflowID, Statuses: strings.Fields(w.statuses), Before: uuid.Max}, w.cursor, NewestFirst)
}

func (w workflowRuns) siblings(s *seen) []workflowRuns {
	return mapped(s.workflows, func(flow *blueprint.Workflow) workflowRuns {
		w.workflowID = flow.ID
		return w
	})
}

var (
	runPageOfWorkflow = &relation[workflowRuns, []uuid.UUID]{
		fetch: func(s *Shared, keys []workflowRuns) (map[workflowRuns][]uuid.UUID, error) {
			pages, err := s.db.RunPages(s.ctx, mapped(keys, workflowRuns.filter), store.RunWindow{Limit: keys[0].first + 1, Offset: keys[0].offset})
			return zip(keys, pages), err
		},
		see: func(s *seen, page workflowRuns, runIDs []uuid.UUID) {
			s.runIDs = append(s.runIDs, runIDs[:min(len(runIDs), page.first)]...)
		},
	}
	runCountOfWorkflow = &relation[workflowRuns, int]{
		fetch: func(s *Shared, keys []workflowRuns) (map[workflowRuns]int, error) {
			counts, err := s.db.CountRuns(s.ctx, mapped(keys, workflowRuns.filter))
			return zip(keys, counts), err
		},
	}
)

// RunsOf lists a workflow's runs, newest first.
func (l *Loaders) RunsOf(flow *blueprint.Workflow, given []workflow.RunStatus, window Window) (*Page[*workflow.Run], error) {
	bounds, cursor, err := l.runBounds(window)
	if err != nil {
		return nil, err
	}
	statuses := wantedStatuses(given)
	whole := workflowRuns{workflowID: flow.ID, statuses: strings.Join(statuses, " ")}
	page := workflowRuns{flow.ID, cursor, whole.statuses, bounds.first, bounds.offset}
	runIDs, err := runPageOfWorkflow.load(l.Shared, page, page.siblings)
	if err != nil {
		return nil, err
	}
	return l.runPage(bounds, runIDs, statuses, func() (int, error) { return runCountOfWorkflow.load(l.Shared, whole, whole.siblings) })
}

func zip[K comparable, V any](keys []K, values []V) map[K]V {
	zipped := make(map[K]V, len(keys))
	for i, key := range keys {
		zipped[key] = values[i]
	}
	return zipped
}
