package member

import (
	"slices"

	"github.com/quorate-project/quorate/internal/fault"
)

// WorkflowAccess says who may do what with a workflow and all its runs. Admins
// may do everything. The zero value restricts nobody but guests. Groups are folded.
type WorkflowAccess struct {
	// Owners is the group whose editors keep an editor's rights here. Empty means every editor.
	Owners string
	// Starters and Readers are groups. Nil means everyone but guests, and an empty list means only the owners.
	Starters, Readers []string
}

// LevelOf is the access that a member has in this workflow. An editor who is not one of its owners has a member's.
func (a WorkflowAccess) LevelOf(m *Member) Access { return m.levelAmong(a.Owners) }

// Require returns FORBIDDEN unless the member has, in this workflow, the access that action needs.
func (a WorkflowAccess) Require(m *Member, access Access, action string) error {
	return m.requireAmong(a.Owners, access, action)
}

// MayEdit reports whether the member has an editor's rights in this workflow.
func (a WorkflowAccess) MayEdit(m *Member) bool { return a.LevelOf(m).Includes(AccessEditor) }

// MayStart reports whether the member may start runs, once the workflow is published.
func (a WorkflowAccess) MayStart(m *Member) bool { return m.CanWork() && a.grants(a.Starters, m) }

// MayReadAll reports whether the member may read every run. Others read only the runs that include them.
func (a WorkflowAccess) MayReadAll(m *Member) bool { return a.grants(a.Readers, m) }

// MaySee reports whether the workflow is listed for the member: always, unless they are a
// guest and it names none of their groups. A guest also finds the workflow of any run that they may read.
func (a WorkflowAccess) MaySee(m *Member) bool {
	return !m.Guest || a.grants(a.Starters, m) || a.grants(a.Readers, m)
}

// MayUse reports whether a member may be targeted, seated or cast here. Only an agent with other owners may not.
func (a WorkflowAccess) MayUse(m *Member) bool { return m.Owners == "" || m.Owners == a.Owners }

func (a WorkflowAccess) grants(groups []string, m *Member) bool {
	switch {
	case m.Access == AccessAdmin || m.InGroup(a.Owners):
		return true
	case groups == nil:
		return !m.Guest
	}
	return slices.ContainsFunc(groups, m.InGroup)
}

// RequireEditorOf returns FORBIDDEN unless m may edit the agent.
func (m *Member) RequireEditorOf(agent *Member, action string) error {
	return m.requireAmong(agent.Owners, AccessEditor, action)
}

// levelAmong is m's access to something that a group owns, or that has no owners.
func (m *Member) levelAmong(owners string) Access {
	if m.Access == AccessEditor && owners != "" && !m.InGroup(owners) {
		return AccessMember
	}
	return m.Access
}

func (m *Member) requireAmong(owners string, access Access, action string) error {
	if err := m.Require(access, action); err != nil || m.levelAmong(owners).Includes(access) {
		return err
	}
	return fault.New(fault.Forbidden, "%s needs an editor in the group %q, which owns it, and %s is not in that group; ask one of the owners, or an admin", action, owners, m.Handle)
}
