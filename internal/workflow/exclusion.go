package workflow

import (
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/tally"
)

func (s *Step) excludes(memberID uuid.UUID) bool { return s.Exclusions.Has(memberID) }

// tasksUnderReview expands a review's subjects: a review among them stands for
// its own tasks under review, and a skipped task for its needs. Until a task's
// condition has been evaluated, the task and its needs are both listed.
func (r *Run) tasksUnderReview(review int) []int {
	var tasks []int
	seen := make([]bool, review)
	var visit func(indexes []int)
	visit = func(indexes []int) {
		for _, index := range indexes {
			if seen[index] {
				continue
			}
			seen[index] = true
			switch spec := r.Plan.Steps[index]; {
			case isReview(spec):
				visit(r.Plan.Subjects(index))
			case r.Latest[index].Status == StepSkipped:
				visit(spec.Needs)
			case r.Latest[index].Status == StepPending && spec.When != nil:
				tasks = append(tasks, index)
				visit(spec.Needs)
			default:
				tasks = append(tasks, index)
			}
		}
	}
	visit(r.Plan.Subjects(review))
	slices.Sort(tasks)
	return tasks
}

// exclusionsAt lists whom a review bars, which is fixed once it opens. Before
// that, those who are to do the unfinished work count as authors.
func (r *Run) exclusionsAt(review int) tally.Exclusions {
	if step := r.Latest[review]; step.Digest != "" {
		return step.Exclusions
	}
	policy := r.Plan.Steps[review].Review
	var exclusions tally.Exclusions
	if policy.ExcludeAuthors {
		tasks := r.tasksUnderReview(review)
		if len(tasks) == 0 {
			exclusions.Bar(tally.AsAuthor, r.starters()...)
		}
		for _, index := range tasks {
			exclusions.Bar(tally.AsAuthor, r.Latest[index].Authors...)
			if !r.Latest[index].Status.Ended() {
				exclusions.Bar(tally.AsAuthor, append(r.collaborators(index), r.RunnerAt(index).MemberID)...)
			}
		}
	}
	if policy.ExcludeStarter {
		exclusions.Bar(tally.AsStarter, r.starters()...)
	}
	if policy.ExcludeDeciders {
		for _, earlier := range r.Latest[:review] {
			if r.Plan.Upstream(earlier.Index, review) {
				exclusions.Bar(tally.AsDecider, earlier.Approvers...)
			}
		}
	}
	return exclusions
}

// refuseExcluded returns SELF_REVIEW if the review bars the member.
func (r *Run) refuseExcluded(review int, who *member.Member, action string) error {
	as := r.exclusionsAt(review).GroundFor(who.ID)
	why := "is an author of the work under review"
	switch as {
	case "":
		return nil
	case tally.AsStarter:
		why = "started the run"
	case tally.AsDecider:
		why = "approved an earlier review"
	}
	return fault.New(fault.SelfReview, "%s %s, so %q excludes them (`exclude` has `%s`) and they cannot %s; ask someone else",
		who.Handle, why, r.Plan.Steps[review].ID, as, action)
}

// refuseEvasion keeps a member from starting over to be rid of an objection at a review that excludes them.
func (r *Run) refuseEvasion(who *member.Member, action string, replaces func(review int) bool) error {
	for _, step := range r.Latest {
		if step.Digest != "" && replaces(step.Index) && r.hasObjection(step) {
			if err := r.refuseExcluded(step.Index, who, action+" while it has an objection"); err != nil {
				return err
			}
		}
	}
	return nil
}

// Recusal keeps a would-be author from handing the work over, choosing its deciders, and taking it back.
type Recusal struct {
	Review   int       `json:"review"`
	MemberID uuid.UUID `json:"member"`
}

