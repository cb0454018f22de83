package workflow

import "github.com/quorate-project/quorate/internal/definition"

// stepKind is the behaviour that differs between kinds of step. Each kind is in a file of
// its own, and holds no state. Every method but skip and receives is called only for an open step.
type stepKind interface {
	// skip prepares a step whose condition is false. The caller then ends it.
	skip(t *turn, step *Step)
	// receives lists what the step is given besides its bindings.
	receives(t *turn, step *Step) []ContextItem
	// open makes a pending step an open one. Its context is already fixed.
	open(t *turn, step *Step)
	// update brings the step in line with the run's seats and decisions, and may end it. It runs in every turn.
	update(t *turn, step *Step)
	// timers appends the step's timers. Of two that fall due together, the first fires first.
	timers(spec *definition.Step, step *Step, timers []timer) []timer
	// fire applies a timer that is due, unless an earlier one has made it moot.
	fire(t *turn, due timer)
	// holdup finds why the step waits, and describe puts that into a clause whose subject is "it".
	holdup(r *Run, step *Step, roster Roster) holdup
	describe(h holdup, roster Roster) string
	// inbox enters the members whom the step waits for or depends on.
	inbox(t *turn, step *Step, inbox *inboxList)
	// cancel gives up whatever the step still has outstanding. It runs whenever the step ends, in any way.
	cancel(t *turn, step *Step)
}

// passiveKind is embedded by a kind that only waits: it receives nothing more, and has nothing to update or give up.
type passiveKind struct{}

func (passiveKind) skip(*turn, *Step)                   {}
func (passiveKind) receives(*turn, *Step) []ContextItem { return nil }
func (passiveKind) update(*turn, *Step)                 {}
func (passiveKind) cancel(*turn, *Step)                 {}

func (passiveKind) timers(_ *definition.Step, step *Step, timers []timer) []timer {
	return appendTimer(timers, timer{kind: deadline, at: step.DeadlineAt, step: step})
}

func (r *Run) kindOf(step *Step) stepKind {
	switch kind := r.Plan.Steps[step.Index].Kind(); kind {
	case definition.KindTask:
		return taskKind{}
	case definition.KindReview:
		return reviewKind{}
	case definition.KindSignal:
		return signalKind{}
	case definition.KindDelay:
		return delayKind{}
	case definition.KindWorkflow:
		return workflowKind{}
	default:
		panic("no rules for a step of kind " + kind)
	}
}

func isTask(spec *definition.Step) bool { return spec.Kind() == definition.KindTask }

func isReview(spec *definition.Step) bool { return spec.Kind() == definition.KindReview }
