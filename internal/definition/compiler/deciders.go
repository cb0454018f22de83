package compiler

import (
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
)

// adviseChosenDeciders warns if the people whom the work itself names are enough to approve it.
func (c *compiler) adviseChosenDeciders(step *draft) {
	// chosen and independent hold the roles that have a deciding seat which the authors do, or do not, fill.
	chosen, independent := map[definition.Role]bool{}, map[definition.Role]bool{}
	for _, seat := range step.seats {
		if seat.DecisionRequired && !seat.from.Given() {
			independent[seat.Role] = true
		}
	}
	for _, seat := range step.SeatsFrom {
		switch {
		case !seat.DecisionRequired:
		case c.authorsChoose(step, seat.Members):
			chosen[seat.Role] = true
		default:
			independent[seat.Role] = true
		}
	}
	for _, rule := range step.Review.RulesFrom {
		if !c.authorsChoose(step, rule.Groups) {
			return
		}
		chosen[rule.Role] = true
	}
	needsOthers := func(rule definition.Rule) bool {
		return rule.Group != "" || independent[rule.Role] && (rule.Need == "all" || !chosen[rule.Role])
	}
	byDefault := !step.keys["quorum"].Given()
	if len(chosen) == 0 || byDefault && len(independent) > 0 || slices.ContainsFunc(step.Review.Rules, needsOthers) {
		return
	}
	c.Warn(step.at, "the authors of the work choose all the deciders that this review needs; add a rule with a fixed group")
}

// authorsChoose reports whether an expression reads what the authors of a review's work wrote: that work,
// or another output of theirs. The input is the work at a review that has no task under it.
func (c *compiler) authorsChoose(review *draft, names *definition.Names) bool {
	if names == nil {
		return false
	}
	input, outputs := names.Reads()
	tasks := c.plan.TasksUnder(review.Index)
	if tasks == (definition.StepSet{}) {
		return input
	}
	authors := map[uuid.UUID]bool{}
	for task := range tasks.All() {
		authors[c.drafts[task].TargetID] = true
	}
	delete(authors, uuid.Nil)
	return slices.ContainsFunc(outputs, func(read int) bool { return tasks.Has(read) || authors[c.drafts[read].TargetID] })
}
