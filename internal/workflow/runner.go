package workflow

import (
	"cmp"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
)

// Runner is who does a step's work: nobody, a person, or an agent at a revision.
type Runner struct {
	MemberID      uuid.UUID
	AgentRevision int
}

// RunnerAt is the first of: the step's runner seat, the run's runner seat, the
// step's target, and the holder of the runner seat assigned most recently.
func (r *Run) RunnerAt(index int) Runner {
	var own *Seat
	for _, seat := range r.seatsAt(index) {
		if seat.Role == definition.Runner && (own == nil || seat.shadows(own)) {
			own = seat
		}
	}
	if own != nil {
		return own.runner()
	}
	if target := r.targetOf(r.Latest[index]); target != uuid.Nil || r.Plan.Steps[index].TargetFrom != nil {
		for _, pin := range r.Pins {
			if pin.AgentID == target {
				return Runner{target, pin.Number}
			}
		}
		return Runner{MemberID: target}
	}
	if last := r.lastRunnerSeat(); last != nil {
		return last.runner()
	}
	return Runner{}
}

// targetOf is the member whom a step's target or target_from names, or zero.
func (r *Run) targetOf(step *Step) uuid.UUID {
	return cmp.Or(step.TargetID, r.Plan.Steps[step.Index].TargetID)
}

// Doer is who runs the step, ran it, or would if it opened now. Only a task has one.
func (s *StepRun) Doer() Runner {
	if !isTask(s.Spec()) {
		return Runner{}
	}
	if s.Status == StepPending {
		return s.Run.RunnerAt(s.Index)
	}
	return Runner{s.RunnerID, s.RunnerRevision}
}

// submitters lists who may submit a person's step: its runner, then its collaborators.
func (r *Run) submitters(step *Step) []uuid.UUID {
	if !step.Status.Open() || !step.runByPerson() {
		return nil
	}
	return adding([]uuid.UUID{step.RunnerID}, r.collaborators(step.Index)...)
}

func (r *Run) collaborators(index int) []uuid.UUID {
	var holders []uuid.UUID
	for _, seat := range r.seatsAt(index) {
		if seat.Role == definition.Collaborator {
			holders = append(holders, seat.HolderID)
		}
	}
	return holders
}
