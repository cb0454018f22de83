package loaders

import (
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// This file decides what exists for a viewer. Every run passes through admitRun,
// every workflow through admitWorkflow and every member through showsMember. A
// part of one of those is found only by way of it. A list also tells the store
// what its viewer may read, so that pages stay full and counts are right.

var accessOfSpace = &relation[struct{}, store.AccessByWorkflow]{
	fetch: func(s *Shared, _ []struct{}) (map[struct{}]store.AccessByWorkflow, error) {
		catalog := s.knownCatalog()
		if catalog == nil {
			var err error
			if catalog, err = s.db.Catalog(s.ctx); err != nil {
				return nil, err
			}
			s.note(func(*seen) { s.catalog = catalog })
		}
		access, err := s.db.Access(s.ctx, catalog)
		return map[struct{}]store.AccessByWorkflow{{}: access}, err
	},
}

func (s *Shared) access() (store.AccessByWorkflow, error) {
	if catalog := s.knownCatalog(); catalog != nil && catalog.KnownAccess() != nil {
		return catalog.KnownAccess(), nil
	}
	return accessOfSpace.load(s, struct{}{}, alone)
}

// ReadsAllOf reports whether the viewer may read every run of a workflow.
func (l *Loaders) ReadsAllOf(workflowID uuid.UUID) (bool, error) {
	if l.knownAdmin() {
		return true, nil
	}
	byWorkflow, err := l.access()
	access, exists := byWorkflow[workflowID]
	if !exists {
		return false, err
	}
	viewer, err := l.reader()
	return access.MayReadAll(viewer), err
}

// admitRun returns a run if the viewer may read it, and otherwise nil.
func (l *Loaders) admitRun(run *workflow.Run) (*workflow.Run, error) {
	if run == nil {
		return nil, nil
	}
	if !l.admitted[run.ID] && !run.Includes(l.viewerID()) {
		if readable, err := l.ReadsAllOf(run.WorkflowID); !readable {
			return nil, err
		}
	}
	l.admit(run.ID, run.WorkflowID)
	return run, nil
}

// admitDamage returns the error of a run that cannot be decoded, but only to a viewer who may
// read every run. Nothing says who is in such a run, so for anyone else it does not exist.
func (l *Loaders) admitDamage(damage error) error {
	if restriction, err := l.readership(uuid.Nil); restriction != nil || err != nil {
		return err
	}
	return damage
}

// admit records runs and workflows that this answer may show, so that they are not judged again.
func (l *Loaders) admit(ids ...uuid.UUID) {
	if l.admitted == nil {
		l.admitted = map[uuid.UUID]bool{}
	}
	for _, admittedID := range ids {
		l.admitted[admittedID] = true
	}
}

// readership says what the viewer may read of one workflow or, for the zero ID, of all. It is nil if that is every run.
func (l *Loaders) readership(workflowID uuid.UUID) (*store.Readership, error) {
	if workflowID != uuid.Nil {
		if readable, err := l.ReadsAllOf(workflowID); readable || err != nil {
			return nil, err
		}
		return &store.Readership{MemberID: l.viewerID()}, nil
	}
	viewer, err := l.reader()
	if err != nil || viewer.Access == member.AccessAdmin {
		return nil, err
	}
	byWorkflow, err := l.access()
	readership := &store.Readership{MemberID: l.viewerID()}
	for workflowID, access := range byWorkflow {
		if access.MayReadAll(viewer) {
			readership.Granted = append(readership.Granted, workflowID)
		} else {
			readership.Restricted = append(readership.Restricted, workflowID)
		}
	}
	// A guest is restricted even in a workflow that is made after this.
	if len(readership.Restricted) == 0 && !viewer.Guest {
		return nil, err
	}
	return readership, err
}

// admitWorkflow returns a workflow as the viewer may see it, or nil.
func (l *Loaders) admitWorkflow(flow *blueprint.Workflow) (*blueprint.Workflow, error) {
	if flow == nil {
		return nil, nil
	}
	viewer, err := l.guest()
	if err != nil {
		return nil, err
	}
	if viewer == nil {
		return flow, nil
	}
	if !l.admitted[flow.ID] && !flow.Access.MaySee(viewer) {
		if hasRun, err := l.hasRunOf(flow); !hasRun {
			return nil, err
		}
	}
	// A guest is not told which other groups use the workflow. They may be other customers.
	shown, notTheirs := *flow, func(group string) bool { return !viewer.InGroup(group) }
	shown.Access.Starters = slices.DeleteFunc(slices.Clone(flow.Access.Starters), notTheirs)
	shown.Access.Readers = slices.DeleteFunc(slices.Clone(flow.Access.Readers), notTheirs)
	return &shown, nil
}

// showsWorkflow reports whether the viewer may see a workflow's revisions. It reads the workflow only for a guest.
func (l *Loaders) showsWorkflow(workflowID uuid.UUID) (bool, error) {
	viewer, err := l.guest()
	if err != nil || viewer == nil || l.admitted[workflowID] {
		return err == nil, err
	}
	flow, err := l.Workflow(workflowID)
	return flow != nil, err
}

// listedWorkflows returns the workflows that a guest's list has. It is nil for anyone else, whose list has them all.
func (l *Loaders) listedWorkflows() ([]uuid.UUID, error) {
	viewer, err := l.guest()
	if err != nil || viewer == nil {
		return nil, err
	}
	byWorkflow, err := l.access()
	listed := []uuid.UUID{}
	for workflowID, access := range byWorkflow {
		if access.MaySee(viewer) {
			listed = append(listed, workflowID)
		}
	}
	return listed, err
}

// showsMember reports whether a member exists for the viewer. For a guest, those are the
// members that a run in this answer names, and those in their list of members.
func (l *Loaders) showsMember(memberID uuid.UUID) (bool, error) {
	if l.isSelf(memberID) {
		return true, nil
	}
	viewer, err := l.guest()
	if err != nil {
		return false, err
	}
	if viewer == nil || l.namedByAdmittedRun(memberID) {
		return true, nil
	}
	companions, err := l.companions()
	return companions[memberID], err
}

func (l *Loaders) namedByAdmittedRun(memberID uuid.UUID) bool {
	if l.named[memberID] {
		return true
	}
	l.note(func(s *seen) {
		if progress := len(l.admitted) + s.size(); progress != l.namedAt {
			l.named, l.namedAt = s.membersIn(func(runID uuid.UUID) bool { return l.admitted[runID] }), progress
		}
	})
	return l.named[memberID]
}

// listedMembers returns the members that a guest's list has. It is nil for anyone else, whose list has them all.
func (l *Loaders) listedMembers() ([]uuid.UUID, error) {
	viewer, err := l.guest()
	if err != nil || viewer == nil {
		return nil, err
	}
	companions, err := l.companions()
	return slices.AppendSeq([]uuid.UUID{l.viewerID()}, maps.Keys(companions)), err
}

// companionRuns is how many of a guest's newest runs their list of members is made from.
// It keeps the list's cost from growing with their history.
const companionRuns = 200

// companions finds the members in the newest runs that a guest may read.
func (l *Loaders) companions() (map[uuid.UUID]bool, error) {
	if l.companionIDs != nil {
		return l.companionIDs, nil
	}
	filter, err := l.resolve(RunFilter{})
	if err != nil {
		return nil, err
	}
	pages, err := l.db.RunPages(l.ctx, []store.RunFilter{filter}, store.RunWindow{Limit: companionRuns})
	if err != nil {
		return nil, err
	}
	// These runs are not in the answer, so they are read apart from the loaders and become no batch's siblings.
	found, err := l.db.Runs(l.ctx, pages[0])
	if err != nil {
		return nil, err
	}
	theirs := seen{runs: slices.Collect(maps.Values(found.Runs))}
	l.companionIDs = theirs.membersIn(func(uuid.UUID) bool { return true })
	return l.companionIDs, nil
}
