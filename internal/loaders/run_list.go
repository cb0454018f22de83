package loaders

import (
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// RunFilter is the schema's RunFilter. Nil fields and an empty Status do not narrow the list.
type RunFilter struct {
	WorkflowID, IssueID, CreatedByID, ParticipantID *string
	Status                                          []workflow.RunStatus
	Stuck                                           *bool
	CreatedAfter, CreatedBefore                     *time.Time
	EndedAfter, EndedBefore                         *time.Time
	Search, AtStep                                  *string
	Labels                                          []workflow.Label
	RevisionNumber                                  *int
}

// RunOrder is a value of the schema's RunOrder.
type RunOrder string

// The orders of a list of runs.
const (
	NewestFirst RunOrder = "NEWEST_FIRST"
	OldestFirst RunOrder = "OLDEST_FIRST"
)

func wantedStatuses(given []workflow.RunStatus) []string {
	return texts(slices.DeleteFunc(workflow.RunStatuses(), func(status workflow.RunStatus) bool { return len(given) > 0 && !slices.Contains(given, status) }))
}

// nothing stands for a workflow or member that does not exist, so that a filter on it matches no run.
func nothing() uuid.UUID { return uuid.Max }

// workflowID and memberID resolve a filter's argument. They need not hide anything: a
// list has only what the viewer may read, so a hidden name matches as little as an unknown one.

func (l *Loaders) workflowID(ref *string) (uuid.UUID, error) {
	if ref == nil {
		return uuid.Nil, nil
	}
	flow, err := workflowsByRef.load(l.Shared, *ref, alone)
	if flow == nil {
		return nothing(), err
	}
	return flow.ID, err
}

func (l *Loaders) memberID(ref *string) (uuid.UUID, error) {
	if ref == nil {
		return uuid.Nil, nil
	}
	found, err := l.db.MembersByRef(l.ctx, []string{*ref})
	if found[*ref] == nil {
		return nothing(), err
	}
	return found[*ref].ID, err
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
	if err := l.resolveSearch(given, &filter); err != nil {
		return filter, err
	}
	if filter.CreatedByID, err = l.memberID(given.CreatedByID); err != nil {
		return filter, err
	}
	if filter.ParticipantID, err = l.memberID(given.ParticipantID); err != nil {
		return filter, err
	}
	// The viewer may read all of their own runs.
	if filter.CreatedByID != l.viewerID() && filter.ParticipantID != l.viewerID() {
		filter.Readership, err = l.readership(filter.WorkflowID)
	}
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

// runPage loads the listed runs, and leaves out any that has changed its status, or become unreadable, since it was listed.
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
	// onlyOf is the viewer if they may read only their own runs of the workflow, and otherwise zero.
	onlyOf        uuid.UUID
	statuses      string
	first, offset int
}

// of returns the same page of another workflow.
func (w workflowRuns) of(flow *blueprint.Workflow, viewer *member.Member) workflowRuns {
	if w.workflowID, w.onlyOf = flow.ID, viewer.ID; flow.Access.MayReadAll(viewer) {
		w.onlyOf = uuid.Nil
	}
	return w
}

func (w workflowRuns) filter() store.RunFilter {
	filter := store.RunFilter{WorkflowID: w.workflowID, Statuses: strings.Fields(w.statuses), Before: uuid.Max}
	if w.onlyOf != uuid.Nil {
		filter.Readership = &store.Readership{MemberID: w.onlyOf}
	}
	return afterCursor(filter, w.cursor, NewestFirst)
}

// loadOfWorkflow loads a page or a count for a workflow. Its siblings are the workflows of which the viewer may read as much.
func loadOfWorkflow[V any](l *Loaders, r *relation[workflowRuns, V], page workflowRuns, flow *blueprint.Workflow) (none V, err error) {
	viewer, err := l.reader()
	if err != nil {
		return none, err
	}
	page = page.of(flow, viewer)
	return r.load(l.Shared, page, func(s *seen) []workflowRuns {
		pages := mapped(s.workflows, func(other *blueprint.Workflow) workflowRuns { return page.of(other, viewer) })
		return slices.DeleteFunc(pages, func(other workflowRuns) bool { return other.onlyOf != page.onlyOf })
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
	whole := workflowRuns{statuses: strings.Join(statuses, " ")}
	runIDs, err := loadOfWorkflow(l, runPageOfWorkflow, workflowRuns{cursor: cursor, statuses: whole.statuses, first: bounds.first, offset: bounds.offset}, flow)
	if err != nil {
		return nil, err
	}
	return l.runPage(bounds, runIDs, statuses, func() (int, error) { return loadOfWorkflow(l, runCountOfWorkflow, whole, flow) })
}

// hasRunOf reports whether the viewer may read any run of a workflow.
func (l *Loaders) hasRunOf(flow *blueprint.Workflow) (bool, error) {
	runIDs, err := loadOfWorkflow(l, runPageOfWorkflow, workflowRuns{statuses: strings.Join(wantedStatuses(nil), " ")}, flow)
	return len(runIDs) > 0, err
}

func zip[K comparable, V any](keys []K, values []V) map[K]V {
	zipped := make(map[K]V, len(keys))
	for i, key := range keys {
		zipped[key] = values[i]
	}
	return zipped
}
