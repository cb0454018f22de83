package compiler

import (
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/member"
)

const defaultMaxParallel = 100

func workflowKind() *stepKind {
	return &stepKind{
		noun:      "workflow steps",
		types:     []definition.StepType{definition.WorkflowStep},
		keys:      []string{"bindings", "timeout", "workflow", "for_each", "max_parallel", "on_child_failure"},
		required:  []string{"workflow"},
		otherKeys: "a workflow step takes workflow, bindings, timeout, and for_each with max_parallel and on_child_failure",
		attempts:  1,
		compile:   (*compiler).child,
	}
}

func (c *compiler) child(step *draft) {
	f := step.keys
	step.Child = &definition.Child{
		Workflow:          member.Lower(c.Word(f["workflow"])),
		MaxParallel:       c.Integer(f["max_parallel"], defaultMaxParallel, 1),
		ContinueOnFailure: c.Choice(f["on_child_failure"], "fail", "fail", "continue") == "continue",
	}
	if at := f["workflow"]; at.Given() {
		step.Child.At = definition.Position{Path: at.Pointer(), Line: at.Line, Column: at.Column}
		if len(step.Child.Workflow) > c.limits.NameBytes {
			c.Fail(at, "a workflow's key is at most %d bytes", c.limits.NameBytes)
		}
	}
	if at := f["for_each"]; at.Exists() && !at.IsBlank() {
		c.forEach(step, f["for_each"])
		return
	}
	if f["max_parallel"].Given() {
		c.Fail(document.KeyOf(f["max_parallel"]), "max_parallel goes with for_each; this step starts one child")
	}
	if step.Child.ContinueOnFailure {
		c.Fail(f["on_child_failure"], "continue needs for_each, whose output says how each child ended")
	}
}

func (c *compiler) forEach(step *draft, at document.Place) {
	f := c.Fields(at, "from_step", "from_input", "pointer")
	if f == nil {
		return
	}
	list := c.bindingSource(step, at, f)
	list.Name = "for_each"
	step.Child.ForEach = &list
	for i, binding := range step.Bindings {
		if binding.Name == definition.ItemBinding {
			c.Fail(step.bindingsAt[i], "with for_each, the child receives its item as %s; choose another name", wording.Quote(binding.Name))
		}
	}
	step.bindingsAt = append(step.bindingsAt, at)
}
