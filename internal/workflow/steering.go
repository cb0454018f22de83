package workflow

import (
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
)

// One rule keeps a review's deciders out of the hands of those whom it excludes: nothing that an excluded
// member does removes, sidelines or adds a decider, except to fill a shortage that they did not cause.
// Nor can someone remove a decider first and take on the work afterwards.
// It is checked on the state before and after every command, so no command needs a guard of its own.
// The seats of startRun are outside it, since the run has no state before them.

// ReviewMember names a member at one review.
type ReviewMember struct {
	Review   int       `json:"review"`
	MemberID uuid.UUID `json:"member"`
}

// part is how close a member is to being an author of some work. A decider whose part grows is sidelined.
type part int

const (
	_ part = iota // no part
	// mayWrite is a collaborator, who becomes an author only by submitting the task.
	mayWrite
	// writesIt is an author, or a runner, who becomes one whoever completes the task.
	writesIt
)

// change is what a command did to one member's seats and to their part in each task.
type change struct {
	memberID uuid.UUID
	// seats are their reviewer's and approver's seats that were added or taken away. One that was altered is there twice.
	seats                   []*Seat
	partsBefore, partsAfter []part
}

// refuseSteering applies the rule to a command that took the run from before to its present state.
func (t *turn) refuseSteering(before *Run) error {
	if t.actor == nil || t.Status.Ended() || t.failed != nil || t.FixedOutcome != before.FixedOutcome {
		return nil
	}
	changes := t.changesSince(before)
	if len(changes) == 0 {
		return nil
	}
	before = before.indexed()
	for index, spec := range t.Plan.Steps {
		if isReview(spec) {
			if err := (steeringCheck{t, before, index}).run(changes); err != nil {
				return err
			}
		}
	}
	return nil
}

// changesSince lists the members whose seats, or whose part in some task, may differ from before.
func (t *turn) changesSince(before *Run) []*change {
	var changes []*change
	of := func(memberID uuid.UUID) *change {
		if i := slices.IndexFunc(changes, func(c *change) bool { return c.memberID == memberID }); i >= 0 {
			return changes[i]
		}
		changes = append(changes, &change{memberID: memberID, partsBefore: t.partsOf(before, memberID), partsAfter: t.partsOf(t.Run, memberID)})
		return changes[len(changes)-1]
	}
	runnersMoved := false
	for _, seat := range slices.Concat(seatsLost(before, t.Run), seatsLost(t.Run, before)) {
		endedWithItsRound := seat.escalated() && t.Latest[seat.StepIndex].Round != before.Latest[seat.StepIndex].Round
		if c := of(seat.HolderID); seat.Role.Decides() && !endedWithItsRound {
			c.seats = append(c.seats, seat)
		}
		runnersMoved = runnersMoved || seat.Role == definition.Runner
	}
	for index, old := range before.Latest {
		for _, authorID := range t.Latest[index].Authors[len(old.Authors):] {
			if authorID != old.RunnerID {
				of(authorID)
			}
		}
		if runnersMoved && isTask(t.spec(old)) {
			for _, runnerID := range adding(nil, before.RunnerAt(index).MemberID, t.RunnerAt(index).MemberID) {
				of(runnerID)
			}
		}
	}
	return changes
}

// seatsLost lists the seats of one state that another lacks, or has with another holder or on other terms.
func seatsLost(from, to *Run) []*Seat {
	return only(NewOrReplaced(to.LiveSeats, from.LiveSeats), func(seat *Seat) bool {
		other := to.Seat(seat.Number)
		return other == nil || other.HolderID != seat.HolderID || other.DecisionRequired != seat.DecisionRequired ||
			other.Provenance != seat.Provenance || other.Position != seat.Position
	})
}

// partsOf returns a member's part in each step, in this round or a later one.
func (t *turn) partsOf(r *Run, memberID uuid.UUID) []part {
	parts := make([]part, len(r.Latest))
	for index, step := range r.Latest {
		// Someone else who has begun an attempt chose to. The actor's own attempt counts once it is completed.
		began := memberID != t.actor.ID && slices.ContainsFunc(step.Tasks, func(task Task) bool { return task.Live != nil && task.Live.MemberID == memberID })
		switch {
		case slices.Contains(step.Authors, memberID):
			parts[index] = writesIt
		case !isTask(t.spec(step)):
		case began || r.RunnerAt(index).MemberID == memberID:
			parts[index] = writesIt
		case slices.Contains(r.collaborators(index), memberID):
			parts[index] = mayWrite
		}
	}
	return parts
}

// steeringCheck applies the rule at one review.
type steeringCheck struct {
	*turn
	before *Run
	index  int
}

