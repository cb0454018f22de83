package loaders

import (
	"cmp"
	"math"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/audit"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/store"
)

var auditEntriesBySeq = &relation[int, *audit.Entry]{
	fetch: fromStore(store.Reader.AuditEntries),
	see:   func(s *seen, _ int, entry *audit.Entry) { s.mention(uuid.Nil, entry.ActorID()) },
}

// AuditEntry finds the entry that an ID names. Whether the viewer may see it is the caller's to check.
func (l *Loaders) AuditEntry(node id.ID) (*audit.Entry, error) {
	entry, err := auditEntriesBySeq.load(l.Shared, node.Numbers[0], func(s *seen) []int { return s.auditSeqs })
	if entry == nil || entry.SpaceID != node.UUID {
		return nil, err
	}
	return entry, err
}

// AuditFilter is the schema's. A nil field adds no condition.
type AuditFilter struct {
	ActorID, SubjectID *string
	After, Before      *time.Time
}

// AuditPage lists the audit log, newest first. Whether the viewer may see it is the caller's to check.
func (l *Loaders) AuditPage(asked AuditFilter, window Window) (*Page[*audit.Entry], error) {
	bounds, err := window.check(l.limits, "audit log item")
	if err != nil {
		return nil, err
	}
	below, err := bounds.number()
	if err != nil {
		return nil, err
	}
	key := func(entry *audit.Entry) string { return strconv.Itoa(entry.Seq) }
	filter, possible, err := l.resolveAuditFilter(asked)
	if !possible {
		return newPage(bounds, nil, key, counted(0)), err
	}
	entries, err := l.db.AuditPage(l.ctx, filter, cmp.Or(below, math.MaxInt32), bounds.first+1)
	if err != nil {
		return nil, err
	}
	l.note(func(s *seen) { s.mention(uuid.Nil, mapped(entries, (*audit.Entry).ActorID)...) })
	return newPage(bounds, entries, key, func() (int, error) { return l.db.CountAuditEntries(l.ctx, filter) }), nil
}

// resolveAuditFilter turns handles and keys into IDs. No entry is possible if one of them names nothing.
func (l *Loaders) resolveAuditFilter(asked AuditFilter) (filter store.AuditFilter, possible bool, err error) {
	filter.After, filter.Before = orZero(asked.After), orZero(asked.Before)
	if asked.ActorID != nil {
		actor, err := l.MemberByRef(*asked.ActorID)
		if actor == nil {
			return filter, false, err
		}
		filter.ActorID = actor.ID
	}
	if asked.SubjectID != nil {
		filter.SubjectID, err = l.subjectID(*asked.SubjectID)
		return filter, filter.SubjectID != "", err
	}
	return filter, true, nil
}

// subjectID takes any ID as it is, and any other text for a member's handle, or else a workflow's key.
func (l *Loaders) subjectID(ref string) (string, error) {
	if _, isID := id.Parse(ref); isID {
		return ref, nil
	}
	if found, err := l.MemberByRef(ref); err != nil {
		return "", err
	} else if found != nil {
		return found.NodeID(), nil
	}
	found, err := l.WorkflowByRef(ref)
	if found == nil {
		return "", err
	}
	return found.NodeID(), err
}
