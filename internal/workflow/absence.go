package workflow

import (
	"cmp"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/member"
)

// mayGoToDelegate is false for a seat that an absence has already moved, so delegates form no chain.
func (s *Seat) mayGoToDelegate(holders member.Absence) bool {
	return holders.DelegateID != uuid.Nil && !s.Delegated
}

// delegateSeats hands the deciding seats of those who are away to their delegates, and reports whether any went.
// It also sets when the review must next look. A change to an absence reaches the run by a sweep.
func (r review) delegateSeats(seats []*Seat) (moved bool) {
	r.step.DelegateAt = time.Time{}
	for _, seat := range seats {
		absence := r.member(seat.HolderID).Absence
		if !seat.mayGoToDelegate(absence) || absence.Over(r.env.Now) || r.votesAt(r.step).in(seat) != nil {
			continue
		}
		if !absence.Covers(r.env.Now) {
			r.step.DelegateAt = earliest(r.step.DelegateAt, absence.From)
		} else if delegate := r.member(absence.DelegateID); delegate.Absence.Covers(r.env.Now) {
			r.step.DelegateAt = earliest(r.step.DelegateAt, delegate.Absence.Until)
		} else if !r.hasStandingVote(seat) && r.delegateSeat(seat, delegate, r.member(absence.SetByID)) {
			moved = true
		} else {
			// What holds the seat back may change at any other step, so the next turn must not be a narrow one.
			r.seatHeldBack, r.catalog = true, uuid.Nil
		}
	}
	return moved
}

// delegateHeldSeats tries the seats that were held back again, since a later step of the same turn may have freed one.
func (t *turn) delegateHeldSeats() (moved bool) {
	if !t.seatHeldBack {
		return false
	}
	for step := range t.touchedSteps() {
		if isReview(t.spec(step)) && t.review(step).delegateSeats(t.decidingSeats(step.Index)) {
			moved = true
		}
	}
	return moved
}

// hasStandingVote looks at every open review that the seat decides, since a hand-over would drop the vote there.
func (t *turn) hasStandingVote(seat *Seat) bool {
	for step := range t.openSteps() {
		if seat.appliesTo(step.Index) && t.votesAt(step).in(seat) != nil {
			return true
		}
	}
	return false
}

// delegateSeat hands a seat over as the member who set the absence, unless reassignSeat would refuse them.
// The rule against steering judges the result, so the hand-over is first tried on a copy of the run.
func (t *turn) delegateSeat(seat *Seat, delegate, setter *member.Member) bool {
	// Of two seats in one role, the second would come into force when the first went, and add a decider.
	if !setter.CanWork() || (setter.Guest && !t.Includes(delegate.ID)) || (!seat.escalated() && len(t.seatsOf(seat.HolderID, seat.Role, seat.StepIndex)) > 1) {
		return false
	}
	trial := begin(t.Run, t.env)
	trial.actor = setter
	if cmp.Or(trial.mayHandOver(seat), trial.requireSeatable(delegate), trial.checkSuccessor(seat, delegate)) != nil {
		return false
	}
	reason := t.member(seat.HolderID).Handle + " is away"
	if trial.handOver(seat, delegate, reason); trial.refuseSteering(t.Run) != nil {
		return false
	}
	actor := t.actor
	t.actor, t.StoodAside, t.Narrowed, t.NarrowedOthers = setter, trial.StoodAside, trial.Narrowed, trial.NarrowedOthers
	t.handOver(seat, delegate, reason)
	t.Seat(seat.Number).Delegated = true // handOver has made the seat a private copy.
	t.actor, t.revisit = actor, t.revisit || seat.Scope == ScopeRun
	return true
}

// describeAbsences continues a review's wait with those of the awaited members who are away.
func describeAbsences(h holdup, roster Roster) string {
	var away []*member.Member
	var names []string
	for _, memberID := range h.memberIDs {
		if who := lookUp(roster, memberID); who.Absence.Covers(h.asOf) {
			away, names = append(away, who), append(names, who.Handle)
		}
	}
	switch len(away) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("; %s is away until %s", names[0], away[0].Absence.Until.UTC().Format("2006-01-02 15:04 MST"))
	}
	return "; " + listing(names, "and") + " are away"
}
