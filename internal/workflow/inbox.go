package workflow

import (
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

// inboxOf lists an open step's entries, one for each member.
func (t *turn) inboxOf(step *Step) []InboxEntry {
	var entries []InboxEntry
	enter := func(memberID uuid.UUID, kind InboxKind, awaited bool) {
		same := func(entry InboxEntry) bool { return entry.MemberID == memberID }
		entry := InboxEntry{MemberID: memberID, Since: t.env.Now}
		if awaited {
			entry.Kind = kind
		}
		if i := slices.IndexFunc(step.Inbox, same); i >= 0 && step.Inbox[i].Kind == entry.Kind {
			entry.Since = step.Inbox[i].Since
		}
		if i := slices.IndexFunc(entries, same); i < 0 {
			entries = append(entries, entry)
		} else if awaited {
			entries[i] = entry
		}
	}
	for _, memberID := range t.submitters(step) {
		enter(memberID, ToSubmit, t.member(memberID).CanWork())
	}
	if t.spec(step).Review == nil {
		return entries
	}
	votes := t.votesAt(step)
	for _, seat := range t.decidingSeats(step.Index) {
		enter(seat.HolderID, ToDecide, votes.in(seat) == nil && t.mayDecideIn(step, seat, t.member(seat.HolderID)))
	}
	if slices.ContainsFunc(t.tally(step).Rules, (*RuleTally).short) {
		enter(uuid.Nil, "", false)
	}
	return entries
}

// CanSubmit reports whether a member may submit the step now.
func (s *StepRun) CanSubmit(viewer *member.Member) bool {
	return viewer.CanWork() && slices.Contains(s.Run.submitters(s.Step), viewer.ID)
}
