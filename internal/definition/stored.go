package definition

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
)

// Encode returns the plan as JSON for a json column. A jsonb column would
// reorder a schema's keys, and refuse one that mentions U+0000.
func (p *Plan) Encode() ([]byte, error) { return jsontext.From(p) }

// Decode reads what Encode wrote, in this version or an earlier one.
// Schemas and conditions are compiled when they are first used.
func Decode(stored []byte) (*Plan, error) {
	plan := &Plan{}
	err := json.Unmarshal(stored, plan)
	switch {
	case plan.Format > FormatVersion:
		return nil, fmt.Errorf("the stored plan has format %d and this server reads up to %d; upgrade the server", plan.Format, FormatVersion)
	case err != nil:
		return nil, fmt.Errorf("read a stored plan: %w", err)
	case plan.Format < 1 || len(plan.Steps) == 0 || len(plan.Steps) > MaxSteps:
		return nil, errors.New("the stored plan has no format, or no valid list of steps")
	case plan.Result != nil && !allBefore(len(plan.Steps), plan.Result.Step):
		return nil, errors.New("the stored plan's result names no step")
	}
	builder := newBuilder(plan)
	for i, step := range plan.Steps {
		if step == nil || step.Index != i || !step.isSound() {
			return nil, fmt.Errorf("step %d of the stored plan is damaged", i)
		}
		step.foldGroups()
		builder.Register(step)
		builder.LinkNeeds(step)
		builder.LinkSubjects(step)
	}
	return plan, nil
}

// isSound reports whether the step has the settings of its kind, and refers only to earlier steps.
func (s *Step) isSound() bool {
	return allBefore(s.Index, s.Needs...) &&
		(s.Kind() == KindReview) == (s.Review != nil) &&
		(s.Kind() != KindReview || allBefore(s.Index, s.Review.Rework...)) &&
		(s.When == nil || allBefore(s.Index, s.When.stored.Outputs...) && allBefore(s.Index, s.When.stored.Statuses...)) &&
		!slices.ContainsFunc(s.Bindings, func(b Binding) bool { return b.Step != FromInput && !allBefore(s.Index, b.Step) })
}

// foldGroups brings the groups of a plan that was stored before names were normalized into today's form.
func (s *Step) foldGroups() {
	if s.Kind() == KindReview {
		for i, rule := range s.Review.Rules {
			s.Review.Rules[i].Group = member.Fold(rule.Group)
		}
	}
}

func allBefore(limit int, steps ...int) bool {
	return !slices.ContainsFunc(steps, func(step int) bool { return step < 0 || step >= limit })
}
