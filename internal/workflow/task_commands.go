package workflow

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/tally"
)

// Fence names the attempt that a worker acts on.
type Fence struct {
	TaskRunID string
}

// Fenced returns the fence, so that an outside ID in it can be exchanged for the server's.
func (f *Fence) Fenced() *Fence { return f }

// Access implements Command.
func (*Fence) Access() (member.Access, string) { return member.AccessMember, "working on a task" }

func (f *Fence) run(check *limits.Checker) uuid.UUID {
	return runOf(check, id.Attempt, "task run", f.TaskRunID)
}

// find returns the caller's attempt, and its step and task if it is still running.
func (f *Fence) find(t *turn) (attempt *Attempt, step *Step, task *Task, err error) {
	parsed, _ := id.Attempt.Parse(f.TaskRunID)
	serial := parsed.Numbers[0]
	for _, open := range t.Latest {
		for i := range open.Tasks {
			if live := open.Tasks[i].Live; live != nil && live.Serial == serial {
				step = t.hold(open.Index)
				attempt, task = live, &step.Tasks[i]
			}
		}
	}
	for _, ended := range t.writes.EndedAttempts {
		if ended.Serial == serial {
			attempt = ended
		}
	}
	if attempt == nil && serial <= t.Issued.Attempts {
		attempt = t.env.Facts.EndedAttempt(Key{t.ID, serial})
	}
	if attempt == nil {
		return nil, nil, nil, NotFound("task run", f.TaskRunID)
	}
	if attempt.MemberID != t.actor.ID {
		return nil, nil, nil, fault.New(fault.Forbidden, "%s claimed this attempt, and only they may act on it", t.member(attempt.MemberID).Handle)
	}
	t.answerStep = attempt.Step.StepKey
	return attempt, step, task, nil
}

// repeatOf accepts a worker's answer to an ended attempt only if that same answer ended it.
func repeatOf(attempt *Attempt, status AttemptStatus) error {
	if attempt.Answered && attempt.Status == status {
		return nil
	}
	return leaseLost(attempt)
}

func leaseLost(attempt *Attempt) error {
	return fault.New(fault.LeaseLost, "attempt %d has ended as %s%s; stop working on it", attempt.Number, attempt.Status, because(attempt.ErrorMessage))
}

// Heartbeat renews an attempt's lease.
type Heartbeat struct {
	Fence
	LeaseSeconds int
}

// Prepare implements Command.
func (c *Heartbeat) Prepare(check *limits.Checker) uuid.UUID {
	check.Range("leaseSeconds", c.LeaseSeconds, 1, MaxLeaseSeconds)
	return c.run(check)
}

func (c *Heartbeat) apply(t *turn) error {
	attempt, step, task, err := c.find(t)
	switch {
	case err != nil:
		return err
	case task == nil:
		return leaseLost(attempt)
	case attempt.LeaseExpiresAt.IsZero():
		return fault.New(fault.InvalidState, "transitionStepRun started this attempt, so it has no lease and needs no heartbeat")
	}
	renewed := *attempt
	renewed.LeaseExpiresAt = earliest(t.after(time.Duration(c.LeaseSeconds)*time.Second), step.DeadlineAt)
	task.Live, t.answer.LeaseExpiresAt = &renewed, renewed.LeaseExpiresAt
	return nil
}

// Complete ends an attempt with an output.
type Complete struct {
	Fence
	Output        jsontext.Value
	OutputSummary string
	Usage         *Usage
	memo
}

// Prepare implements Command.
func (c *Complete) Prepare(check *limits.Checker) uuid.UUID {
	check.Payload("output", c.Output)
	check.Comment("outputSummary", &c.OutputSummary)
	c.Usage.check(check)
	return c.run(check)
}

func (c *Complete) apply(t *turn) error {
	attempt, step, task, err := c.find(t)
	if err != nil {
		return err
	}
	if task == nil {
		return repeatOf(attempt, AttemptSucceeded)
	}
	t.recordUsage(attempt, c.Usage)
	answered := *attempt
	answered.Answered, task.Live = true, &answered
	if task.SeatNumber == 0 {
		return t.completeStep(step, c.Output, c.OutputSummary)
	}
	decide, err := c.asDecision(t, t.Seat(task.SeatNumber))
	if err != nil {
		return err
	}
	t.endAttempt(task, AttemptSucceeded, "")
	return decide.at(t, step)
}

// asDecision reads a review task's output. The output's summary becomes the decision's note.
func (c *Complete) asDecision(t *turn, seat *Seat) (*Decide, error) {
	var answer struct{ Verdict, Comment string }
	err := json.Unmarshal(c.Output, &answer)
	verdict := tally.Verdict(strings.ToUpper(answer.Verdict))
	if err != nil || !verdict.Valid() {
		return nil, fault.Invalid("output", "the output of a review task must be %s", ReviewAnswerShape)
	}
	t.env.Limits.Check().Cut(&answer.Comment) // A refusal would only make the agent fail again and again.
	return &Decide{Verdict: verdict, SeatID: seat.NodeID(), Comment: answer.Comment, Note: c.OutputSummary}, nil
}

// Fail ends an attempt with an error.
type Fail struct {
	Fence
	ErrorMessage string
	Retryable    bool
	Usage        *Usage
}

// Prepare implements Command.
func (c *Fail) Prepare(check *limits.Checker) uuid.UUID {
	check.Cut(&c.ErrorMessage)
	c.Usage.check(check)
	return c.run(check)
}

func (c *Fail) apply(t *turn) error {
	attempt, step, task, err := c.find(t)
	if err != nil {
		return err
	}
	if task == nil {
		return repeatOf(attempt, AttemptErred)
	}
	t.recordUsage(attempt, c.Usage)
	t.failAttempt(step, task, AttemptErred, c.ErrorMessage, c.Retryable).Answered = true
	return nil
}
