package catalog

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/compiler"
	"github.com/quorate-project/quorate/internal/definition/seatedit"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

const editing = "editing a workflow"

// Check compiles a definition against the space's members, and saves nothing.
func (c *Catalog) Check(ctx context.Context, text string) (compiler.Result, error) {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil {
		return compiler.Result{}, err
	}
	if viewer.Member.Guest {
		return compiler.Result{}, fault.New(fault.Forbidden, "a guest cannot check a definition, because the check tells which members and groups exist")
	}
	space := c.store.In(viewer.SpaceID)
	result, err := compiler.Compile(text, c.limits, func(refs, groups []string) (roster definition.Roster, err error) {
		if roster.Members, err = space.MembersByRef(ctx, refs); err != nil || len(groups) == 0 {
			return roster, err
		}
		all, err := space.Groups(ctx)
		roster.GroupSizes = map[string]int{}
		for _, group := range all {
			roster.GroupSizes[group.Name] = group.MemberCount
		}
		return roster, err
	})
	if result.Plan == nil {
		return result, err
	}
	missing, err := checkChildren(ctx, space, result.Plan, nil)
	result.Problems = append(result.Problems, missing...)
	return result, err
}

func (c *Catalog) compile(ctx context.Context, text string) (*definition.Plan, error) {
	result, err := c.Check(ctx, text)
	if err == nil && result.Plan == nil {
		err = definition.Refusal(result.Problems)
	}
	return result.Plan, err
}

// checkMembers looks at a plan's members again, since it was compiled before the
// space's lock was taken. It also refuses an agent or a child that has other owners than the workflow.
func checkMembers(ctx context.Context, tx *store.CatalogTx, plan *definition.Plan, flow *blueprint.Workflow) error {
	children, err := checkChildren(ctx, tx.Reader, plan, flow)
	if err != nil {
		return err
	}
	members, err := tx.Members(ctx, blueprint.Mentioned(plan))
	if err != nil {
		return err
	}
	problems := plan.CheckMembers(func(memberID uuid.UUID) *member.Member { return members[memberID] })
	if problems = slices.Concat(problems, foreignAgents(plan, flow.Access, members), barredTriggers(plan, flow.Access, members), children); len(problems) > 0 {
		return definition.Refusal(problems)
	}
	return nil
}

// editorsSpace refuses a caller early, before the costly work that is done outside the lock.
func (c *Catalog) editorsSpace(ctx context.Context) (space store.Reader, editor *member.Member, err error) {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil {
		return space, nil, err
	}
	return c.store.In(viewer.SpaceID), viewer.Member, viewer.Member.Require(member.AccessEditor, editing)
}

// CreateWorkflow asks for a new workflow.
type CreateWorkflow struct {
	Name, Key, Description, Definition string
	Status                             blueprint.Status
}

// CreateWorkflow adds a workflow at its first revision.
func (c *Catalog) CreateWorkflow(ctx context.Context, in CreateWorkflow) (*blueprint.Workflow, error) {
	if _, _, err := c.editorsSpace(ctx); err != nil {
		return nil, err
	}
	check := c.limits.Check()
	checkDisplayName(check, &in.Name)
	check.Comment("description", &in.Description)
	if in.Key = cmp.Or(member.Lower(in.Key), blueprint.KeyFor(in.Name)); in.Key == "" {
		check.Refuse(fault.Invalid("key", "no key can be made from the name %q; give one", in.Name))
	}
	if checkIdentifier(check, "key", &in.Key); check.Err() != nil {
		return nil, check.Err()
	}
	plan, err := c.compile(ctx, in.Definition)
	if err != nil {
		return nil, err
	}
	return command(ctx, c, member.AccessEditor, editing, func(tx *store.CatalogTx, actor *member.Member) (*blueprint.Workflow, error) {
		if err := checkMembers(ctx, tx, plan, &blueprint.Workflow{Key: in.Key}); err != nil {
			return nil, err
		}
		created := &blueprint.Workflow{
			ID: id.New(), Key: in.Key, Name: in.Name, Description: in.Description, Status: in.Status,
			RevisionNumber: 1, CreatedByID: actor.ID, CreatedAt: tx.Now, UpdatedAt: tx.Now,
		}
		auditWorkflow(tx, "createWorkflow", created, nil, contentFields(content{*created, in.Definition}))
		return created, taken(saveWorkflow(ctx, tx, created, in.Definition, plan, actor.ID), "key", in.Key)
	})
}

// Base names a workflow and the revision that an edit started from.
type Base struct {
	WorkflowID       string
	ExpectedRevision int
}

func findWorkflow(ctx context.Context, space store.Reader, ref string) (*blueprint.Workflow, error) {
	found, err := space.Workflows(ctx, []string{ref})
	if err == nil && found[ref] == nil {
		err = workflow.NotFound("workflow", ref)
	}
	return found[ref], err
}

// current finds the workflow, and refuses unless the editor may edit it and it is still at the expected revision.
func (b Base) current(ctx context.Context, space store.Reader, editor *member.Member) (*blueprint.Workflow, error) {
	current, err := findWorkflow(ctx, space, b.WorkflowID)
	if err != nil {
		return nil, err
	}
	return current, cmp.Or(current.Access.Require(editor, member.AccessEditor, "editing "+current.Key), conflict(current.Key, b.ExpectedRevision, current.RevisionNumber))
}

// content is a workflow with its definition.
type content struct {
	blueprint.Workflow
	text string
}

