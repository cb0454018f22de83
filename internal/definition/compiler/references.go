package compiler

import (
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
)

// knownStep returns the step called stepID. It returns nil after an error.
func (c *compiler) knownStep(at document.Place, stepID string) *definition.Step {
	step := c.plan.StepByID(stepID)
	if step == nil && stepID != "" {
		c.Fail(at, "no step is called %s%s", wording.Quote(stepID), c.Suggest(stepID, c.stepIDs))
	}
	return step
}

// earlierStep is knownStep for a step that must be written above another.
func (c *compiler) earlierStep(at document.Place, stepID string, of *draft) *definition.Step {
	switch step := c.knownStep(at, stepID); {
	case step == nil:
	case step.Index == of.Index:
		c.Fail(at, "%s is this step itself; name an earlier one", wording.Quote(stepID))
	case step.Final && !of.Final:
		c.Fail(at, "%s is under finally, so it opens only after this step has ended", wording.Quote(stepID))
	case step.Index > of.Index:
		c.Fail(at, "%s is a later step; move it above this one", wording.Quote(stepID))
	default:
		return step
	}
	return nil
}

// endsBefore reports whether a step has always ended when another opens.
func (c *compiler) endsBefore(step int, of *draft) bool {
	return c.plan.Upstream(step, of.Index) || of.Final && !c.drafts[step].Final
}

// upstreamStep is knownStep for a step that must have ended before another opens.
func (c *compiler) upstreamStep(at document.Place, stepID string, of *draft) *definition.Step {
	step := c.earlierStep(at, stepID, of)
	if step != nil && !of.needsInDoubt && !c.endsBefore(step.Index, of) {
		c.Fail(at, "%s is not upstream, so it may not have ended; add it to this step's needs", wording.Quote(stepID))
		return nil
	}
	return step
}
