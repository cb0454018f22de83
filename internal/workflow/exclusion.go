package workflow

import (
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
)

// The values of the definition's exclude key.
const (
	excludeAuthors  = "authors"
	excludeStarter  = "starter"
	excludeDeciders = "deciders"
)

// Exclusion bars a member from a review.
type Exclusion struct {
	MemberID uuid.UUID `json:"member"`
	// As is the value of the exclude key that bars them.
	As string `json:"as"`
}

func excludedAs(exclusions []Exclusion, memberID uuid.UUID) string {
	for _, exclusion := range exclusions {
		if exclusion.MemberID == memberID {
			return exclusion.As
		}
	}
	return ""
}

func (s *Step) excludes(memberID uuid.UUID) bool { return excludedAs(s.Exclusions, memberID) != "" }

// tasksUnderReview expands a review's subjects: a review among them stands for
// its own tasks under review, and a skipped task for its needs.
func (r *Run) tasksUnderReview(review int) []int {
	var tasks []int
	seen := map[int]bool{}
	var visit func(indexes []int)
	visit = func(indexes []int) {
		for _, index := range indexes {
			if seen[index] {
				continue
			}
			seen[index] = true
			switch spec := r.Plan.Steps[index]; {
			case spec.Review != nil:
				visit(r.Plan.Subjects(index))
			case r.Latest[index].Status == StepSkipped:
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

// exclusionsAt lists whom a review bars. Before it opens, those who are to do
// the unfinished work count as authors.
func (r *Run) exclusionsAt(review int) []Exclusion {
	policy := r.Plan.Steps[review].Review
	var exclusions []Exclusion
	bar := func(as string, memberIDs ...uuid.UUID) {
		for _, memberID := range memberIDs {
			if memberID != uuid.Nil && excludedAs(exclusions, memberID) == "" {
				exclusions = append(exclusions, Exclusion{memberID, as})
			}
		}
	}
	if policy.ExcludeAuthors {
		tasks := r.tasksUnderReview(review)
		if len(tasks) == 0 {
			bar(excludeAuthors, r.starters()...)
		}
		for _, index := range tasks {
			bar(excludeAuthors, r.Latest[index].Authors...)
			if !r.Latest[index].Status.Ended() {
				bar(excludeAuthors, append(r.collaborators(index), r.RunnerAt(index).MemberID)...)
			}
		}
	}
	if policy.ExcludeStarter {
		bar(excludeStarter, r.starters()...)
	}
	if policy.ExcludeDeciders {
		for _, earlier := range r.Latest[:review] {
			if r.Plan.Upstream(earlier.Index, review) {
				bar(excludeDeciders, earlier.Approvers...)
			}
		}
	}
	return exclusions
}

// refuseExcluded returns SELF_REVIEW if the review bars the member.
func (r *Run) refuseExcluded(review int, who *member.Member, action string) error {
	as := excludedAs(r.exclusionsAt(review), who.ID)
	why := "is an author of the work under review"
	switch as {
	case "":
		return nil
	case excludeStarter:
		why = "started the run"
	case excludeDeciders:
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

// guardSlates makes a change to seats, and refuses it if it alters the deciding
// seats of a review that excludes the actor. They may still seat others for a rule that has too few.
func (t *turn) guardSlates(change func() error) error {
	type slate struct {
		review int
		seats  []*Seat
		short  []definition.Rule
	}
	var guarded []slate
	for index, spec := range t.Plan.Steps {
		if spec.Review != nil && excludedAs(t.exclusionsAt(index), t.actor.ID) != "" {
			guarded = append(guarded, slate{index, t.decidingSeats(index), t.shortRules(index)})
		}
	}
	if err := change(); err != nil {
		return err
	}
	for _, before := range guarded {
		kept, allowed := 0, true
		for _, seat := range t.decidingSeats(before.review) {
			if old := numbered(before.seats, seat.Number); old != nil && old.HolderID == seat.HolderID {
				kept++
			} else if seat.HolderID == t.actor.ID || !slices.ContainsFunc(before.short, seat.countsFor) {
				allowed = false
			}
		}
		if !allowed || kept < len(before.seats) {
			return t.refuseExcluded(before.review, t.actor, "change who decides there")
		}
	}
	return nil
}

// shortRules lists the rules that have too few seats, but for those that casting has yet to fill.
func (t *turn) shortRules(review int) []definition.Rule {
	step := *t.Latest[review]
	step.Exclusions = t.exclusionsAt(review)
	var short []definition.Rule
	for _, rule := range t.tally(&step).Rules {
		castLater := !step.Status.Open() && (rule.Cast == definition.CastAll || rule.Cast >= rule.Required)
		if rule.short() && !castLater {
			short = append(short, rule.Rule)
		}
	}
	return short
}
