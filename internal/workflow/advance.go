package workflow

import (
	"time"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// advance opens the steps that can open, lets each open step react to what has changed, and ends the run if it is over.
func (t *turn) advance() {
	t.revisit = false
	for index := 0; index < len(t.Latest) && t.Status == RunRunning && t.failed == nil; index++ {
		step := t.Latest[index]
		if step.Status == StepPending && t.needsPassed(step) {
			step = t.own(step)
			t.open(step)
		}
		if step.Status.Open() {
			t.kindOf(step).update(t, step)
		}
		if t.revisit {
			index, t.revisit = -1, false
		}
	}
	t.concludeRun()
}

func (t *turn) needsPassed(step *Step) bool {
	for _, need := range t.spec(step).Needs {
		if !t.Latest[need].Status.passed() {
			return false
		}
	}
	return true
}

func (t *turn) open(step *Step) {
	wanted, err := t.evaluateWhen(step)
	if err != nil {
		t.failStep(step, StepFailed, "its condition could not be evaluated: "+summarize(err.Error()))
		return
	}
	if !wanted {
		t.kindOf(step).skip(t, step)
		t.endStep(step, StepSkipped)
		return
	}
	if step.Given, err = t.gatherContext(step); err != nil {
		t.failStep(step, StepFailed, err.Error())
		return
	}
	t.kindOf(step).open(t, step)
}

func (t *turn) evaluateWhen(step *Step) (bool, error) {
	when := t.spec(step).When
	// A review that has asked for changes must see them, whatever the new work makes of its condition.
	if when == nil || step.hasSentBack() {
		return true, nil
	}
	readsInput, readsOutputs := when.Reads()
	var input jsontext.Value
	if readsInput {
		input = t.read(t.Input)
	}
	values, states := []jsontext.Value{input}, map[string]definition.StepState{}
	show := func(earlier *Step, output jsontext.Value) {
		states[t.name(earlier)] = definition.StepState{Status: string(earlier.Status), Output: output}
		values = append(values, jsontext.Value(earlier.Status), output)
	}
	for _, index := range when.ReadsStatuses() {
		show(t.Latest[index], nil)
	}
	for _, index := range readsOutputs {
		show(t.Latest[index], t.read(t.Latest[index].Output))
	}
	if t.lacksPayload {
		return true, nil
	}
	type answer struct {
		holds bool
		err   error
	}
	result := remember(t.memo, memoKey{"condition", when}, values, func() (result answer) {
		result.holds, result.err = when.Eval(definition.Values{Input: input, Steps: states})
		return result
	})
	return result.holds, result.err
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
	step.ErrorMessage = Optional(message)
	t.endStep(step, status)
	t.failed = step
}
