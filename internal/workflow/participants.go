package workflow

import (
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
)

// Participants lists the members who hold a seat in the run, run one of its steps
// or were asked a question at one. A step's target counts from the start, unless a runner's seat replaces them. It may repeat a member.
func (r *Run) Participants() []uuid.UUID {
	var memberIDs []uuid.UUID
	add := func(memberID uuid.UUID) {
		if last := len(memberIDs) - 1; memberID != uuid.Nil && (last < 0 || memberIDs[last] != memberID) {
			memberIDs = append(memberIDs, memberID)
		}
	}
	hasRunnerSeat := map[int]bool{}
	for _, seat := range r.LiveSeats {
		add(seat.HolderID)
		if seat.Role == definition.Runner {
			hasRunnerSeat[seat.StepIndex] = true
		}
	}
	for _, step := range r.Latest {
		if replaced := hasRunnerSeat[step.Index] || hasRunnerSeat[everyStep]; !replaced || !isTask(r.Plan.Steps[step.Index]) {
			add(r.targetOf(step))
		}
		add(step.RunnerID)
		for i := range step.Questions {
			add(step.Questions[i].AskedOfID)
		}
	}
	return memberIDs
}

// Includes reports whether a member started the run or is one of its participants. Such a member may always read it.
func (r *Run) Includes(memberID uuid.UUID) bool {
	return r.CreatedByID == memberID || slices.Contains(r.Participants(), memberID)
}
