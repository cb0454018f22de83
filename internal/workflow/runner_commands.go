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
	seat := t.runnerSeat(step.Index)
	if seat == nil {
		return nil
	}
	if err := t.requireUnended(); err != nil {
		return err
	}
	t.removeSeat(seat)
	return nil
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
	wanted := SeatInput{StepID: &c.StepID, Role: definition.Runner, HolderID: c.HolderID}
	if err := t.seat(wanted, false); err != nil {
		return err
	}
	t.answerStep = t.Latest[t.Seat(t.answerSeat).StepIndex].Key()
	return nil
}

// runnerSeat finds the step's own runner seat, or the run's for everyStep, or returns nil.
func (r *Run) runnerSeat(index int) *Seat {
	for _, seat := range r.seatsAt(index) {
		if seat.Role == definition.Runner && seat.StepIndex == index {
			return seat
		}
	}
	return nil
}
