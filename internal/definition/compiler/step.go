package compiler

import (
	"slices"
	"strings"
	"time"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
)

// step compiles one step. Those before it are complete.
func (c *compiler) step(step *draft) {
	f := step.keys
	c.stepType(step)
	step.Prompt = c.Text(f["prompt"])
	step.Timeout = c.Timer(f["timeout"])
	before := c.Errors
	c.needs(step)
	step.needsInDoubt = c.Errors > before || slices.ContainsFunc(step.Needs, func(need int) bool { return c.drafts[need].needsInDoubt })
	c.plan.LinkNeeds(step.Step)
	c.condition(step)
	c.bindings(step)
	c.seats(step)
	c.seatsFromData(step)
	c.retry(step)
	c.undoes(step)
	c.remind(step)
	c.keysOfKind(step)
	c.plan.LinkSubjects(step.Step)
}

// advise adds a step's warnings, once all steps are compiled and their members found.
func (c *compiler) advise(step *draft) {
	if _, rest, _ := strings.Cut(step.Prompt, "{{"); strings.Contains(rest, "}}") {
		c.Warn(step.keys["prompt"], "nothing is substituted into a prompt, so {{…}} stays as it is; pass values with bindings")
	}
	if step.kind != nil && step.kind.advise != nil {
		step.kind.advise(c, step)
	}
}

func (c *compiler) needs(step *draft) {
	at := step.keys["needs"]
	if !at.Given() && (!at.Exists() || at.Kind != document.ListNode) {
		if step.Index > 0 && c.drafts[step.Index-1].Final == step.Final {
			step.Needs = []int{step.Index - 1}
		}
		return
	}
	for _, item := range at.List() {
		switch need := c.earlierStep(item, c.Item(item), step); {
		case need == nil:
		case step.Final && !need.Final:
			c.Fail(item, "%s has always ended before finally begins, so leave it out; to run only if it was started, write undoes", wording.Quote(need.ID))
		case !slices.Contains(step.Needs, need.Index):
			step.Needs = append(step.Needs, need.Index)
		}
	}
}

func (c *compiler) undoes(step *draft) {
	at := step.keys["undoes"]
	if at.Given() && !step.Final {
		c.Fail(document.KeyOf(at), "undoes is for the steps under finally; move this step there")
		return
	}
	switch undone := c.knownStep(at, c.Word(at)); {
	case undone == nil:
	case undone.Final:
		c.Fail(at, "%s is under finally; undoes names one of the ordinary tasks", wording.Quote(undone.ID))
	case !undone.DoesWork():
		c.Fail(at, "%s is a %s; undoes names a task or a workflow step", wording.Quote(undone.ID), undone.Kind())
	default:
		step.Undoes = new(undone.Index)
	}
}

const (
	defaultMaxLost    = 3
	defaultBackoff    = time.Second
	defaultMaxBackoff = 5 * time.Minute
)

func (c *compiler) retry(step *draft) {
	f := c.Options(step.keys["retry"], "max_attempts", "backoff", "max_backoff", "max_lost")
	attempts := 1
	if step.kind != nil {
		attempts = step.kind.attempts
	}
	// If only one of backoff and max_backoff is written, the other's default moves to fit it.
	backoff := c.Duration(f["backoff"], defaultBackoff)
	ceiling := c.Duration(f["max_backoff"], max(defaultMaxBackoff, backoff))
	if backoff > ceiling && f["backoff"].Given() {
		c.Fail(f["max_backoff"], "max_backoff is shorter than backoff")
	}
	step.Retry = definition.Retry{
		MaxAttempts: c.Integer(f["max_attempts"], attempts, 1),
		MaxLost:     c.Integer(f["max_lost"], defaultMaxLost, 0),
		Backoff:     min(backoff, ceiling),
		MaxBackoff:  ceiling,
	}
}
