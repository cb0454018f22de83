package definition

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
)

// The versions of a plan's stored form. A plan gets the lowest that can hold it, so
// that an older server runs the plans that it understands and refuses the others.
const (
	firstFormat = 1
	// FormatVersion adds final steps, signals, delays, children, concurrency, priority, labels, a task's ways to fail, and values from data.
	FormatVersion = 2
)

func (p *Plan) lowestFormat() int {
	isNewer := func(s *Step) bool {
		return s.Final || s.Kind() == KindSignal || s.Kind() == KindDelay || s.Kind() == KindWorkflow || s.ContinueOnError || s.ClaimTimeout > 0 || s.Remind > 0 || len(s.namesFromData()) > 0
	}
	if p.TitleFrom != nil || p.IssueFrom != nil || len(p.Labels) > 0 || len(p.Triggers) > 0 || p.Concurrency != nil || p.Priority != "" || slices.ContainsFunc(p.Steps, isNewer) {
		return FormatVersion
	}
	return firstFormat
}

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
	case plan.Format < firstFormat || len(plan.Steps) == 0 || len(plan.Steps) > MaxSteps:
		return nil, errors.New("the stored plan has no format, or no valid list of steps")
	case plan.Result != nil && !allBefore(len(plan.Steps), plan.Result.Step):
		return nil, errors.New("the stored plan's result names no step")
	case plan.TitleFrom != nil && !plan.TitleFrom.readsBefore(0), plan.IssueFrom != nil && !plan.IssueFrom.readsBefore(0):
		return nil, errors.New("the stored plan's title or issue reads a step")
	case slices.ContainsFunc(plan.Labels, func(label Label) bool { return label.Value == nil || !label.Value.readsBefore(0) }):
		return nil, errors.New("a label of the stored plan is damaged")
	case plan.Concurrency != nil && !plan.Concurrency.isSound(len(plan.Steps)):
		return nil, errors.New("the stored plan's concurrency is damaged")
	}
	builder := newBuilder(plan)
	for i, step := range plan.Steps {
		if step == nil || step.Index != i || !step.isSound() || !plan.isInPlace(step) {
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
		(s.Kind() == KindDelay) == (s.Delay != nil) &&
		(s.Kind() != KindDelay || s.Delay.isSound(s.Index)) &&
		(s.Kind() == KindWorkflow) == (s.Child != nil) &&
		(s.Kind() != KindWorkflow || s.Child.MaxParallel > 0) &&
		(s.Undoes == nil || s.Final && allBefore(s.Index, *s.Undoes)) &&
		(s.When == nil || s.When.readsBefore(s.Index)) &&
		!slices.ContainsFunc(s.namesFromData(), func(n *Names) bool { return n == nil || !n.readsBefore(s.Index) }) &&
		!slices.ContainsFunc(s.Sources(), func(b Binding) bool { return b.Step != FromInput && !allBefore(s.Index, b.Step) })
}

// isInPlace reports whether a sound step keeps the ordinary steps and the final ones apart.
func (p *Plan) isInPlace(s *Step) bool {
	if !s.Final {
		return s.Index == 0 || !p.Steps[s.Index-1].Final
	}
	isOrdinary := func(step int) bool { return !p.Steps[step].Final }
	return s.Index > 0 && (p.Result == nil || p.Result.Step != s.Index) &&
		!slices.ContainsFunc(s.Needs, isOrdinary) &&
		(s.Review == nil || !slices.ContainsFunc(s.Review.Rework, isOrdinary)) &&
		(s.Undoes == nil || isOrdinary(*s.Undoes) && p.Steps[*s.Undoes].DoesWork())
}

func (d *Delay) isSound(step int) bool {
	if d.Until != nil {
		return d.For == 0 && d.Window == nil && d.Until.readsBefore(step)
	}
	return d.For >= 0 && (d.For > 0) != (d.Window != nil)
}

func (e *Expression) readsBefore(step int) bool {
	return allBefore(step, e.stored.Outputs...) && allBefore(step, e.stored.Statuses...)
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
