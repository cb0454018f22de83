package workflow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
)

// RetryStep is what a retry does with one step of its revision.
type RetryStep struct {
	StepID string
	Kept   bool
	// Repeated says that the step has succeeded once, and is done again.
	Repeated bool
	Reason   string
}

// PreviewRetry says what a retry, or a move, would do with each step. revision is nil for the run's own.
func (r *Run) PreviewRetry(revision *int, facts RevisionFacts) ([]*RetryStep, error) {
	flow := facts.Workflow(id.Workflow.Format(r.WorkflowID))
	if flow == nil {
		return nil, NotFound("run", r.NodeID())
	}
	_, plan, err := r.retryRevision(revision, flow, facts)
	if err != nil {
		return nil, err
	}
	var steps []*RetryStep
	for _, fate := range newSuccession(r, plan).fates {
		steps = append(steps, &fate.RetryStep)
	}
	return steps, nil
}

// succession is how the steps of a run pass to its retry, whose plan may be another.
type succession struct {
	old  *Run
	plan *definition.Plan
	// fates are by the new plan's indexes.
	fates []*fate
}

type fate struct {
	RetryStep
	// source is the old step of the same ID and kind, or nil.
	source *Step
	// same says that its own definition means what it did.
	same bool
	// untouched says that neither it nor anything before it is new, changed or undone. It then receives the same values.
	untouched bool
	// keepsChildren says that a workflow step starts the same workflow after the same steps, and was not undone.
	// Those of its children that succeeded for the same input are then kept, even if the step's other keys have changed.
	keepsChildren bool
}

func newSuccession(old *Run, plan *definition.Plan) *succession {
	s := &succession{old: old, plan: plan}
	for _, spec := range plan.Steps {
		s.fates = append(s.fates, s.fateOf(spec))
	}
	for _, spec := range slices.Backward(plan.Steps) {
		s.reconsider(spec)
	}
	for _, f := range s.fates {
		f.Repeated = !f.Kept && f.source != nil && f.source.Status == StepSucceeded
	}
	return s
}

// fateOf judges a step by itself and by those before it.
func (s *succession) fateOf(spec *definition.Step) *fate {
	f := &fate{RetryStep: RetryStep{StepID: spec.ID}}
	if old := s.old.Step(spec.ID); old != nil && old.Spec().Kind() == spec.Kind() {
		f.source, f.same = old.Step, s.plan.SameStep(spec.Index, s.old.Plan, old.Index)
	}
	touchedNeed := slices.IndexFunc(spec.Needs, func(need int) bool { return !s.fates[need].untouched })
	undoBegun := f.source != nil && s.old.hasUndo(f.source, func(undo *Step) bool { return undo.Begun })
	if spec.Child != nil && f.source != nil {
		f.keepsChildren = !spec.Final && !undoBegun && touchedNeed < 0 && s.old.Plan.Steps[f.source.Index].Child.Workflow == spec.Child.Workflow
	}
	switch {
	case spec.Final:
		f.Reason = "A finally step is never kept."
	case f.source == nil:
		f.Reason = "It is new in this revision."
	case !f.same:
		f.Reason = "Its definition has changed."
	case undoBegun:
		f.Reason = "Its undo was begun."
	case touchedNeed >= 0:
		f.Reason = fmt.Sprintf("It comes after %q, which is not kept.", s.fates[spec.Needs[touchedNeed]].StepID)
	case f.source.Status == StepSucceeded:
		f.untouched, f.Kept, f.Reason = true, true, "It succeeded, and neither it nor anything before it has changed."
	case f.source.Status == StepSkipped:
		f.untouched, f.Reason = true, "It was skipped, and its condition is evaluated again."
	default:
		f.untouched, f.Reason = true, "It has not succeeded."
	}
	if f.keepsChildren && !f.Kept && f.source.Children.Succeeded > 0 && !f.source.RepeatsChildren {
		f.Reason = strings.TrimSuffix(f.Reason, ".") + ", but its children that succeeded are kept."
	}
	return f
}

// reconsider judges a step again by those after it.
func (s *succession) reconsider(spec *definition.Step) {
	anyAfter := func(test func(later *fate) bool) bool {
		for index := spec.Index + 1; index < len(s.fates); index++ {
			if s.plan.Upstream(spec.Index, index) && test(s.fates[index]) {
				return true
			}
		}
		return false
	}
	switch f := s.fates[spec.Index]; {
	case !f.untouched:
	case spec.ContinueOnError && f.source.Status == StepFailed:
		// Giving it an output now would pass that output to steps after a gate that never saw it.
		if f.Kept = anyAfter(func(later *fate) bool { return later.Kept }); f.Kept {
			f.Reason = "It failed, and work that is kept went on without it."
		}
	case f.Kept && spec.Delay != nil && spec.Delay.Window != nil:
		if anyAfter(func(later *fate) bool { return !later.Kept && (!later.untouched || later.source.Status != StepSkipped) }) {
			f.Kept, f.Reason = false, "Work after it is still to be done, so it waits for its window again."
		}
	}
}

// newIndex gives the place of an old step in the new plan, and reports false if it has none. It leaves everyStep as it is.
func (s *succession) newIndex(oldIndex int) (int, bool) {
	if oldIndex == everyStep {
		return everyStep, true
	}
	spec := s.plan.StepByID(s.old.Plan.Steps[oldIndex].ID)
	if spec == nil || s.fates[spec.Index].source == nil {
		return 0, false
	}
	return spec.Index, true
}

// hasUndo reports whether some undo of the step passes a test.
func (r *Run) hasUndo(step *Step, test func(undo *Step) bool) bool {
	return slices.ContainsFunc(r.Plan.Steps, func(spec *definition.Step) bool {
		return spec.Undoes != nil && *spec.Undoes == step.Index && test(r.Latest[spec.Index])
	})
}
