package loaders

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/search"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// resolveSearch adds the conditions on a run's text, labels, revision, open steps and end to a filter whose workflow is resolved.
func (l *Loaders) resolveSearch(given RunFilter, filter *store.RunFilter) error {
	check := l.limits.Check()
	needsWorkflow := func(field string) {
		if given.WorkflowID == nil {
			check.Refuse(fault.Invalid(field, "%s needs workflowId, since each workflow has its own steps and revisions", field))
		}
	}
	if check.Name("search", given.Search); check.Err() == nil && strings.TrimSpace(orZero(given.Search)) != "" {
		// Punctuation alone finds nothing, rather than every run, since lists are also used to cancel and erase.
		if filter.Terms = search.WordTerms(*given.Search); len(filter.Terms) == 0 {
			filter.Statuses = nil
		}
	}
	if len(given.Labels) > definition.MaxLabels {
		return fault.New(fault.LimitExceeded, "a filter takes at most %d labels, as many as a run can have, not %d", definition.MaxLabels, len(given.Labels)).With("field", "labels")
	}
	for _, label := range given.Labels {
		check.Name("labels", &label.Name)
		check.Name("labels", &label.Value)
		filter.Terms = append(filter.Terms, search.Label(label.Name, label.Value))
	}
	if given.RevisionNumber != nil {
		needsWorkflow("revisionNumber")
		filter.Terms = append(filter.Terms, search.Revision(filter.WorkflowID, *given.RevisionNumber))
	}
	if given.AtStep != nil {
		needsWorkflow("atStep")
		check.Name("atStep", given.AtStep)
		filter.AtStep = given.AtStep
		filter.Statuses = slices.DeleteFunc(filter.Statuses, func(status string) bool { return status != string(workflow.RunRunning) })
	}
	if given.EndedAfter != nil || given.EndedBefore != nil {
		filter.Ended = &store.Period{After: orZero(given.EndedAfter), Before: lastDateTime}
	}
	if given.EndedBefore != nil {
		filter.Ended.Before = given.EndedBefore.Add(time.Microsecond - 1) // The database drops what is finer.
	}
	return check.Err()
}

var lastDateTime = time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC)

// StepCount is how many runs are open at a step.
type StepCount struct {
	StepID string
	Count  int
}

var openStepsOfWorkflow = &relation[workflowRuns, map[string]int]{
	fetch: func(s *Shared, keys []workflowRuns) (map[workflowRuns]map[string]int, error) {
		counts, err := s.db.OpenSteps(s.ctx, mapped(keys, workflowRuns.filter))
		return zip(keys, counts), err
	},
}

// OpenSteps counts the runs that the viewer may read at each step of a workflow's newest revision, in
// order. After those come the steps that only other revisions have, if runs are open at them.
func (l *Loaders) OpenSteps(flow *blueprint.Workflow) (counts []StepCount, err error) {
	open, err := loadOfWorkflow(l, openStepsOfWorkflow, workflowRuns{statuses: string(workflow.RunRunning)}, flow)
	if err != nil {
		return nil, err
	}
	plan, err := l.Plan(flow.Newest())
	if err != nil {
		return nil, err
	}
	others := maps.Clone(open)
	for _, step := range plan.Steps {
		counts = append(counts, StepCount{step.ID, open[step.ID]})
		delete(others, step.ID)
	}
	for _, stepID := range slices.Sorted(maps.Keys(others)) {
		counts = append(counts, StepCount{stepID, others[stepID]})
	}
	return counts, nil
}
