package graph

import (
	"cmp"
	"context"
	"time"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/catalog"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

type awayResolver struct{}

func (userResolver) Away(_ context.Context, user *model.User) (*member.Absence, error) {
	if user.Absence.Over(time.Now()) {
		return nil, nil
	}
	return &user.Absence, nil
}

func (awayResolver) Delegate(ctx context.Context, absence *member.Absence) (model.Member, error) {
	return memberByID(ctx, absence.DelegateID)
}

// SetAway looks for the delegate first, since a guest may name only a member whom they can see.
func (r mutationResolver) SetAway(ctx context.Context, in catalog.SetAway) (*model.UpdateMemberPayload, error) {
	if err := require(ctx, member.AccessMember, "setting an absence"); err != nil {
		return nil, err
	}
	if ref := in.DelegateID; ref != nil {
		if delegate, err := read(ctx).MemberByRef(*ref); delegate == nil {
			return nil, cmp.Or[error](err, workflow.NotFound("member", *ref).With("field", "delegateId"))
		}
	}
	updated, err := r.Catalog.SetAway(ctx, in)
	return &model.UpdateMemberPayload{Member: model.MemberOf(updated)}, err
}
