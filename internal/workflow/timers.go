package workflow

import (
	"fmt"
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

// nextTimer returns the earliest timer, or the zero timer. A deadline wins a tie.
func (r *Run) nextTimer() (next timer) {
	consider := func(candidate timer) {
		if !candidate.at.IsZero() && (next.at.IsZero() || candidate.at.Before(next.at)) {
			next = candidate
		}
	}
	for _, step := range r.Latest {
		if !step.Status.Open() {
			continue
		}
		consider(timer{at: step.DeadlineAt, step: step})
		consider(timer{at: step.EscalateAt, step: step, escalation: true})
		for i := range step.Tasks {
			if task := &step.Tasks[i]; task.Live != nil {
				consider(timer{at: task.Live.LeaseExpiresAt, step: step, task: task})
			}
		}
	}
	return next
}

// fireTimers applies the due timers in the order in which they fell due.
func (t *turn) fireTimers() {
	for {
		due := t.nextTimer()
		if due.at.IsZero() || due.at.After(t.env.Now) {
			return
		}
		switch {
		case due.escalation:
			t.escalate(due.step)
		case due.task != nil:
			t.failAttempt(due.step, due.task, AttemptLost, "its lease expired with no heartbeat", true)
		default:
			t.timeOut(due.step)
		}
		t.advance()
	}
}

func (t *turn) timeOut(step *Step) {
	message := fmt.Sprintf("timed out after %s", t.spec(step).Timeout)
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

// scheduleNextPass only brings the pass forward, unless this is the pass. A pass
// that finds nothing to do is cheaper than moving the time at every claim and completion.
func (t *turn) scheduleNextPass() {
	if t.Status.Ended() || t.out.Reconciled {
		t.NextReconcileAt = time.Time{}
	}
	t.NextReconcileAt = earliest(t.NextReconcileAt, t.nextTimer().at)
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