func (s steeringCheck) run(changes []*change) error {
	actorHere, refusal := ReviewMember{s.index, s.actor.ID}, s.refusal()
	for _, c := range changes {
		if c.memberID == s.actor.ID && slices.Contains(s.NarrowedOthers, actorHere) && s.nearerToAuthor(c) > 0 {
			return fault.New(fault.SelfReview, "%s removed or sidelined one who decides at %q, so they cannot then take on the work that it reviews "+
				"(`exclude` has `authors`); ask someone else", s.actor.Handle, s.Plan.Steps[s.index].ID)
		}
		// Waivers and shadowed seats count too, since they steer casting and may come into force later.
		seats := only(c.seats, func(seat *Seat) bool { return seat.appliesTo(s.index) })
		shift := s.shiftInPart(c)
		if len(seats) == 0 && shift == 0 {
			continue
		}
		stepsAsideToWork := c.memberID == s.actor.ID && len(seats) == 0 && shift > 0
		if refusal != nil && !stepsAsideToWork && !s.fillsShortage(c.memberID, seats, shift) {
			return refusal
		}
		if shift > 0 || slices.ContainsFunc(seats, s.narrows) {
			s.Narrowed = adding(s.Narrowed, actorHere)
			if c.memberID != s.actor.ID {
				s.NarrowedOthers = adding(s.NarrowedOthers, actorHere)
			}
		}
	}
	if refusal != nil && !s.exclusionsAt(s.index).Has(s.actor.ID) {
		s.StoodAside = adding(s.StoodAside, actorHere)
	}
	return nil
}

// refusal is SELF_REVIEW if the review barred the actor, or would have and has yet to open.
func (s steeringCheck) refusal() error {
	if err := s.before.refuseExcluded(s.index, s.actor, "change who decides there"); err != nil {
		return err
	}
	if s.before.Latest[s.index].Digest == "" && slices.Contains(s.before.StoodAside, ReviewMember{s.index, s.actor.ID}) {
		return fault.New(fault.SelfReview, "%s handed over work under review at %q and could take it back (`exclude` has `authors`), "+
			"so until it opens they cannot change who decides there; ask someone else", s.actor.Handle, s.Plan.Steps[s.index].ID)
	}
	return nil
}

// nearerToAuthor is how much nearer a member has come to being excluded as an author of the work under review.
func (s steeringCheck) nearerToAuthor(c *change) part {
	if !s.Plan.Steps[s.index].Review.ExcludeAuthors || slices.Equal(c.partsBefore, c.partsAfter) {
		return 0
	}
	var was, is part
	for _, task := range s.tasksEverUnderReview(s.index) {
		was, is = max(was, c.partsBefore[task]), max(is, c.partsAfter[task])
	}
	return is - was
}

// shiftInPart is nearerToAuthor for a decider, and zero for a member who neither has a deciding seat there nor could be cast.
func (s steeringCheck) shiftInPart(c *change) part {
	shift := s.nearerToAuthor(c)
	if shift == 0 {
		return 0
	}
	who := s.member(c.memberID)
	castable := func(rule definition.Rule) bool {
		return rule.Cast != 0 && who.InGroup(rule.Group) && (!rule.HumansOnly || !who.IsAgent())
	}
	if len(s.seatsOfDecider(s.Run, c.memberID)) == 0 && !slices.ContainsFunc(s.rulesOf(s.Latest[s.index]), castable) {
		return 0
	}
	return shift
}

func (s steeringCheck) seatsOfDecider(r *Run, memberID uuid.UUID) []*Seat {
	return only(r.decidingSeats(s.index), func(seat *Seat) bool { return seat.HolderID == memberID })
}

// narrows reports whether a changed seat leaves its holder with no say in its role.
func (s steeringCheck) narrows(changed *Seat) bool {
	return !slices.ContainsFunc(s.seatsOfDecider(s.Run, changed.HolderID), func(seat *Seat) bool { return seat.Role == changed.Role })
}

// fillsShortage reports whether someone other than the actor has come to count for a rule that had too few
// seats, and nothing else has happened to them. An actor who has ever narrowed the review may fill nothing.
func (s steeringCheck) fillsShortage(memberID uuid.UUID, changed []*Seat, shift part) bool {
	if memberID == s.actor.ID || shift > 0 || slices.Contains(s.Narrowed, ReviewMember{s.index, s.actor.ID}) {
		return false
	}
	short := s.before.shortRules(s.index)
	filling := only(s.seatsOfDecider(s.Run, memberID), func(seat *Seat) bool { return slices.ContainsFunc(short, seat.CountsFor) })
	had := s.seatsOfDecider(s.before, memberID)
	return len(filling) > 0 && !slices.ContainsFunc(changed, func(seat *Seat) bool {
		sameRole := func(other *Seat) bool { return other.Role == seat.Role }
		return slices.ContainsFunc(had, sameRole) || !slices.ContainsFunc(filling, sameRole)
	})
}

// shortRules lists the rules that have too few seats, leaving out those that casting has yet to fill.
// A collaborator's seat counts until they submit. Otherwise an author could cause a shortage by making a decider a collaborator.
func (r *Run) shortRules(review int) []definition.Rule {
	step, spec := *r.Latest[review], r.Plan.Steps[review]
	if step.Digest == "" && len(spec.SeatsFrom)+len(spec.Review.RulesFrom) > 0 {
		return nil // Its rules and seats are not known until it opens.
	}
	step.Exclusions = r.exclusionsWith(review, func(int) []uuid.UUID { return nil })
	var short []definition.Rule
	for _, rule := range r.tally(&step).Rules {
		// Even where the cast will be too few, a seat that is given beforehand takes the place of a cast one.
		castLater := !step.Status.Open() && rule.Cast != 0
		if rule.Short() && !castLater {
			short = append(short, rule.Rule)
		}
	}
	return short
}
