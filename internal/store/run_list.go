package store

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/search"
)

// RunFilter narrows a list of runs. A zero field adds no condition, except for Statuses and Before, which always apply.
type RunFilter struct {
	Statuses []string
	// After and Before bound the runs' IDs, which sort by creation.
	After, Before                          uuid.UUID
	WorkflowID, CreatedByID, ParticipantID uuid.UUID
	IssueID                                *string
	Stuck                                  *bool
	// AtStep is the ID of a step that is open.
	AtStep *string
	// Terms must all be found in a run. They and Ended need a list of one filter.
	Terms []search.Term
	Ended *Period
	// Readership must be nil if WorkflowID is one of its granted workflows.
	Readership *Readership
}

// Period is a stretch of time that includes neither of its ends.
type Period struct{ After, Before time.Time }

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
	if filters[0].needsFinding() {
		page, err := r.findRuns(ctx, filters[0], window)
		return [][]uuid.UUID{page}, err
	}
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
	if filters[0].needsFinding() {
		count, err := r.countFound(ctx, filters[0])
		return []int{count}, err
	}
	return r.countScanned(ctx, filters)
}

func (r Reader) countScanned(ctx context.Context, filters []RunFilter) ([]int, error) {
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

// OpenSteps counts the runs that pass each filter by the steps that are open in them.
func (r Reader) OpenSteps(ctx context.Context, filters []RunFilter) ([]map[string]int, error) {
	counts := column(filters, func(RunFilter) map[string]int { return map[string]int{} })
	scans, err := r.planRuns(ctx, filters, true)
	if err != nil {
		return counts, err
	}
	err = r.each(ctx, func(rows pgx.Rows) error {
		ordinal, stepID, count := 1, "", 0
		err := rows.Scan(&ordinal, &stepID, &count)
		counts[ordinal-1][stepID] = count
		return err
	}, countOfOpenSteps(scans), runArguments(filters, RunWindow{})...)
	return counts, err
}

// fewRuns is about as many as can be checked one by one in the time that a page takes to answer.
const fewRuns = 250

// planRuns chooses the scans that make up a list. For a count, no run is in two of them.
func (r Reader) planRuns(ctx context.Context, filters []RunFilter, counting bool) ([]runScan, error) {
	scans, err := r.chooseIndexes(ctx, filters, counting)
	for i := range scans {
		scans[i].checks = append(scans[i].checks, filters[0].rowChecks()...)
	}
	return scans, err
}

// rowChecks are the conditions that no scan has an index for.
func (f RunFilter) rowChecks() (checks []string) {
	if f.AtStep != nil {
		checks = append(checks, isAtStep)
	}
	if len(f.Terms) > 0 {
		checks = append(checks, hasTerms)
	}
	if f.Ended != nil {
		checks = append(checks, endedInPeriod)
	}
	return checks
}

// allChecks test the row r of run against the whole filter, except for After and Before.
func (f RunFilter) allChecks() []string {
	checks := append(f.rowChecks(), hasStatus)
	for _, condition := range append(f.issueAndStuck(ofIssue, isStuck), f.people(joinedBy, startedBy)...) {
		checks = append(checks, condition.check)
	}
	if f.WorkflowID != uuid.Nil {
		checks = append(checks, ofWorkflow.check)
	}
	if f.Stuck != nil && !*f.Stuck {
		checks = append(checks, isNotStuck)
	}
	if f.Readership != nil {
		checks = append(checks, isReadable)
	}
	return checks
}

func (r Reader) chooseIndexes(ctx context.Context, filters []RunFilter, counting bool) ([]runScan, error) {
	f := filters[0]
	byIssueOrStuck, byPeople := f.issueAndStuck(ofIssue, isStuck), f.people(joinedBy, startedBy)
	if f.WorkflowID != uuid.Nil {
		byPeople = orWorkflow(f.people(joinedInWorkflow, startedInWorkflow))
	}
	whole := newRunScan(listedWorkflow, f.Stuck, byIssueOrStuck, byPeople)
	if f.Readership == nil {
		return []runScan{whole}, nil
	}
	if len(byIssueOrStuck) > 0 {
		// An issue mostly has a few runs, and checking those is quicker than visiting every workflow.
		beyond, err := r.runPages(ctx, []runScan{newRunScan(listedWorkflow, nil, byIssueOrStuck[:1])}, filters[:1], RunWindow{Limit: 1, Offset: fewRuns})
		if len(beyond[0]) == 0 {
			whole.checks = append(whole.checks, isReadable)
			return []runScan{whole}, err
		}
	}
	return f.readableScans(counting), nil
}

// readableScans cover what a readership allows: the granted workflows, and the member's own runs in the others.
func (f RunFilter) readableScans(counting bool) (scans []runScan) {
	conditions := append(f.issueAndStuck(ofIssueInWorkflow, isStuckInWorkflow), f.people(joinedInWorkflow, startedInWorkflow)...)
	restricted := listedWorkflow
	if f.WorkflowID == uuid.Nil {
		restricted = restrictedWorkflows
		scans = append(scans, newRunScan(grantedWorkflows, f.Stuck, orWorkflow(conditions)))
	}
	started := newRunScan(restricted, f.Stuck, []runCondition{startedInWorkflow(readerParameter)}, conditions)
	joined := newRunScan(restricted, f.Stuck, []runCondition{joinedInWorkflow(readerParameter)}, conditions)
	if counting {
		joined.checks = append(joined.checks, `r.created_by <> `+readerParameter)
	}
	return append(scans, started, joined)
}

// issueAndStuck lists the filter's conditions that few runs are likely to meet, in the given forms.
func (f RunFilter) issueAndStuck(issue, stuck runCondition) (conditions []runCondition) {
	if f.IssueID != nil {
		conditions = append(conditions, issue)
	}
	if f.Stuck != nil && *f.Stuck {
		conditions = append(conditions, stuck)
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

// orWorkflow returns conditions that each keep a scan to one workflow or, if there are none, the condition on the workflow alone.
func orWorkflow(conditions []runCondition) []runCondition {
	if len(conditions) == 0 {
		return []runCondition{ofWorkflow}
	}
	return conditions
}
