package compiler

import (
	"strings"
	"unicode"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
)

func (c *compiler) bindings(step *draft) {
	taken := map[string]bool{}
	for _, item := range step.keys["bindings"].List() {
		f := c.Fields(item, "name", "from_step", "from_input", "pointer")
		if f == nil {
			continue
		}
		binding := c.bindingSource(step, item, f)
		if c.Require(item, f, "name") {
			binding.Name = c.bindingName(f["name"], taken)
		}
		step.Bindings, step.bindingsAt = append(step.Bindings, binding), append(step.bindingsAt, item)
	}
}

func (c *compiler) bindingName(at document.Place, taken map[string]bool) string {
	name := c.Word(at)
	switch {
	case name == "":
	case name == "feedback" || name == "previous_output":
		c.Fail(at, "the name %s is reserved for rework; choose another", wording.Quote(name))
	case taken[name]:
		c.Fail(at, "this step already has a binding called %s", wording.Quote(name))
	case len(name) > c.limits.NameBytes:
		c.Fail(at, "a binding's name is at most %d bytes", c.limits.NameBytes)
	case strings.ContainsFunc(name, unicode.IsControl):
		c.Fail(at, "a binding's name cannot hold a line end, tab or other control character, as %s does", wording.Quote(name))
	}
	taken[name] = true
	return name
}

func (c *compiler) bindingSource(step *draft, at document.Place, f document.Fields) definition.Binding {
	binding := definition.Binding{Step: definition.FromInput}
	fromStep, fromInput := f["from_step"], f["from_input"]
	switch {
	case fromStep.Given() && fromInput.Given():
		c.Fail(at, "a binding has from_step or from_input, not both")
	case fromStep.Given():
		source := c.upstreamStep(fromStep, c.Word(fromStep), step)
		if source == nil {
			c.JSONPointer(f["pointer"])
			break
		}
		binding.Step, binding.FromStep, binding.Pointer = source.Index, new(source.ID), c.pointerInto(source.Index, f["pointer"])
	case !fromInput.Exists():
		c.Fail(at, "a binding needs from_step or from_input")
	case f["pointer"].Given():
		c.Fail(document.KeyOf(f["pointer"]), "pointer goes with from_step; from_input is itself the pointer")
	default:
		binding.Pointer = c.pointerInto(definition.FromInput, fromInput)
	}
	return binding
}
