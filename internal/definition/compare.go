package definition

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/quorate-project/quorate/internal/jsontext"
)

// SameRules reports whether runs of the two plans behave alike. Names, descriptions, comments and layout make no difference.
func (p *Plan) SameRules(other *Plan) bool {
	rules := func(p *Plan) []byte {
		steps := make([]jsontext.Value, len(p.Steps))
		for index := range steps {
			steps[index] = p.meaning(index)
		}
		return jsontext.Must([]any{steps, p.InputSchema, p.Result, p.TitleFrom, p.IssueFrom, p.Labels, p.Concurrency, p.Priority})
	}
	return bytes.Equal(rules(p), rules(other))
}

// SameStep reports whether a step of this plan means the same as one of another, wherever each stands in its text.
func (p *Plan) SameStep(index int, other *Plan, otherIndex int) bool {
	return p == other && index == otherIndex || bytes.Equal(p.meaning(index), other.meaning(otherIndex))
}

// meaning writes a step with the IDs of other steps in place of their indexes.
func (p *Plan) meaning(index int) jsontext.Value {
	step := *p.Steps[index]
	named := func(indexes ...int) (stepIDs []string) {
		for _, other := range indexes {
			stepIDs = append(stepIDs, p.Steps[other].ID)
		}
		slices.Sort(stepIDs)
		return stepIDs
	}
	parts := map[string]any{"needs": named(step.Needs...)}
	if step.Undoes != nil {
		parts["undoes"] = named(*step.Undoes)
	}
	if step.Review != nil {
		parts["rework"] = named(step.Review.Rework...)
	}
	// A schema has keys of the user's choosing, so it is kept from dropPositions.
	parts["schema"], step.OutputSchema = step.OutputSchema, nil
	var rest any
	decoder := json.NewDecoder(bytes.NewReader(jsontext.Must(step)))
	decoder.UseNumber()
	_ = decoder.Decode(&rest) // What Must writes is valid JSON.
	dropPositions(rest)
	parts["rest"] = rest
	return jsontext.Must(parts)
}

// dropPositions removes, from a stored step, the keys that hold indexes of steps or places in the text.
// Bindings and expressions also name their steps by ID, so nothing is lost.
func dropPositions(stored any) {
	switch stored := stored.(type) {
	case []any:
		for _, item := range stored {
			dropPositions(item)
		}
	case map[string]any:
		for _, key := range []string{"index", "needs", "undoes", "rework", "step", "outputs", "statuses", "at"} {
			delete(stored, key)
		}
		for _, value := range stored {
			dropPositions(value)
		}
	}
}
