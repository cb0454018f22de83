package catalog

import (
	"context"
	"fmt"
	"reflect"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
)

// SetWorkflowAccess asks for a workflow's access to be replaced. A nil field lifts that restriction.
type SetWorkflowAccess struct {
	WorkflowID        string
	Owners            *string
	Starters, Readers []string
}

// SetWorkflowAccess replaces a workflow's owners, starters and readers. It appends no revision.
func (c *Catalog) SetWorkflowAccess(ctx context.Context, in SetWorkflowAccess) (*blueprint.Workflow, error) {
	return command(ctx, c, member.AccessAdmin, "changing who may use a workflow", func(tx *store.CatalogTx, _ *member.Member) (*blueprint.Workflow, error) {
		old, err := findWorkflow(ctx, tx.Reader, in.WorkflowID)
		if err != nil {
			return nil, err
		}
		next, check := *old, c.limits.Check()
		next.Access = member.WorkflowAccess{
			Owners: checkOwners(check, in.Owners), Starters: checkGrant(check, "starters", in.Starters), Readers: checkGrant(check, "readers", in.Readers),
		}
		if err := check.Err(); err != nil {
			return nil, err
		}
		if reflect.DeepEqual(old.Access, next.Access) {
			return old, nil
		}
		auditWorkflow(tx, "setWorkflowAccess", &next, workflowFields(old), workflowFields(&next))
		// Tasks that were withheld from an agent with other owners may now be its to do.
		if err := tx.RequestSweep(ctx, uuid.Nil); err != nil {
			return nil, err
		}
		return &next, tx.SaveWorkflowAccess(ctx, next.ID, next.Access)
	})
}

// SetAgentOwners asks for an agent's owners to be replaced. Nil Owners leave it with none.
type SetAgentOwners struct {
	AgentID string
	Owners  *string
}

// SetAgentOwners gives an agent to a group, or frees it. It appends no revision.
func (c *Catalog) SetAgentOwners(ctx context.Context, in SetAgentOwners) (*member.Member, error) {
	return command(ctx, c, member.AccessAdmin, "changing an agent's owners", func(tx *store.CatalogTx, _ *member.Member) (*member.Member, error) {
		old, err := findMember(ctx, tx.Reader, "agentId", in.AgentID)
		if err != nil {
			return nil, err
		}
		next, check := *old, c.limits.Check()
		if !old.IsAgent() {
			check.Refuse(fault.Invalid("agentId", "%s is a user, and only an agent has owners", old.Handle))
		}
		if next.Owners = checkOwners(check, in.Owners); check.Err() != nil {
			return nil, check.Err()
		}
		return &next, updateMember(ctx, tx, "setAgentOwners", old, &next)
	})
}

// checkOwners returns the group folded, or the empty string for nil.
// It refuses an empty name, so that a script's unset variable cannot remove the owners.
func checkOwners(check *limits.Checker, owners *string) string {
	if owners == nil {
		return ""
	}
	return checkGroupList(check, "owners", []string{*owners})[0]
}

// checkGrant keeps a nil list, which restricts nobody, apart from an empty one.
func checkGrant(check *limits.Checker, field string, groups []string) []string {
	if groups == nil {
		return nil
	}
	return checkGroupList(check, field, groups)
}

// checkGuest refuses a guest who could edit, since editing needs sight of the whole space.
func checkGuest(check *limits.Checker, m *member.Member) {
	if m.Guest && m.Access.Includes(member.AccessEditor) {
		check.Refuse(fault.Invalid("guest", "%s cannot be a guest and have %s access; a guest has MEMBER or VIEWER access", m.Handle, m.Access))
	}
}

// foreignAgents reports each place where a plan names an agent whose owners are not the workflow's.
func foreignAgents(plan *definition.Plan, access member.WorkflowAccess, members map[uuid.UUID]*member.Member) (problems []definition.Problem) {
	for _, named := range plan.Mentions {
		if agent := members[named.MemberID]; agent != nil && !access.MayUse(agent) {
			problems = append(problems, definition.Problem{
				Severity: definition.SeverityError, Path: named.Path, Line: new(named.Line), Column: new(named.Column),
				Message: fmt.Sprintf("%s works only in workflows that the group %q owns; name someone else, or have an admin give the saved workflow those owners first", agent.Handle, agent.Owners),
			})
		}
	}
	return problems
}
