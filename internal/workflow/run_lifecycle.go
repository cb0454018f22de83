package workflow

import (
	"fmt"
	"slices"
)

func (t *turn) startRun() {
	t.Status, t.StartedAt = RunRunning, t.env.Now
	t.emit(Event{Type: RunStatusChanged, From: Optional(RunPending), To: Optional(RunRunning)}, "the run started")
}

func (t *turn) endRun(status RunStatus, message string) {
	for _, step := range t.Latest {
		if step.Status.Open() {
			t.endStep(step, StepCanceled)
		} else if step.Status == StepPending {
			t.endStep(t.own(step), StepBlocked)
		}
	}
	event := Event{Type: RunStatusChanged, From: Optional(t.Status), To: Optional(status)}
	t.Status, t.ErrorMessage, t.EndedAt = status, Optional(message), t.env.Now
	t.emit(event, "the run %s%s", endedWords(string(status)), because(message))
}

// concludeRun ends the run if a step has failed, or if every step has passed.
func (t *turn) concludeRun() {
	unfinished := func(step *Step) bool { return !step.Status.passed() }
	switch failed := t.failed; {
	case failed != nil:
		t.failed = nil
		message := fmt.Sprintf("step %q %s", t.name(failed), endedWords(string(failed.Status)))
		if failed.ErrorMessage != "" {
			message += ": " + string(failed.ErrorMessage)
		}
		t.endRun(RunStatus(failed.Status), message)
	case t.Status == RunRunning && !slices.ContainsFunc(t.Latest, unfinished):
		t.endRun(RunSucceeded, "")
	}
}
