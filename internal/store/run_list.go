package store

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// RunFilter narrows a list of runs. A zero field adds no condition, except for Statuses and Before, which always apply.
type RunFilter struct {
	Statuses []string
	// After and Before bound the runs' IDs, which sort by creation.
	After, Before                          uuid.UUID
	WorkflowID, CreatedByID, ParticipantID uuid.UUID
	IssueID                                *string
	Stuck                                  *bool
	// Readership must be nil if WorkflowID is one of its granted workflows.
	Readership *Readership
}

// Readership limits a list to what one member may read: every run of the granted
// workflows and, of the restricted ones, the runs that they started or take part in.
type Readership struct {
	MemberID            uuid.UUID
	Granted, Restricted []uuid.UUID
}

// RunWindow is the part of a list to read.
type RunWindow struct {
	OldestFirst   bool
	Limit, Offset int
}

// RunPages lists the IDs of the runs that pass each filter. The filters may differ only in which workflow they name.
func (r Reader) RunPages(ctx context.Context, filters []RunFilter, window RunWindow) ([][]uuid.UUID, error) {
	scans, err := r.planRuns(ctx, filters, false)
	if err != nil {
		return make([][]uuid.UUID, len(filters)), err
	}
	return r.runPages(ctx, scans, filters, window)
}

func (r Reader) runPages(ctx context.Context, scans []runScan, filters []RunFilter, window RunWindow) ([][]uuid.UUID, error) {
	pages := make([][]uuid.UUID, len(filters))
	err := r.each(ctx, func(rows pgx.Rows) error {
		ordinal, runID := 1, uuid.Nil
		err := rows.Scan(&ordinal, intoID(&runID))
		pages[ordinal-1] = append(pages[ordinal-1], runID)
		return err
	}, pageOfRuns(scans, window.OldestFirst), runArguments(filters, window)...)
	return pages, err
}

// CountRuns counts the runs that pass each filter, as RunPages would list them.
func (r Reader) CountRuns(ctx context.Context, filters []RunFilter) ([]int, error) {
	counts := make([]int, len(filters))
	scans, err := r.planRuns(ctx, filters, true)
	if err != nil {
		return counts, err
	}
	err = r.each(ctx, func(rows pgx.Rows) error {
		ordinal, count := 1, 0
		err := rows.Scan(&ordinal, &count)
		counts[ordinal-1] = count
		return err
	}, countOfRuns(scans), runArguments(filters, RunWindow{})...)
	return counts, err
}

// planRuns chooses the scans that make up a list. For a count, no run is in two of them.
func (r Reader) planRuns(ctx context.Context, filters []RunFilter, counting bool) ([]runScan, error) {
	f := filters[0]
	byIssueOrStuck, byPeople := f.issueAndStuck(), f.people(joinedBy, startedBy)
	if f.WorkflowID != uuid.Nil {
		byPeople = f.inWorkflow()
	}
	whole := newRunScan(listedWorkflow, f.Stuck, byIssueOrStuck, byPeople)
	if f.Readership == nil {
		return []runScan{whole}, nil
	}
	if len(byIssueOrStuck) == 0 {
		return f.readableScans(counting), nil
	}
	// The indexes by issue and of stuck runs do not have the workflow, so they are checked run
	// by run. That is the longer way only if they hold many runs and the member may read few.
	everyReadable := f
	everyReadable.IssueID, everyReadable.Stuck = nil, nil
	fewReadable := false
	many, err := r.holdMany(ctx, []runScan{newRunScan(listedWorkflow, nil, byIssueOrStuck[:1])}, f)
	if err == nil && many {
		many, err = r.holdMany(ctx, everyReadable.readableScans(false), f)
		fewReadable = !many
	}
	if fewReadable {
		return f.readableScans(counting), err
	}
	whole.checks = append(whole.checks, isReadable)
	return []runScan{whole}, err
}

// manyRuns is about as many as can be checked one by one in the time that a page takes to answer.
const manyRuns = 250

func (r Reader) holdMany(ctx context.Context, scans []runScan, f RunFilter) (bool, error) {
	beyond, err := r.runPages(ctx, scans, []RunFilter{f}, RunWindow{Limit: 1, Offset: manyRuns})
	return len(beyond[0]) > 0, err
}

// readableScans cover what a readership allows: the granted workflows, and the member's own runs in the others.
func (f RunFilter) readableScans(counting bool) (scans []runScan) {
	byPeople, byIssueOrStuck := f.people(joinedInWorkflow, startedInWorkflow), f.issueAndStuck()
	restricted := listedWorkflow
	if f.WorkflowID == uuid.Nil {
		restricted = restrictedWorkflows
		scans = append(scans, newRunScan(grantedWorkflows, f.Stuck, f.inWorkflow(), byIssueOrStuck))
	}
	started := newRunScan(restricted, f.Stuck, []runCondition{startedInWorkflow(readerParameter)}, byPeople, byIssueOrStuck)
	joined := newRunScan(restricted, f.Stuck, []runCondition{joinedInWorkflow(readerParameter)}, byPeople, byIssueOrStuck)
	if counting {
		joined.checks = append(joined.checks, `r.created_by <> `+readerParameter)
	}
	return append(scans, started, joined)
}

// issueAndStuck lists the filter's conditions that few runs are likely to meet.
func (f RunFilter) issueAndStuck() (conditions []runCondition) {
	if f.IssueID != nil {
		conditions = append(conditions, ofIssue)
	}
	if f.Stuck != nil && *f.Stuck {
		conditions = append(conditions, isStuck)
	}
	return conditions
}

// people lists the filter's conditions on members, in the given forms.
func (f RunFilter) people(joined, started func(member string) runCondition) (conditions []runCondition) {
	if f.ParticipantID != uuid.Nil {
		conditions = append(conditions, joined(participantParameter))
	}
	if f.CreatedByID != uuid.Nil {
		conditions = append(conditions, started(creatorParameter))
	}
	return conditions
}

// inWorkflow lists the conditions that keep a scan to one workflow and to the filter's members.
func (f RunFilter) inWorkflow() []runCondition {
	if byPeople := f.people(joinedInWorkflow, startedInWorkflow); len(byPeople) > 0 {
		return byPeople
	}
	return []runCondition{ofWorkflow}
}
