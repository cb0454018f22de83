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
	ToAnswer InboxKind = "ANSWER"
)

// InboxEntry ties an open step to a member. With no Kind it is not shown: it
// only says that a change to the member may change the step. The zero member
// stands for any change to members or to access, such as someone joining a group.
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

// inboxList gathers a step's entries, one for each member.
type inboxList struct {
	entries []InboxEntry
	places  map[uuid.UUID]int
}

// enter ties a member to the step. The entry is shown to them only if they are awaited.
func (l *inboxList) enter(memberID uuid.UUID, kind InboxKind, awaited bool) {
	place, entered := l.places[memberID]
	if !entered {
		place = len(l.entries)
		l.entries, l.places[memberID] = append(l.entries, InboxEntry{MemberID: memberID}), place
	}
	if awaited {
		l.entries[place].Kind = kind
	}
}

// inboxOf lists an open step's entries. An entry that has not changed keeps its time.
func (t *turn) inboxOf(step *Step) []InboxEntry {
	list := inboxList{slices.Grow([]InboxEntry(nil), len(step.Inbox)), make(map[uuid.UUID]int, len(step.Inbox))}
	t.kindOf(step).inbox(t, step, &list)
	if slices.ContainsFunc(step.Tasks, func(task Task) bool { return task.Withheld }) {
		list.enter(uuid.Nil, "", false)
	}
	if len(list.entries) == 0 {
		return nil
	}
	for i := range list.entries {
		list.entries[i].Since = t.env.Now
	}
	for _, old := range step.Inbox {
		if place, entered := list.places[old.MemberID]; entered && list.entries[place].Kind == old.Kind {
			list.entries[place].Since = old.Since
		}
	}
	return list.entries
}

// CanSubmit reports whether a member may submit the step now.
func (s *StepRun) CanSubmit(viewer *member.Member) bool {
	return viewer.CanWork() && slices.Contains(s.Run.submitters(s.Step), viewer.ID)
}
