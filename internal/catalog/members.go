package catalog

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// maxGroups bounds what each of a member's seats must remember.
const maxGroups = 256

func checkGroups(check *limits.Checker, groups []string) []string {
	return checkGroupList(check, "groups", groups)
}

// checkGroupList returns a field's groups folded, sorted and without repeats.
func checkGroupList(check *limits.Checker, field string, groups []string) []string {
	folded := make([]string, len(groups))
	for i, group := range groups {
		folded[i] = member.Fold(group)
		if check.Name(field, &folded[i]); folded[i] == "" {
			check.Refuse(fault.Invalid(field, "a group needs a name"))
		}
	}
	slices.Sort(folded)
	if folded = slices.Compact(folded); len(folded) > maxGroups {
		check.Refuse(fault.New(fault.LimitExceeded, "there can be at most %d groups in a list, and %s has %d", maxGroups, field, len(folded)).With("field", field))
	}
	return folded
}

// checkEmail returns nil for an empty address.
func checkEmail(check *limits.Checker, email string) *string {
	email = strings.TrimSpace(email)
	if check.Name("email", &email); email == "" {
		return nil
	}
	return &email
}

func newMember(check *limits.Checker, kind member.Kind, handle, name string, groups []string) *member.Member {
	checkIdentifier(check, "handle", &handle)
	name = cmp.Or(strings.TrimSpace(name), handle)
	check.Name("name", &name)
	return &member.Member{ID: id.New(), Kind: kind, Handle: handle, FoldedHandle: member.Fold(handle), Name: name, Access: member.AccessMember, Groups: checkGroups(check, groups), Active: true}
}

// insertMember also wakes the reviews that wait for someone to join a group.
func insertMember(ctx context.Context, tx *store.CatalogTx, m *member.Member) error {
	m.CreatedAt = tx.Now
	if err := tx.SaveMember(ctx, m); err != nil || len(m.Groups) == 0 {
		return taken(err, "handle", m.Handle)
	}
	return tx.RequestSweep(ctx, m.ID)
}

// CreateUser asks for a new person.
type CreateUser struct {
	Handle, Name, Email string
	Access              member.Access
	Groups              []string
	Guest               bool
}

// CreateUser adds a person.
func (c *Catalog) CreateUser(ctx context.Context, in CreateUser) (*member.Member, error) {
	return command(ctx, c, member.AccessAdmin, "adding a user", func(tx *store.CatalogTx, _ *member.Member) (*member.Member, error) {
		check := c.limits.Check()
		user := newMember(check, member.KindUser, in.Handle, in.Name, in.Groups)
		user.Access, user.Email = in.Access, checkEmail(check, in.Email)
		user.Guest = in.Guest
		checkGuest(check, user)
		if err := check.Err(); err != nil {
			return nil, err
		}
		auditMember(tx, "createUser", nil, user)
		return user, insertMember(ctx, tx, user)
	})
}

// CreateAgent asks for a new agent.
type CreateAgent struct {
	Handle, Name, Description, Instructions string
	Groups                                  []string
	Guest                                   bool
}

// CreateAgent adds an agent at its first revision.
func (c *Catalog) CreateAgent(ctx context.Context, in CreateAgent) (*member.Member, error) {
	return command(ctx, c, member.AccessEditor, "adding an agent", func(tx *store.CatalogTx, actor *member.Member) (*member.Member, error) {
		check := c.limits.Check()
		if len(in.Groups) > 0 {
			check.Refuse(actor.Require(member.AccessAdmin, "putting an agent in groups"))
		}
		agent := newMember(check, member.KindAgent, in.Handle, in.Name, in.Groups)
		agent.Guest = in.Guest
		check.Comment("description", &in.Description)
		check.Document("instructions", &in.Instructions)
		if err := check.Err(); err != nil {
			return nil, err
		}
		first := &member.AgentRevision{Description: in.Description, Instructions: in.Instructions, CreatedByID: actor.ID}
		if err := insertAgent(ctx, tx, agent, first); err != nil {
			return nil, err
		}
		auditSubject(tx, "createAgent", agent.NodeID(), describeMember(agent), nil, agentFields(agent, first))
		return agent, nil
	})
}

// insertAgent stores a new agent with its first revision, whose other fields it fills in.
func insertAgent(ctx context.Context, tx *store.CatalogTx, agent *member.Member, first *member.AgentRevision) error {
	agent.RevisionNumber = 1
	first.AgentID, first.Number, first.Name, first.CreatedAt = agent.ID, 1, agent.Name, tx.Now
	if err := insertMember(ctx, tx, agent); err != nil {
		return err
	}
	return tx.InsertAgentRevision(ctx, first)
}

// UpdateAgent asks for a new revision of an agent. Nil fields keep their value.
type UpdateAgent struct {
	AgentID                         string
	ExpectedRevision                int
	Name, Description, Instructions *string
}

