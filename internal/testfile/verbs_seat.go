package testfile

import (
	"fmt"
	"slices"

	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/sandbox"
	"github.com/quorate-project/quorate/internal/workflow"
)

func (r *reader) seatInput(holder document.Place, f document.Fields) workflow.SeatInput {
	seat := workflow.SeatInput{HolderID: r.member(holder), Role: r.role(f["role"]), StepID: unlessZero(r.Word(f["at"]))}
	if r.Boolean(f["waived"], false) {
		seat.DecisionRequired = new(false)
	}
	return seat
}

func (r *reader) seat(subject document.Place, f document.Fields) action {
	seat := r.seatInput(subject, f)
	return func(s *scene) error {
		return s.apply(adminID, &workflow.AddSeat{RunID: s.run().NodeID(), SeatInput: seat})
	}
}

// atSeat makes an action on the one seat of the subject's that has the line's role and step.
func (r *reader) atSeat(subject document.Place, f document.Fields, do func(s *scene, seat *workflow.Seat) error) action {
	holder, role, stepID := r.member(subject), r.role(f["role"]), r.Word(f["at"])
	return func(s *scene) error {
		seats := s.run().LiveSeats
		if stepID != "" {
			step, err := s.step(stepID)
			if err != nil {
				return err
			}
			seats = step.SeatsInForce()
		}
		seats = slices.DeleteFunc(slices.Clone(seats), func(seat *workflow.Seat) bool {
			return seat.HolderID != sandbox.MemberID(holder) || (role != "" && seat.Role != role)
		})
		switch len(seats) {
		case 0:
			return fmt.Errorf("%s has no such seat", holder)
		case 1:
			return do(s, seats[0])
		}
		return fmt.Errorf("%s has %d seats; say which with at and role", holder, len(seats))
	}
}

func (r *reader) unseat(subject document.Place, f document.Fields) action {
	return r.atSeat(subject, f, func(s *scene, seat *workflow.Seat) error {
		return s.apply(adminID, &workflow.RemoveSeat{SeatID: seat.NodeID()})
	})
}

func (r *reader) handOver(subject document.Place, f document.Fields) action {
	to := r.member(f["to"])
	return r.atSeat(subject, f, func(s *scene, seat *workflow.Seat) error {
		return s.apply(seat.HolderID, &workflow.ReassignSeat{SeatID: seat.NodeID(), HolderID: to})
	})
}

func (r *reader) setRunner(subject document.Place, f document.Fields) action {
	to := r.member(f["to"])
	return r.atStep(subject, func(s *scene, step *workflow.StepRun) error {
		return s.apply(adminID, &workflow.SetRunner{ClearRunner: workflow.ClearRunner{RunID: step.Run.NodeID(), StepID: step.StepID()}, HolderID: to})
	})
}

func (r *reader) clearRunner(subject document.Place, _ document.Fields) action {
	return r.atStep(subject, func(s *scene, step *workflow.StepRun) error {
		return s.apply(adminID, &workflow.ClearRunner{RunID: step.Run.NodeID(), StepID: step.StepID()})
	})
}
