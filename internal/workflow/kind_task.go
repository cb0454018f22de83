package workflow

import (
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
)

// taskKind is a step that one runner does: an agent through a claim, or a person through their inbox.
type taskKind struct{}

func (taskKind) skip(*turn, *Step) {}

func (taskKind) receives(t *turn, step *Step) []ContextItem {
	if step.Feedback.IsZero() {
		return nil
	}
	return []ContextItem{step.feedbackItem(), {Name: "previous_output", Source: SourcePreviousOutput, FromStep: Optional(t.name(step)), Blob: step.PreviousOutput}}
}

// open queues the task for an agent, or else starts the wait for a person or for a runner.
func (taskKind) open(t *turn, step *Step) {
	runner := t.RunnerAt(step.Index)
	step.RunnerID, step.RunnerRevision = runner.MemberID, runner.AgentRevision
	step.Since, step.DeadlineAt = t.env.Now, time.Time{}
	if step.runByAgent() {
		step.Tasks = []Task{{MemberID: runner.MemberID, ReadyAt: t.env.Now, PreviousError: step.PreviousError}}
		t.setStatus(step, StepReady)
		return
	}
	step.DeadlineAt = t.after(t.spec(step).Timeout)
	if step.StartedAt.IsZero() && step.runByPerson() {
		step.StartedAt = t.env.Now
	}
	t.setStatus(step, StepWaiting)
}

// update opens the task anew if its runner has changed.
func (k taskKind) update(t *turn, step *Step) {
	if t.RunnerAt(step.Index).MemberID != step.RunnerID {
		k.cancel(t, step)
		k.open(t, step)
	}
}

func (taskKind) timers(spec *definition.Step, step *Step, timers []timer) []timer {
	if spec.ClaimTimeout > 0 && step.runByAgent() && step.Tasks[0].Queued() {
		timers = appendTimer(timers, timer{kind: claimDeadline, at: step.Tasks[0].ReadyAt.Add(spec.ClaimTimeout).Truncate(time.Microsecond), step: step})
	}
	return appendLeaseTimers(appendTimer(timers, timer{kind: deadline, at: step.DeadlineAt, step: step}), step)
}

func (taskKind) fire(t *turn, due timer) {
	switch step := due.step; {
	case due.kind == leaseExpiry:
		t.loseAttempt(step, due.task)
	case due.kind == claimDeadline:
		t.failStep(step, StepFailed, "no worker claimed it within "+briefly(t.spec(step).ClaimTimeout))
	case step.DeadlineAt.IsZero(): // The attempt's lease expired first, and the task is queued again.
	case step.runByAgent():
		t.failAttempt(step, &step.Tasks[0], AttemptTimedOut, timedOut(t.spec(step)), true)
	default:
		for i := range step.Tasks {
			t.endAttempt(&step.Tasks[i], AttemptTimedOut, timedOut(t.spec(step)))
		}
		t.failStep(step, StepFailed, timedOut(t.spec(step)))
	}
}

func (taskKind) holdup(r *Run, step *Step, roster Roster) holdup {
	found := holdup{reason: ForWorker, memberIDs: []uuid.UUID{step.RunnerID}}
	switch {
	case step.RunnerID == uuid.Nil:
		return holdup{reason: NoRunner}
	case step.awaitedAnswerer() != uuid.Nil:
		return answerHoldup(step.awaitedAnswerer(), roster)
	case step.runByPerson():
		found = holdup{reason: ForSubmission, memberIDs: r.submitters(step)}
	case step.Status == StepRunning:
		if driverID := step.driver(); driverID != uuid.Nil && !r.canWork(roster, driverID) {
			return holdup{reason: HolderUnavailable, memberIDs: []uuid.UUID{driverID}}
		}
		return holdup{}
	case step.Tasks[0].ReadyAt.After(r.AsOf):
		found.reason, found.until = ForRetry, step.Tasks[0].ReadyAt
	}
	able := only(found.memberIDs, func(memberID uuid.UUID) bool { return r.canWork(roster, memberID) })
	if len(able) == 0 {
		return holdup{reason: HolderUnavailable, memberIDs: found.memberIDs}
	}
	found.memberIDs = able
	return found
}

func (taskKind) describe(h holdup, roster Roster) string {
	names := listing(handles(roster, h.memberIDs), "or")
	if h.question {
		return describeAnswerHoldup(h, names)
	}
	switch h.reason {
	case NoRunner:
		return "it has no runner; an editor can give it one"
	case ForWorker:
		return fmt.Sprintf("it waits for a worker of %s to claim it", names)
	case ForRetry:
		return fmt.Sprintf("it failed, and waits a while before %s tries again", names)
	case ForSubmission:
		return fmt.Sprintf("it waits for %s to submit it", names)
	default:
		return fmt.Sprintf("it waits for %s, who can no longer work; an editor can choose another runner", names)
	}
}

func (taskKind) inbox(t *turn, step *Step, inbox *inboxList) {
	for _, memberID := range t.submitters(step) {
		inbox.enter(memberID, ToSubmit, t.canWork(t.env.Facts, memberID))
	}
	if askedID := step.awaitedAnswerer(); askedID != uuid.Nil {
		inbox.enter(askedID, ToAnswer, t.member(askedID).Active)
	}
	if driverID := step.driver(); driverID != uuid.Nil {
		inbox.enter(driverID, "", false)
	}
}

func (taskKind) cancel(t *turn, step *Step) {
	t.cancelTasks(step)
	if question := step.openQuestion(); question != nil {
		dropped := *question
		dropped.Dropped = true
		step.replaceQuestion(dropped)
	}
}
