package workflow_test

import (
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

// checkNoSteering holds every command to the rule that nothing an excluded member does removes, sidelines or
// adds a decider, except to fill a shortage. It works from the public state and the test's own record of authors.
func (w *world) checkNoSteering(actor *member.Member, writes *workflow.Writes) {
	before, after := writes.Before, w.run
	if after.Status.Ended() || after.FixedOutcome != before.FixedOutcome {
		return
	}
	for index, spec := range w.run.Plan.Steps {
		if spec.Review == nil || !w.excludedBefore(before, index, actor.ID) {
			continue
		}
		was, is := decidersAt(before, index), decidersAt(after, index)
		for who := range was {
			if is[who] == nil {
				w.t.Fatalf("%s, whom review %d excludes, unseated %s", actor.Handle, index, w.handle(who.memberID))
			}
			if spec.Review.ExcludeAuthors && who.memberID != actor.ID && !w.nearTheWork(before, index, who.memberID, w.run.Plan.Upstream) &&
				w.nearTheWork(after, index, who.memberID, w.isSubject) {
				w.t.Fatalf("%s, whom review %d excludes, sidelined %s", actor.Handle, index, w.handle(who.memberID))
			}
		}
		for who, seat := range is {
			castByTheRules := (seat.Provenance == workflow.Auto || seat.Scope == workflow.ScopeTemplate) && before.Latest[index].Status != after.Latest[index].Status
			if was[who] == nil && !castByTheRules && (who.memberID == actor.ID || !w.lackedSeats(before, index, seat)) {
				w.t.Fatalf("%s, whom review %d excludes, seated %s", actor.Handle, index, w.handle(who.memberID))
			}
		}
	}
}

type decider struct {
	memberID uuid.UUID
	role     definition.Role
}

func decidersAt(run *workflow.Run, review int) map[decider]*workflow.Seat {
	found := map[decider]*workflow.Seat{}
	for _, seat := range run.SeatsInForce(review) {
		if seat.Role.Decides() && seat.DecisionRequired && seat.Provenance != workflow.Escalation {
			found[decider{seat.HolderID, seat.Role}] = seat
		}
	}
	return found
}

// isSubject reports whether a task is always under a review.
func (w *world) isSubject(task, review int) bool {
	return w.run.Plan.Steps[task].Kind() == definition.KindTask && w.run.Plan.Steps[task].When == nil && slices.Contains(w.run.Plan.Subjects(review), task)
}

// excludedBefore reports whether a review certainly barred a member before their command.
func (w *world) excludedBefore(before *workflow.Run, review int, memberID uuid.UUID) bool {
	policy := w.run.Plan.Steps[review].Review
	if step := before.Latest[review]; step.Digest != "" {
		return step.Round == w.run.Latest[review].Round && step.Status.Open() && w.barred(step, memberID)
	}
	wrote := slices.ContainsFunc(before.Latest, func(task *workflow.Step) bool {
		return w.run.Plan.Steps[task.Index].Review == nil && w.isSubject(task.Index, review) &&
			(slices.Contains(task.Authors, memberID) || (!task.Status.Ended() && before.RunnerAt(task.Index).MemberID == memberID))
	})
	return (policy.ExcludeAuthors && wrote) || (policy.ExcludeStarter && slices.Contains(w.seen().starters, memberID))
}

// nearTheWork reports whether a member wrote, runs, helps with or is working on one of the tasks that covers picks.
func (w *world) nearTheWork(run *workflow.Run, review int, memberID uuid.UUID, covers func(task, review int) bool) bool {
	return slices.ContainsFunc(run.Latest, func(task *workflow.Step) bool {
		signals := w.run.Plan.Steps[task.Index].Kind() == definition.KindSignal && task.Signal != nil && task.Signal.SenderID == memberID
		helps := func(seat *workflow.Seat) bool {
			return seat.HolderID == memberID && seat.Role == definition.Collaborator
		}
		works := func(t workflow.Task) bool { return t.Live != nil && t.Live.MemberID == memberID }
		return w.run.Plan.Steps[task.Index].Review == nil && covers(task.Index, review) && (signals || slices.Contains(task.Authors, memberID) ||
			run.RunnerAt(task.Index).MemberID == memberID || slices.ContainsFunc(run.SeatsInForce(task.Index), helps) || slices.ContainsFunc(task.Tasks, works))
	})
}

// lackedSeats reports whether a seat counts for a rule that could have had too few, taking everyone who might be excluded to be so.
func (w *world) lackedSeats(before *workflow.Run, review int, added *workflow.Seat) bool {
	rules := slices.Concat(w.run.Plan.Steps[review].Review.Rules, before.Latest[review].DataRules)
	if len(rules) == 0 {
		rules = []definition.Rule{{Role: added.Role}}
	}
	return slices.ContainsFunc(rules, func(rule definition.Rule) bool {
		need, _ := strconv.Atoi(rule.Need)
		for who, seat := range decidersAt(before, review) {
			approved := func(step *workflow.Step) bool { return slices.Contains(step.Approvers, who.memberID) }
			mayBeExcluded := before.Latest[review].Exclusions.Has(who.memberID) || slices.Contains(w.seen().starters, who.memberID) ||
				slices.ContainsFunc(before.Latest, approved) || w.nearTheWork(before, review, who.memberID, w.run.Plan.Upstream)
			if seat.CountsFor(rule) && !mayBeExcluded {
				if need--; need <= 0 {
					return false
				}
			}
		}
		return added.CountsFor(rule)
	})
}
