package loaders

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/notice"
	"github.com/quorate-project/quorate/internal/store"
)

// Whether the viewer may see webhooks and their deliveries is the caller's to check.

var (
	webhooksOfSpace = &relation[struct{}, []*notice.Webhook]{
		fetch: func(s *Shared, _ []struct{}) (map[struct{}][]*notice.Webhook, error) {
			webhooks, err := s.db.Webhooks(s.ctx)
			return map[struct{}][]*notice.Webhook{{}: webhooks}, err
		},
		see: func(s *seen, _ struct{}, webhooks []*notice.Webhook) {
			for _, webhook := range webhooks {
				if webhook.WorkflowID != uuid.Nil {
					s.workflowRefs = append(s.workflowRefs, id.Workflow.Format(webhook.WorkflowID))
				}
			}
		},
	}
	deliveriesByID    = &relation[uuid.UUID, *notice.Delivery]{fetch: fromStore(store.Reader.Deliveries)}
	mailTypesOfMember = &relation[uuid.UUID, notice.MailTypes]{fetch: fromStore(store.Reader.MailTypes)}

	// A space has few webhooks, so these two read the same page, or count, of them all.
	deliveryPages = &relation[deliveryQuery, map[uuid.UUID][]*notice.Delivery]{
		fetch: ofEveryWebhook(func(s *Shared, webhookIDs []uuid.UUID, q deliveryQuery) (map[uuid.UUID][]*notice.Delivery, error) {
			return s.db.DeliveryPages(s.ctx, webhookIDs, q.status, q.below, q.limit)
		}),
	}
	deliveryCounts = &relation[deliveryQuery, map[uuid.UUID]int]{
		fetch: ofEveryWebhook(func(s *Shared, webhookIDs []uuid.UUID, q deliveryQuery) (map[uuid.UUID]int, error) {
			return s.db.CountDeliveries(s.ctx, webhookIDs, q.status)
		}),
	}
)

type deliveryQuery struct {
	status notice.Status
	below  uuid.UUID
	limit  int
}

// ofEveryWebhook makes the fetch of a relation that is loaded alone.
func ofEveryWebhook[V any](read func(*Shared, []uuid.UUID, deliveryQuery) (V, error)) func(*Shared, []deliveryQuery) (map[deliveryQuery]V, error) {
	return func(s *Shared, queries []deliveryQuery) (map[deliveryQuery]V, error) {
		webhooks, err := webhooksOfSpace.load(s, struct{}{}, alone)
		if err != nil {
			return nil, err
		}
		found, err := read(s, mapped(webhooks, func(w *notice.Webhook) uuid.UUID { return w.ID }), queries[0])
		return map[deliveryQuery]V{queries[0]: found}, err
	}
}

// Webhooks lists the space's webhooks, oldest first.
func (l *Loaders) Webhooks() ([]*notice.Webhook, error) {
	return webhooksOfSpace.load(l.Shared, struct{}{}, alone)
}

// Webhook finds a webhook by ID.
func (l *Loaders) Webhook(webhookID uuid.UUID) (*notice.Webhook, error) {
	webhooks, err := l.Webhooks()
	return notice.FindWebhook(webhooks, webhookID), err
}

// Delivery finds a delivery to a webhook that still exists. Mail is never shown.
func (l *Loaders) Delivery(deliveryID uuid.UUID) (*notice.Delivery, error) {
	delivery, err := deliveriesByID.load(l.Shared, deliveryID, func(s *seen) []uuid.UUID { return s.deliveryIDs })
	if delivery == nil {
		return nil, err
	}
	if webhook, err := l.Webhook(delivery.Receiver.ID); webhook == nil {
		return nil, err
	}
	return delivery, nil
}

// DeliveryPage lists a webhook's deliveries, newest first. A nil status is any.
func (l *Loaders) DeliveryPage(webhook *notice.Webhook, status *notice.Status, window Window) (*Page[*notice.Delivery], error) {
	bounds, err := window.check(l.limits, "delivery item")
	if err != nil {
		return nil, err
	}
	query := deliveryQuery{status: orZero(status), below: uuid.Max, limit: bounds.first + 1}
	if bounds.after != "" {
		if query.below, err = uuid.Parse(bounds.after); err != nil {
			return nil, bounds.badCursor()
		}
	}
	pages, err := deliveryPages.load(l.Shared, query, alone)
	return newPage(bounds, pages[webhook.ID], func(d *notice.Delivery) string { return d.ID.String() }, func() (int, error) {
		counts, err := deliveryCounts.load(l.Shared, deliveryQuery{status: query.status}, alone)
		return counts[webhook.ID], err
	}), err
}

// MailTypes finds what the viewer is mailed about.
func (l *Loaders) MailTypes() ([]notice.Type, error) {
	chosen, err := mailTypesOfMember.load(l.Shared, l.viewerID(), alone)
	return chosen.OrDefault(), err
}
