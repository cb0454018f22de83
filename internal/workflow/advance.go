package workflow

import (
	"fmt"
	"slices"
	"time"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// advance opens the steps that can open, follows changes of runner, settles
// the reviews that can settle, and ends the run when nothing is left.
func (t *turn) advance() {
	t.revisit = false
	for index := 0; index < len(t.Latest) && t.Status == RunRunning; index++ {
		step := t.Latest[index]
		if step.Status == StepPending && t.needsPassed(step) {
			step = t.own(step)
			t.open(step)
		}
		switch {
		case !step.Status.Open():
		case t.spec(step).Review != nil:
			t.tend(step)
		default:
			t.followRunner(step)
		}
		if t.revisit {
			index, t.revisit = -1, false
		}
	}
	unfinished := func(step *Step) bool { return !step.Status.passed() }
	if t.Status == RunRunning && !slices.ContainsFunc(t.Latest, unfinished) {
		t.endRun(RunSucceeded, "")
	}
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
		if t.spec(step).Review != nil {
			step.Output = t.keep(t.reviewOutput(step, "skipped", false))
		}
		t.endStep(step, StepSkipped)
		return
	}
	if step.Given, err = t.gatherContext(step); err != nil {
		t.failStep(step, StepFailed, err.Error())
		return
	}
	if t.spec(step).Review != nil {
		t.openReview(step)
	} else {
		t.handTo(step, t.RunnerAt(step.Index))
	}
}

func (t *turn) evaluateWhen(step *Step) (bool, error) {
	when := t.spec(step).When
	if when == nil {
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
		result.holds, result.err = when.Eval(input, states)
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

// endStep ends a step and its attempts. A review that has no verdict by now is abandoned.
func (t *turn) endStep(step *Step, status StepStatus) {
	if step.Digest != "" && step.Closed == nil {
		t.freeze(step, OutcomeAbandoned)
	}
	t.cancelTasks(step)
	step.EndedAt = t.env.Now
	step.Inbox, step.Since, step.EscalateAt = nil, time.Time{}, time.Time{}
	t.setStatus(step, status)
}

// failStep ends a step as FAILED or CANCELED, and the run with it.
func (t *turn) failStep(step *Step, status StepStatus, message string) {
	step.ErrorMessage = Optional(message)
	t.endStep(step, status)
	runMessage := fmt.Sprintf("step %q %s", t.name(step), endedWords(string(status)))
	if message != "" {
		runMessage += ": " + message
	}
	t.endRun(RunStatus(status), runMessage)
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

func (t *turn) startRun() {
	t.Status, t.StartedAt = RunRunning, t.env.Now
	t.emit(Event{Type: RunStatusChanged, From: Optional(RunPending), To: Optional(RunRunning)}, "the run started")
}
