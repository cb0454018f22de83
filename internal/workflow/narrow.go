package workflow

import (
	"iter"
	"slices"

	"github.com/google/uuid"
)

// A wide turn copies every open step and lets each react to the members, the seats and the time. That costs in
// proportion to the run's width, and finds nothing new if none of those has changed since the run's last turn.
// So the commands that a wide run gets many of take a narrow turn when they can, which looks only at the steps that it touches.
// Both have the same outcome, and the property test compares them.

// narrowCommand is a command that finds its step through hold, and changes other open steps only after widen.
type narrowCommand interface{ isNarrow() }

func (*Fence) isNarrow()  {}
func (*Claim) isNarrow()  {}
func (*Decide) isNarrow() {}
func (*Submit) isNarrow() {}

// allowsNarrowTurn reports whether the run's last turn saw the present members and workflows, and no timer has fallen due since.
func (r *Run) allowsNarrowTurn(command Command, env Env) bool {
	_, narrow := command.(narrowCommand)
	return narrow && env.Catalog != uuid.Nil && env.Catalog == r.catalog && (r.NextReconcileAt.IsZero() || r.NextReconcileAt.After(env.Now))
}

// touches reports whether the turn looks at an open step, and so has its own copy.
func (t *turn) touches(step *Step) bool {
	return !t.narrow || (step != t.writes.Before.Latest[step.Index] && step != t.upToDate)
}

// finishApproval spares a narrow turn its passes over a review's seats, where the actor has just approved in their only seat.
// An approval that settles nothing cannot make a review stuck or move another's seat, so only the actor's inbox entry changes.
func (t *turn) finishApproval(step *Step, seat *Seat) {
	policy := t.spec(step).Review
	if !t.narrow || t.WasStuck || seat.escalated() || t.actor.IsAgent() || t.actor.Absence.DelegateID != uuid.Nil ||
		len(t.ownDecidingSeats(step)) > 1 || t.tally(step).Settlement(policy.Veto, policy.WaitForAll) != "" {
		return
	}
	if place := slices.IndexFunc(step.Inbox, func(entry InboxEntry) bool { return entry.MemberID == t.actor.ID && entry.Kind != "" }); place >= 0 {
		step.Inbox = slices.Clone(step.Inbox)
		step.Inbox[place] = InboxEntry{MemberID: t.actor.ID, Since: t.env.Now}
	}
	t.scheduleReminder(step)
	t.upToDate = step
}

// hold returns the latest round of a step, which if it is open the turn may change in place.
func (t *turn) hold(index int) *Step {
	if step := t.Latest[index]; step.Status.Open() && !t.touches(step) && step != t.upToDate {
		return t.own(step)
	}
	return t.Latest[index]
}

// widen makes the rest of the turn a wide one.
func (t *turn) widen() {
	for index := 0; t.narrow && index < len(t.Latest); index++ {
		t.hold(index)
	}
	t.narrow = false
}

// touchedSteps yields the open steps that the turn looks at.
func (t *turn) touchedSteps() iter.Seq[*Step] {
	return func(yield func(*Step) bool) {
		for step := range t.openSteps() {
			if t.touches(step) && !yield(step) {
				return
			}
		}
	}
}
