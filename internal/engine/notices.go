package engine

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/notice"
	"github.com/quorate-project/quorate/internal/store"
)

// Outbox is what the engine knows of how deliveries are sent.
type Outbox struct {
	// Mail says that the server sends mail, each after MailDelay.
	Mail      bool
	MailDelay time.Duration
	// Wake, if set, is told of the lanes that a commit may have given a delivery that is due. It must not block.
	Wake func(...store.Lane)
}

func (o Outbox) wake(lanes []store.Lane) {
	if len(lanes) > 0 && o.Wake != nil {
		o.Wake(lanes...)
	}
}

// recordNotices adds to the transaction the deliveries that the batch's writes cause, and returns the webhooks' lanes.
// With no mail and no active webhook, it does not look at the writes.
func (b *batch) recordNotices(ctx context.Context) (lanes []store.Lane, err error) {
	if len(b.writes) == 0 {
		return nil, nil
	}
	webhooks, err := b.tx.KnownWebhooks(ctx)
	outbox := b.engine.Outbox
	if err != nil || (!outbox.Mail && !slices.ContainsFunc(webhooks, func(w *notice.Webhook) bool { return w.Active })) {
		return nil, err
	}
	audience := notice.Audience{Roster: b.facts, Webhooks: webhooks, MailDelay: outbox.MailDelay}
	if outbox.Mail {
		var chosen table[uuid.UUID, notice.MailTypes]
		chosen.open(b.facts, b.tx.MailTypes).share(&b.tx.Catalog.MailTypes)
		audience.MailTypesOf = chosen.get
	}
	var deliveries []*notice.Delivery
	for complete := false; !complete; {
		deliveries, b.facts.incomplete = nil, false
		for _, write := range b.writes {
			for _, writes := range write.Writes {
				deliveries = append(deliveries, audience.Deliveries(writes)...)
			}
		}
		complete = !b.facts.incomplete
		if err := b.facts.load(ctx); err != nil {
			return nil, err
		}
	}
	b.tx.AddDeliveries(deliveries)
	for _, d := range deliveries {
		if lane := b.tx.Lane(d.Receiver); !lane.Mail && !slices.Contains(lanes, lane) {
			lanes = append(lanes, lane)
		}
	}
	return lanes, nil
}
