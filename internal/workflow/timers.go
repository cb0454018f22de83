package workflow

import (
	"iter"
	"slices"
	"strings"
	"time"
)

// timer is a moment at which something happens to an open step.
type timer struct {
	at   time.Time
	step *Step
	// task is set for a lease's expiry, and escalation for an escalation. Otherwise it is the step's deadline.
	task       *Task
	escalation bool
}

// timers yields the timers of the open steps. A step's deadline comes first, and so wins a tie.
func (r *Run) timers() iter.Seq[timer] {
	return func(yield func(timer) bool) {
		stopsAt := func(set timer) bool { return !set.at.IsZero() && !yield(set) }
		for step := range r.openSteps() {
			if stopsAt(timer{at: step.DeadlineAt, step: step}) || stopsAt(timer{at: step.EscalateAt, step: step, escalation: true}) {
				return
			}
			for i := range step.Tasks {
				if task := &step.Tasks[i]; task.Live != nil && stopsAt(timer{at: task.Live.LeaseExpiresAt, step: step, task: task}) {
					return
				}
			}
		}
	}
}

// fireTimers applies the due timers in the order in which they fell due, but for those that an earlier one stops.
func (t *turn) fireTimers() {
	var due []timer
	for set := range t.timers() {
		if !set.at.After(t.env.Now) {
			due = append(due, set)
		}
	}
	if len(due) == 0 {
		return
	}
	slices.SortStableFunc(due, func(a, b timer) int { return a.at.Compare(b.at) })
	for _, fired := range due {
		switch {
		case !fired.step.Status.Open():
		case fired.escalation:
			t.escalate(fired.step)
		case fired.task == nil && !fired.step.DeadlineAt.IsZero():
			t.timeOut(fired.step)
		case fired.task != nil && fired.task.Live != nil:
			t.failAttempt(fired.step, fired.task, AttemptLost, "its lease expired with no heartbeat", true)
		}
	}
	t.advance()
}

func (t *turn) timeOut(step *Step) {
	message := "timed out after " + briefly(t.spec(step).Timeout)
	switch {
	case t.spec(step).Review != nil:
		t.timeOutReview(step, message)
	case step.runByAgent():
		t.failAttempt(step, &step.Tasks[0], AttemptTimedOut, message, true)
	default:
		for i := range step.Tasks {
			t.endAttempt(&step.Tasks[i], AttemptTimedOut, message)
		}
		t.failStep(step, StepFailed, message)
	}
}

// briefly writes 1h rather than 1h0m0s.
func briefly(duration time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(duration.String())
}

// scheduleNextPass only brings the pass forward, unless this is the pass. A pass
// that finds nothing to do is cheaper than moving the time at every claim and completion.
func (t *turn) scheduleNextPass() {
	if t.Status.Ended() || t.out.Reconciled {
		t.NextReconcileAt = time.Time{}
	}
	for set := range t.timers() {
		t.NextReconcileAt = earliest(t.NextReconcileAt, set.at)
	}
}

// after is the time that a duration from now ends; for no duration, never.
func (t *turn) after(duration time.Duration) time.Time {
	if duration == 0 {
		return time.Time{}
	}
	return t.env.Now.Add(duration).Truncate(time.Microsecond)
}

// earliest takes the zero time for never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || (!b.IsZero() && b.Before(a)) {
		return b
	}
	return a
}
