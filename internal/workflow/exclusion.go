package workflow

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/tally"
)

func (s *Step) excludes(memberID uuid.UUID) bool { return s.Exclusions.Has(memberID) }

// tasksUnderReview expands a review's subjects: a review among them stands for its own tasks under review,
// and a delay or a skipped task for its needs. A signal, or a task that failed, is listed with its needs.
// So is a task that may yet be skipped or fail.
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
			spec, status := r.Plan.Steps[index], statusOf(index)
			mayBeSkipped := status == StepPending && spec.When != nil
			mayHaveFailed := spec.ContinueOnError && status != StepSucceeded
			switch {
			case isReview(spec):
				visit(r.Plan.Subjects(index))
			case status == StepSkipped || spec.Kind() == definition.KindDelay:
				visit(spec.Needs)
			case mayBeSkipped || mayHaveFailed || spec.Kind() == definition.KindSignal:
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
		if !slices.ContainsFunc(tasks, func(index int) bool { return r.Plan.Steps[index].DoesWork() }) {
			exclusions.Bar(tally.AsAuthor, r.starters()...)
		}
		exclusions.Bar(tally.AsAuthor, r.inputAuthors()...)
		for _, index := range tasks {
			exclusions.Bar(tally.AsAuthor, r.Latest[index].Authors...)
			switch step := r.Latest[index]; {
			case step.Status.Ended():
			case !isTask(r.Plan.Steps[index]):
				exclusions.Bar(tally.AsAuthor, r.targetOf(step), cmp.Or(step.Signal, &Signal{}).SenderID)
			default:
				exclusions.Bar(tally.AsAuthor, append(helpers(index), r.RunnerAt(index).MemberID)...)
			}
		}
	}
	exclusions.Bar(tally.ByData, r.Latest[review].DataExcluded...)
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
	case tally.ByData:
		return fault.New(fault.SelfReview, "the `exclude_from` of %q names %s, so they cannot %s; ask someone else", r.Plan.Steps[review].ID, who.Handle, action)
	case tally.AsStarter:
		why = "started the run"
	case tally.AsDecider:
		why = "approved an earlier review"
	}
	return fault.New(fault.SelfReview, "%s %s, so %q excludes them (`exclude` has `%s`) and they cannot %s; ask someone else",
		who.Handle, why, r.Plan.Steps[review].ID, as, action)
}

// refuseEvasion keeps a member from starting over to be rid of an objection at a review that excludes them.
func (r *Run) refuseEvasion(who *member.Member, action string, facts Facts, replaces func(review int) bool) error {
	for _, step := range r.Latest {
		if replaces(step.Index) && slices.Contains(step.Children.objectedTo(facts), who.ID) {
			return fault.New(fault.SelfReview, "a child of %q has an objection at a review that excludes %s, so they cannot %s; ask someone else",
				r.Plan.Steps[step.Index].ID, who.Handle, action)
		}
		if step.Digest != "" && replaces(step.Index) && r.hasObjection(step) {
			if err := r.refuseExcluded(step.Index, who, action+" while it has an objection"); err != nil {
				return err
			}
		}
	}
	return nil
}

// objectedTo lists the members whom refuseEvasion would keep from retrying the run.
func (r *Run) objectedTo(facts Facts) (memberIDs []uuid.UUID) {
	for _, step := range r.Latest {
		memberIDs = adding(memberIDs, step.Children.objectedTo(facts)...)
		if step.Digest != "" && r.hasObjection(step) {
			for _, barred := range step.Exclusions {
				memberIDs = adding(memberIDs, barred.MemberID)
			}
		}
	}
	return memberIDs
}

// objectedTo adds to ObjectedTo from the children that are running, or were when their step ended.
func (c Children) objectedTo(facts Facts) []uuid.UUID {
	memberIDs := c.ObjectedTo
	if c.running() == 0 {
		return memberIDs
	}
	for _, item := range facts.Items(c.Of) {
		if !item.Running() {
			continue
		}
		if child := facts.Run(item.ChildID); child != nil {
			memberIDs = adding(memberIDs, child.objectedTo(facts)...)
		}
	}
	return memberIDs
}
