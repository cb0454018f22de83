package workflow

import "time"

// delayKind is a step that waits for a duration, until a time, or for a window of time to open.
type delayKind struct{ passiveKind }

func (k delayKind) open(t *turn, step *Step) {
	until, delay := t.after(t.spec(step).Delay.For), t.spec(step).Delay
	if delay.Until != nil {
		var err error
		if until, err = evaluate(t, step, delay.Until); err != nil {
			t.failStep(step, StepFailed, "its `until` could not be evaluated: "+summarize(err.Error()))
			return
		}
	}
	step.StartedAt, step.Since = t.env.Now, t.env.Now
	k.waitUntil(t, step, until)
}

// fire looks at a window again, since it may have closed while nobody was there to fire the timer.
func (k delayKind) fire(t *turn, due timer) { k.waitUntil(t, due.step, t.env.Now) }

// waitUntil ends the step if its time has come. A window gives its own time.
func (delayKind) waitUntil(t *turn, step *Step, until time.Time) {
	if window := t.spec(step).Delay.Window; window != nil {
		until = window.Next(t.env.Now)
	}
	if until = until.UTC().Truncate(time.Microsecond); !until.After(t.env.Now) {
		t.endStep(step, StepSucceeded)
		return
	}
	step.DeadlineAt = until
	t.setStatus(step, StepWaiting)
}

func (delayKind) holdup(_ *Run, step *Step, _ Roster) holdup {
	return holdup{reason: ForTime, until: step.DeadlineAt}
}

func (delayKind) describe(h holdup, _ Roster) string {
	return "it waits until " + h.until.Format("2006-01-02 15:04:05 MST")
}

func (delayKind) inbox(*turn, *Step, *inboxList) {}