// guardSlates makes a change to seats, and refuses it if it alters who decides at a review that excludes the actor.
func (t *turn) guardSlates(change func() error) error {
	before := t.indexed()
	before.LiveSeats = slices.Clone(t.LiveSeats)
	if err := change(); err != nil {
		return err
	}
	touched := slices.Concat(NewOrReplaced(before.LiveSeats, t.LiveSeats), NewOrReplaced(t.LiveSeats, before.LiveSeats))
	movesWork := slices.ContainsFunc(touched, func(seat *Seat) bool { return seat.Role == definition.Runner || seat.Role == definition.Collaborator })
	var recusals []Recusal
	for index, spec := range t.Plan.Steps {
		// Waivers and shadowed seats count too, since they steer casting and come into force later.
		changed := only(touched, func(seat *Seat) bool { return seat.Role.Decides() && seat.appliesTo(index) })
		if !isReview(spec) || (len(changed) == 0 && !movesWork) {
			continue
		}
		refusal := before.refuseSlateChange(index, t.actor)
		if refusal == nil {
			continue
		}
		meddles := func(seat *Seat) bool { return !t.fillsShortRule(before, index, seat.voter()) }
		if slices.ContainsFunc(changed, meddles) || (movesWork && t.sidelinesDecider(before, index)) {
			return refusal
		}
		if !t.exclusionsAt(index).Has(t.actor.ID) {
			recusals = append(recusals, Recusal{index, t.actor.ID})
		}
	}
	t.StoodAside = adding(t.StoodAside, recusals...)
	return nil
}

// refuseSlateChange returns SELF_REVIEW if the review bars the member, or would have and has yet to open.
func (r *Run) refuseSlateChange(review int, who *member.Member) error {
	if err := r.refuseExcluded(review, who, "change who decides there"); err != nil {
		return err
	}
	if r.Latest[review].Digest == "" && slices.Contains(r.StoodAside, Recusal{review, who.ID}) {
		return fault.New(fault.SelfReview, "%s handed over work under review at %q and could take it back (`exclude` has `authors`), "+
			"so until it opens they cannot change who decides there; ask someone else", who.Handle, r.Plan.Steps[review].ID)
	}
	return nil
}

// fillsShortRule reports whether someone other than the actor has just come to count for a rule that had too few seats.
func (t *turn) fillsShortRule(before *Run, review int, who voter) bool {
	theirs := func(seat *Seat) bool { return seat.voter() == who }
	if who.memberID == t.actor.ID || slices.ContainsFunc(before.decidingSeats(review), theirs) {
		return false
	}
	short := before.shortRules(review)
	return slices.ContainsFunc(t.decidingSeats(review), func(seat *Seat) bool { return theirs(seat) && slices.ContainsFunc(short, seat.CountsFor) })
}

// sidelinesDecider reports whether the holder of a deciding seat has just become the runner of
// a task under review. Whoever then completed it would make them an author, and so be rid of their vote.
func (t *turn) sidelinesDecider(before *Run, review int) bool {
	if !t.Plan.Steps[review].Review.ExcludeAuthors {
		return false
	}
	newRunners := map[uuid.UUID]bool{}
	for _, task := range t.tasksUnderReview(review) {
		if runner := t.RunnerAt(task).MemberID; runner != before.RunnerAt(task).MemberID {
			newRunners[runner] = true
		}
	}
	exclusions := before.exclusionsAt(review)
	return slices.ContainsFunc(t.decidingSeats(review), func(seat *Seat) bool {
		return newRunners[seat.HolderID] && !exclusions.Has(seat.HolderID)
	})
}

// shortRules lists the rules that have too few seats, but for those that casting has yet to fill.
func (r *Run) shortRules(review int) []definition.Rule {
	step := *r.Latest[review]
	step.Exclusions = r.exclusionsAt(review)
	var short []definition.Rule
	for _, rule := range r.tally(&step).Rules {
		castLater := !step.Status.Open() && (rule.Cast == definition.CastAll || rule.Cast >= rule.Required)
		if rule.Short() && !castLater {
			short = append(short, rule.Rule)
		}
	}
	return short
}
