package workflow

import (
	"fmt"
	"slices"
)

// Outcome is how the run is to end, while its finally steps are at work, and then how it ended. It is nil before.
func (r *Run) Outcome() *RunStatus {
	switch {
	case r.Status.Ended():
		return &r.Status
	case r.FixedOutcome != "":
		return &r.FixedOutcome
	}
	return nil
}

func (t *turn) startRun() {
	t.Status, t.StartedAt = RunRunning, t.env.Now
	t.emit(Event{Type: RunStatusChanged, From: Optional(RunPending), To: Optional(RunRunning)}, "the run started")
}

// concludeRun draws what follows for the run from its steps. It reports whether finally steps may now open.
func (t *turn) concludeRun() (finallyBegins bool) {
	failed := t.failed
	t.failed = nil
	switch {
	case failed != nil && failed.Status == StepCanceled:
		t.stopByHand(RunCanceled, t.blame(failed))
	case failed != nil:
		t.endOrdinarySteps(RunFailed, t.blame(failed))
	case t.Status != RunRunning || !t.allPassed(t.FixedOutcome != ""):
		return false
	case t.FixedOutcome == "":
		t.endOrdinarySteps(RunSucceeded, "")
	default:
		t.endAfterFinally()
	}
	return t.Status == RunRunning
}

// allPassed looks at either the finally steps or the ordinary ones.
func (t *turn) allPassed(final bool) bool {
	return !slices.ContainsFunc(t.Latest, func(step *Step) bool { return !t.passed(step) && t.spec(step).Final == final })
}

// blame is the error message of a run that a step has ended.
func (t *turn) blame(step *Step) string {
	message := fmt.Sprintf("step %q %s", t.name(step), endedWords(string(step.Status)))
	if step.ErrorMessage != "" {
		message += ": " + string(step.ErrorMessage)
	}
	return message
}

// stopByHand is endOrdinarySteps on the actor's word.
func (t *turn) stopByHand(outcome RunStatus, message string) {
	if t.endOrdinarySteps(outcome, message); t.FixedOutcome != "" {
		t.StoppedByID = t.actor.ID
	}
}

// endOrdinarySteps fixes how the run will end, and ends it now unless finally steps follow. A run that never left its hold has none to run.
func (t *turn) endOrdinarySteps(outcome RunStatus, message string) {
	if !t.Plan.HasFinally() || t.Status == RunPending {
		t.endRun(outcome, message)
		return
	}
	t.abandonSteps(false)
	t.FixedOutcome, t.ErrorMessage = outcome, Optional(message)
	t.emit(Event{Type: OutcomeFixed, To: Optional(outcome)}, "the run will end as %s after its finally steps%s", words(outcome), because(message))
}

// endAfterFinally gives the run its outcome, unless a finally step has spoiled a success.
func (t *turn) endAfterFinally() {
	spoils := func(step *Step) bool {
		spec := t.spec(step)
		return spec.Final && (step.Status == StepCanceled || (step.Status == StepFailed && !spec.ContinueOnError))
	}
	if i := slices.IndexFunc(t.Latest, spoils); i >= 0 && t.FixedOutcome == RunSucceeded {
		t.endRun(RunFailed, t.blame(t.Latest[i]))
		return
	}
	t.endRun(t.FixedOutcome, string(t.ErrorMessage))
}

// endRun ends the run at once, with any finally steps that are left.
func (t *turn) endRun(status RunStatus, message string) {
	t.abandonSteps(false)
	t.abandonSteps(true)
	event := Event{Type: RunStatusChanged, From: Optional(t.Status), To: Optional(status)}
	t.Status, t.ErrorMessage, t.EndedAt = status, Optional(message), t.env.Now
	t.emit(event, "the run %s%s", endedWords(string(status)), because(message))
	if t.Parent != nil {
		t.send(t.Parent.Step.RunID, ChildEnded)
	}
}

// abandonSteps ends what is left of either the finally steps or the ordinary ones.
func (t *turn) abandonSteps(final bool) {
	t.widen()
	for _, step := range t.Latest {
		switch {
		case step.Status.Ended() || t.spec(step).Final != final:
		case step.Status.Open():
			t.endStep(step, StepCanceled)
		case final:
			t.endStep(t.own(step), StepSkipped)
		default:
			t.endStep(t.own(step), StepBlocked)
		}
	}
}
