package workflow

import (
	"slices"

	"github.com/quorate-project/quorate/internal/definition"
)

// keptByRetry says, for each step of an ended run, whether a retry takes over its outcome.
func (r *Run) keptByRetry() []bool {
	// A step that an undo has touched is done again, with all that was built on it.
	redone := make([]bool, len(r.Latest))
	for _, spec := range r.Plan.Steps {
		if spec.Undoes != nil && r.Latest[spec.Index].Begun {
			redone[*spec.Undoes] = true
		}
	}
	kept := make([]bool, len(r.Latest))
	for index, spec := range r.Plan.Steps {
		redone[index] = redone[index] || spec.Final || slices.ContainsFunc(spec.Needs, func(need int) bool { return redone[need] })
		kept[index] = !redone[index] && r.Latest[index].Status == StepSucceeded
	}
	anyAfter := func(index int, test func(later *Step) bool) bool {
		return slices.ContainsFunc(r.Latest[index+1:], func(later *Step) bool { return r.Plan.Upstream(index, later.Index) && test(later) })
	}
	for index, spec := range slices.Backward(r.Plan.Steps) {
		switch {
		case redone[index]:
		case spec.ContinueOnError && r.Latest[index].Status == StepFailed:
			// Later work went on without its output. Giving it one now would pass that output to steps after a gate that never saw it.
			kept[index] = anyAfter(index, func(later *Step) bool { return kept[later.Index] })
		case kept[index] && spec.Delay != nil && spec.Delay.Window != nil:
			kept[index] = !anyAfter(index, func(later *Step) bool {
				return !kept[later.Index] && (later.Status != StepSkipped || redone[later.Index])
			})
		}
	}
	return kept
}

// isUndone reports whether an undo of the step has succeeded.
func (r *Run) isUndone(step *Step) bool {
	return slices.ContainsFunc(r.Plan.Steps, func(spec *definition.Step) bool {
		return spec.Undoes != nil && *spec.Undoes == step.Index && r.Latest[spec.Index].Status == StepSucceeded
	})
}

// carryOver copies a kept step's outcome to the retry. Any other step keeps only what rework would hand to its next round.
func (t *turn) carryOver(from *Run, old *Step, kept bool) {
	step := t.own(t.Latest[old.Index])
	step.inherit(old)
	t.copyPayloads(step.Feedback, step.PreviousOutput)
	if !kept {
		step.Begun = old.Begun && !from.Plan.Steps[old.Index].Final && !from.isUndone(old)
		return
	}
	step.TargetID, step.ErrorMessage = old.TargetID, old.ErrorMessage
	step.Reused = StepRef{from.ID, old.Key()}
	step.StartedAt, step.EndedAt = old.StartedAt, old.EndedAt
	step.RunnerID, step.RunnerRevision, step.CompletedByID = old.RunnerID, old.RunnerRevision, old.CompletedByID
	step.Given, step.Output, step.Summary = old.Given, old.Output, old.Summary
	step.Digest, step.Exclusions, step.Closed, step.Approvers = old.Digest, old.Exclusions, old.Closed, old.Approvers
	step.Receipted = old.Receipted
	for _, subject := range old.Subjects {
		step.Subjects = append(step.Subjects, StepKey{subject.Index, 1})
	}
	t.copyPayloads(old.Output)
	for _, item := range old.Given {
		t.copyPayloads(item.Blob)
	}
	t.setStatus(step, old.Status)
}

func (t *turn) copyPayloads(blobs ...Blob) {
	for _, blob := range blobs {
		t.writes.CopiedPayloads = append(t.writes.CopiedPayloads, blob.Payload)
	}
}
