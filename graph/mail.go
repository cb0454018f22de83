package graph

import (
	"context"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/notice"
)

func (viewerResolver) MailTypes(ctx context.Context, viewer *member.Viewer) ([]notice.Type, error) {
	if viewer.Member.IsAgent() {
		return nil, nil
	}
	return read(ctx).MailTypes()
}

func (r viewerResolver) ReceivesMail(ctx context.Context, _ *member.Viewer) (bool, error) {
	current, err := caller(ctx)
	return r.Engine.Outbox.Mail && notice.Mailable(current), err
}

func (r mutationResolver) SetMailTypes(ctx context.Context, in model.SetMailTypesInput) (*model.ViewerPayload, error) {
	if err := r.Catalog.SetMailTypes(ctx, in.Types); err != nil {
		return nil, err
	}
	viewer, err := member.ViewerFrom(ctx)
	return &model.ViewerPayload{Viewer: viewer}, err
}
