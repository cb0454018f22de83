package workflow_test

import "github.com/quorate-project/quorate/internal/workflow"

// checkOrder sees that each step that a command opened was entitled to open, and that data never lowered a bar.
func (w *world) checkOrder(writes *workflow.Writes) {
	run := w.run
	if writes.Before.FixedOutcome != "" && run.FixedOutcome != writes.Before.FixedOutcome {
		w.t.Fatalf("the outcome went from %s to %s", writes.Before.FixedOutcome, run.FixedOutcome)
	}
	for _, step := range run.Latest {
		spec, old := w.run.Plan.Steps[step.Index], writes.Before.Latest[step.Index]
		if len(step.DataRules) < len(old.DataRules) || len(step.DataExcluded) < len(old.DataExcluded) {
			w.t.Fatalf("step %d lost a rule or an exclusion that data gave it", step.Index)
		}
		if step.Reused.Round > 0 && spec.Final {
			w.t.Fatalf("a retry kept the finally step %d", step.Index)
		}
		if step.Status.Open() && run.Plan.NeedsSlot(step.Index) && !run.Slot.Entry().Held() {
			w.t.Fatalf("step %d of %s is open without the slot", step.Index, nameOf(run.ID))
		}
		if !step.Status.Open() {
			continue
		}
		if spec.Final != (run.FixedOutcome != "") {
			w.t.Fatalf("step %d is open while the outcome is %q", step.Index, run.FixedOutcome)
		}
		if spec.Undoes != nil && run.FixedOutcome == workflow.RunSucceeded {
			w.t.Fatalf("step %d undoes part of a success", step.Index)
		}
		for _, earlier := range run.Latest {
			tolerated := earlier.Status == workflow.StepFailed && w.run.Plan.Steps[earlier.Index].ContinueOnError
			passed := earlier.Status == workflow.StepSucceeded || earlier.Status == workflow.StepSkipped || tolerated || (spec.Final && earlier.Status.Ended())
			if w.run.Plan.Upstream(earlier.Index, step.Index) && !passed {
				w.t.Fatalf("step %d is open, though step %d before it is %s", step.Index, earlier.Index, earlier.Status)
			}
		}
	}
}

// mayBeJudged reports whether a task has ended in a way that lets a review of it open.
func (w *world) mayBeJudged(task, review *workflow.Step) bool {
	return task.Status == workflow.StepSucceeded || (task.Status == workflow.StepFailed && w.run.Plan.Steps[task.Index].ContinueOnError) ||
		(task.Status.Ended() && w.run.Plan.Steps[review.Index].Final)
}

// checkKept sees that a retry keeps a step only with the definition and the values that it had, and after no gate that is to be asked.
func (w *world) checkKept(writes *workflow.Writes) {
	old := w.Run(w.run.RetryOfID)
	if !writes.New || old == nil {
		return
	}
	for _, step := range w.run.Latest {
		spec := w.run.Plan.Steps[step.Index]
		if step.Reused.Round == 0 {
			continue
		}
		if was := old.Step(spec.ID); was == nil || was.Type() != spec.Type || was.Prompt() != spec.Prompt || was.Digest != step.Digest {
			w.t.Fatalf("the retry kept %q, which is new or has changed", spec.ID)
		}
		for _, earlier := range w.run.Latest {
			before := w.run.Plan.Steps[earlier.Index]
			if !w.run.Plan.Upstream(earlier.Index, step.Index) || earlier.Reused.Round > 0 || before.Delay != nil {
				continue
			}
			if was := old.Step(before.ID); was == nil || was.Status != workflow.StepSkipped || (earlier.Status != workflow.StepSkipped && earlier.Status != workflow.StepPending) {
				w.t.Fatalf("the retry kept %q, though %q before it is %s", spec.ID, before.ID, earlier.Status)
			}
		}
	}
}
