package workflow

import (
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/member"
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
func (w *Wait) Stuck() bool {
	return w.Reason == NoRunner || w.Reason == TooFewSeats || w.Reason == HolderUnavailable
}

// Message is one sentence for a person.
func (w *Wait) Message() string {
	subject := "the run"
	if w.StepRun != nil {
		subject = fmt.Sprintf("%q", w.StepRun.StepID())
	}
	return subject + w.clause[len("it"):]
}

func (w *Wait) on(reason WaitReason, memberIDs []uuid.UUID, format string, args ...any) *Wait {
	w.Reason, w.MemberIDs, w.clause = reason, memberIDs, fmt.Sprintf(format, args...)
	return w
}

// Involved lists the members whose present state Waits and SortSeats depend on. It may repeat one.
func (r *Run) Involved() []uuid.UUID {
	var memberIDs []uuid.UUID
	for _, seat := range r.LiveSeats {
		memberIDs = append(memberIDs, seat.HolderID)
	}
	for _, step := range r.Latest {
		if step.Status.Open() && step.RunnerID != uuid.Nil {
			memberIDs = append(memberIDs, step.RunnerID)
		}
	}
	return memberIDs
}

// Waits lists what the run waits for, by its members as they are now.
func (r *Run) Waits(roster Roster) []*Wait {
	if r.Status == RunPending {
		return []*Wait{(&Wait{Since: r.CreatedAt}).on(OnHold, nil, "it is on hold until an editor starts it with transitionRun")}
	}
	var waits []*Wait
	for _, step := range r.Latest {
		if !step.Status.Open() {
			continue
		}
		if wait := r.StepRun(step).Wait(roster); wait != nil {
			waits = append(waits, wait)
		}
	}
	return waits
}

// firstStuck returns a wait that is stuck, or nil.
func (r *Run) firstStuck(roster Roster) *Wait {
	for _, wait := range r.Waits(roster) {
		if wait.Stuck() {
			return wait
		}
	}
	return nil
}

// Stuck reports whether some wait is stuck.
func (r *Run) Stuck(roster Roster) bool { return r.firstStuck(roster) != nil }

// noteStuck records that a change to a member has made the run stuck, or freed it.
func (t *turn) noteStuck() {
	wait := t.firstStuck(t.env.Facts)
	if stuck := wait != nil; stuck != t.WasStuck {
		t.WasStuck = stuck
		event := Event{Type: StuckChanged, Data: details{"stuck": stuck}.json()}
		if stuck {
			event.Step = wait.StepRun.Key()
			t.emit(event, "the run is stuck: %s", wait.Message())
		} else {
			t.emit(event, "the run is no longer stuck")
		}
	}
}

// Wait says what the step waits for. It is nil unless the step is open, and while a worker runs it.
func (s *StepRun) Wait(roster Roster) *Wait {
	if !s.Status.Open() || (s.Status == StepRunning && s.runByAgent()) {
		return nil
	}
	wait := &Wait{StepRun: s, Since: s.Since, Until: s.DeadlineAt}
	if s.Spec().Review != nil {
		return s.reviewWait(wait, roster)
	}
	if s.RunnerID == uuid.Nil {
		return wait.on(NoRunner, nil, "it has no runner; an editor can give it one with setRunner")
	}
	doers := []uuid.UUID{s.RunnerID}
	if s.runByPerson() {
		doers = s.Run.submitters(s.Step)
	}
	able := slices.DeleteFunc(slices.Clone(doers), func(memberID uuid.UUID) bool { return !lookUp(roster, memberID).CanWork() })
	names := listing(handles(roster, able), "or")
	switch {
	case len(able) == 0:
		return wait.on(HolderUnavailable, doers, "it waits for %s, who can no longer work; an editor can choose another runner with setRunner",
			listing(handles(roster, doers), "or"))
	case s.runByPerson():
		return wait.on(ForSubmission, able, "it waits for %s to submit it", names)
	case s.Tasks[0].ReadyAt.After(s.Run.AsOf):
		wait.Until = s.Tasks[0].ReadyAt
		return wait.on(ForRetry, able, "it failed, and waits a while before %s tries again", names)
	}
	return wait.on(ForWorker, able, "it waits for a worker of %s to claim it", names)
}

// available reports whether a seat's holder can be expected to decide in it.
func (r *Run) available(step *Step, seat *Seat, holder *member.Member) bool {
	outOfAttempts := slices.ContainsFunc(step.Tasks, func(task Task) bool { return task.SeatNumber == seat.Number && task.exhausted() })
	return !outOfAttempts && r.mayDecideIn(step, seat, holder)
}

func (s *StepRun) reviewWait(wait *Wait, roster Roster) *Wait {
	available := func(seat *Seat) bool { return s.Run.available(s.Step, seat, lookUp(roster, seat.HolderID)) }
	waitForAll := s.Spec().Review.WaitForAll
	var awaited, missing []uuid.UUID
	var short *RuleTally
	for _, rule := range s.Quorum().Rules {
		if rule.Met() && !waitForAll {
			continue
		}
		var present, absent []uuid.UUID
		for _, ballot := range rule.Pending() {
			if available(s.Run.Seat(ballot.SeatNumber)) {
				present = append(present, ballot.HolderID)
			} else {
				absent = append(absent, ballot.HolderID)
			}
		}
		awaited = adding(awaited, present...)
		if rule.short() {
			short = rule
		} else if waitForAll || rule.Approvals+len(present) < rule.Required {
			missing = adding(missing, absent...)
		}
	}
	for _, seat := range s.Run.decidingSeats(s.Index) {
		if seat.escalated() && available(seat) {
			awaited = adding(awaited, seat.HolderID)
			return wait.on(ForDecisions, awaited, "it is late, and waits for %s, whose verdict settles it", lookUp(roster, seat.HolderID).Handle)
		}
	}
	switch {
	case short != nil:
		return wait.on(TooFewSeats, awaited, "it has seats for %d of the %d %s that it needs; an editor can seat more with addSeat",
			len(short.Ballots), short.Required, describeRule(short.Rule))
	case len(missing) > 0:
		return wait.on(HolderUnavailable, missing, "it waits for %s, who can no longer decide; an editor can reassign or waive the seat",
			listing(handles(roster, missing), "and"))
	}
	return wait.on(ForDecisions, awaited, "it waits for %s", listing(handles(roster, awaited), "and"))
}
