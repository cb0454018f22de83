// Package member holds spaces, members, access levels and the viewer.
package member

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
)

// The space and the user that the first start makes.
const (
	DefaultSpace = "default"
	AdminHandle  = "admin"
)

// Space is a tenant.
type Space struct {
	ID        uuid.UUID
	Slug      string
	Name      string
	CreatedAt time.Time
}

// NodeID is the space's ID in the API.
func (s *Space) NodeID() string { return id.Space.Format(s.ID) }

// Access is what a member may do.
type Access string

// Each level includes those after it.
const (
	AccessAdmin  Access = "ADMIN"
	AccessEditor Access = "EDITOR"
	AccessMember Access = "MEMBER"
	AccessViewer Access = "VIEWER"
)

// Includes reports whether a allows all that other does.
func (a Access) Includes(other Access) bool {
	levels := []Access{AccessViewer, AccessMember, AccessEditor, AccessAdmin}
	return slices.Index(levels, a) >= slices.Index(levels, other)
}

// Kind tells people from agents.
type Kind string

// The kinds of member.
const (
	KindUser  Kind = "USER"
	KindAgent Kind = "AGENT"
)

// Member is a person or an agent. A loaded Member is shared and never changed.
type Member struct {
	ID     uuid.UUID
	Kind   Kind
	Handle string
	// FoldedHandle is unique in the space. It is Fold(Handle), except for a twin: a member
	// from before handles were normalized whose handle folds like another's. A twin keeps Lower(Handle).
	FoldedHandle string
	Name         string
	Access       Access
	// Groups are folded and sorted.
	Groups    []string
	Active    bool
	CreatedAt time.Time
	// Email is for users.
	Email *string
	// RevisionNumber is an agent's newest revision, and 0 for a user.
	RevisionNumber int
	// Guest members see only what is granted to them. Their Access is MEMBER or VIEWER.
	Guest bool
	// Owners is the group that may edit an agent, and in whose workflows alone it works. Empty means that it has none.
	Owners string
	// Absence is a user's latest, which may be over.
	Absence Absence
}

// Hidden stands in for a member whom a guest may not see, such as the author of a workflow. No real handle has brackets.
var Hidden = &Member{Kind: KindUser, Handle: "(hidden)", Name: "Hidden member", Access: AccessViewer, Active: true, CreatedAt: time.Unix(0, 0)}

// NodeID is the member's ID in the API.
func (m *Member) NodeID() string { return id.Member.Format(m.ID) }

// IsAgent reports whether m is an agent.
func (m *Member) IsAgent() bool { return m.Kind == KindAgent }

// CanWork reports whether m may be given a seat or a step.
func (m *Member) CanWork() bool { return m.Active && m.Access.Includes(AccessMember) }

// InGroup reports whether m is in the group, given by its folded name.
func (m *Member) InGroup(group string) bool { return slices.Contains(m.Groups, group) }

// Require returns FORBIDDEN unless m has the access that action needs.
func (m *Member) Require(access Access, action string) error {
	if m.Access.Includes(access) {
		return nil
	}
	return fault.New(fault.Forbidden, "%s needs %s access, and %s has %s; an admin can change that with updateMember", action, access, m.Handle, m.Access)
}

// AgentRevision is an agent as it was at one revision. It never changes.
type AgentRevision struct {
	AgentID      uuid.UUID
	Number       int
	Name         string
	Description  string
	Instructions string
	// CreatedByID is zero where the author is not known.
	CreatedByID uuid.UUID
	CreatedAt   time.Time
}

// NodeID is the revision's ID in the API.
func (r *AgentRevision) NodeID() string { return id.AgentRevision.Format(r.AgentID, r.Number) }
