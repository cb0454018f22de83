package definition

// StepKind says which rules a step follows in a run. Several types of step may
// share a kind: an agent's task and a person's differ only in who does the work.
type StepKind string

// The kinds of step.
const (
	KindTask   StepKind = "task"
	KindReview StepKind = "review"
	KindSignal StepKind = "signal"
	KindDelay  StepKind = "delay"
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
	default:
		return KindTask
	}
}
