package compiler

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/pattern"
	"github.com/quorate-project/quorate/internal/definition/schema"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
)

const defaultMaxRounds = 5

func reviewKind() *stepKind {
	return &stepKind{
		noun:      "reviews",
		types:     []definition.StepType{definition.ReviewStep},
		keys:      []string{"bindings", "seats", "timeout", "retry", "quorum", "exclude", "exclude_from", "veto", "wait_for_all", "on_changes", "on_reject", "on_timeout", "escalate", "remind"},
		otherKeys: "a review is decided by its seats and quorum",
		attempts:  3,
		output:    reviewOutput,
		compile:   (*compiler).review,
		advise:    (*compiler).adviseReview,
	}
}

// reviewOutput lists the keys of a review's output, so that a read of any other gets a warning.
var reviewOutput = sync.OnceValue(func() *definition.Schema {
	output, _ := schema.Compile(jsontext.Value(`{"type": "object", "additionalProperties": false, "properties": {
		"outcome": {"type": "string"}, "timed_out": {"type": "boolean"}, "decisions": {"type": "array"}}}`), pattern.NewSet())
	return output
})

type ruleDraft struct {
	definition.Rule
	at   document.Place
	keys document.Fields
}

func (c *compiler) review(step *draft) {
	f := step.keys
	step.Review = &definition.Review{
		Veto:             c.Boolean(f["veto"], true),
		WaitForAll:       c.Boolean(f["wait_for_all"], false),
		ContinueOnReject: c.Choice(f["on_reject"], "fail", "fail", "continue") == "continue",
		OnTimeout:        definition.OnTimeout(c.Choice(f["on_timeout"], "fail", "fail", "approve", "reject")),
	}
	for _, item := range f["quorum"].List() {
		c.rule(step, item)
	}
	c.exclusions(step.Review, f["exclude"])
	step.Review.ExcludeFrom = c.names(step, f["exclude_from"])
	c.onChanges(step)
	c.escalation(step)
}

func (c *compiler) rule(step *draft, at document.Place) {
	before := c.Errors
	f := c.Fields(at, "need", "role", "group", "group_from", "cast", "humans_only")
	if f == nil {
		return
	}
	rule := definition.Rule{
		Role:       definition.Role(strings.ToUpper(c.Choice(f["role"], "approver", "reviewer", "approver"))),
		Need:       c.need(f["need"]),
		Group:      member.Fold(c.Text(f["group"])),
		HumansOnly: c.Boolean(f["humans_only"], false),
	}
	if rule.Group != "" && len(member.Lower(f["group"].Text)) > c.limits.NameBytes {
		c.Fail(f["group"], "a group's name is at most %d bytes", c.limits.NameBytes)
	}
	switch {
	case f["group"].Given() && f["group_from"].Given():
		c.Fail(document.KeyOf(f["group_from"]), "a rule has group or group_from, not both; write a rule for each")
	case f["group"].Given(), f["group_from"].Given():
		rule.Cast = c.cast(f["cast"])
		if !f["need"].Given() {
			c.Fail(at, "a rule with a group must say how many it needs: all, any, majority or a number")
		}
	case f["cast"].Given():
		c.Fail(document.KeyOf(f["cast"]), "cast seats members of a group, and this rule has no group")
	}
	if f["group_from"].Given() {
		step.Review.RulesFrom = append(step.Review.RulesFrom, definition.DataRule{Rule: rule, Groups: c.names(step, f["group_from"])})
	} else {
		step.Review.Rules = append(step.Review.Rules, rule)
	}
	if c.Errors == before {
		step.rules = append(step.rules, ruleDraft{rule, at, f})
	}
}

func (c *compiler) need(at document.Place) string {
	if !at.Given() {
		return "all"
	}
	if word := member.Fold(at.Text); word == "all" || word == "any" || word == "majority" {
		return word
	}
	n, ok := document.ParseInteger(at.Text)
	if !ok || n < 1 {
		c.Fail(at, "need must be all, any, majority or a whole number from 1, not %s", at.Describe())
	}
	return strconv.Itoa(n)
}

func (c *compiler) cast(at document.Place) int {
	if !at.Given() || member.Fold(at.Text) == "all" {
		return definition.CastAll
	}
	n, ok := document.ParseInteger(at.Text)
	if !ok || n < 0 {
		c.Fail(at, "cast must be all or a whole number from 0, not %s", at.Describe())
	}
	return n
}

func (c *compiler) exclusions(review *definition.Review, at document.Place) {
	review.ExcludeAuthors = !at.Given() && (!at.Exists() || at.Kind != document.ListNode)
	for _, item := range at.List() {
		if c.Item(item) == "" {
			continue
		}
		switch c.Choice(item, "", "authors", "starter", "deciders") {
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
	f, review := c.Options(step.keys["on_changes"], "rework", "max_rounds"), step.Review
	review.MaxRounds = c.Integer(f["max_rounds"], defaultMaxRounds, 1)
	for _, item := range f["rework"].List() {
		switch target := c.upstreamStep(item, c.Item(item), step); {
		case target == nil:
		case target.Kind() == definition.KindReview, target.Kind() == definition.KindDelay:
			c.Fail(item, "%s is a %s; rework names the tasks to do again", wording.Quote(target.ID), target.Kind())
		case step.Final && !target.Final:
			c.Fail(item, "%s has ended for good before finally begins; a review there reworks only the steps under finally", wording.Quote(target.ID))
		case !slices.Contains(review.Rework, target.Index):
			review.Rework = append(review.Rework, target.Index)
		}
	}
}

func (c *compiler) escalation(step *draft) {
	at := step.keys["escalate"]
	f := c.Options(at, "after", "to")
	if !f.AnyGiven() {
		return
	}
	c.Require(at, f, "after")
	c.Require(at, f, "to")
	step.Review.Escalate = &definition.Escalation{After: c.Timer(f["after"])}
	step.escalateTo = c.mention(f["to"])
}
