package workflow

import (
	"slices"
	"time"

	"github.com/google/uuid"
)

// advance opens the steps that can open, lets each open step react to what has changed, and ends the run if it is over.
func (t *turn) advance() {
	for again := true; again; again = t.concludeRun() || t.delegateHeldSeats() {
		t.advanceSteps()
	}
}

func (t *turn) advanceSteps() {
	t.revisit, t.awaitsSlot = false, false
	for index := 0; index < len(t.Latest) && t.Status == RunRunning && t.failed == nil; index++ {
		step := t.Latest[index]
		if step.Status == StepPending && t.needsPassed(step) {
			step = t.own(step)
			t.open(step)
		}
		if step.Status.Open() && t.touches(step) {
			t.kindOf(step).update(t, step)
		}
		if t.revisit {
			t.widen()
			index, t.revisit, t.awaitsSlot = -1, false, false
		}
	}
}

// passed reports whether the steps that need this one may open.
func (r *Run) passed(step *Step) bool {
	switch spec := r.Plan.Steps[step.Index]; {
	case spec.Final:
		return step.Status.Ended()
	case step.Status == StepFailed:
		return spec.ContinueOnError
	}
	return step.Status == StepSucceeded || step.Status == StepSkipped
}

// needsPassed reports whether a pending step may open.
func (t *turn) needsPassed(step *Step) bool {
	spec := t.spec(step)
	if spec.Final && t.FixedOutcome == "" {
		return false
	}
	for _, need := range spec.Needs {
		if !t.passed(t.Latest[need]) {
			return false
		}
	}
	// A retry may keep a step while it waits again at a window before it, and a finally step may be ended before its turn.
	if t.RetryOfID != uuid.Nil || spec.Final {
		upstream := t.Plan.AllUpstream(step.Index)
		for index := range upstream.All() {
			if !t.passed(t.Latest[index]) {
				return false
			}
		}
	}
	return true
}

func (t *turn) open(step *Step) {
	wanted, err := t.isWanted(step)
	if err != nil {
		t.failStep(step, StepFailed, "its condition could not be evaluated: "+summarize(err.Error()))
		return
	}
	if !wanted {
		t.kindOf(step).skip(t, step)
		t.endStep(step, StepSkipped)
		return
	}
	if admitted, err := t.admit(step); err != nil {
		t.failStep(step, StepFailed, err.Error())
		return
	} else if !admitted {
		t.awaitsSlot = true
		return
	}
	if step.Given, err = t.gatherContext(step); err != nil {
		t.failStep(step, StepFailed, err.Error())
		return
	}
	if err := t.findPeople(step); err != nil {
		t.failStep(step, StepFailed, summarize(err.Error()))
		return
	}
	t.kindOf(step).open(t, step)
}

// isWanted reports whether a step whose turn has come opens, or is skipped.
func (t *turn) isWanted(step *Step) (bool, error) {
	spec := t.spec(step)
	if spec.Undoes != nil && (t.FixedOutcome == RunSucceeded || !t.Latest[*spec.Undoes].Begun) {
		return false, nil
	}
	if spec.When == nil || (isReview(spec) && t.mustReview(step)) {
		return true, nil
	}
	holds, err := evaluate(t, step, spec.When)
	return holds || t.lacksPayload, err
}

// mustReview reports whether a review opens whatever its condition says. One that has asked for
// changes must see them, and an output that is missing because its step failed must not skip a gate.
func (t *turn) mustReview(step *Step) bool {
	_, outputs := t.spec(step).When.Reads()
	return step.hasSentBack() || slices.ContainsFunc(outputs, func(index int) bool {
		return t.Latest[index].Status == StepFailed && t.Plan.Steps[index].ContinueOnError
	})
}

func (t *turn) setStatus(step *Step, status StepStatus) {
	if step.Status == status {
		return
	}
	event := Event{Type: StepStatusChanged, Step: step.Key(), From: Optional(step.Status), To: Optional(status), MemberID: step.RunnerID}
	step.Status = status
	if status.Ended() {
		t.emit(event, "%q %s%s", t.name(step), endedWords(string(status)), because(step.ErrorMessage))
	} else {
		t.emit(event, "%q is %s", t.name(step), words(status))
	}
}

func endedWords(status string) string {
	switch StepStatus(status) {
	case StepSucceeded, StepFailed:
		return words(status)
	case StepReturned:
		return "sent the work back"
	default:
		return "was " + words(status)
	}
}

// endStep gives a step its final status.
func (t *turn) endStep(step *Step, status StepStatus) {
	if step.Status.Open() {
		t.kindOf(step).cancel(t, step)
	}
	step.EndedAt = t.env.Now
	step.Inbox, step.Since, step.EscalateAt = nil, time.Time{}, time.Time{}
	t.setStatus(step, status)
}

// failStep ends a step as FAILED or CANCELED. What that means for the run is for concludeRun to say.
func (t *turn) failStep(step *Step, status StepStatus, message string) {
	// A step that is failed before its turn must not let the later steps past those before it.
	spec := t.spec(step)
	tolerated := spec.ContinueOnError && status == StepFailed && t.needsPassed(step)
	step.ErrorMessage = Optional(message)
	t.endStep(step, status)
	if !tolerated && !spec.Final {
		t.failed = step
	}
}
