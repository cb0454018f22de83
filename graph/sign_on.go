package graph

import (
	"context"
	"time"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/catalog"
	"github.com/quorate-project/quorate/internal/member"
)

type (
	userResolver         struct{}
	singleSignOnResolver struct{ *Services }
)

// signOnOf shows a link only to its member and to admins.
func signOnOf(ctx context.Context, owner *member.Member) (*member.SignOn, error) {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil {
		return nil, err
	}
	if viewer.Member.ID != owner.ID {
		if current, err := caller(ctx); err != nil || current.Access != member.AccessAdmin {
			return nil, err
		}
	}
	return read(ctx).SignOn(owner.ID)
}

func (userResolver) SingleSignOn(ctx context.Context, user *model.User) (*member.SignOn, error) {
	return signOnOf(ctx, user.Member)
}

func (agentResolver) SingleSignOn(ctx context.Context, agent *model.Agent) (*member.SignOn, error) {
	return signOnOf(ctx, agent.Member)
}

func (r singleSignOnResolver) TokensLapseAt(_ context.Context, link *member.SignOn) (*time.Time, error) {
	return new(link.TokensLapseAt(r.Catalog.SignOn.TokenLapse)), nil
}

func (r mutationResolver) LinkMember(ctx context.Context, in catalog.LinkMember) (*model.UpdateMemberPayload, error) {
	linked, err := r.Catalog.LinkMember(ctx, in)
	return &model.UpdateMemberPayload{Member: model.MemberOf(linked)}, err
}

func (r mutationResolver) UnlinkMember(ctx context.Context, in model.UnlinkMemberInput) (*model.UpdateMemberPayload, error) {
	unlinked, err := r.Catalog.UnlinkMember(ctx, in.MemberID)
	return &model.UpdateMemberPayload{Member: model.MemberOf(unlinked)}, err
}
