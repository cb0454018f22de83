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
		keys:     []string{"target", "target_agent_id", "output_schema"},
		required: []string{"prompt"},
		attempts: 1,
		compile:  (*compiler).task,
		advise:   (*compiler).adviseTask,
	}
}

func (c *compiler) task(step *draft) {
	at, other := step.keys["target"], step.keys["target_agent_id"]
	if at.Given() && other.Given() {
		c.Fail(document.KeyOf(other), "target and target_agent_id are the same key; keep one")
	} else if other.Given() {
		at = other
	}
	step.target = c.mention(at)
	step.OutputSchema = c.schema(step.keys["output_schema"])
}

func (c *compiler) adviseTask(step *draft) {
	if !step.keys["target"].Given() && !step.keys["target_agent_id"].Given() {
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
