package workflow

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// TransitionRun moves a run if it has the expected status.
type TransitionRun struct {
	RunID                     string
	ExpectedStatus, NewStatus RunStatus
	ErrorMessage              string
}

// Prepare implements Command.
func (c *TransitionRun) Prepare(check *limits.Checker) uuid.UUID {
	check.Cut(&c.ErrorMessage)
	return runOf(check, id.Run, "run", c.RunID)
}

// Access implements Command.
func (*TransitionRun) Access() (member.Access, string) { return member.AccessEditor, "moving a run" }

func (c *TransitionRun) apply(t *turn) error {
	starts := c.ExpectedStatus == RunPending && c.NewStatus == RunRunning
	stops := !c.ExpectedStatus.Ended() && (c.NewStatus == RunFailed || c.NewStatus == RunCanceled)
	switch {
	case !starts && !stops:
		return fault.New(fault.InvalidTransition, "a run cannot be moved from %s to %s; it goes from PENDING to RUNNING, or from either to FAILED or CANCELED",
			c.ExpectedStatus, c.NewStatus)
	case t.Status != c.ExpectedStatus:
		t.answer.Applied = false
	case starts:
		t.startRun()
	default:
		t.endRun(c.NewStatus, c.ErrorMessage)
	}
	return nil
}

// Cancel ends a run.
type Cancel struct {
	RunID  string
	Reason string
}

// Prepare implements Command.
func (c *Cancel) Prepare(check *limits.Checker) uuid.UUID {
	check.Comment("reason", &c.Reason)
	return runOf(check, id.Run, "run", c.RunID)
}

// Access implements Command.
func (*Cancel) Access() (member.Access, string) { return member.AccessMember, "canceling a run" }

func (c *Cancel) apply(t *turn) error {
	if err := t.requireStarterOrEditor(t.access(), t.actor, "canceling someone else's run"); err != nil {
		return err
	}
	if t.Status == RunCanceled {
		return nil
	}
	if err := t.requireUnended(); err != nil {
		return err
	}
	t.endRun(RunCanceled, c.Reason)
	return nil
}
