package workflow

import (
	"maps"
	"slices"
	"strings"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
)

// Label is a name and value by which a run can be found.
type Label struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func checkLabels(check *limits.Checker, labels []Label) {
	if len(labels) > definition.MaxLabels {
		check.Refuse(tooManyLabels(len(labels)))
		return
	}
	for i := range labels {
		label := &labels[i]
		if why := definition.WhyNoLabelName(label.Name); why != "" {
			check.Refuse(fault.Invalid("labels", "%s", why))
		} else if slices.ContainsFunc(labels[:i], func(other Label) bool { return other.Name == label.Name }) {
			check.Refuse(fault.Invalid("labels", "the label %q is given twice", label.Name))
		}
		check.Name("labels", &label.Value)
	}
}

func tooManyLabels(count int) error {
	return fault.New(fault.LimitExceeded, "a run has at most %d labels, its definition's included, and this one would have %d", definition.MaxLabels, count).With("field", "labels")
}

// setLabels gives a new run the labels of its definition, and those of the given ones that the definition does not have.
func (t *turn) setLabels(given []Label) error {
	if len(given)+len(t.Plan.Labels) == 0 {
		return nil
	}
	values := map[string]string{}
	for _, label := range given {
		values[label.Name] = label.Value
	}
	for _, label := range t.Plan.Labels {
		value, err := evaluate(t, nil, label.Value)
		if err != nil {
			return fault.Invalid("input", "the workflow's label %q cannot be evaluated on this input: %v", label.Name, err)
		}
		values[label.Name] = t.cutToName(value)
	}
	if len(values) > definition.MaxLabels {
		return tooManyLabels(len(values))
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		t.Labels = append(t.Labels, Label{name, values[name]})
	}
	return nil
}

// givenLabels lists those of the run's labels that are not its definition's.
func (r *Run) givenLabels() []Label {
	return only(r.Labels, func(label Label) bool {
		return !slices.ContainsFunc(r.Plan.Labels, func(defined definition.Label) bool { return defined.Name == label.Name })
	})
}

// cutToName makes a text from data short enough for a title or a label.
func (t *turn) cutToName(text string) string {
	return cut(limits.Storable(text), t.env.Limits.NameBytes)
}

func cut(text string, bytes int) string { return strings.ToValidUTF8(text[:min(len(text), bytes)], "") }
