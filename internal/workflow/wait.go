package workflow

import (
	"cmp"
	"fmt"
	"iter"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/tally"
)

// WaitReason is a value of the schema's WaitReason.
type WaitReason string

// Why a run or step waits.
const (
	OnHold            WaitReason = "ON_HOLD"
	ForWorker         WaitReason = "WORKER"
	ForRetry          WaitReason = "RETRY_BACKOFF"
	ForSubmission     WaitReason = "SUBMISSION"
	ForDecisions      WaitReason = "DECISIONS"
	ForSignal         WaitReason = "SIGNAL"
	ForTime           WaitReason = "TIME"
	ForChildren       WaitReason = "CHILDREN"
	ForSlot           WaitReason = "CONCURRENCY"
	ForAnswer         WaitReason = "ANSWER"
	NoRunner          WaitReason = "NO_RUNNER"
	TooFewSeats       WaitReason = "TOO_FEW_SEATS"
	HolderUnavailable WaitReason = "HOLDER_UNAVAILABLE"
)

// Wait says what a step waits for.
type Wait struct {
	// StepRun is nil for a run on hold.
	StepRun *StepRun
	Reason  WaitReason
	// MemberIDs can end the wait; for HOLDER_UNAVAILABLE, they are who is missing.
	MemberIDs []uuid.UUID
	Since     time.Time
	Until     time.Time
	// clause is the message with "it" for its subject.
	clause string
}

// Stuck reports whether the wait lasts until a seat or a member changes.
func (w *Wait) Stuck() bool { return w.Reason.stuck() }

func (r WaitReason) stuck() bool { return r == NoRunner || r == TooFewSeats || r == HolderUnavailable }

// Message is one sentence for a person.
func (w *Wait) Message() string {
	subject := "the run"
	if w.StepRun != nil {
		subject = fmt.Sprintf("%q", w.StepRun.StepID())
	}
	return subject + w.clause[len("it"):]
}

// Involved lists the members whose present state Waits and SortSeats depend on. It may repeat one.
func (r *Run) Involved() []uuid.UUID {
	var memberIDs []uuid.UUID
	for _, seat := range r.LiveSeats {
		memberIDs = append(memberIDs, seat.HolderID)
	}
	for step := range r.openSteps() {
		memberIDs = append(memberIDs, adding(nil, step.RunnerID, step.driver(), step.TargetID, step.awaitedAnswerer())...)
	}
	return memberIDs
}

// Waits lists what the run waits for, by its members as they are now.
func (r *Run) Waits(roster Roster) []*Wait {
	if r.Status == RunPending {
		return []*Wait{{Reason: OnHold, Since: r.CreatedAt, clause: "it is on hold until an editor starts it"}}
	}
	var waits []*Wait
	indexed := r.indexed()
	for step := range r.openSteps() {
		if wait := indexed.holdupAt(step, roster).explain(r.StepRun(step), roster); wait != nil {
			waits = append(waits, wait)
		}
	}
	if r.Slot.waiting() {
		waits = append(waits, r.slotWait())
	}
	return waits
}

// Wait says what the step waits for. It is nil unless the step is open or waits for a slot, and while a worker runs it.
func (s *StepRun) Wait(roster Roster) *Wait {
	if s.Status == StepPending && s.Run.Slot.waiting() && s.Run.Slot.Step == s.Index {
		return s.Run.slotWait()
	}
	if !s.Status.Open() {
		return nil
	}
	return s.Run.holdupAt(s.Step, roster).explain(s, roster)
}

// Stuck reports whether some wait is stuck.
func (r *Run) Stuck(roster Roster) bool { return r.indexed().firstStuck(roster) != nil }

// firstStuck returns a step whose wait is stuck, or nil.
func (r *Run) firstStuck(roster Roster) *Step { return r.firstStuckOf(r.openSteps(), roster) }

func (r *Run) firstStuckOf(steps iter.Seq[*Step], roster Roster) *Step {
	for step := range steps {
		if r.holdupAt(step, roster).reason.stuck() {
			return step
		}
	}
	return nil
}

// noteStuck records that a change to a member has made the run stuck, or freed it.
func (t *turn) noteStuck() {
	step := t.firstStuck(t.env.Facts)
	if stuck := step != nil; stuck != t.WasStuck {
		t.WasStuck = stuck
		event := Event{Type: StuckChanged, Data: details{"stuck": stuck}.json()}
		if stuck {
			event.Step = step.Key()
			t.emit(event, "the run is stuck: %s", t.StepRun(step).Wait(t.env.Facts).Message())
		} else {
			t.emit(event, "the run is no longer stuck")
		}
	}
}

// holdup is a wait before it is put into words. The zero holdup is none.
type holdup struct {
	reason    WaitReason
	memberIDs []uuid.UUID
	// until is when the wait ends by itself, if that is not the step's deadline.
	until time.Time
	// short is the rule that has too few seats, and escalatedTo the member whose verdict would settle a late review.
	short       *tally.Rule
	escalatedTo uuid.UUID
	// asOf is the time by which a review tells who is away.
	asOf time.Time
	// orAnEditor says that any editor can end the wait too.
	orAnEditor bool
	// outOfAttempts says that the missing members are agents whose tasks have failed too often.
	outOfAttempts bool
	// question says that the wait is for an answer, and children has a workflow step's progress.
	question bool
	children Children
}

// holdupAt finds what an open step waits for.
func (r *Run) holdupAt(step *Step, roster Roster) holdup {
	return r.kindOf(step).holdup(r, step, roster)
}

// explain puts a holdup into words, or returns nil for none.
func (h holdup) explain(step *StepRun, roster Roster) *Wait {
	if h.reason == "" {
		return nil
	}
	return &Wait{
		StepRun: step, Reason: h.reason, MemberIDs: h.memberIDs, Since: step.Since, Until: cmp.Or(h.until, step.DeadlineAt),
		clause: step.Run.kindOf(step.Step).describe(h, roster),
	}
}
