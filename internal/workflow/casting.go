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
	counting := 0
	seated := map[uuid.UUID]*Seat{}
	for _, seat := range r.SeatsInForce(r.step.Index) {
		if seat.Role == rule.Role && !seat.escalated() {
			seated[seat.HolderID] = seat
		}
		if seat.CountsFor(rule) && !r.step.excludes(seat.HolderID) {
			counting++
		}
	}
	vacancies := rule.Cast - counting
	if rule.Cast != definition.CastAll && vacancies <= 0 {
		return
	}
	unseated := map[uuid.UUID]bool{}
	for _, taken := range r.Unseated {
		if taken.Role == rule.Role && (taken.StepIndex == r.step.Index || taken.StepIndex == everyStep) {
			unseated[taken.MemberID] = true
		}
	}
	group := r.env.Facts.Group(rule.Group)
	if rule.Cast == definition.CastAll {
		vacancies = len(group)
	}
	candidates := r.bestCandidates(group, vacancies, func(candidate *member.Member) (passOver bool) {
		if seat := seated[candidate.ID]; seat != nil {
			if !seat.deciding() || seat.CountsFor(rule) {
				return true
			}
		} else if unseated[candidate.ID] {
			return true
		}
		return !candidate.CanWork() || !r.mayUse(r.env.Facts, candidate) || r.step.excludes(candidate.ID) || (rule.HumansOnly && candidate.IsAgent())
	})
	mostSeats := r.env.Limits.Seats
	if !rule.NeedsWholeCast() && counting+len(candidates) > rule.FewestSeats() {
		mostSeats -= r.seatsToKeepFree(rule)
	}
	for _, candidate := range candidates {
		if seat := seated[candidate.ID]; seat != nil {
			r.addGroupTo(seat, rule.Group)
			counting++
			continue
		}
		// A rule that needs a fixed number may seat fewer than it casts, as long as it has that number.
		if !rule.NeedsWholeCast() && counting >= rule.FewestSeats() && len(r.LiveSeats) >= mostSeats {
			continue
		}
		counting++
		seat := Seat{StepIndex: r.step.Index, Scope: ScopeStep, Role: rule.Role, DecisionRequired: true, Provenance: Auto}.heldBy(candidate)
		if err := r.addSeat(seat); err != nil {
			r.failStep(r.step, StepFailed, "its group could not be seated: "+err.Error())
			return
		}
	}
}

// seatsToKeepFree is how many seats the run needs after a rule has cast: for the
// review's later rules, for the reviews that have yet to open, and for escalations.
func (r review) seatsToKeepFree(casting definition.Rule) (seats int) {
	rules := r.rulesOf(r.step)
	later := slices.Clone(rules[slices.Index(rules, casting)+1:])
	for _, step := range r.Latest {
		spec := r.spec(step)
		if spec.Kind() != definition.KindReview || step.Status.Ended() {
			continue
		}
		if spec.Review.Escalate != nil {
			seats++
		}
		if step.Status == StepPending {
			later = append(later, spec.Review.Rules...)
		}
	}
	for _, rule := range later {
		switch {
		case rule.Cast == 0:
		case !rule.NeedsWholeCast():
			seats += rule.FewestSeats()
		case rule.Cast == definition.CastAll:
			seats += len(r.env.Facts.Group(rule.Group))
		default:
			seats += rule.Cast
		}
	}
	return seats
}

// addGroupTo casts a member who joined the group after they were seated, in the seat that they have.
func (r review) addGroupTo(seat *Seat, group string) {
	widened := *seat
	widened.HolderGroups = adding(seat.HolderGroups, group)
	r.replaceSeat(&widened)
	r.revisit = r.revisit || seat.Scope == ScopeRun // It may complete another review's quorum.
	r.emit(r.seatEvent(SeatChanged, &widened, details{"group": group}),
		"%s, %s, now counts for the group %q", r.member(seat.HolderID).Handle, seat.place(), group)
}

// bestCandidates returns up to count of a group. It prefers a member who is not away, then one who decides at no other
// review of the run, then the fewest open reviews, then handle order. It reads ever longer stretches of the
// group, and stops once it has enough members whom nobody could better, so a large group costs no more than a small one.
func (r review) bestCandidates(group []*member.Member, count int, passOver func(*member.Member) bool) []*member.Member {
	type candidate struct {
		*member.Member
		drawback, openReviews int
	}
	var candidates []candidate
	ideal := 0
	for next, end := 0, 0; ideal < count && next < len(group); next = end {
		end = min(4*max(next, count), len(group))
		for _, who := range group[next:end] {
			if passOver(who) {
				continue
			}
			found := candidate{who, r.drawbackOf(who), r.env.Facts.OpenReviews(who.ID)}
			if candidates = append(candidates, found); found.drawback+found.openReviews == 0 {
				ideal++
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(a.drawback-b.drawback, a.openReviews-b.openReviews) })
	best := make([]*member.Member, min(count, len(candidates)))
	for i := range best {
		best[i] = candidates[i].Member
	}
	return best
}

// drawbackOf leaves out a seat at a task, which decides nothing. If it counted, an author could choose who is cast by seating the rest there.
func (r review) drawbackOf(who *member.Member) (drawback int) {
	const busy, away = 1, 2
	if slices.ContainsFunc(r.seatsHeldBy(who.ID), func(seat *Seat) bool { return len(r.reviewsDecidedIn(seat)) > 0 }) {
		drawback += busy
	}
	if who.Absence.Covers(r.env.Now) {
		drawback += away
	}
	return drawback
}

// castShortRules casts again for each rule of an open review that has too few seats.
func (t *turn) castShortRules() {
	for step := range t.openSteps() {
		if !isReview(t.spec(step)) {
			continue
		}
		for _, rule := range t.tally(step).Rules {
			if rule.Short() && step.Status.Open() && t.failed == nil {
				t.review(step).cast(rule.Rule)
			}
		}
	}
}
