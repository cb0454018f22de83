package loaders

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

var (
	workflowsByRef = &relation[string, *blueprint.Workflow]{
		fetch: fromCatalog(func(c *store.Catalog) *store.Memo[string, *blueprint.Workflow] { return &c.Workflows }, store.Reader.Workflows),
		see:   func(s *seen, _ string, flow *blueprint.Workflow) { s.workflows = append(s.workflows, flow) },
	}
	revisionsByKey = &relation[blueprint.RevisionKey, *blueprint.Revision]{
		fetch: fromStore(store.Reader.Revisions),
		see: func(s *seen, key blueprint.RevisionKey, revision *blueprint.Revision) {
			s.revisions = append(s.revisions, key)
			s.mention(uuid.Nil, revision.CreatedByID)
		},
	}
	definitionOfRevision = &relation[blueprint.RevisionKey, string]{fetch: fromStore(store.Reader.Definitions)}
	planOfRevision       = &relation[blueprint.RevisionKey, store.StoredPlan]{
		fetch: fromStore(store.Reader.Plans),
		see: func(s *seen, _ blueprint.RevisionKey, stored store.StoredPlan) {
			if stored.Plan != nil {
				s.mention(uuid.Nil, blueprint.Mentioned(stored.Plan)...)
			}
		},
	}
)

// Workflow finds a workflow by ID.
func (l *Loaders) Workflow(workflowID uuid.UUID) (*blueprint.Workflow, error) {
	return l.WorkflowByRef(id.Workflow.Format(workflowID))
}

// WorkflowByRef finds a workflow by key or ID.
func (l *Loaders) WorkflowByRef(ref string) (*blueprint.Workflow, error) {
	flow, err := workflowsByRef.load(l.Shared, ref, (*seen).namedWorkflows)
	if err != nil {
		return nil, err
	}
	return l.admitWorkflow(flow)
}

func (s *seen) namedWorkflows() []string {
	named, formatted := slices.Clone(s.workflowRefs), map[uuid.UUID]bool{}
	for _, key := range s.namedRevisions() {
		if !formatted[key.WorkflowID] {
			named, formatted[key.WorkflowID] = append(named, id.Workflow.Format(key.WorkflowID)), true
		}
	}
	return named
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
	if filter.Only, err = l.listedWorkflows(); err != nil {
		return nil, err
	}
	flows, err := l.db.WorkflowPage(l.ctx, filter, bounds.after, bounds.first+1)
	if err != nil {
		return nil, err
	}
	l.note(func(s *seen) { s.workflows = append(s.workflows, flows...) })
	for _, flow := range flows {
		workflowsByRef.prime(l.Shared, flow.NodeID(), flow)
	}
	page := newPage(bounds, flows, func(flow *blueprint.Workflow) string { return flow.Key },
		func() (int, error) { return l.db.CountWorkflows(l.ctx, filter) })
	shown := Converted(page, func(flow *blueprint.Workflow) (admitted *blueprint.Workflow, keep bool) {
		if err == nil {
			admitted, err = l.admitWorkflow(flow)
		}
		return admitted, admitted != nil
	})
	return shown, err
}

func texts[T ~string](values []T) []string {
	return mapped(values, func(value T) string { return string(value) })
}

func (s *seen) namedRevisions() []blueprint.RevisionKey {
	return slices.Concat(s.revisions, mapped(s.runs, (*workflow.Run).RevisionKey), mapped(s.workflows, (*blueprint.Workflow).Newest))
}

// Revision finds a revision of a workflow.
func (l *Loaders) Revision(key blueprint.RevisionKey) (*blueprint.Revision, error) {
	if shown, err := l.showsWorkflow(key.WorkflowID); !shown {
		return nil, err
	}
	return revisionsByKey.load(l.Shared, key, (*seen).namedRevisions)
}

// RevisionAt is Revision for a number that is asked of every workflow in a list.
func (l *Loaders) RevisionAt(flow *blueprint.Workflow, number int) (*blueprint.Revision, error) {
	at := func(flow *blueprint.Workflow) blueprint.RevisionKey {
		return blueprint.RevisionKey{WorkflowID: flow.ID, Number: number}
	}
	return revisionsByKey.load(l.Shared, at(flow), func(s *seen) []blueprint.RevisionKey { return mapped(s.workflows, at) })
}

// RevisionPage lists a workflow's revisions, newest first.
func (l *Loaders) RevisionPage(flow *blueprint.Workflow, window Window) (*Page[*blueprint.Revision], error) {
	bounds, err := window.check(l.limits, "revision")
	if err != nil {
		return nil, err
	}
	numbersOf, err := bounds.countdown()
	if err != nil {
		return nil, err
	}
	keysOf := func(flow *blueprint.Workflow) []blueprint.RevisionKey {
		return mapped(numbersOf(flow.RevisionNumber), func(number int) blueprint.RevisionKey {
			return blueprint.RevisionKey{WorkflowID: flow.ID, Number: number}
		})
	}
	ofEachWorkflow := func(s *seen) []blueprint.RevisionKey {
		return append(slices.Concat(mapped(s.workflows, keysOf)...), keysOf(flow)...)
	}
	revisions, err := all(keysOf(flow), func(key blueprint.RevisionKey) (*blueprint.Revision, error) {
		return revisionsByKey.load(l.Shared, key, ofEachWorkflow)
	})
	return newPage(bounds, revisions, func(revision *blueprint.Revision) string { return strconv.Itoa(revision.Number) }, counted(flow.RevisionNumber)), err
}

// largeAtOnce bounds a batch of definitions or plans, which may be a megabyte each.
const largeAtOnce = 128

// loadLarge loads a large part of a revision, with that of a bounded number of other revisions.
func loadLarge[V any](l *Loaders, r *relation[blueprint.RevisionKey, V], key blueprint.RevisionKey) (V, error) {
	return r.load(l.Shared, key, func(s *seen) []blueprint.RevisionKey {
		keys := r.unasked(l.Shared, s.namedRevisions())
		return keys[:min(len(keys), largeAtOnce)]
	})
}

// Definition finds a revision's text.
func (l *Loaders) Definition(key blueprint.RevisionKey) (string, error) {
	return loadLarge(l, definitionOfRevision, key)
}

// Plan finds a revision's compiled plan.
func (l *Loaders) Plan(key blueprint.RevisionKey) (*definition.Plan, error) {
	stored, err := loadLarge(l, planOfRevision, key)
	return stored.Plan, cmp.Or(err, stored.Damage)
}

// SeePlan says that the members of an unsaved plan are about to be asked for.
func (l *Loaders) SeePlan(plan *definition.Plan) { l.ExpectMembers(blueprint.Mentioned(plan)...) }
