package loaders

import (
	"context"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Workflow finds a workflow by ID.
func (l *Loaders) Workflow(workflowID uuid.UUID) (*blueprint.Workflow, error) {
	return l.WorkflowByRef(id.Workflow.Format(workflowID))
}

// WorkflowByRef finds a workflow by key or ID.
func (l *Loaders) WorkflowByRef(ref string) (*blueprint.Workflow, error) {
	return l.workflows.load(l, ref, func(s *seen) []string {
		return append(mapped(s.namedRevisions(), func(key blueprint.RevisionKey) string { return id.Workflow.Format(key.WorkflowID) }), s.workflowRefs...)
	}, noting(l, l.db.Workflows, func(s *seen, _ string, flow *blueprint.Workflow) { s.workflows = append(s.workflows, flow) }))
}

// WorkflowQuery is the arguments of a list of workflows.
type WorkflowQuery struct {
	Statuses []blueprint.Status
	Search   *string
	Window
}

// WorkflowPage lists workflows in key order.
func (l *Loaders) WorkflowPage(query WorkflowQuery) (*Page[*blueprint.Workflow], error) {
	filter := store.WorkflowFilter{Statuses: texts(query.Statuses), Search: searchText(query.Search)}
	bounds, err := query.check(l.limits, "workflow")
	if err != nil {
		return nil, err
	}
	flows, err := l.db.WorkflowPage(l.ctx, filter, bounds.after, bounds.first+1)
	if err != nil {
		return nil, err
	}
	l.note(func(s *seen) {
		s.workflows = append(s.workflows, flows...)
		for _, flow := range flows {
			l.workflows.prime(flow.NodeID(), flow)
		}
	})
	return newPage(bounds, flows, func(flow *blueprint.Workflow) string { return flow.Key },
		func() (int, error) { return l.db.CountWorkflows(l.ctx, filter) }), nil
}

func texts[T ~string](values []T) []string {
	return mapped(values, func(value T) string { return string(value) })
}

func (s *seen) namedRevisions() []blueprint.RevisionKey {
	return slices.Concat(s.revisions, mapped(s.runs, (*workflow.Run).RevisionKey), mapped(s.workflows, (*blueprint.Workflow).Newest))
}

// Revision finds a revision of a workflow.
func (l *Loaders) Revision(key blueprint.RevisionKey) (*blueprint.Revision, error) {
	return l.revisions.load(l, key, (*seen).namedRevisions, l.fetchRevisions)
}

// RevisionAt is Revision for a number that is asked of every workflow in a list.
func (l *Loaders) RevisionAt(flow *blueprint.Workflow, number int) (*blueprint.Revision, error) {
	at := func(flow *blueprint.Workflow) blueprint.RevisionKey {
		return blueprint.RevisionKey{WorkflowID: flow.ID, Number: number}
	}
	return l.revisions.load(l, at(flow), func(s *seen) []blueprint.RevisionKey { return mapped(s.workflows, at) }, l.fetchRevisions)
}

func (l *Loaders) fetchRevisions(ctx context.Context, keys []blueprint.RevisionKey) (map[blueprint.RevisionKey]*blueprint.Revision, error) {
	return noting(l, l.db.Revisions, func(s *seen, key blueprint.RevisionKey, revision *blueprint.Revision) {
		s.revisions, s.memberIDs = append(s.revisions, key), append(s.memberIDs, revision.CreatedByID)
	})(ctx, keys)
}

// RevisionPage lists a workflow's revisions, newest first.
func (l *Loaders) RevisionPage(flow *blueprint.Workflow, window Window) (*Page[*blueprint.Revision], error) {
	bounds, err := window.check(l.limits, "revision")
	if err != nil {
		return nil, err
	}
	before, err := bounds.number()
	if err != nil {
		return nil, err
	}
	// Revisions are numbered without gaps, so a page is a range of numbers.
	keysOf := func(flow *blueprint.Workflow) (keys []blueprint.RevisionKey) {
		newest := flow.RevisionNumber
		if bounds.after != "" {
			newest = min(newest, before-1)
		}
		for number := newest - bounds.offset; number >= 1 && len(keys) <= bounds.first; number-- {
			keys = append(keys, blueprint.RevisionKey{WorkflowID: flow.ID, Number: number})
		}
		return keys
	}
	siblings := func(s *seen) []blueprint.RevisionKey {
		return append(slices.Concat(mapped(s.workflows, keysOf)...), keysOf(flow)...)
	}
	revisions, err := all(keysOf(flow), func(key blueprint.RevisionKey) (*blueprint.Revision, error) {
		return l.revisions.load(l, key, siblings, l.fetchRevisions)
	})
	return newPage(bounds, revisions, func(revision *blueprint.Revision) string { return strconv.Itoa(revision.Number) }, counted(flow.RevisionNumber)), err
}

// largeAtOnce bounds a batch of definitions or plans, which may be a megabyte each.
const largeAtOnce = 128

// unasked takes the first few keys that a relation has not been asked for.
func unasked[K comparable, V any](r *relation[K, V], keys []K) []K {
	picked := map[K]bool{}
	return slices.DeleteFunc(keys, func(key K) bool {
		if r.thunks[key] != nil || picked[key] || len(picked) >= largeAtOnce {
			return true
		}
		picked[key] = true
		return false
	})
}

// Definition finds a revision's text.
func (l *Loaders) Definition(key blueprint.RevisionKey) (string, error) {
	return l.definitions.load(l, key, func(s *seen) []blueprint.RevisionKey { return unasked(&l.definitions, s.namedRevisions()) }, l.db.Definitions)
}

// Plan finds a revision's compiled plan.
func (l *Loaders) Plan(key blueprint.RevisionKey) (*definition.Plan, error) {
	return l.plans.load(l, key, func(s *seen) []blueprint.RevisionKey { return unasked(&l.plans, s.namedRevisions()) },
		noting(l, l.db.Plans, func(s *seen, _ blueprint.RevisionKey, plan *definition.Plan) { s.seePlan(plan) }))
}

// SeePlan says that the members of a plan that was not loaded here are about to be asked for.
func (l *Loaders) SeePlan(plan *definition.Plan) { l.note(func(s *seen) { s.seePlan(plan) }) }

func (s *seen) seePlan(plan *definition.Plan) {
	s.memberIDs = append(s.memberIDs, blueprint.Mentioned(plan)...)
}
