package graph

import (
	"context"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/graph/generated"
	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/catalog"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/notice"
)

type webhookResolver struct{}

func (root) Webhook() generated.WebhookResolver { return webhookResolver{} }

func mayReadWebhooks(ctx context.Context) error {
	return require(ctx, member.AccessAdmin, "reading webhooks")
}

func (queryResolver) Webhooks(ctx context.Context) ([]*notice.Webhook, error) {
	if err := mayReadWebhooks(ctx); err != nil {
		return nil, err
	}
	return read(ctx).Webhooks()
}

// webhookNode finds a webhook or a delivery, and nothing for a caller who may not read them.
func webhookNode(ctx context.Context, node id.ID) (model.Node, error) {
	switch {
	case mayReadWebhooks(ctx) != nil:
		return nil, nil
	case node.Kind == id.Delivery:
		return asNode(read(ctx).Delivery(node.UUID))
	}
	return asNode(read(ctx).Webhook(node.UUID))
}

func (webhookResolver) Workflow(ctx context.Context, webhook *notice.Webhook) (*blueprint.Workflow, error) {
	if webhook.WorkflowID == uuid.Nil {
		return nil, nil
	}
	return read(ctx).Workflow(webhook.WorkflowID)
}

func (webhookResolver) Deliveries(ctx context.Context, webhook *notice.Webhook, status *notice.Status, first *int, after *string) (*model.DeliveryConnection, error) {
	return read(ctx).DeliveryPage(webhook, status, loaders.Window{First: first, After: after})
}

func (r mutationResolver) CreateWebhook(ctx context.Context, in catalog.CreateWebhook) (*catalog.SavedWebhook, error) {
	return r.Catalog.CreateWebhook(ctx, in)
}

func (r mutationResolver) UpdateWebhook(ctx context.Context, in catalog.UpdateWebhook) (*catalog.SavedWebhook, error) {
	return r.Catalog.UpdateWebhook(ctx, in)
}

func (r mutationResolver) DeleteWebhook(ctx context.Context, in model.DeleteWebhookInput) (*model.DeleteWebhookPayload, error) {
	deleted, err := r.Catalog.DeleteWebhook(ctx, in.WebhookID)
	return &model.DeleteWebhookPayload{WebhookID: deleted}, err
}

func (r mutationResolver) Redeliver(ctx context.Context, in model.RedeliverInput) (*model.DeliveryPayload, error) {
	delivery, err := r.Catalog.Redeliver(ctx, in.DeliveryID)
	return &model.DeliveryPayload{Delivery: delivery}, err
}
