package sandbox

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

// lateFacts answers with the zero value until a question has been loaded.
type lateFacts struct {
	*Space
	loaded map[question]bool
	asked  []question
}

type question struct {
	kind string
	key  any
}

func (f *lateFacts) load() (wasMissing bool) {
	for _, asked := range f.asked {
		f.loaded[asked], wasMissing = true, true
	}
	f.asked = nil
	return wasMissing
}

func late[K comparable, V any](f *lateFacts, kind string, key K, answer func(K) V) (zero V) {
	if f.loaded[question{kind, key}] {
		return answer(key)
	}
	f.asked = append(f.asked, question{kind, key})
	return zero
}

func (f *lateFacts) Member(memberID uuid.UUID) *member.Member {
	return late(f, "Member", memberID, f.Space.Member)
}

func (f *lateFacts) MemberByRef(ref string) *member.Member {
	return late(f, "MemberByRef", ref, f.Space.MemberByRef)
}

func (f *lateFacts) Group(name string) []*member.Member {
	return late(f, "Group", name, f.Space.Group)
}

func (f *lateFacts) OpenReviews(memberID uuid.UUID) int {
	return late(f, "OpenReviews", memberID, f.Space.OpenReviews)
}

func (f *lateFacts) AgentRevisionAt(key workflow.AgentAt) int {
	return late(f, "AgentRevisionAt", key, f.Space.AgentRevisionAt)
}

func (f *lateFacts) Workflow(ref string) *blueprint.Workflow {
	return late(f, "Workflow", ref, f.Space.Workflow)
}

func (f *lateFacts) Revision(key blueprint.RevisionKey) *blueprint.Revision {
	return late(f, "Revision", key, f.Space.Revision)
}

func (f *lateFacts) Plan(key blueprint.RevisionKey) *definition.Plan {
	return late(f, "Plan", key, f.Space.Plan)
}

func (f *lateFacts) Run(runID uuid.UUID) *workflow.Run {
	return late(f, "Run", runID, f.Space.Run)
}

func (f *lateFacts) RetryOf(runID uuid.UUID) uuid.UUID {
	return late(f, "RetryOf", runID, f.Space.RetryOf)
}

func (f *lateFacts) Lease(runID uuid.UUID) workflow.Lease {
	return late(f, "Lease", runID, f.Space.Lease)
}

func (f *lateFacts) Request(key string) *workflow.Request {
	return late(f, "Request", key, f.Space.Request)
}

func (f *lateFacts) OutsideID(key workflow.OutsideKey) *workflow.OutsideID {
	return late(f, "OutsideID", key, f.Space.OutsideID)
}

func (f *lateFacts) Payload(key workflow.Key) jsontext.Value {
	return late(f, "Payload", key, f.Space.Payload)
}

func (f *lateFacts) PastStep(ref workflow.StepRef) *workflow.Step {
	return late(f, "PastStep", ref, f.Space.PastStep)
}

func (f *lateFacts) EndedAttempt(key workflow.Key) *workflow.Attempt {
	return late(f, "EndedAttempt", key, f.Space.EndedAttempt)
}

func (f *lateFacts) Decision(key workflow.Key) *workflow.Decision {
	return late(f, "Decision", key, f.Space.Decision)
}

func (f *lateFacts) DecisionsAt(ref workflow.StepRef) []*workflow.Decision {
	return late(f, "DecisionsAt", ref, f.Space.DecisionsAt)
}

func (f *lateFacts) Event(key workflow.Key) *workflow.Event {
	return late(f, "Event", key, f.Space.Event)
}

func (f *lateFacts) Item(key workflow.ItemKey) *workflow.Item {
	return late(f, "Item", key, f.Space.Item)
}

func (f *lateFacts) Items(step workflow.StepRef) []*workflow.Item {
	return late(f, "Items", step, f.Space.Items)
}

func (f *lateFacts) SlotOf(runID uuid.UUID) workflow.SlotEntry {
	return late(f, "SlotOf", runID, f.Space.SlotOf)
}

func (f *lateFacts) SlotQueue(queue workflow.SlotQueue) []workflow.SlotEntry {
	return late(f, "SlotQueue", queue, f.Space.SlotQueue)
}
