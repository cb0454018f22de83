package workflow

import (
	"cmp"
	"crypto/sha256"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/jsontext"
)

// digestOf names a list of values. Its results are stored and handed to workers, so it must never change.
func digestOf(values ...any) uuid.UUID {
	return uuid.NewHash(sha256.New(), uuid.Nil, jsontext.Must(values), 8)
}

// canonical writes a value in the one form that all its spellings share.
func canonical(value jsontext.Value) jsontext.Value {
	text, _ := jsontext.Must(value).Canonical() // What Must writes is valid JSON.
	return text
}

func (r *Run) lineage() string { return cmp.Or(r.Lineage, r.ID.String()) }

// workDigest names the work of a step in a way that survives retries. valueOf returns an item of the step's context.
// What only tells an agent how earlier tries went is left out.
func (r *Run) workDigest(step *Step, valueOf func(ContextItem) jsontext.Value) uuid.UUID {
	spec, values := r.Plan.Steps[step.Index], map[string]jsontext.Value{}
	for _, item := range step.Given {
		if item.Source == SourceInput || item.Source == SourceStep {
			values[item.Name] = canonical(valueOf(item))
		}
	}
	undone := 0
	if spec.Undoes != nil {
		undone = r.Latest[*spec.Undoes].Generation
	}
	return digestOf(r.lineage(), spec.ID, step.Generation, undone, values)
}

// IdempotencyKey is the key for the task's side effects. valueOf returns an item of its context.
func (c *ClaimedTask) IdempotencyKey(valueOf func(ContextItem) jsontext.Value) string {
	key := c.StepRun.Run.workDigest(c.StepRun.Step, valueOf)
	if c.Kind == KindReview {
		key = digestOf(key, c.Seat.HolderID, c.Seat.Role)
	}
	return key.String()
}
