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
	case t.Status != c.ExpectedStatus || t.FixedOutcome != "":
		t.answer.Applied = false
	case starts:
		t.startRun()
	default:
		t.stopByHand(c.NewStatus, c.ErrorMessage)
	}
	return nil
}

// Cancel ends a run's ordinary steps.
type Cancel struct {
	RunID  string
	Reason string
	// Force ends it at once, without its finally steps.
	Force bool
}

// Prepare implements Command.
func (c *Cancel) Prepare(check *limits.Checker) uuid.UUID {
	check.Comment("reason", &c.Reason)
	return runOf(check, id.Run, "run", c.RunID)
}

// Access implements Command.
func (c *Cancel) Access() (member.Access, string) {
	if c.Force {
		return member.AccessEditor, "canceling a run by force"
	}
	return member.AccessMember, "canceling a run"
}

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
	switch {
	case c.Force && t.FixedOutcome != "":
		t.StoppedByID = t.actor.ID
		t.endRun(t.FixedOutcome, string(t.ErrorMessage))
	case c.Force:
		t.endRun(RunCanceled, c.Reason)
	case t.FixedOutcome == "":
		t.stopByHand(RunCanceled, c.Reason)
	case t.FixedOutcome != RunCanceled:
		return fault.New(fault.InvalidState, "the run will end as %s, and only its finally steps are left; an editor can skip them with force", t.FixedOutcome)
	}
	return nil
}
