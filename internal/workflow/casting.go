package workflow

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/member"
)

// cast seats members of a rule's group at an open review, up to the rule's cast.
func (r review) cast(rule definition.Rule) {
	if rule.Cast == 0 {
		return
	}
	vacancies := rule.Cast
	seated := map[uuid.UUID]*Seat{}
	for _, seat := range r.SeatsInForce(r.step.Index) {
		if seat.Role == rule.Role && !seat.escalated() {
			seated[seat.HolderID] = seat
		}
		if seat.CountsFor(rule) && !r.step.excludes(seat.HolderID) {
			vacancies--
		}
	}
	if rule.Cast != definition.CastAll && vacancies <= 0 {
		return
	}
	unseated := map[uuid.UUID]bool{}
	for _, taken := range r.Unseated {
		if taken.Role == rule.Role && (taken.StepIndex == r.step.Index || taken.StepIndex == everyStep) {
			unseated[taken.MemberID] = true
		}
	}
	candidates := slices.DeleteFunc(slices.Clone(r.env.Facts.Candidates(rule.Group)), func(candidate Candidate) bool {
		if seat := seated[candidate.ID]; seat != nil {
			if !seat.deciding() || seat.CountsFor(rule) {
				return true
			}
		} else if unseated[candidate.ID] {
			return true
		}
		return !candidate.CanWork() || r.step.excludes(candidate.ID) || (rule.HumansOnly && candidate.IsAgent())
	})
	r.rank(candidates)
	if rule.Cast != definition.CastAll {
		candidates = candidates[:min(vacancies, len(candidates))]
	}
	for _, candidate := range candidates {
		if seat := seated[candidate.ID]; seat != nil {
			r.widen(seat, rule.Group)
			continue
		}
		seat := Seat{StepIndex: r.step.Index, Scope: ScopeStep, Role: rule.Role, DecisionRequired: true, Provenance: Auto}.heldBy(candidate.Member)
		if err := r.addSeat(seat); err != nil {
			// A slate cut short would lower the bar of all and majority.
			r.failStep(r.step, StepFailed, "its group could not be seated: "+err.Error())
			return
		}
	}
}

// widen casts a member who joined the group after they were seated, in the seat that they have.
func (r review) widen(seat *Seat, group string) {
	widened := *seat
	widened.HolderGroups = adding(seat.HolderGroups, group)
	r.replaceSeat(&widened)
	r.revisit = r.revisit || seat.Scope == ScopeRun // It may complete another review's quorum.
	r.emit(r.seatEvent(SeatChanged, &widened, details{"group": group}),
		"%s, %s, now counts for the group %q", r.member(seat.HolderID).Handle, seat.place(), group)
}

// rank prefers a member with no other deciding seat in the run, then the fewest open reviews, then handle order.
func (r review) rank(candidates []Candidate) {
	busy := map[uuid.UUID]int{}
	for _, candidate := range candidates {
		if slices.ContainsFunc(r.seatsHeldBy(candidate.ID), (*Seat).deciding) {
			busy[candidate.ID] = 1
		}
	}
	slices.SortFunc(candidates, func(a, b Candidate) int {
		return cmp.Or(busy[a.ID]-busy[b.ID], a.OpenReviews-b.OpenReviews, cmp.Compare(member.Fold(a.Handle), member.Fold(b.Handle)))
	})
}

// castShortRules casts again for each rule of an open review that has too few seats.
func (t *turn) castShortRules() {
	for step := range t.openSteps() {
		if !isReview(t.spec(step)) {
			continue
		}
		for _, rule := range t.tally(step).Rules {
			if rule.Short() && t.failed == nil {
				t.review(step).cast(rule.Rule)
			}
		}
	}
}
