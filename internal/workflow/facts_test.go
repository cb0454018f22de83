package workflow_test

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

// facts answers with the zero value until a question has been loaded. With no loaded map, it answers at once.
type facts struct {
	world  *world
	loaded map[question]bool
	asked  []question
}

type question struct {
	kind string
	key  any
}

func (f *facts) load() (wasMissing bool) {
	for _, asked := range f.asked {
		f.loaded[asked], wasMissing = true, true
	}
	f.asked = nil
	return wasMissing
}

func late[K comparable, V any](f *facts, kind string, key K, answer V) (zero V) {
	if f.loaded == nil || f.loaded[question{kind, key}] {
		return answer
	}
	f.asked = append(f.asked, question{kind, key})
	return zero
}

func (f *facts) Member(memberID uuid.UUID) *member.Member {
	return late(f, "member", memberID, f.world.members[memberID])
}

func (f *facts) MemberByRef(ref string) *member.Member {
	return late(f, "ref", ref, f.world.members[idOf(ref)])
}

func (f *facts) Candidates(group string) []workflow.Candidate {
	var candidates []workflow.Candidate
	for _, m := range f.world.members {
		if m.InGroup(group) {
			candidates = append(candidates, workflow.Candidate{Member: m, OpenReviews: f.world.openReviews[m.Handle]})
		}
	}
	return late(f, "candidates", group, candidates)
}

func (f *facts) Payload(key workflow.Key) jsontext.Value {
	return late(f, "payload", key, f.world.payloads[key])
}

func (f *facts) PastStep(ref workflow.StepRef) *workflow.Step {
	return late(f, "step", ref, f.world.pastSteps[ref])
}

func (f *facts) EndedAttempt(key workflow.Key) *workflow.Attempt {
	return late(f, "attempt", key, f.world.attempts[key])
}

func (f *facts) Decision(key workflow.Key) *workflow.Decision {
	return late(f, "decision", key, f.world.decisions[key])
}

func (f *facts) DecisionsAt(ref workflow.StepRef) []*workflow.Decision {
	elsewhere := func(decision *workflow.Decision) bool { return decision.Step != ref.StepKey }
	return late(f, "decisions", ref, slices.DeleteFunc(f.world.history(), elsewhere))
}

func (f *facts) OutsideID(key workflow.OutsideKey) *workflow.OutsideID {
	return late(f, "outside", key, f.world.outsideIDs[key])
}

func (f *facts) Lease(runID uuid.UUID) workflow.Lease { return late(f, "lease", runID, f.world.lease) }

func (f *facts) Workflow(ref string) *blueprint.Workflow {
	if flow := f.world.flow; ref == flow.Key || ref == flow.NodeID() {
		return late(f, "workflow", ref, &flow)
	}
	return nil
}

func (f *facts) Plan(key blueprint.RevisionKey) *definition.Plan {
	if key.Number < 1 || key.Number > len(f.world.plans) {
		return nil
	}
	return late(f, "plan", key, f.world.plans[key.Number-1])
}

func (f *facts) Request(key string) *workflow.Request {
	return late(f, "request", key, f.world.requests[key])
}

func (f *facts) RetryOf(runID uuid.UUID) uuid.UUID {
	return late(f, "retry", runID, f.world.retries[runID])
}

func (f *facts) Revision(key blueprint.RevisionKey) *blueprint.Revision {
	return late(f, "revision", key, &blueprint.Revision{RevisionKey: key, Status: f.world.statuses[key.Number]})
}

func (f *facts) Event(key workflow.Key) *workflow.Event {
	if last := f.world.lastEvents[key.RunID]; last.Seq == key.Number {
		return late(f, "event", key, last)
	}
	return nil
}

func (f *facts) AgentRevisionAt(key workflow.AgentAt) int {
	later := func(at time.Time) bool { return at.After(key.At) }
	return late(f, "agent", key, 1+len(slices.DeleteFunc(slices.Clone(f.world.revisedAt[key.AgentID]), later)))
}

// The scripts play one run at a time. Those with children or slots are in package sandbox.

func (*facts) Run(uuid.UUID) *workflow.Run                       { return nil }
func (*facts) Item(workflow.ItemKey) *workflow.Item              { return nil }
func (*facts) Items(workflow.StepRef) []*workflow.Item           { return nil }
func (*facts) SlotOf(uuid.UUID) workflow.SlotEntry               { return workflow.SlotEntry{} }
func (*facts) SlotQueue(workflow.SlotQueue) []workflow.SlotEntry { return nil }
