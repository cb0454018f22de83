package compiler

import (
	"cmp"
	"errors"
	"regexp"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/expression"
	"github.com/quorate-project/quorate/internal/definition/wording"
)

// triggerDraft is a trigger whose agent has yet to be looked up.
type triggerDraft struct {
	definition.Trigger
	agent *mention
}

// triggerName keeps a name fit to be a part of a URL's path.
var triggerName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,99}$`)

func (c *compiler) triggers(items []document.Place) {
	if len(items) > definition.MaxTriggers {
		c.Fail(items[definition.MaxTriggers], "a definition has at most %d triggers, and this has %d", definition.MaxTriggers, len(items))
		return
	}
	lines := map[string]int{}
	for _, item := range items {
		f := c.Fields(item, "name", "as", "schedule", "timezone", "input", "overlap", "webhook", "when", "from_body")
		if f == nil {
			continue
		}
		c.Require(item, f, "name")
		c.Require(item, f, "as")
		trigger := triggerDraft{definition.Trigger{Name: c.Word(f["name"])}, c.mention(f["as"])}
		switch line, taken := lines[trigger.Name]; {
		case trigger.Name == "":
		case taken:
			c.Fail(f["name"], "the trigger on line %d is already called %s", line, wording.Quote(trigger.Name))
		case !triggerName.MatchString(trigger.Name):
			c.Fail(f["name"], "a trigger's name is a letter or digit and then up to 99 of those, _ and -, all in ASCII, which %s is not", wording.Quote(trigger.Name))
		}
		lines[trigger.Name] = item.Line
		switch scheduled, posted := f["schedule"].Given(), f["webhook"].Given(); {
		case scheduled && posted:
			c.Fail(document.KeyOf(f["webhook"]), "a trigger has schedule or webhook, not both; write two triggers")
		case scheduled:
			c.refuseKeys(f, "webhook", "when", "from_body")
			c.schedule(&trigger.Trigger, item, f)
		case posted:
			c.refuseKeys(f, "schedule", "timezone", "input", "overlap")
			c.webhook(&trigger.Trigger, f)
		default:
			c.Fail(item, "a trigger needs schedule or webhook")
		}
		c.triggerDrafts = append(c.triggerDrafts, trigger)
	}
}

// refuseKeys refuses the keys that go with the other kind of trigger.
func (c *compiler) refuseKeys(f document.Fields, otherKind string, keys ...string) {
	for _, key := range keys {
		if f[key].Given() {
			c.Fail(document.KeyOf(f[key]), "%s goes with %s", key, otherKind)
		}
	}
}

func (c *compiler) schedule(trigger *definition.Trigger, at document.Place, f document.Fields) {
	trigger.Overlaps = c.Choice(f["overlap"], "skip", "skip", "allow") == "allow"
	if fields, zone := c.Word(f["schedule"]), c.Word(f["timezone"]); fields != "" {
		switch window, err := definition.NewWindow(fields, cmp.Or(zone, "UTC")); {
		case errors.Is(err, definition.ErrTimezone):
			c.Fail(f["timezone"], "timezone is %s: %v", wording.Quote(zone), err)
		case err != nil:
			c.Fail(f["schedule"], "schedule is %s: %v", wording.Quote(fields), err)
		default:
			trigger.Schedule = &definition.Schedule{Window: *window}
		}
	}
	before := c.Errors
	if f["input"].Exists() {
		w := &schemaWriter{Report: &c.Report}
		w.write(f["input"], 0)
		at, trigger.Input = f["input"], w.out
	}
	if c.plan.InputSchema != nil && c.Errors == before {
		if err := c.plan.InputSchema.Validate(trigger.Input); err != nil {
			c.Fail(at, "the schedule's input does not meet input_schema, so no tick could start a run: %v", err)
		}
	}
}

func (c *compiler) webhook(trigger *definition.Trigger, f document.Fields) {
	trigger.Webhook = definition.Sender(c.Choice(f["webhook"], "", string(definition.GitHubSender), string(definition.StandardSender), string(definition.TokenSender)))
	trigger.FromBody = c.JSONPointer(f["from_body"])
	when := &expressionReader{compiler: c, at: f["when"], source: c.Word(f["when"]), kind: expression.Condition.Kind}
	if when.source == "" || !when.fits() {
		return
	}
	parsed, err := expression.DeliveryScope.Parse(when.source, when.kind)
	if err == nil {
		err = parsed.Check(c.patterns)
	}
	if err != nil {
		c.Fail(when.at, "%v", err)
		return
	}
	trigger.When = definition.NewDeliveryCondition(when.source)
}

// placeTriggers gives the triggers their agents, and the plan its triggers.
func (c *compiler) placeTriggers() {
	for _, trigger := range c.triggerDrafts {
		switch agent := trigger.agent.found(); {
		case agent == nil:
		case !agent.IsAgent() && !c.offline:
			c.Fail(trigger.agent.at, "%s is a person, and a trigger starts its runs as an agent; create one for it", agent.Handle)
		default:
			trigger.AgentID = agent.ID
			c.plan.Triggers = append(c.plan.Triggers, trigger.Trigger)
		}
	}
}
