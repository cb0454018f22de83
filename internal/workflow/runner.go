package workflow

import (
	"time"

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
	if target := r.Plan.Steps[index].TargetID; target != uuid.Nil {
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

// Doer is who runs the step, ran it, or would if it opened now. A review has none.
func (s *StepRun) Doer() Runner {
	if s.Spec().Review != nil {
		return Runner{}
	}
	if s.Status == StepPending {
		return s.Run.RunnerAt(s.Index)
	}
	return Runner{s.RunnerID, s.RunnerRevision}
}

// followRunner opens a task anew if its runner has changed.
func (t *turn) followRunner(step *Step) {
	if runner := t.RunnerAt(step.Index); runner.MemberID != step.RunnerID {
		t.cancelTasks(step)
		t.handTo(step, runner)
	}
}

// handTo queues a task for an agent, or else starts the wait for a person or a runner.
func (t *turn) handTo(step *Step, runner Runner) {
	step.RunnerID, step.RunnerRevision = runner.MemberID, runner.AgentRevision
	step.Since, step.DeadlineAt = t.env.Now, time.Time{}
	if step.runByAgent() {
		step.Tasks = []Task{{MemberID: runner.MemberID, ReadyAt: t.env.Now}}
		t.setStatus(step, StepReady)
		return
	}
	step.DeadlineAt = t.after(t.spec(step).Timeout)
	if step.StartedAt.IsZero() && step.runByPerson() {
		step.StartedAt = t.env.Now
	}
	t.setStatus(step, StepWaiting)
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
