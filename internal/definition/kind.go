package definition

import "slices"

// StepKind says which rules a step follows in a run. Several types of step may
// share a kind: an agent's task and a person's differ only in who does the work.
type StepKind string

// The kinds of step.
const (
	KindTask     StepKind = "task"
	KindReview   StepKind = "review"
	KindSignal   StepKind = "signal"
	KindDelay    StepKind = "delay"
	KindWorkflow StepKind = "workflow step"
)

// Kind returns the step's kind. A stored plan holds only the type, which decides it.
func (s *Step) Kind() StepKind {
	switch s.Type {
	case ReviewStep:
		return KindReview
	case SignalStep:
		return KindSignal
	case DelayStep:
		return KindDelay
	case WorkflowStep:
		return KindWorkflow
	default:
		return KindTask
	}
}

// DoesWork reports whether the step's output is work with authors of its own: it is a task, or it runs another workflow.
func (s *Step) DoesWork() bool { return s.Kind() == KindTask || s.Kind() == KindWorkflow }

// Sources lists the bindings through which a step receives values, its for_each last.
func (s *Step) Sources() []Binding {
	if s.Child == nil || s.Child.ForEach == nil {
		return s.Bindings
	}
	return append(slices.Clip(s.Bindings), *s.Child.ForEach)
}
