package compiler

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/expression"
	"github.com/quorate-project/quorate/internal/definition/pattern"
	"github.com/quorate-project/quorate/internal/definition/schema"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/jsontext"
)

func delayKind() *stepKind {
	return &stepKind{
		noun:      "delays",
		types:     []definition.StepType{definition.DelayStep},
		keys:      []string{"for", "until", "window", "timezone"},
		otherKeys: "a delay takes for, until, or window with timezone",
		attempts:  1,
		output:    delayOutput,
		compile:   (*compiler).delay,
	}
}

// delayOutput has no keys, so that a read of any gets a warning.
var delayOutput = sync.OnceValue(func() *definition.Schema {
	output, _ := schema.Compile(jsontext.Value(`{"type": "null", "additionalProperties": false}`), pattern.NewSet())
	return output
})

func (c *compiler) delay(step *draft) {
	f := step.keys
	switch given := slices.DeleteFunc([]string{"for", "until", "window"}, func(key string) bool { return !f[key].Given() }); {
	case step.kind == nil:
	case len(given) == 0:
		c.Fail(step.at, "a delay needs one of for, until and window")
	case len(given) > 1:
		c.Fail(document.KeyOf(f[given[1]]), "a delay has %s or %s, not both; to wait for both, write two delays", given[0], given[1])
	}
	step.Delay = &definition.Delay{For: c.Timer(f["for"]), Window: c.window(f["window"], f["timezone"])}
	if until, ok := c.expression(step, f["until"], c.Word(f["until"]), expression.Instant.Kind); ok {
		step.Delay.Until = &definition.Instant{Expression: until}
	}
}

func (c *compiler) window(at, zoneAt document.Place) *definition.Window {
	fields, zone := c.Word(at), c.Word(zoneAt)
	if !at.Given() && zoneAt.Given() {
		c.Fail(document.KeyOf(zoneAt), "timezone goes with window")
	}
	if fields == "" {
		return nil
	}
	window, err := definition.NewWindow(fields, cmp.Or(zone, "UTC"))
	switch parts := strings.Fields(fields); {
	case errors.Is(err, definition.ErrTimezone):
		c.Fail(zoneAt, "timezone is %s: %v", wording.Quote(zone), err)
	case err != nil:
		c.Fail(at, "window is %s: %v", wording.Quote(fields), err)
	case !strings.ContainsAny(parts[2][:1], "*?") && !strings.ContainsAny(parts[4][:1], "*?"):
		c.Warn(at, "this window names days of the month and weekdays, so as in cron it is open on a day that matches either")
	}
	return window
}
