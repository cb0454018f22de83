package compiler

import (
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
)

func taskKind() *stepKind {
	return &stepKind{
		noun:     "tasks",
		types:    []definition.StepType{definition.AgentTask, definition.HumanTask},
		keys:     []string{"bindings", "seats", "timeout", "retry", "target", "target_agent_id", "target_from", "output_schema", "continue_on_error", "claim_timeout", "remind"},
		required: []string{"prompt"},
		attempts: 1,
		compile:  (*compiler).task,
		advise:   (*compiler).adviseTask,
	}
}

func (c *compiler) task(step *draft) {
	c.targetAndOutput(step)
	step.ContinueOnError = c.Boolean(step.keys["continue_on_error"], false)
	step.ClaimTimeout = c.Timer(step.keys["claim_timeout"])
}

// targetAndOutput reads who gives a step its output, and the schema that the output must match.
func (c *compiler) targetAndOutput(step *draft) {
	at, other := step.keys["target"], step.keys["target_agent_id"]
	if at.Given() && other.Given() {
		c.Fail(document.KeyOf(other), "target and target_agent_id are the same key; keep one")
	} else if other.Given() {
		at = other
	}
	if from := step.keys["target_from"]; from.Given() && at.Given() {
		c.Fail(document.KeyOf(from), "a step has target or target_from, not both")
	}
	step.target, step.TargetFrom = c.mention(at), c.names(step, step.keys["target_from"])
	step.OutputSchema = c.schema(step.keys["output_schema"])
}

func (c *compiler) adviseTask(step *draft) {
	if !step.keys["target"].Given() && !step.keys["target_agent_id"].Given() && !step.keys["target_from"].Given() {
		c.Warn(step.at, "this task has no target, so it waits until the run has a runner")
	}
	if target := step.target.found(); target != nil && target.IsAgent() && step.Type == definition.HumanTask {
		c.Warn(step.target.at, "%s is an agent, so no person will do this human_task", target.Handle)
	}
	for _, seat := range step.seats {
		if seat.Role.Decides() {
			c.Warn(seat.at, "a task is not signed off, so this %s decides nothing; seat them at a step of type review", wording.Lower(seat.Role))
		}
	}
}
