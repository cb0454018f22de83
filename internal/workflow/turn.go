package workflow

import (
	"slices"
	"time"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/member"
)

// turn is one command's work on a private copy of a run. Open steps are copied
// at the start and changed in place. Other steps, seats and decisions are
// shared with the old state, so they are replaced instead.
type turn struct {
	*Run
	env Env
	// narrow says that open steps are copied only as they are needed. narrow.go has the rules.
	narrow bool
	// upToDate is a step that a narrow turn has copied and need not look at again.
	upToDate *Step
	// actor is the member to whom events are credited. It is nil while timers fire.
	actor   *member.Member
	writes  Writes
	effects []Effect
	others  []*Outcome
	answer  Answer
	// The numbers of what the command answers with.
	answerStep     StepKey
	answerSeat     int
	answerDecision int
	answerQuestion int
	// inheritedPayloads is the last payload number that a new retry takes from the run before.
	inheritedPayloads int
	// memo is nil for a command that keeps none.
	memo *memo
	// lacksPayload says that Facts has yet to load a value, so the outcome will be discarded.
	lacksPayload bool
	// awaitsSlot says that a step could have opened but for the slot. placeInQueue is the one that a moved run had.
	awaitsSlot   bool
	placeInQueue time.Time
	// revisit says that something has changed for steps that advance has already passed.
	revisit bool
	// seatHeldBack says that a seat of someone who is away could not go to their delegate.
	seatHeldBack bool
	// failed is a step whose failure or cancellation ends the ordinary steps, before concludeRun has dealt with it.
	failed *Step
}

func begin(before *Run, env Env) *turn { return beginTurn(before, env, false) }

func beginTurn(before *Run, env Env, narrow bool) *turn {
	run := *before
	run.AsOf, run.catalog = env.Now, env.Catalog
	t := &turn{Run: &run, env: env, narrow: narrow, writes: Writes{Before: before, Run: &run}, answer: Answer{Run: &run, Applied: true}}
	t.detach()
	return t
}

// detach copies all that the turn changes in place, so that the state so far stays as it is.
func (t *turn) detach() {
	t.Latest, t.LiveSeats, t.ActiveDecisions = slices.Clone(t.Latest), slices.Clone(t.LiveSeats), slices.Clone(t.ActiveDecisions)
	t.reindex()
	for step := range t.touchedSteps() {
		t.own(step)
	}
}

// own replaces a step with a private copy, which the turn may change in place.
func (t *turn) own(step *Step) *Step {
	private := *step
	private.Tasks = slices.Clone(step.Tasks)
	t.Latest[step.Index] = &private
	return &private
}

// catchUp applies what happened since the last write: changes to members, and the passing of time.
// It returns the state that the command then starts from.
func (t *turn) catchUp() *Run {
	if t.Status == RunRunning && !t.narrow {
		t.noteStuck()
		t.fireTimers()
	}
	if t.Version == t.writes.Before.Version {
		return t.writes.Before
	}
	caughtUp := *t.Run
	t.detach()
	return &caughtUp
}

// finish draws the consequences of the command and completes its answer.
func (t *turn) finish() *Outcome {
	t.advance()
	t.releaseIdleSlot()
	mayBeStuck := t.touchedSteps()
	if t.WasStuck {
		mayBeStuck = t.openSteps()
	}
	t.WasStuck = t.firstStuckOf(mayBeStuck, t.env.Facts) != nil
	for step := range t.touchedSteps() {
		t.withholdTasks(step)
		step.Inbox = t.inboxOf(step)
		t.scheduleReminder(step)
	}
	t.scheduleNextPass()
	t.index = nil

	if t.answerStep != (StepKey{}) {
		t.answer.StepRun = t.StepRun(t.stepByKey(t.answerStep))
	}
	if t.answerSeat != 0 {
		t.answer.Seat = t.Seat(t.answerSeat)
		if t.answer.Seat == nil {
			t.answer.Seat = numbered(t.writes.RemovedSeats, t.answerSeat)
		}
	}
	if t.answerDecision != 0 {
		t.answer.Decision = t.decisionByNumber(t.answerDecision)
	}
	if t.answerQuestion != 0 {
		t.answer.Question = t.answer.StepRun.AskedQuestion(t.answerQuestion)
	}
	outcome := &Outcome{Effects: t.effects, Answer: &t.answer, Others: t.others}
	if !t.writes.empty() || len(t.effects) > 0 {
		outcome.Writes = &t.writes
	}
	return outcome
}

func (t *turn) spec(step *Step) *definition.Step { return t.Plan.Steps[step.Index] }

func (t *turn) name(step *Step) string { return t.spec(step).ID }

// stepByKey finds any round of any step, or returns nil.
func (t *turn) stepByKey(key StepKey) *Step {
	if key.Index >= len(t.Latest) || key.Round < 1 || key.Round > t.Latest[key.Index].Round {
		return nil
	}
	if t.Latest[key.Index].Round == key.Round {
		return t.hold(key.Index)
	}
	for _, past := range t.writes.PastSteps {
		if past.Key() == key {
			return past
		}
	}
	return t.env.Facts.PastStep(StepRef{t.ID, key})
}

// target finds the step run that a command names, and answers with it.
func (t *turn) target(stepRunID string) (*Step, error) {
	parsed, _ := id.StepRun.Parse(stepRunID)
	step := t.stepByKey(RefOf(parsed).StepKey)
	if step == nil {
		return nil, NotFound("step run", stepRunID)
	}
	t.answerStep = step.Key()
	return step, nil
}

// requireOpen refuses a step that has ended or has yet to open.
func (t *turn) requireOpen(step *Step) error {
	switch {
	case step.Superseded:
		return fault.New(fault.StepClosed, "round %d of %q was replaced by round %d; read the run again and look at the new round",
			step.Round, t.name(step), t.Latest[step.Index].Round)
	case step.Status.Ended():
		return fault.New(fault.StepClosed, "%q has ended as %s%s", t.name(step), step.Status, because(step.ErrorMessage))
	case step.Status == StepPending:
		return fault.New(fault.InvalidState, "%q has not opened yet; wait until it has", t.name(step))
	}
	return nil
}

func (t *turn) requireUnended() error {
	if t.Status.Ended() {
		return fault.New(fault.InvalidState, "the run has ended as %s, and an ended run never changes", t.Status)
	}
	return nil
}
