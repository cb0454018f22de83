package workflow

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/tally"
)

// reviewKind is a step that passes when its quorum of seated members approves the work before it.
type reviewKind struct{}

func (reviewKind) skip(t *turn, step *Step) {
	step.Output = t.keep(t.review(step).output("skipped", false))
}

// receives adds each task under review that no binding shows, so that a review never passes work that it was not given.
func (reviewKind) receives(t *turn, step *Step) []ContextItem {
	var items []ContextItem
	for _, index := range t.tasksUnderReview(step.Index) {
		if !slices.ContainsFunc(t.spec(step).Bindings, func(b definition.Binding) bool { return b.Step == index }) {
			name := t.Plan.Steps[index].ID
			items = append(items, ContextItem{Name: name, Source: SourceStep, FromStep: Optional(name), Blob: t.Latest[index].outputForOthers()})
		}
	}
	if !step.Feedback.IsZero() {
		items = append(items, step.feedbackItem())
	}
	return items
}

// open fixes what is judged and who is barred, and casts the rules' groups.
func (reviewKind) open(t *turn, step *Step) {
	r := t.review(step)
	for _, index := range t.tasksUnderReview(step.Index) {
		step.Subjects = append(step.Subjects, t.Latest[index].Key())
	}
	step.Exclusions = t.exclusionsAt(step.Index)
	step.Digest = r.digest()
	step.StartedAt, step.Since, step.DeadlineAt = t.env.Now, t.env.Now, t.after(t.spec(step).Timeout)
	if escalation := r.policy.Escalate; escalation != nil {
		step.EscalateAt = t.env.Now.Add(escalation.After).Truncate(time.Microsecond)
	}
	t.setStatus(step, StepWaiting)
	for _, rule := range t.rulesOf(step) {
		if step.Status.Open() {
			r.cast(rule)
		}
	}
	r.restoreCarriedVotes()
}

func (reviewKind) update(t *turn, step *Step) { t.review(step).evaluate() }

func (reviewKind) timers(_ *definition.Step, step *Step, timers []timer) []timer {
	timers = appendTimer(timers, timer{kind: deadline, at: step.DeadlineAt, step: step})
	timers = appendTimer(timers, timer{kind: escalation, at: step.EscalateAt, step: step})
	timers = appendTimer(timers, timer{kind: delegation, at: step.DelegateAt, step: step})
	return appendLeaseTimers(timers, step)
}

// fire has nothing to do for a delegation, since the update that follows hands the seats over.
func (reviewKind) fire(t *turn, due timer) {
	switch due.kind {
	case deadline:
		t.review(due.step).timeOut(timedOut(t.spec(due.step)))
	case escalation:
		t.review(due.step).escalate()
	case leaseExpiry:
		t.loseAttempt(due.step, due.task)
	}
}

func (reviewKind) holdup(r *Run, step *Step, roster Roster) holdup {
	outOfAttempts := map[int]bool{}
	for _, task := range step.Tasks {
		outOfAttempts[task.SeatNumber] = task.exhausted()
	}
	available := func(seat *Seat) bool {
		return !outOfAttempts[seat.Number] && r.canWork(roster, seat.HolderID) && r.mayDecideIn(step, seat, lookUp(roster, seat.HolderID))
	}
	waitForAll := r.Plan.Steps[step.Index].Review.WaitForAll
	var awaited, missing []uuid.UUID
	var short *tally.Rule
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
		if rule.Short() {
			short = cmp.Or(short, rule)
		} else if waitForAll || rule.Approvals+len(present) < rule.Required {
			missing = adding(missing, absent...)
		}
	}
	for _, seat := range r.seatsAt(step.Index) {
		if seat.escalated() && available(seat) {
			return holdup{reason: ForDecisions, memberIDs: adding(awaited, seat.HolderID), escalatedTo: seat.HolderID, asOf: r.AsOf}
		}
	}
	switch {
	case short != nil:
		return holdup{reason: TooFewSeats, memberIDs: awaited, short: short, asOf: r.AsOf}
	case len(missing) > 0:
		if spent := only(missing, func(agentID uuid.UUID) bool { return slices.Contains(r.retryableAgents(step, roster), agentID) }); len(spent) > 0 {
			return holdup{reason: HolderUnavailable, memberIDs: spent, outOfAttempts: true}
		}
		return holdup{reason: HolderUnavailable, memberIDs: missing}
	}
	return holdup{reason: ForDecisions, memberIDs: awaited, asOf: r.AsOf}
}

func (reviewKind) describe(h holdup, roster Roster) string {
	names := listing(handles(roster, h.memberIDs), "and")
	switch {
	case h.reason == TooFewSeats:
		return fmt.Sprintf("it has seats for %d of the %d %s that it needs; an editor can seat more",
			len(h.short.Ballots), h.short.Required, describeRule(h.short.Rule)) + describeAbsences(h, roster)
	case h.escalatedTo != uuid.Nil:
		return fmt.Sprintf("it is late, and waits for %s, whose verdict settles it", lookUp(roster, h.escalatedTo).Handle) + describeAbsences(h, roster)
	case h.reason == ForDecisions:
		return "it waits for " + names + describeAbsences(h, roster)
	case h.outOfAttempts:
		return fmt.Sprintf("it waits for %s, whose attempts have all failed; once the cause is mended, an editor can give it more with retryTask", names)
	default:
		return fmt.Sprintf("it waits for %s, who can no longer decide; an editor can reassign or waive the seat", names)
	}
}

func (reviewKind) inbox(t *turn, step *Step, inbox *inboxList) {
	votes := t.votesAt(step)
	awaitsDelegate := false
	for _, seat := range t.decidingSeats(step.Index) {
		holder, undecided := t.member(seat.HolderID), votes.in(seat) == nil
		inbox.enter(seat.HolderID, ToDecide, undecided && t.canWork(t.env.Facts, seat.HolderID) && t.mayDecideIn(step, seat, holder))
		awaitsDelegate = awaitsDelegate || (undecided && seat.mayGoToDelegate(holder.Absence) && holder.Absence.Covers(t.env.Now))
	}
	if awaitsDelegate || t.tally(step).Short() {
		inbox.enter(uuid.Nil, "", false)
	}
}

// cancel records a review that ends with no verdict as abandoned.
func (reviewKind) cancel(t *turn, step *Step) {
	if step.Closed == nil {
		t.review(step).freeze(OutcomeAbandoned)
	}
	step.DelegateAt = time.Time{}
	t.cancelTasks(step)
}
