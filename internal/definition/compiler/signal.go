package compiler

import "github.com/quorate-project/quorate/internal/definition"

func signalKind() *stepKind {
	return &stepKind{
		noun:      "signals",
		types:     []definition.StepType{definition.SignalStep},
		keys:      []string{"timeout", "target", "target_from", "output_schema"},
		otherKeys: "a signal takes target or target_from, timeout and output_schema",
		attempts:  1,
		compile:   (*compiler).signal,
	}
}

func (c *compiler) signal(step *draft) {
	// When the type is wrong, these keys have already been checked as a task's.
	if step.kind != nil {
		c.targetAndOutput(step)
	}
}
