package sandbox

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Member implements workflow.Facts.
func (s *Space) Member(memberID uuid.UUID) *member.Member { return s.members[memberID] }

// MemberByRef implements workflow.Facts.
func (s *Space) MemberByRef(ref string) *member.Member {
	if parsed, isID := id.Member.Parse(ref); isID {
		return s.members[parsed.UUID]
	}
	return s.members[MemberID(ref)]
}

// Group implements workflow.Facts.
func (s *Space) Group(name string) []*member.Member {
	return slices.DeleteFunc(s.Members(), func(who *member.Member) bool { return !who.InGroup(name) })
}

// OpenReviews implements workflow.Facts.
func (s *Space) OpenReviews(memberID uuid.UUID) int {
	if s.FixedOpenReviews != nil {
		return s.FixedOpenReviews[memberID]
	}
	return s.toDecide[memberID]
}

// AgentRevisionAt implements workflow.Facts.
func (s *Space) AgentRevisionAt(key workflow.AgentAt) int {
	later := func(at time.Time) bool { return at.After(key.At) }
	return 1 + len(slices.DeleteFunc(slices.Clone(s.revisedAt[key.AgentID]), later))
}

// Workflow implements workflow.Facts.
func (s *Space) Workflow(ref string) *blueprint.Workflow { return s.workflows[member.Lower(ref)] }

// Revision implements workflow.Facts.
func (s *Space) Revision(key blueprint.RevisionKey) *blueprint.Revision {
	if saved, found := s.revisions[key]; found {
		return &blueprint.Revision{RevisionKey: key, Status: saved.status}
	}
	return nil
}

// Plan implements workflow.Facts.
func (s *Space) Plan(key blueprint.RevisionKey) *definition.Plan { return s.revisions[key].plan }

// Run implements workflow.Facts.
func (s *Space) Run(runID uuid.UUID) *workflow.Run { return s.of(runID).run }

// RetryOf implements workflow.Facts.
func (s *Space) RetryOf(runID uuid.UUID) uuid.UUID { return s.of(runID).retryID }

// Lease implements workflow.Facts.
func (s *Space) Lease(runID uuid.UUID) workflow.Lease { return s.of(runID).lease }

// Request implements workflow.Facts.
func (s *Space) Request(key string) *workflow.Request { return s.requests[key] }

// OutsideID implements workflow.Facts.
func (s *Space) OutsideID(key workflow.OutsideKey) *workflow.OutsideID { return s.outsideIDs[key] }

// Payload implements workflow.Facts.
func (s *Space) Payload(key workflow.Key) jsontext.Value { return s.of(key.RunID).payloads[key.Number] }

// PastStep implements workflow.Facts.
func (s *Space) PastStep(ref workflow.StepRef) *workflow.Step {
	return s.of(ref.RunID).pastSteps[ref.StepKey]
}

// EndedAttempt implements workflow.Facts.
func (s *Space) EndedAttempt(key workflow.Key) *workflow.Attempt {
	return s.of(key.RunID).attempts[key.Number]
}

// Decision implements workflow.Facts.
func (s *Space) Decision(key workflow.Key) *workflow.Decision {
	return s.of(key.RunID).decisions[key.Number]
}

// DecisionsAt implements workflow.Facts.
func (s *Space) DecisionsAt(ref workflow.StepRef) []*workflow.Decision {
	return slices.DeleteFunc(s.Decisions(ref.RunID), func(decision *workflow.Decision) bool { return decision.Step != ref.StepKey })
}

// Event implements workflow.Facts.
func (s *Space) Event(key workflow.Key) *workflow.Event {
	if events := s.Events(key.RunID); key.Number >= 1 && key.Number <= len(events) {
		return &events[key.Number-1]
	}
	return nil
}

// Item implements workflow.Facts.
func (s *Space) Item(key workflow.ItemKey) *workflow.Item {
	if items := s.items[key.Step]; key.Number < len(items) {
		return items[key.Number]
	}
	return nil
}

// Items implements workflow.Facts.
func (s *Space) Items(step workflow.StepRef) []*workflow.Item { return s.items[step] }

// SlotOf implements workflow.Facts.
func (s *Space) SlotOf(runID uuid.UUID) workflow.SlotEntry { return s.slots[runID] }

// SlotQueue implements workflow.Facts.
func (s *Space) SlotQueue(queue workflow.SlotQueue) []workflow.SlotEntry {
	var entries []workflow.SlotEntry
	first := s.firstIn(queue)
	for _, entry := range s.slots {
		if (entry.Key == queue.Key && entry.Held()) || entry == first {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, workflow.CompareWaiters)
	return entries
}
