package definition

import (
	"slices"
	"strconv"
	"strings"
)

// advise warns of what is allowed, but is unlikely to do what its author hopes.
func (c *compiler) advise(step *draft, roster Roster) {
	if _, rest, _ := strings.Cut(step.Prompt, "{{"); strings.Contains(rest, "}}") {
		c.warn(step.keys["prompt"], "nothing is substituted into a prompt, so {{…}} stays as it is; pass values with bindings")
	}
	switch {
	case step.keys == nil || step.Type == "":
	case step.Type == ReviewStep:
		c.adviseQuorum(step, roster)
		c.adviseEndings(step)
	default:
		c.adviseTask(step)
	}
}

func (c *compiler) adviseTask(step *draft) {
	if !step.keys["target"].given() && !step.keys["target_agent_id"].given() {
		c.warn(step.at, "this task has no target, so it waits until the run has a runner")
	}
	if target := step.target.found(); target != nil && target.IsAgent() && step.Type == HumanTask {
		c.warn(step.target.at, "%s is an agent, so no person will do this human_task", target.Handle)
	}
	for _, seat := range step.seats {
		if seat.Role.Decides() {
			c.warn(seat.at, "a task is not signed off, so this %s decides nothing; seat them at a step of type review", lower(seat.Role))
		}
	}
}

// slate names the template seats that a rule with no group counts.
type slate struct {
	role       Role
	humansOnly bool
}

func (c *compiler) adviseQuorum(step *draft, roster Roster) {
	seated, inGroup := map[slate]int{}, map[Rule]int{}
	for _, seat := range step.seats {
		holder := seat.holder.found()
		if holder == nil || seat.Role == "" {
			return // the counts would mislead until that error is fixed
		}
		if !seat.DecisionRequired {
			continue
		}
		for _, humansOnly := range []bool{false, true} {
			if humansOnly && holder.IsAgent() {
				continue
			}
			seated[slate{seat.Role, humansOnly}]++
			for _, group := range holder.Groups {
				inGroup[Rule{Role: seat.Role, Group: group, HumansOnly: humansOnly}]++
			}
		}
	}
	if !step.keys["quorum"].given() && len(seated) == 0 {
		c.warn(step.at, "this review has no deciding seat and no quorum, so it waits until the run seats someone")
	}
	for _, rule := range step.rules {
		if rule.Group != "" {
			c.adviseGroup(rule, roster.GroupSizes[rule.Group], inGroup[Rule{Role: rule.Role, Group: rule.Group, HumansOnly: rule.HumansOnly}])
		} else if seats := seated[slate{rule.Role, rule.HumansOnly}]; seats < rule.fewestSeats() {
			c.warn(rule.at, "this rule needs %s and the step's seats give it %d, so it waits until the run seats more",
				count(rule.fewestSeats(), lower(rule.Role)), seats)
		}
	}
}

func (c *compiler) adviseGroup(rule ruleDraft, members, seats int) {
	switch need := rule.fewestSeats(); {
	case members == 0:
		c.warn(rule.keys["group"], "the group %s has no active members, so this rule waits until someone joins", quote(rule.Group))
	case members < need:
		c.warn(rule.keys["group"], "this rule needs %d and the group %s has %s", need, quote(rule.Group), count(members, "active member"))
	}
	if rule.Cast != CastAll && max(rule.Cast, seats) < rule.fewestSeats() {
		c.warn(rule.keys["cast"], "this rule needs %d and casts %d, so it waits until the run seats more", rule.fewestSeats(), rule.Cast)
	}
}

// fewestSeats is the smallest slate that can meet the rule.
func (r ruleDraft) fewestSeats() int {
	n, _ := strconv.Atoi(r.Need)
	return max(n, 1)
}

func (c *compiler) adviseEndings(step *draft) {
	review := step.Review
	if review.ContinueOnReject && !step.outputRead {
		c.warn(step.keys["on_reject"], "no later when reads this review's outcome, so the run goes on the same way after a rejection")
	}
	if step.keys["on_timeout"].given() && !step.keys["timeout"].given() {
		c.warn(step.keys["on_timeout"], "on_timeout does nothing without a timeout")
	}
	if review.Escalate != nil && step.Timeout > 0 && review.Escalate.After >= step.Timeout {
		c.warn(step.keys["escalate"], "the review times out before it escalates; make after shorter than timeout")
	}
	humansOnly := slices.ContainsFunc(review.Rules, func(rule Rule) bool { return rule.HumansOnly })
	if to := step.escalateTo.found(); to != nil && to.IsAgent() && humansOnly {
		c.warn(step.escalateTo.at, "%s is an agent and a rule is humans_only, so the escalation seats nobody", to.Handle)
	}
}
