package workflow

import (
	"cmp"

	"github.com/google/uuid"
)

// signalKind is a step that waits for a value from outside the run.
type signalKind struct{ passiveKind }

// Signal is a value for a signal step, and who sent it.
type Signal struct {
	Payload  Blob      `json:"payload,omitzero"`
	Summary  string    `json:"summary,omitempty"`
	SenderID uuid.UUID `json:"sender"`
}

func (k signalKind) open(t *turn, step *Step) {
	step.StartedAt, step.Since = t.env.Now, t.env.Now
	if k.update(t, step); step.Status == StepPending {
		step.DeadlineAt = t.after(t.spec(step).Timeout)
		t.setStatus(step, StepWaiting)
	}
}

// update ends the step once it has its signal. The sender is an author of the output.
func (signalKind) update(t *turn, step *Step) {
	if signal := step.Signal; signal != nil {
		step.Signal, step.Output, step.Summary, step.CompletedByID = nil, signal.Payload, signal.Summary, signal.SenderID
		step.Authors = adding(step.Authors, signal.SenderID)
		t.endStep(step, StepSucceeded)
	}
}

func (signalKind) fire(t *turn, due timer) {
	t.failStep(due.step, StepFailed, timedOut(t.spec(due.step)))
}

func (signalKind) holdup(r *Run, step *Step, roster Roster) holdup {
	targetID := r.targetOf(step)
	if targetID != uuid.Nil && !r.canWork(roster, targetID) {
		return holdup{reason: HolderUnavailable, memberIDs: []uuid.UUID{targetID}}
	}
	return holdup{reason: ForSignal, memberIDs: []uuid.UUID{cmp.Or(targetID, r.CreatedByID)}, orAnEditor: targetID == uuid.Nil}
}

func (signalKind) describe(h holdup, roster Roster) string {
	clause := "it waits for a signal from " + lookUp(roster, h.memberIDs[0]).Handle
	switch {
	case h.reason == HolderUnavailable:
		return clause + ", who can no longer send one; an admin can restore their access"
	case h.orAnEditor:
		return clause + " or an editor"
	}
	return clause
}

func (signalKind) inbox(t *turn, step *Step, inbox *inboxList) {
	if targetID := t.targetOf(step); targetID != uuid.Nil {
		inbox.enter(targetID, "", false)
	}
}
