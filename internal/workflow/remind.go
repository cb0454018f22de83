package workflow

import (
	"slices"
	"time"
)

// scheduleReminder keeps an open step's RemindAt in the future while its inbox waits for a person.
// A reminder is no event, so a forgotten review's history does not grow: it shows only as RemindAt moving on.
func (t *turn) scheduleReminder(step *Step) {
	interval := t.spec(step).Remind
	if interval == 0 {
		return
	}
	awaitsPerson := func(entry InboxEntry) bool { return entry.Kind != "" && !t.member(entry.MemberID).IsAgent() }
	if !slices.ContainsFunc(step.Inbox, awaitsPerson) {
		step.RemindAt = time.Time{}
	} else if !step.RemindAt.After(t.env.Now) {
		step.RemindAt = t.after(interval)
	}
}

// RemindedSince reports whether a reminder fell due between an earlier state of the step and this one.
func (s *Step) RemindedSince(earlier *Step) bool {
	return s.Round == earlier.Round && !earlier.RemindAt.IsZero() && s.RemindAt.After(earlier.RemindAt)
}
