package definition

import (
	"slices"
	"strconv"
	"strings"

	"github.com/quorate-project/quorate/internal/member"
)

const defaultMaxRounds = 5

type ruleDraft struct {
	Rule
	at   place
	keys fields
}

func (c *compiler) review(step *draft) {
	f := step.keys
	step.Review = &Review{
		Veto:             c.boolean(f["veto"], true),
		WaitForAll:       c.boolean(f["wait_for_all"], false),
		ContinueOnReject: c.choice(f["on_reject"], "fail", "fail", "continue") == "continue",
		OnTimeout:        OnTimeout(c.choice(f["on_timeout"], "fail", "fail", "approve", "reject")),
	}
	for _, item := range f["quorum"].list() {
		c.rule(step, item)
	}
	c.exclusions(step.Review, f["exclude"])
	c.onChanges(step)
	c.escalation(step)
}

func (c *compiler) rule(step *draft, at place) {
	before := c.errors
	f := c.fields(at, "need", "role", "group", "cast", "humans_only")
	if f == nil {
		return
	}
	rule := Rule{
		Role:       Role(strings.ToUpper(c.choice(f["role"], "approver", "reviewer", "approver"))),
		Need:       c.need(f["need"]),
		Group:      member.Fold(c.text(f["group"])),
		HumansOnly: c.boolean(f["humans_only"], false),
	}
	if len(rule.Group) > c.limits.NameBytes {
		c.fail(f["group"], "a group's name is at most %d bytes", c.limits.NameBytes)
	}
	switch {
	case f["group"].given():
		rule.Cast = c.cast(f["cast"])
		if !f["need"].given() {
			c.fail(at, "a rule with a group must say how many it needs: all, any, majority or a number")
		}
	case f["cast"].given():
		c.fail(keyOf(f["cast"]), "cast seats members of a group, and this rule has no group")
	}
	step.Review.Rules = append(step.Review.Rules, rule)
	if c.errors == before {
		step.rules = append(step.rules, ruleDraft{rule, at, f})
	}
}

func (c *compiler) need(at place) string {
	if !at.given() {
		return "all"
	}
	if word := member.Fold(at.text); word == "all" || word == "any" || word == "majority" {
		return word
	}
	n, ok := parseInteger(at.text)
	if !ok || n < 1 {
		c.fail(at, "need must be all, any, majority or a whole number from 1, not %s", at.describe())
	}
	return strconv.Itoa(n)
}

func (c *compiler) cast(at place) int {
	if !at.given() || member.Fold(at.text) == "all" {
		return CastAll
	}
	n, ok := parseInteger(at.text)
	if !ok || n < 0 {
		c.fail(at, "cast must be all or a whole number from 0, not %s", at.describe())
	}
	return n
}

func (c *compiler) exclusions(review *Review, at place) {
	review.ExcludeAuthors = !at.given() && (!at.exists() || at.kind != listNode)
	for _, item := range at.list() {
		if c.item(item) == "" {
			continue
		}
		switch c.choice(item, "", "authors", "starter", "deciders") {
		case "authors":
			review.ExcludeAuthors = true
		case "starter":
			review.ExcludeStarter = true
		case "deciders":
			review.ExcludeDeciders = true
		}
	}
}

func (c *compiler) onChanges(step *draft) {
	f, review := c.options(step.keys["on_changes"], "rework", "max_rounds"), step.Review
	review.MaxRounds = c.integer(f["max_rounds"], defaultMaxRounds, 1)
	for _, item := range f["rework"].list() {
		switch target := c.upstreamStep(item, c.item(item), step); {
		case target == nil:
		case target.Type == ReviewStep:
			c.fail(item, "%s is a review; rework names the tasks to do again", quote(target.ID))
		case !slices.Contains(review.Rework, target.Index):
			review.Rework = append(review.Rework, target.Index)
		}
	}
}

func (c *compiler) escalation(step *draft) {
	at := step.keys["escalate"]
	f := c.options(at, "after", "to")
	if !f.anyGiven() {
		return
	}
	c.require(at, f, "after")
	c.require(at, f, "to")
	step.Review.Escalate = &Escalation{After: c.timer(f["after"])}
	step.escalateTo = c.mention(f["to"])
}
