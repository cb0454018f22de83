package compiler

import (
	"fmt"
	"strings"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
)

// maxPathsFollowed bounds the reads that are checked against a schema, since each may visit all of it.
const maxPathsFollowed = 2000

// doubtAbout returns a warning if a path into a step's output, or the input, is unlikely to find anything.
// guarded says which of its keys an expression tests for first. It is nil for a pointer.
func (c *compiler) doubtAbout(source int, path []string, guarded []bool) string {
	shape, owner := c.plan.InputSchema, "input_schema"
	if source != definition.FromInput {
		step := c.drafts[source]
		shape, owner = step.OutputSchema, "the output_schema of "+wording.Quote(step.ID)
		if step.kind != nil && step.kind.output != nil {
			shape, owner = step.kind.output(), "the output of "+wording.Quote(step.ID)
		}
	}
	if shape == nil || len(path) == 0 || c.pathsFollowed >= maxPathsFollowed {
		return ""
	}
	c.pathsFollowed++
	for i, field := range shape.Follow(path) {
		key := wording.Quote(path[i])
		if i > 0 {
			key += " in " + wording.Printable(wording.PointerTo(path[:i]), wording.MaxQuoted)
		}
		switch {
		case field.RuledOut:
			return fmt.Sprintf("%s has no %s%s", owner, key, cureForKey(path[i], field.Siblings))
		case !field.Listed:
			// JSON Schema allows keys that it does not list, so only a near miss is worth a warning.
			if near := wording.Misspelled(path[i], field.Siblings); near != "" {
				return fmt.Sprintf("%s does not list %s%s", owner, key, wording.DidYouMean(near))
			}
		case field.Default != nil && (guarded == nil || !guarded[i]):
			return fmt.Sprintf("a schema's default is never filled in, so nothing is found when %s is left out; write required: [%s] in %s, and always send it",
				key, wording.Quote(path[i]), owner)
		}
	}
	return ""
}

func cureForKey(key string, known []string) string {
	const mostListed = 10
	if near := wording.Nearest(key, known); near != "" || len(known) == 0 || len(known) > mostListed {
		return wording.DidYouMean(near)
	}
	return "; the keys there are " + wording.Printable(strings.Join(known, ", "), wording.MaxQuoted)
}

// pointerInto reads a JSON Pointer into a step's output, or the input, and warns if it is unlikely to find anything.
func (c *compiler) pointerInto(source int, at document.Place) string {
	before := c.Errors
	pointer := c.JSONPointer(at)
	if c.Errors == before && pointer != "/" {
		if doubt := c.doubtAbout(source, wording.PathOf(pointer), nil); doubt != "" {
			c.Warn(at, "%s", doubt)
		}
	}
	return pointer
}
