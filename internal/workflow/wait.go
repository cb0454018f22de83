package workflow

import (
	"cmp"
	"fmt"
	"time"

	"github.com/google/uuid"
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
		memberIDs = append(memberIDs, adding(nil, step.RunnerID, step.driver())...)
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
	return waits
}

// Wait says what the step waits for. It is nil unless the step is open, and while a worker runs it.
func (s *StepRun) Wait(roster Roster) *Wait {
	if !s.Status.Open() {
		return nil
	}
	return s.Run.holdupAt(s.Step, roster).explain(s, roster)
}

// Stuck reports whether some wait is stuck.
func (r *Run) Stuck(roster Roster) bool { return r.indexed().firstStuck(roster) != nil }

// firstStuck returns a step whose wait is stuck, or nil.
func (r *Run) firstStuck(roster Roster) *Step {
	for step := range r.openSteps() {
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
	// short is the rule that has too few seats, and escalatedTo the member whose verdict would settle a late review.
	short       *RuleTally
	escalatedTo uuid.UUID
}

// holdupAt finds what an open step waits for.
func (r *Run) holdupAt(step *Step, roster Roster) holdup {
	var doers []uuid.UUID
	reason := ForWorker
	switch {
	case r.Plan.Steps[step.Index].Review != nil:
		return r.holdupAtReview(step, roster)
	case step.RunnerID == uuid.Nil:
		return holdup{reason: NoRunner}
	case step.runByPerson():
		reason, doers = ForSubmission, r.submitters(step)
	case step.Status == StepRunning:
		if driverID := step.driver(); driverID != uuid.Nil && !lookUp(roster, driverID).CanWork() {
			return holdup{reason: HolderUnavailable, memberIDs: []uuid.UUID{driverID}}
		}
		return holdup{}
	case step.Tasks[0].ReadyAt.After(r.AsOf):
		reason = ForRetry
		fallthrough
	default:
		doers = []uuid.UUID{step.RunnerID}
	}
	able := only(doers, func(memberID uuid.UUID) bool { return lookUp(roster, memberID).CanWork() })
	if len(able) == 0 {
		return holdup{reason: HolderUnavailable, memberIDs: doers}
	}
	return holdup{reason: reason, memberIDs: able}
}

func (r *Run) holdupAtReview(step *Step, roster Roster) holdup {
	outOfAttempts := map[int]bool{}
	for _, task := range step.Tasks {
		outOfAttempts[task.SeatNumber] = task.exhausted()
	}
	available := func(seat *Seat) bool {
		return !outOfAttempts[seat.Number] && r.mayDecideIn(step, seat, lookUp(roster, seat.HolderID))
	}
	waitForAll := r.Plan.Steps[step.Index].Review.WaitForAll
	var awaited, missing []uuid.UUID
	var short *RuleTally
	for _, rule := range r.tally(step).Rules {
		if rule.Met() && !waitForAll {
			continue
		}
		var present, absent []uuid.UUID
		for _, ballot := range rule.Pending() {
			if available(r.Seat(ballot.SeatNumber)) {
				present = append(present, ballot.HolderID)
			} else {
				absent = append(absent, ballot.HolderID)
			}
		}
		awaited = adding(awaited, present...)
		if rule.short() {
			short = cmp.Or(short, rule)
		} else if waitForAll || rule.Approvals+len(present) < rule.Required {
			missing = adding(missing, absent...)
		}
	}
	for _, seat := range r.seatsAt(step.Index) {
		if seat.escalated() && available(seat) {
			return holdup{reason: ForDecisions, memberIDs: adding(awaited, seat.HolderID), escalatedTo: seat.HolderID}
		}
	}
	switch {
	case short != nil:
		return holdup{reason: TooFewSeats, memberIDs: awaited, short: short}
	case len(missing) > 0:
		return holdup{reason: HolderUnavailable, memberIDs: missing}
	}
	return holdup{reason: ForDecisions, memberIDs: awaited}
}

// explain puts a holdup into words, or returns nil for none.
func (h holdup) explain(step *StepRun, roster Roster) *Wait {
	if h.reason == "" {
		return nil
	}
	wait := &Wait{StepRun: step, Reason: h.reason, MemberIDs: h.memberIDs, Since: step.Since, Until: step.DeadlineAt}
	names := handles(roster, h.memberIDs)
	switch {
	case h.reason == NoRunner:
		wait.clause = "it has no runner; an editor can give it one"
	case h.reason == ForWorker:
		wait.clause = fmt.Sprintf("it waits for a worker of %s to claim it", names[0])
	case h.reason == ForRetry:
		wait.clause, wait.Until = fmt.Sprintf("it failed, and waits a while before %s tries again", names[0]), step.Tasks[0].ReadyAt
	case h.reason == ForSubmission:
		wait.clause = fmt.Sprintf("it waits for %s to submit it", listing(names, "or"))
	case h.reason == TooFewSeats:
		wait.clause = fmt.Sprintf("it has seats for %d of the %d %s that it needs; an editor can seat more",
			len(h.short.Ballots), h.short.Required, describeRule(h.short.Rule))
	case h.escalatedTo != uuid.Nil:
		wait.clause = fmt.Sprintf("it is late, and waits for %s, whose verdict settles it", lookUp(roster, h.escalatedTo).Handle)
	case h.reason == ForDecisions:
		wait.clause = "it waits for " + listing(names, "and")
	case step.Spec().Review != nil:
		wait.clause = fmt.Sprintf("it waits for %s, who can no longer decide; an editor can reassign or waive the seat", listing(names, "and"))
	default:
		wait.clause = fmt.Sprintf("it waits for %s, who can no longer work; an editor can choose another runner", listing(names, "or"))
	}
	return wait
}
