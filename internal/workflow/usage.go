package workflow

import (
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
)

// Usage is what work has cost. It is stored beside a run and is no part of its state.
type Usage struct {
	InputTokens, OutputTokens, CostUsd float64
}

// maxUsage keeps every sum finite, and every count of tokens exact.
const maxUsage = 1e15

// check refuses an amount that cannot be summed. Nil is allowed.
func (u *Usage) check(check *limits.Checker) {
	if u == nil {
		return
	}
	amount := func(field string, value float64) {
		if inRange := value >= 0 && value <= maxUsage; !inRange { // NaN is in no range.
			check.Refuse(fault.Invalid(field, "%s must be from 0 to %g, not %g", field, maxUsage, value))
		}
	}
	amount("usage.inputTokens", u.InputTokens)
	amount("usage.outputTokens", u.OutputTokens)
	amount("usage.costUsd", u.CostUsd)
}

// UsageReported is the effect of a command that ends an attempt and says what the attempt cost.
type UsageReported struct {
	Attempt Key
	Usage   Usage
}

func (*UsageReported) isEffect() {}

// recordUsage notes the totals of an attempt that this turn ends. With nil it does nothing.
func (t *turn) recordUsage(attempt *Attempt, usage *Usage) {
	if usage != nil {
		t.effects = append(t.effects, &UsageReported{attempt.Key(), *usage})
	}
}
