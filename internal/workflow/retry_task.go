package workflow

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// RetryTask gives a reviewing agent that is out of attempts new ones.
type RetryTask struct {
	StepRunID, AgentID string
}

// Prepare implements Command.
func (c *RetryTask) Prepare(check *limits.Checker) uuid.UUID {
	return runOf(check, id.StepRun, "step run", c.StepRunID)
}

// Access implements Command.
func (*RetryTask) Access() (member.Access, string) { return member.AccessEditor, "retrying a task" }

// apply leaves a task that still has attempts as it is, so a repeat changes nothing.
func (c *RetryTask) apply(t *turn) error {
	step, err := t.target(c.StepRunID)
	if err != nil {
		return err
	}
	if err := t.requireOpenReview(step); err != nil {
		return err
	}
	agent, err := t.memberNamed("agentId", c.AgentID)
	if err != nil {
		return err
	}
	hasTask := false
	for i, task := range step.Tasks {
		if task.MemberID != agent.ID {
			continue
		}
		if hasTask = true; task.exhausted() {
			task.Forgiven, task.Failures, task.Losses, task.ReadyAt = task.Forgiven+task.Failures+task.Losses, 0, 0, t.env.Now
			step.Tasks[i] = task
			t.emit(Event{Type: TaskRetried, Step: step.Key(), MemberID: agent.ID, SeatNumber: task.SeatNumber},
				"%s gave %s new attempts at %q", t.actor.Handle, agent.Handle, t.name(step))
		}
	}
	if !hasTask {
		return fault.Invalid("agentId", "%s has no task at %q; only an agent that has yet to decide there has one", agent.Handle, t.name(step))
	}
	return nil
}

// RetryableAgents lists the agents for whom the viewer's RetryTask would do something.
func (s *StepRun) RetryableAgents(viewer *member.Member, roster Roster) []uuid.UUID {
	if agentIDs := s.Run.retryableAgents(s.Step, roster); len(agentIDs) > 0 && s.Run.access(roster).MayEdit(viewer) {
		return agentIDs
	}
	return nil
}

func (r *Run) retryableAgents(step *Step, roster Roster) (agentIDs []uuid.UUID) {
	for _, task := range step.Tasks {
		if task.SeatNumber != 0 && task.exhausted() && r.canWork(roster, task.MemberID) {
			agentIDs = adding(agentIDs, task.MemberID)
		}
	}
	return agentIDs
}
