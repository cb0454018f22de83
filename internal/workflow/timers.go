package workflow

import (
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/quorate-project/quorate/internal/definition"
)

// timerKind says what happens when a timer fires. The step's kind gives it its meaning.
type timerKind int

const (
	// deadline is the end of the step's timeout, or of a delay.
	deadline timerKind = iota
	// escalation is when a late review gets its last resort.
	escalation
	// leaseExpiry is when a running attempt is lost unless its worker sends a heartbeat.
	leaseExpiry
	// claimDeadline is when a task that no worker has claimed fails.
	claimDeadline
	// recheck is when a workflow step looks again at a child of the run that it retries.
	recheck
	// delegation is when a review looks again at who is away.
	delegation
)

// timer is a moment at which something happens to an open step.
type timer struct {
	kind timerKind
	at   time.Time
	step *Step
	// task is set for leaseExpiry.
	task *Task
}

// appendTimer passes over a timer that is not set.
func appendTimer(timers []timer, next timer) []timer {
	if next.at.IsZero() {
		return timers
	}
	return append(timers, next)
}

func appendLeaseTimers(timers []timer, step *Step) []timer {
	for i := range step.Tasks {
		if task := &step.Tasks[i]; task.Live != nil {
			timers = appendTimer(timers, timer{kind: leaseExpiry, at: task.Live.LeaseExpiresAt, step: step, task: task})
		}
	}
	return timers
}

// timers yields the timers of the open steps that the turn looks at.
func (t *turn) timers() iter.Seq[timer] {
	return func(yield func(timer) bool) {
		var timers []timer
		for step := range t.touchedSteps() {
			timers = t.kindOf(step).timers(t.spec(step), step, timers[:0])
			for _, next := range timers {
				if !yield(next) {
					return
				}
			}
		}
	}
}

// fireTimers applies the due timers in the order in which they fell due. A timer whose step has ended meanwhile does not fire.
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
	for _, next := range due {
		if next.step.Status.Open() && t.failed == nil {
			t.kindOf(next.step).fire(t, next)
		}
	}
	t.advance()
}

// timedOut is the error message of a step whose deadline has passed.
func timedOut(spec *definition.Step) string { return "timed out after " + briefly(spec.Timeout) }

// briefly writes 1h rather than 1h0m0s.
func briefly(duration time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(duration.String())
}

// scheduleNextPass sets when the reconciler must next look at the run. Only the reconciler's own pass moves
// that time later: a pass that finds nothing to do is cheaper than a write at every claim and completion.
func (t *turn) scheduleNextPass() {
	if t.Status.Ended() || t.writes.Reconciled {
		t.NextReconcileAt = time.Time{}
	}
	for set := range t.timers() {
		t.NextReconcileAt = earliest(t.NextReconcileAt, set.at)
	}
	for step := range t.openSteps() {
		t.NextReconcileAt = earliest(t.NextReconcileAt, step.RemindAt)
	}
}

// after returns the time that lies a duration from now. For a zero duration it returns the zero time, which means never.
func (t *turn) after(duration time.Duration) time.Time {
	if duration == 0 {
		return time.Time{}
	}
	return t.env.Now.Add(duration).Truncate(time.Microsecond)
}

// earliest returns the earlier of two times. The zero time means never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || (!b.IsZero() && b.Before(a)) {
		return b
	}
	return a
}
