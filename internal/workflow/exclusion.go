package workflow

import (
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/tally"
)

func (s *Step) excludes(memberID uuid.UUID) bool { return s.Exclusions.Has(memberID) }

// tasksUnderReview expands a review's subjects: a review among them stands for
// its own tasks under review, and a skipped task for its needs. Until a task's
// condition has been evaluated, the task and its needs are both listed.
func (r *Run) tasksUnderReview(review int) []int {
	return r.expandSubjects(review, func(task int) StepStatus { return r.Latest[task].Status })
}

// tasksEverUnderReview lists the tasks that any round of a review may cover, however their conditions turn out.
func (r *Run) tasksEverUnderReview(review int) []int {
	return r.expandSubjects(review, func(int) StepStatus { return StepPending })
}

func (r *Run) expandSubjects(review int, statusOf func(task int) StepStatus) []int {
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
			case statusOf(index) == StepSkipped:
				visit(spec.Needs)
			case statusOf(index) == StepPending && spec.When != nil:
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
	return r.exclusionsWith(review, r.collaborators)
}

// exclusionsWith is exclusionsAt, given who besides its runner counts as an author of an unfinished task.
func (r *Run) exclusionsWith(review int, helpers func(task int) []uuid.UUID) tally.Exclusions {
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
				exclusions.Bar(tally.AsAuthor, append(helpers(index), r.RunnerAt(index).MemberID)...)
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