// UpdateAgent appends a revision, unless nothing changes.
func (c *Catalog) UpdateAgent(ctx context.Context, in UpdateAgent) (*member.Member, error) {
	return command(ctx, c, member.AccessEditor, "editing an agent", func(tx *store.CatalogTx, actor *member.Member) (*member.Member, error) {
		agent, err := findMember(ctx, tx.Reader, "agentId", in.AgentID)
		if err != nil {
			return nil, err
		}
		if !agent.IsAgent() {
			return nil, fault.Invalid("agentId", "%s is a user; change them with updateMember", agent.Handle)
		}
		check := c.limits.Check()
		check.Refuse(actor.RequireEditorOf(agent, "editing "+agent.Handle))
		checkDisplayName(check, in.Name)
		check.Comment("description", in.Description)
		check.Document("instructions", in.Instructions)
		if err := cmp.Or(check.Err(), conflict(agent.Handle, in.ExpectedRevision, agent.RevisionNumber)); err != nil {
			return nil, err
		}
		key := workflow.AgentRevisionKey{AgentID: agent.ID, Number: agent.RevisionNumber}
		revisions, err := tx.AgentRevisions(ctx, []workflow.AgentRevisionKey{key})
		if err != nil {
			return nil, err
		}
		next := *revisions[key]
		set(&next.Name, in.Name)
		set(&next.Description, in.Description)
		set(&next.Instructions, in.Instructions)
		if next == *revisions[key] {
			return agent, nil
		}
		next.Number, next.CreatedByID, next.CreatedAt = next.Number+1, actor.ID, tx.Now
		before := agentFields(agent, revisions[key])
		agent.Name, agent.RevisionNumber = next.Name, next.Number
		auditSubject(tx, "updateAgent", agent.NodeID(), describeMember(agent), before, agentFields(agent, &next))
		if err := tx.SaveMember(ctx, agent); err != nil {
			return nil, err
		}
		return agent, tx.InsertAgentRevision(ctx, &next)
	})
}

// UpdateMember asks for a change to a member. Nil fields keep their value.
type UpdateMember struct {
	MemberID                        string
	Name, Email                     *string
	Access                          *member.Access
	Groups, AddGroups, RemoveGroups []string
	Active, Guest                   *bool
}

// groups returns what becomes of the member's present groups.
func (in UpdateMember) groups(check *limits.Checker, present []string) []string {
	if in.Groups != nil {
		present = in.Groups
	}
	removed := checkGroups(check, in.RemoveGroups)
	kept := slices.DeleteFunc(checkGroups(check, present), func(group string) bool { return slices.Contains(removed, group) })
	return checkGroups(check, append(kept, in.AddGroups...))
}

// UpdateMember changes a member, and asks for a sweep of the runs that this may touch.
func (c *Catalog) UpdateMember(ctx context.Context, in UpdateMember) (*member.Member, error) {
	return command(ctx, c, member.AccessAdmin, "changing a member", func(tx *store.CatalogTx, _ *member.Member) (*member.Member, error) {
		old, err := findMember(ctx, tx.Reader, "memberId", in.MemberID)
		if err != nil {
			return nil, err
		}
		next, check := *old, c.limits.Check()
		checkDisplayName(check, in.Name)
		set(&next.Name, in.Name)
		set(&next.Access, in.Access)
		set(&next.Active, in.Active)
		set(&next.Guest, in.Guest)
		checkGuest(check, &next)
		if in.Email != nil {
			next.Email = checkEmail(check, *in.Email)
		}
		if in.Groups != nil || len(in.AddGroups)+len(in.RemoveGroups) > 0 {
			next.Groups = in.groups(check, old.Groups)
		}
		if old.IsAgent() && next.Name != old.Name {
			check.Refuse(fault.Invalid("name", "%s is an agent; rename it with updateAgent", old.Handle))
		}
		if old.IsAgent() && next.Email != nil {
			check.Refuse(fault.Invalid("email", "%s is an agent, and has no email", old.Handle))
		}
		if err := check.Err(); err != nil {
			return nil, err
		}
		if err := refuseStranding(ctx, tx, old, &next); err != nil {
			return nil, err
		}
		return &next, updateMember(ctx, tx, "updateMember", old, &next)
	})
}

// updateMember saves a member and notes the change in the audit log, unless nothing differs.
func updateMember(ctx context.Context, tx *store.CatalogTx, action string, old, next *member.Member) error {
	if reflect.DeepEqual(old, next) {
		return nil
	}
	auditMember(tx, action, old, next)
	if err := tx.SaveMember(ctx, next); err != nil {
		return err
	}
	if old.CanWork() == next.CanWork() && slices.Equal(old.Groups, next.Groups) && old.Owners == next.Owners {
		return nil
	}
	return tx.RequestSweep(ctx, next.ID)
}

func isAdmin(m *member.Member) bool { return m.Active && m.Access == member.AccessAdmin }

// refuseStranding keeps a space from losing its last admin, and a published workflow an agent that it targets.
func refuseStranding(ctx context.Context, tx *store.CatalogTx, old, next *member.Member) error {
	if isAdmin(old) && !isAdmin(next) {
		admins, err := tx.CountAdmins(ctx)
		if err != nil {
			return err
		}
		if admins == 1 {
			return fault.New(fault.InvalidState, "%s is the last active admin; make someone else an admin first", old.Handle)
		}
	}
	if !old.IsAgent() || !old.CanWork() || next.CanWork() {
		return nil
	}
	keys, err := tx.PublishedTargeting(ctx, old.ID)
	if err == nil && len(keys) > 0 {
		err = fault.New(fault.InvalidState, "published workflows target %s (%s); edit, unpublish or archive them first", old.Handle, strings.Join(keys, ", "))
	}
	return err
}
