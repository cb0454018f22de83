package workflow

import (
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
)

// Roster finds members and workflows as they are now, or returns nil.
type Roster interface {
	Member(memberID uuid.UUID) *member.Member
	// Workflow finds a workflow by key or ID.
	Workflow(ref string) *blueprint.Workflow
}

// RevisionFacts are the facts that decide which revision a retry may run.
type RevisionFacts interface {
	Roster
	Revision(blueprint.RevisionKey) *blueprint.Revision
	Plan(blueprint.RevisionKey) *definition.Plan
}

// Facts answers questions about what a run's live state does not hold. It never waits: if it has
// not loaded an answer yet, it returns the zero value and notes the question. Its owner then throws
// the command's outcome away, loads the answers and applies the command again.
type Facts interface {
	RevisionFacts
	// MemberByRef finds a member by handle or ID.
	MemberByRef(ref string) *member.Member
	// Group lists a group's members in the order of their folded handles. The caller must not change the slice.
	Group(name string) []*member.Member
	// OpenReviews counts the reviews that wait for a member.
	OpenReviews(memberID uuid.UUID) int
	Payload(Key) jsontext.Value
	// PastStep finds a round that a later one replaced.
	PastStep(StepRef) *Step
	// EndedAttempt finds an attempt that is no longer running.
	EndedAttempt(Key) *Attempt
	Decision(Key) *Decision
	// DecisionsAt lists a step run's decisions, superseded ones included, oldest first.
	DecisionsAt(StepRef) []*Decision
	// OutsideID finds who uses an outside executor's ID.
	OutsideID(OutsideKey) *OutsideID
	Lease(runID uuid.UUID) Lease
	// Request finds the call that first used an idempotency key.
	Request(key string) *Request
	// RetryOf finds the run that retries this one.
	RetryOf(runID uuid.UUID) uuid.UUID
	Event(Key) *Event
	// AgentRevisionAt finds the number of an agent's newest revision at a time, or 0 if it had none yet.
	AgentRevisionAt(AgentAt) int
	// Run finds another run as it was last committed. It is not locked, so only its ending can be relied on.
	Run(runID uuid.UUID) *Run
	Item(ItemKey) *Item
	// Items lists a workflow step's items, in order.
	Items(StepRef) []*Item
	// SlotOf and SlotQueue must not change, by another's doing, until the outcome is stored.
	// SlotOf finds the slot that a run holds or waits for.
	SlotOf(runID uuid.UUID) SlotEntry
	// SlotQueue lists all who hold a slot of the key, and at least the first who waits in the queue.
	SlotQueue(SlotQueue) []SlotEntry
}

// AgentAt names an agent at a moment.
type AgentAt struct {
	AgentID uuid.UUID
	At      time.Time
}

// lookUp never returns nil: a member who is not loaded yet stands in as an inactive one.
func lookUp(roster Roster, memberID uuid.UUID) *member.Member {
	if found := roster.Member(memberID); found != nil {
		return found
	}
	return &member.Member{ID: memberID, Kind: member.KindUser}
}

func handles(roster Roster, memberIDs []uuid.UUID) []string {
	names := make([]string, len(memberIDs))
	for i, memberID := range memberIDs {
		names[i] = lookUp(roster, memberID).Handle
	}
	return names
}

func (t *turn) member(memberID uuid.UUID) *member.Member { return lookUp(t.env.Facts, memberID) }
