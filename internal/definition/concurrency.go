package definition

// Concurrency limits how many runs with the same key are in a span of steps at once.
type Concurrency struct {
	// Key reads what the step From may read, or with no From, the input alone.
	Key   *Text `json:"key"`
	Limit int   `json:"limit"`
	// From and Through are ordinary steps. Nil stands for the start and the end of the run.
	From    *int `json:"from,omitempty"`
	Through *int `json:"through,omitempty"`
}

// NeedsSlot reports whether a step opens only while its run holds a slot: it is in the span, or undoes a step that is.
func (p *Plan) NeedsSlot(index int) bool {
	span, step := p.Concurrency, p.Steps[index]
	switch {
	case span == nil:
		return false
	case step.Final:
		return step.Undoes != nil && p.NeedsSlot(*step.Undoes)
	}
	return (span.From == nil || index == *span.From || p.Upstream(*span.From, index)) &&
		(span.Through == nil || index == *span.Through || p.Upstream(index, *span.Through))
}

func (c *Concurrency) isSound(steps int) bool {
	from := 0
	if c.From != nil {
		from = *c.From
	}
	return c.Key != nil && c.Key.readsBefore(from) && c.Limit > 0 && allBefore(steps, from) && (c.Through == nil || allBefore(steps, *c.Through))
}
