package forecast

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Facts is the part of workflow.Facts that decides whether a command is allowed.
type Facts interface {
	workflow.RevisionFacts
	RetryOf(runID uuid.UUID) uuid.UUID
	// Event is asked for a run's last event, which says who stopped it.
	Event(workflow.Key) *workflow.Event
}

// partialFacts completes Facts by knowing nothing else. A command on a part that is no longer live is therefore refused.
type partialFacts struct {
	Facts
	// named is the one member that the command names, who need not exist.
	named *member.Member
}

func (f partialFacts) Member(memberID uuid.UUID) *member.Member {
	if f.named != nil && f.named.ID == memberID {
		return f.named
	}
	return f.Facts.Member(memberID)
}

func (f partialFacts) MemberByRef(string) *member.Member { return f.named }

func (partialFacts) Group(string) []*member.Member                     { return nil }
func (partialFacts) OpenReviews(uuid.UUID) int                         { return 0 }
func (partialFacts) Payload(workflow.Key) jsontext.Value               { return nil }
func (partialFacts) PastStep(workflow.StepRef) *workflow.Step          { return nil }
func (partialFacts) EndedAttempt(workflow.Key) *workflow.Attempt       { return nil }
func (partialFacts) Decision(workflow.Key) *workflow.Decision          { return nil }
func (partialFacts) DecisionsAt(workflow.StepRef) []*workflow.Decision { return nil }
func (partialFacts) OutsideID(workflow.OutsideKey) *workflow.OutsideID { return nil }
func (partialFacts) Lease(uuid.UUID) workflow.Lease                    { return workflow.Lease{} }
func (partialFacts) AgentRevisionAt(workflow.AgentAt) int              { return 0 }
func (partialFacts) Request(string) *workflow.Request                  { return nil }
func (partialFacts) Run(uuid.UUID) *workflow.Run                       { return nil }
func (partialFacts) Item(workflow.ItemKey) *workflow.Item              { return nil }
func (partialFacts) Items(workflow.StepRef) []*workflow.Item           { return nil }
func (partialFacts) SlotOf(uuid.UUID) workflow.SlotEntry               { return workflow.SlotEntry{} }

// SlotQueue always has someone ahead, so that a run that waits for a slot does not seem to go on because of the command.
func (partialFacts) SlotQueue(queue workflow.SlotQueue) []workflow.SlotEntry {
	return []workflow.SlotEntry{{SlotQueue: queue, RunID: uuid.Max}}
}
