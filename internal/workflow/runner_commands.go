package workflow

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// ClearRunner removes a step's own runner seat.
type ClearRunner struct {
	RunID, StepID string
}

// Prepare implements Command.
func (c *ClearRunner) Prepare(check *limits.Checker) uuid.UUID {
	return runOf(check, id.Run, "run", c.RunID)
}

// Access implements Command.
func (*ClearRunner) Access() (member.Access, string) { return member.AccessEditor, "changing a runner" }

func (c *ClearRunner) apply(t *turn) error {
	step, err := t.stepNamed(c.StepID)
	if err != nil {
		return err
	}
	t.answerStep = step.Key()
	if !t.removeRunnerSeat(step.Index) {
		return nil
	}
	return t.requireUnended()
}

// SetRunner gives a step one runner.
type SetRunner struct {
	ClearRunner
	HolderID string
}

func (c *SetRunner) apply(t *turn) error {
	if err := t.requireUnended(); err != nil {
		return err
	}
	if err := t.seat(SeatInput{StepID: &c.StepID, Role: definition.Runner, HolderID: c.HolderID}, false); err != nil {
		return err
	}
	t.answerStep = t.Latest[t.Seat(t.answerSeat).StepIndex].Key()
	return nil
}

// removeRunnerSeat reports whether the step, or the run for everyStep, had a runner seat.
func (t *turn) removeRunnerSeat(index int) bool {
	for _, seat := range t.LiveSeats {
		if seat.Role == definition.Runner && seat.StepIndex == index {
			t.removeSeat(seat)
			return true
		}
	}
	return false
}