// sameRevision reports whether two contents agree in all that a revision holds.
func (c content) sameRevision(other content) bool {
	return c.Name == other.Name && c.Description == other.Description && c.Status == other.Status && c.text == other.text
}

// revise appends the revision that edit makes of the newest one, unless it changes nothing.
func (c *Catalog) revise(ctx context.Context, action string, base Base, edit func(space store.Reader, next *content) error) (*blueprint.Workflow, error) {
	space, editor, err := c.editorsSpace(ctx)
	if err != nil {
		return nil, err
	}
	current, err := base.current(ctx, space, editor)
	if err != nil {
		return nil, err
	}
	newest := []blueprint.RevisionKey{current.Newest()}
	texts, err := space.Definitions(ctx, newest)
	if err != nil {
		return nil, err
	}
	old := content{*current, texts[current.Newest()]}
	next := old
	if err := edit(space, &next); err != nil {
		return nil, err
	}
	// Archiving or unpublishing never needs a valid definition.
	shelved := next.text == old.text && next.Status != blueprint.Published
	var plan *definition.Plan
	if shelved {
		plans, err := space.Plans(ctx, newest)
		if plan = plans[current.Newest()].Plan; err != nil {
			return nil, err
		}
	}
	// A stored plan that cannot be read is compiled again, like a new text.
	if !next.sameRevision(old) && plan == nil {
		if plan, err = c.compile(ctx, next.text); err != nil {
			return nil, err
		}
	}
	return command(ctx, c, member.AccessEditor, editing, func(tx *store.CatalogTx, actor *member.Member) (*blueprint.Workflow, error) {
		current, err := base.current(ctx, tx.Reader, actor)
		if err != nil || next.sameRevision(old) {
			return current, err
		}
		next.Access = current.Access
		if err := checkMembers(ctx, tx, plan, &next.Workflow); err != nil && !shelved {
			return nil, err
		}
		next.RevisionNumber, next.UpdatedAt = next.RevisionNumber+1, tx.Now
		auditWorkflow(tx, action, current, contentFields(old), contentFields(next))
		return &next.Workflow, saveWorkflow(ctx, tx, &next.Workflow, next.text, plan, actor.ID)
	})
}

// UpdateWorkflow asks for a new revision. Nil fields keep their value.
type UpdateWorkflow struct {
	Base
	Name, Description, Definition *string
	Status                        *blueprint.Status
}

// UpdateWorkflow appends a revision, unless nothing changes.
func (c *Catalog) UpdateWorkflow(ctx context.Context, in UpdateWorkflow) (*blueprint.Workflow, error) {
	return c.revise(ctx, "updateWorkflow", in.Base, func(_ store.Reader, next *content) error {
		check := c.limits.Check()
		checkDisplayName(check, in.Name)
		check.Comment("description", in.Description)
		set(&next.Name, in.Name)
		set(&next.Description, in.Description)
		set(&next.text, in.Definition)
		set(&next.Status, in.Status)
		return check.Err()
	})
}

// RestoreRevision asks for an earlier revision's content back.
type RestoreRevision struct {
	Base
	Number int
}

// RestoreRevision appends a revision with an earlier one's name, description and definition.
func (c *Catalog) RestoreRevision(ctx context.Context, in RestoreRevision) (*blueprint.Workflow, error) {
	return c.revise(ctx, "restoreRevision", in.Base, func(space store.Reader, next *content) error {
		key := blueprint.RevisionKey{WorkflowID: next.ID, Number: in.Number}
		revisions, err := space.Revisions(ctx, []blueprint.RevisionKey{key})
		if err != nil {
			return err
		}
		if revisions[key] == nil {
			return next.NoRevision(in.Number).With("field", "number")
		}
		texts, err := space.Definitions(ctx, []blueprint.RevisionKey{key})
		next.Name, next.Description, next.text = revisions[key].Name, revisions[key].Description, texts[key]
		return err
	})
}

// TemplateSeat names a seat in a definition, and for SetTemplateSeat what it should be.
type TemplateSeat struct {
	Base
	StepID           string
	Role             definition.Role
	HolderID         string
	DecisionRequired *bool
	Position         *int
}

// SetTemplateSeat adds or changes a seat in the definition's text.
func (c *Catalog) SetTemplateSeat(ctx context.Context, in TemplateSeat) (*blueprint.Workflow, error) {
	return c.editSeat(ctx, "setTemplateSeat", in, seatedit.Set)
}

// RemoveTemplateSeat removes a seat from the definition's text.
func (c *Catalog) RemoveTemplateSeat(ctx context.Context, in TemplateSeat) (*blueprint.Workflow, error) {
	return c.editSeat(ctx, "removeTemplateSeat", in, seatedit.Remove)
}

func (c *Catalog) editSeat(ctx context.Context, action string, in TemplateSeat, edit func(string, seatedit.Edit) (string, error)) (*blueprint.Workflow, error) {
	return c.revise(ctx, action, in.Base, func(space store.Reader, next *content) error {
		holder, err := findMember(ctx, space, "holderId", in.HolderID)
		if err != nil {
			return err
		}
		var lookupErr error
		isTwin := func(handle string) bool {
			found, err := space.MembersByRef(ctx, []string{handle})
			lookupErr = cmp.Or(lookupErr, err)
			return found[handle] != nil && found[handle].ID != holder.ID
		}
		next.text, err = edit(next.text, seatedit.Edit{
			StepID: in.StepID, Role: in.Role, Holder: holder, IsTwin: isTwin, DecisionRequired: in.DecisionRequired, Position: in.Position,
		})
		return cmp.Or(lookupErr, err)
	})
}
