package compiler

import (
	"cmp"
	"slices"
	"strings"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/expression"
	"github.com/quorate-project/quorate/internal/definition/wording"
)

func (c *compiler) priority(at document.Place) {
	if priority := definition.Priority(strings.ToUpper(c.Choice(at, "normal", "high", "normal", "low"))); priority != definition.Normal {
		c.plan.Priority = priority
	}
}

func (c *compiler) labels(at document.Place) {
	switch {
	case !at.Given():
		return
	case at.Kind != document.MapNode:
		c.Fail(at, "labels must map names to CEL, such as {customer: input.customer}, not %s", at.Describe())
		return
	case len(at.Entries) > definition.MaxLabels:
		c.Fail(at, "a run has at most %d labels, and this has %d", definition.MaxLabels, len(at.Entries))
		return
	}
	for _, entry := range at.Entries {
		name := entry.Key.Text
		value := at.Child(name, entry.Value)
		if why := definition.WhyNoLabelName(name); why != "" {
			c.Fail(document.KeyOf(value), "%s", why)
		} else if !value.Given() {
			c.Fail(document.KeyOf(value), "the label %s needs CEL that gives its value", wording.Quote(name))
		}
		c.plan.Labels = append(c.plan.Labels, definition.Label{Name: name, Value: c.textFromInput(value)})
	}
	slices.SortFunc(c.plan.Labels, func(a, b definition.Label) int { return cmp.Compare(a.Name, b.Name) })
}

// maxConcurrency bounds a key's holders, all of whom are read to admit one more.
const maxConcurrency = 1000

// concurrency needs the steps to have been compiled.
func (c *compiler) concurrency(at document.Place) {
	f := c.Options(at, "key", "limit", "from", "through")
	if !f.AnyGiven() {
		return
	}
	span := &definition.Concurrency{Limit: c.Integer(f["limit"], 1, 1), From: c.spanEnd(f["from"]), Through: c.spanEnd(f["through"])}
	if span.Limit > maxConcurrency {
		c.Fail(f["limit"], "limit is at most %d", maxConcurrency)
	}
	var first *draft
	if span.From != nil {
		first = c.drafts[*span.From]
	}
	if first != nil && span.Through != nil && *span.Through != first.Index && !c.plan.Upstream(first.Index, *span.Through) {
		c.Fail(f["through"], "%s does not come after %s, so no step lies between them", wording.Quote(c.drafts[*span.Through].ID), wording.Quote(first.ID))
	}
	if c.Require(at, f, "key") {
		if key, ok := c.expression(first, f["key"], c.Word(f["key"]), expression.Text.Kind); ok {
			span.Key = &definition.Text{Expression: key}
		}
	}
	c.plan.Concurrency = span
}

func (c *compiler) spanEnd(at document.Place) *int {
	step := c.knownStep(at, c.Word(at))
	if step == nil {
		return nil
	}
	if step.Final {
		c.Fail(at, "%s is under finally; name an ordinary step, or leave out through to hold the slot until the run ends", wording.Quote(step.ID))
		return nil
	}
	return &step.Index
}
