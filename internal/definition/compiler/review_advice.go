package compiler

import (
	"slices"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/expression"
	"github.com/quorate-project/quorate/internal/definition/wording"
)

func (c *compiler) adviseReview(step *draft) {
	c.adviseQuorum(step)
	c.adviseEndings(step)
	c.adviseChosenDeciders(step)
	if review := step.Review; !review.ExcludeAuthors && (review.ExcludeStarter || review.ExcludeDeciders) {
		c.Warn(step.keys["exclude"], "this list replaces the default, so authors may approve their own work; add authors to it")
	}
}

// slate stands for the template seats that a rule with no group counts.
type slate struct {
	role       definition.Role
	humansOnly bool
}

func (c *compiler) adviseQuorum(step *draft) {
	seated, inGroup := map[slate]int{}, map[definition.Rule]int{}
	// fromData is the most seats of each role that expressions can give.
	fromData := map[definition.Role]int{}
	for _, seat := range step.seats {
		if seat.from.Given() {
			if seat.DecisionRequired {
				fromData[seat.Role] += expression.MaxNames
			}
			continue
		}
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
				inGroup[definition.Rule{Role: seat.Role, Group: group, HumansOnly: humansOnly}]++
			}
		}
	}
	if !step.keys["quorum"].Given() && len(seated)+len(fromData) == 0 {
		c.Warn(step.at, "this review has no deciding seat and no quorum, so it waits until the run seats someone")
	}
	for _, rule := range step.rules {
		switch seats := seated[slate{rule.Role, rule.HumansOnly}] + fromData[rule.Role]; {
		case rule.Group != "" && c.offline:
			c.adviseCast(rule, seats)
		case rule.Group != "":
			c.adviseGroup(rule, c.roster.GroupSizes[rule.Group])
			c.adviseCast(rule, inGroup[definition.Rule{Role: rule.Role, Group: rule.Group, HumansOnly: rule.HumansOnly}]+fromData[rule.Role])
		case rule.keys["group_from"].Given():
			c.adviseCast(rule, seats)
		case seats < rule.FewestSeats():
			c.Warn(rule.at, "this rule needs %s and the step's seats give it %d, so it waits until the run seats more",
				wording.Count(rule.FewestSeats(), wording.Lower(rule.Role)), seats)
		}
	}
}

func (c *compiler) adviseGroup(rule ruleDraft, members int) {
	switch need := rule.FewestSeats(); {
	case members == 0:
		c.Warn(rule.keys["group"], "the group %s has no active members, so this rule waits until someone joins", wording.Quote(rule.Group))
	case members < need:
		c.Warn(rule.keys["group"], "this rule needs %d and the group %s has %s", need, wording.Quote(rule.Group), wording.Count(members, "active member"))
	}
	if cast := rule.seatsCast(members); cast > c.limits.Seats {
		c.Warn(rule.keys["group"], "this rule casts %d of the group %s and a run has at most %d seats (max-seats), so %s; set cast to a smaller number",
			cast, wording.Quote(rule.Group), c.limits.Seats, rule.whenTooLarge())
	}
}

// adviseCast takes the step's seats that may count towards the rule.
func (c *compiler) adviseCast(rule ruleDraft, seats int) {
	if rule.Cast != definition.CastAll && max(rule.Cast, seats) < rule.FewestSeats() {
		c.Warn(rule.keys["cast"], "this rule needs %d and casts %d, so it waits until the run seats more", rule.FewestSeats(), rule.Cast)
	}
}

func (r ruleDraft) seatsCast(members int) int {
	if r.Cast == definition.CastAll {
		return members
	}
	return min(r.Cast, members)
}

// whenTooLarge says what a run does when the rule casts more members than it has seats for.
func (r ruleDraft) whenTooLarge() string {
	if r.NeedsWholeCast() {
		return "the review will fail"
	}
	return "only as many as fit are seated"
}

func (c *compiler) adviseEndings(step *draft) {
	review := step.Review
	if review.ContinueOnReject && !step.outputRead {
		c.Warn(step.keys["on_reject"], "no later when reads this review's outcome, so the run goes on the same way after a rejection")
	}
	if step.keys["on_timeout"].Given() && !step.keys["timeout"].Given() {
		c.Warn(step.keys["on_timeout"], "on_timeout does nothing without a timeout")
	}
	if review.Escalate != nil && step.Timeout > 0 && review.Escalate.After >= step.Timeout {
		c.Warn(step.keys["escalate"], "the review times out before it escalates; make after shorter than timeout")
	}
	humansOnly := slices.ContainsFunc(step.rules, func(rule ruleDraft) bool { return rule.HumansOnly })
	if to := step.escalateTo.found(); to != nil && to.IsAgent() && humansOnly {
		c.Warn(step.escalateTo.at, "%s is an agent and a rule is humans_only, so the escalation seats nobody", to.Handle)
	}
}
