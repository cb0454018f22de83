package workflow

import (
	"fmt"
	"slices"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// ContextSource is a value of the schema's ContextSource.
type ContextSource string

// Where a context item comes from.
const (
	SourceInput          ContextSource = "INPUT"
	SourceStep           ContextSource = "STEP"
	SourceFeedback       ContextSource = "FEEDBACK"
	SourcePreviousOutput ContextSource = "PREVIOUS_OUTPUT"
	SourceAnswers        ContextSource = "ANSWERS"
	SourceCheckpoint     ContextSource = "CHECKPOINT"
)

// ContextItem is a value handed to a step: the part of Blob at Pointer.
type ContextItem struct {
	Name     string        `json:"name"`
	Source   ContextSource `json:"source"`
	FromStep Optional      `json:"from_step,omitempty"`
	Blob     Blob          `json:"value,omitzero"`
	Pointer  string        `json:"pointer,omitempty"`
}

// GivenValue is a context item with the step run that received it, whose run stores its payload.
type GivenValue struct {
	ContextItem
	Receiver *StepRun
}

// gatherContext fixes what a step receives. It fails if a pointer finds nothing.
func (t *turn) gatherContext(step *Step) ([]ContextItem, error) {
	spec := t.spec(step)
	var items []ContextItem
	for _, binding := range spec.Bindings {
		item, err := t.bind(binding)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	if len(spec.Sources()) == 0 && !t.Input.IsZero() {
		items = append(items, ContextItem{Name: "input", Source: SourceInput, Blob: t.Input})
	}
	for _, item := range t.kindOf(step).receives(t, step) {
		items = withItem(items, item)
	}
	return items, nil
}

// withItem adds an item under a name of its own. A binding or the input may have taken its name, and the digest needs distinct ones.
func withItem(items []ContextItem, item ContextItem) []ContextItem {
	for slices.ContainsFunc(items, func(other ContextItem) bool { return other.Name == item.Name }) {
		item.Name += "_"
	}
	return append(slices.Clip(items), item)
}

func (s *Step) feedbackItem() ContextItem {
	return ContextItem{Name: "feedback", Source: SourceFeedback, Blob: s.Feedback}
}

func (t *turn) bind(binding definition.Binding) (ContextItem, error) {
	item := ContextItem{Name: binding.Name, Source: SourceInput, Blob: t.Input}
	origin := "the run's input"
	if binding.Step != definition.FromInput {
		source := t.Latest[binding.Step]
		item.Source, item.FromStep, item.Blob = SourceStep, Optional(t.name(source)), source.outputForOthers()
		if source.Status != StepSucceeded && item.Blob.IsZero() {
			return item, nil
		}
		origin = fmt.Sprintf("the output of %q", t.name(source))
	}
	if binding.Pointer == "" {
		return item, nil
	}
	part := t.partOf(item.Blob, binding.Pointer)
	if part == nil && !t.lacksPayload {
		return item, fmt.Errorf("binding %q finds nothing at %q in %s", binding.Name, binding.Pointer, origin)
	}
	if len(part) <= inlineBytes {
		item.Blob = t.keep(part)
	} else {
		item.Pointer = binding.Pointer
	}
	return item, nil
}

// partOf returns what a pointer names in a value, or nil if it finds nothing.
func (t *turn) partOf(blob Blob, pointer string) jsontext.Value {
	whole := t.read(blob)
	if pointer == "" || t.lacksPayload {
		return whole
	}
	return remember(t.memo, memoKey{pointer, blob.Payload}, []jsontext.Value{whole}, func() jsontext.Value {
		part, _ := whole.At(pointer)
		return part
	})
}
