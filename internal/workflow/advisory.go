package workflow

import "slices"

// AdvisorySeats lists the deciding seats of an unended review that count for none of its rules.
// An excluded holder's seat and an escalation are not among them.
func (s *StepRun) AdvisorySeats() []*Seat {
	if !isReview(s.Spec()) || s.Status.Ended() {
		return nil
	}
	tallied := map[int]bool{}
	for ballot := range s.Run.tally(s.Step).AllBallots() {
		tallied[ballot.SeatNumber] = true
	}
	return slices.DeleteFunc(s.Run.decidingSeats(s.Index), func(seat *Seat) bool { return tallied[seat.Number] || seat.escalated() })
}
