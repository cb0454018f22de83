package workflow

import (
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
)

// TriggeredStart is a start that one of the workflow's triggers asks for. It has no idempotency key, since a trigger keeps its own.
type TriggeredStart struct {
	Start
	Trigger string
	// ScheduledAt is the tick of a schedule, and zero for a webhook.
	ScheduledAt time.Time
}

// Create makes and starts the run, as the principal's member.
func (c *TriggeredStart) Create(runID uuid.UUID, env Env) (*Outcome, error) {
	if agent := env.Principal.Member; agent != nil && !agent.Active {
		return nil, fault.New(fault.Forbidden, "%s has been deactivated; an admin can undo that with updateMember", agent.Handle)
	}
	outcome, err := c.Start.Create(runID, env)
	if err == nil {
		outcome.Writes.Run.Trigger, outcome.Writes.Run.ScheduledAt = Optional(c.Trigger), c.ScheduledAt
	}
	return outcome, err
}
