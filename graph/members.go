package graph

import (
	"context"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/catalog"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

type (
	agentResolver            struct{}
	agentRevisionResolver    struct{}
	memberConnectionResolver struct{}
	tokenResolver            struct{}
	viewerResolver           struct{ *Services }
)

func memberByID(ctx context.Context, memberID uuid.UUID) (model.Member, error) {
	found, err := read(ctx).Member(memberID)
	return model.MemberOf(found), err
}

// caller is the viewer's member as they are now.
func caller(ctx context.Context) (*member.Member, error) {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil {
		return nil, err
	}
	return read(ctx).Member(viewer.Member.ID)
}

func (queryResolver) Viewer(ctx context.Context) (*member.Viewer, error) {
	return member.ViewerFrom(ctx)
}

func (queryResolver) Member(ctx context.Context, ref string) (model.Member, error) {
	found, err := read(ctx).MemberByRef(ref)
	return model.MemberOf(found), err
}

func (queryResolver) Members(ctx context.Context, kind *member.Kind, group, search *string, first *int, after *string) (*model.MemberConnection, error) {
	page, err := read(ctx).MemberPage(loaders.MemberQuery{Kind: kind, Group: group, Search: search, Window: loaders.Window{First: first, After: after}})
	if err != nil {
		return nil, err
	}
	return loaders.Converted(page, func(m *member.Member) (model.Member, bool) { return model.MemberOf(m), true }), nil
}

func (memberConnectionResolver) Edges(_ context.Context, page *model.MemberConnection) ([]*model.MemberEdge, error) {
	return page.Edges(), nil
}

func (memberConnectionResolver) TotalCount(_ context.Context, page *model.MemberConnection) (int, error) {
	return page.TotalCount()
}

func (queryResolver) Groups(ctx context.Context) ([]*member.Group, error) {
	return read(ctx).Groups()
}

func maySeeTokensOf(ctx context.Context, memberID uuid.UUID) error {
	if viewer, err := member.ViewerFrom(ctx); err != nil || viewer.Member.ID == memberID {
		return err
	}
	return require(ctx, member.AccessAdmin, "listing someone else's tokens")
}

func (queryResolver) Tokens(ctx context.Context, memberRef *string) ([]*member.Token, error) {
	owner, err := caller(ctx)
	if err == nil && memberRef != nil {
		if owner, err = read(ctx).MemberByRef(*memberRef); owner == nil && err == nil {
			err = workflow.NotFound("member", *memberRef)
		}
	}
	if err != nil {
		return nil, err
	}
	if err := maySeeTokensOf(ctx, owner.ID); err != nil {
		return nil, err
	}
	return read(ctx).TokensOf(owner.ID)
}

func (viewerResolver) Member(ctx context.Context, viewer *member.Viewer) (model.Member, error) {
	return memberByID(ctx, viewer.Member.ID)
}

func (viewerResolver) Space(ctx context.Context, _ *member.Viewer) (*member.Space, error) {
	return read(ctx).Space()
}

func (viewerResolver) Inbox(ctx context.Context, _ *member.Viewer, kind *workflow.InboxKind, workflowID *string, first *int, after *string) (*model.InboxItemConnection, error) {
	return read(ctx).InboxPage(loaders.InboxQuery{Kind: kind, WorkflowID: workflowID, Window: loaders.Window{First: first, After: after}})
}

func newestRevision(ctx context.Context, agent *model.Agent) (member.AgentRevision, error) {
	revision, err := read(ctx).AgentRevision(workflow.AgentRevisionKey{AgentID: agent.ID, Number: agent.RevisionNumber})
	if err != nil {
		return member.AgentRevision{}, err
	}
	return *revision, nil
}

func (agentResolver) Description(ctx context.Context, agent *model.Agent) (string, error) {
	revision, err := newestRevision(ctx, agent)
	return revision.Description, err
}

func (agentResolver) Instructions(ctx context.Context, agent *model.Agent) (string, error) {
	revision, err := newestRevision(ctx, agent)
	return revision.Instructions, err
}

func (agentResolver) Revisions(ctx context.Context, agent *model.Agent, first *int, after *string) (*model.AgentRevisionConnection, error) {
	return read(ctx).AgentRevisionPage(agent.Member, loaders.Window{First: first, After: after})
}

func (agentRevisionResolver) CreatedBy(ctx context.Context, revision *member.AgentRevision) (model.Member, error) {
	author, err := read(ctx).AgentRevisionAuthor(revision)
	if author == nil {
		return nil, err
	}
	return model.MemberOf(author), nil
}

func (agentRevisionResolver) Agent(ctx context.Context, revision *member.AgentRevision) (*model.Agent, error) {
	agent, err := read(ctx).Member(revision.AgentID)
	return &model.Agent{Member: agent}, err
}

func (tokenResolver) Member(ctx context.Context, token *member.Token) (model.Member, error) {
	return memberByID(ctx, token.MemberID)
}

func (tokenResolver) CreatedBy(ctx context.Context, token *member.Token) (model.Member, error) {
	return memberByID(ctx, token.CreatedByID)
}

func (r mutationResolver) CreateSpace(ctx context.Context, in catalog.CreateSpace) (*catalog.FoundedSpace, error) {
	return r.Catalog.CreateSpace(ctx, in)
}

func (r mutationResolver) CreateUser(ctx context.Context, in catalog.CreateUser) (*model.CreateUserPayload, error) {
	user, err := r.Catalog.CreateUser(ctx, in)
	return &model.CreateUserPayload{User: &model.User{Member: user}}, err
}

func (r mutationResolver) CreateAgent(ctx context.Context, in catalog.CreateAgent) (*model.CreateAgentPayload, error) {
	agent, err := r.Catalog.CreateAgent(ctx, in)
	return &model.CreateAgentPayload{Agent: &model.Agent{Member: agent}}, err
}

func (r mutationResolver) UpdateAgent(ctx context.Context, in catalog.UpdateAgent) (*model.UpdateAgentPayload, error) {
	agent, err := r.Catalog.UpdateAgent(ctx, in)
	return &model.UpdateAgentPayload{Agent: &model.Agent{Member: agent}}, err
}

func (r mutationResolver) UpdateMember(ctx context.Context, in catalog.UpdateMember) (*model.UpdateMemberPayload, error) {
	updated, err := r.Catalog.UpdateMember(ctx, in)
	return &model.UpdateMemberPayload{Member: model.MemberOf(updated)}, err
}

func (r mutationResolver) CreateToken(ctx context.Context, in catalog.CreateToken) (*catalog.MintedToken, error) {
	return r.Catalog.CreateToken(ctx, in)
}

func (r mutationResolver) RevokeToken(ctx context.Context, in model.RevokeTokenInput) (*model.RevokeTokenPayload, error) {
	token, err := r.Catalog.RevokeToken(ctx, in.TokenID)
	return &model.RevokeTokenPayload{Token: token}, err
}
