package workflow

import (
	"cmp"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/member"
)

// InboxKind is a value of the schema's InboxKind.
type InboxKind string

// What a step may wait for from a member.
const (
	ToDecide InboxKind = "DECIDE"
	ToSubmit InboxKind = "SUBMIT"
)

// InboxEntry ties an open step to a member. With no Kind it is not shown: it
// only says that a change to the member may change the step. The zero member
// stands for whoever joins a group next.
type InboxEntry struct {
	MemberID uuid.UUID `json:"member"`
	Kind     InboxKind `json:"kind,omitempty"`
	Since    time.Time `json:"since"`
}

// InboxItem is an entry as its member sees it.
type InboxItem struct {
	InboxEntry
	Step  StepRef
	DueAt time.Time
}

// NodeID is the item's ID in the API.
func (i *InboxItem) NodeID() string { return id.InboxItem.Format(i.MemberID) + "_" + i.Step.NodeID() }

// inboxOf lists an open step's entries, one for each member. An entry that is as it was keeps its time.
func (t *turn) inboxOf(step *Step) []InboxEntry {
	var memberIDs []uuid.UUID
	kinds := map[uuid.UUID]InboxKind{}
	enter := func(memberID uuid.UUID, kind InboxKind, awaited bool) {
		if _, entered := kinds[memberID]; !entered {
			memberIDs, kinds[memberID] = append(memberIDs, memberID), ""
		}
		if awaited {
			kinds[memberID] = kind
		}
	}
	for _, memberID := range t.submitters(step) {
		enter(memberID, ToSubmit, t.member(memberID).CanWork())
	}
	if driverID := step.driver(); driverID != uuid.Nil {
		enter(driverID, "", false)
	}
	if t.spec(step).Review != nil {
		votes := t.votesAt(step)
		for _, seat := range t.decidingSeats(step.Index) {
			enter(seat.HolderID, ToDecide, votes.in(seat) == nil && t.mayDecideIn(step, seat, t.member(seat.HolderID)))
		}
		if slices.ContainsFunc(t.tally(step).Rules, (*RuleTally).short) {
			enter(uuid.Nil, "", false)
		}
	}

	since := map[uuid.UUID]time.Time{}
	for _, old := range step.Inbox {
		if old.Kind == kinds[old.MemberID] {
			since[old.MemberID] = old.Since
		}
	}
	var entries []InboxEntry
	for _, memberID := range memberIDs {
		entries = append(entries, InboxEntry{memberID, kinds[memberID], cmp.Or(since[memberID], t.env.Now)})
	}
	return entries
}

// CanSubmit reports whether a member may submit the step now.
func (s *StepRun) CanSubmit(viewer *member.Member) bool {
	return viewer.CanWork() && slices.Contains(s.Run.submitters(s.Step), viewer.ID)
}
