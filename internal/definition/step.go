package definition

import (
	"slices"
	"strings"
	"time"
	"unicode"
)

func taskKeys() []string { return []string{"target", "target_agent_id", "output_schema"} }

func reviewKeys() []string {
	return []string{"quorum", "exclude", "veto", "wait_for_all", "on_changes", "on_reject", "on_timeout", "escalate"}
}

func stepKeys() []string {
	common := []string{"step_id", "type", "prompt", "needs", "when", "bindings", "seats", "timeout", "retry"}
	return slices.Concat(common, taskKeys(), reviewKeys())
}

// step compiles one step. Those before it are complete.
func (c *compiler) step(step *draft) {
	f := step.keys
	step.Type = StepType(strings.ToUpper(c.choice(f["type"], "agent_task", "agent_task", "human_task", "review")))
	step.Prompt = c.text(f["prompt"])
	step.Timeout = c.timer(f["timeout"])
	before := c.errors
	c.needs(step)
	step.needsInDoubt = c.errors > before || slices.ContainsFunc(step.Needs, func(need int) bool { return c.drafts[need].needsInDoubt })
	c.plan.graph.linkNeeds(step.Step)
	c.condition(step)
	c.bindings(step)
	c.seats(step)
	c.retry(step)
	switch {
	case f == nil:
	case step.Type == "":
		// The type is wrong, so check the keys of both.
		c.task(step)
		c.review(step)
	case step.Type == ReviewStep:
		c.refuseKeys(f, taskKeys(), "%s is for tasks; a review is decided by its seats and quorum")
		c.review(step)
	default:
		c.refuseKeys(f, reviewKeys(), "%s is for reviews; add type: review, or move it to a review step")
		c.require(step.at, f, "prompt")
		c.task(step)
	}
	c.plan.graph.linkSubjects(step.Step)
}

func (c *compiler) refuseKeys(f fields, keys []string, format string) {
	for _, key := range keys {
		if f[key].given() {
			c.fail(keyOf(f[key]), format, key)
		}
	}
}

func (c *compiler) needs(step *draft) {
	at := step.keys["needs"]
	if !at.given() && (!at.exists() || at.kind != listNode) {
		if step.Index > 0 {
			step.Needs = []int{step.Index - 1}
		}
		return
	}
	for _, item := range at.list() {
		if need := c.earlierStep(item, c.item(item), step); need != nil && !slices.Contains(step.Needs, need.Index) {
			step.Needs = append(step.Needs, need.Index)
		}
	}
}

func (c *compiler) task(step *draft) {
	at, other := step.keys["target"], step.keys["target_agent_id"]
	if at.given() && other.given() {
		c.fail(keyOf(other), "target and target_agent_id are the same key; keep one")
	} else if other.given() {
		at = other
	}
	step.target = c.mention(at)
	step.OutputSchema = c.schema(step.keys["output_schema"])
}

const (
	defaultTaskAttempts   = 1
	defaultReviewAttempts = 3
	defaultMaxLost        = 3
	defaultBackoff        = time.Second
	defaultMaxBackoff     = 5 * time.Minute
)

func (c *compiler) retry(step *draft) {
	f := c.options(step.keys["retry"], "max_attempts", "backoff", "max_backoff", "max_lost")
	attempts := defaultTaskAttempts
	if step.Type == ReviewStep {
		attempts = defaultReviewAttempts
	}
	// A default gives way to the bound that was written.
	backoff := c.duration(f["backoff"], defaultBackoff)
	ceiling := c.duration(f["max_backoff"], max(defaultMaxBackoff, backoff))
	if backoff > ceiling && f["backoff"].given() {
		c.fail(f["max_backoff"], "max_backoff is shorter than backoff")
	}
	step.Retry = Retry{
		MaxAttempts: c.integer(f["max_attempts"], attempts, 1),
		MaxLost:     c.integer(f["max_lost"], defaultMaxLost, 0),
		Backoff:     min(backoff, ceiling),
		MaxBackoff:  ceiling,
	}
}

func (c *compiler) bindings(step *draft) {
	taken := map[string]bool{}
	for _, item := range step.keys["bindings"].list() {
		f := c.fields(item, "name", "from_step", "from_input", "pointer")
		if f == nil {
			continue
		}
		binding := c.bindingSource(step, item, f)
		if c.require(item, f, "name") {
			binding.Name = c.bindingName(f["name"], taken)
		}
		step.Bindings = append(step.Bindings, binding)
	}
}

func (c *compiler) bindingName(at place, taken map[string]bool) string {
	name := c.word(at)
	switch {
	case name == "":
	case name == "feedback" || name == "previous_output":
		c.fail(at, "the name %s is reserved for rework; choose another", quote(name))
	case taken[name]:
		c.fail(at, "this step already has a binding called %s", quote(name))
	case len(name) > c.limits.NameBytes:
		c.fail(at, "a binding's name is at most %d bytes", c.limits.NameBytes)
	case strings.ContainsFunc(name, unicode.IsControl):
		c.fail(at, "a binding's name cannot hold a line end, tab or other control character, as %s does", quote(name))
	}
	taken[name] = true
	return name
}

func (c *compiler) bindingSource(step *draft, at place, f fields) Binding {
	binding := Binding{Step: FromInput}
	fromStep, fromInput := f["from_step"], f["from_input"]
	switch {
	case fromStep.given() && fromInput.given():
		c.fail(at, "a binding has from_step or from_input, not both")
	case fromStep.given():
		binding.Pointer = c.jsonPointer(f["pointer"])
		if source := c.upstreamStep(fromStep, c.word(fromStep), step); source != nil {
			binding.Step, binding.FromStep = source.Index, new(source.ID)
		}
	case !fromInput.exists():
		c.fail(at, "a binding needs from_step or from_input")
	case f["pointer"].given():
		c.fail(keyOf(f["pointer"]), "pointer goes with from_step; from_input is itself the pointer")
	default:
		binding.Pointer = c.jsonPointer(fromInput)
	}
	return binding
}

type seatDraft struct {
	TemplateSeat
	at     place
	holder *mention
}

func (c *compiler) seats(step *draft) {
	for _, item := range step.keys["seats"].list() {
		f := c.fields(item, "role", "member", "decision_required", "position")
		if f == nil {
			continue
		}
		seat := seatDraft{at: item}
		if c.require(item, f, "role") {
			seat.Role = c.seatRole(f["role"])
		}
		if c.require(item, f, "member") {
			seat.holder = c.mention(f["member"])
		}
		seat.Position = c.integer(f["position"], 0, 0)
		seat.DecisionRequired = c.boolean(f["decision_required"], seat.Role.Decides())
		if seat.DecisionRequired && seat.Role != "" && !seat.Role.Decides() {
			c.fail(f["decision_required"], "a %s does not decide; only reviewers and approvers do", lower(seat.Role))
		}
		step.seats = append(step.seats, seat)
	}
}

const noRunnerSeat = "a template seat cannot be a runner; name the step's target instead"

func (c *compiler) seatRole(at place) Role {
	if foldKey(at.text) == lower(Runner) {
		c.fail(at, noRunnerSeat)
		return ""
	}
	return Role(strings.ToUpper(c.choice(at, "", "reviewer", "approver", "watcher", "collaborator")))
}
