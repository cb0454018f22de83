package store

import (
	"context"
	"encoding/json"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/notice"
)

const insertDeliveries = `
INSERT INTO delivery (space_id, queued_at, position, id, receiver_id, mail, run_id, next_attempt_at, title, notice)
SELECT $1, $2, d.id, d.* FROM unnest($3::uuid[], $4::uuid[], $5::boolean[], $6::uuid[], $7::timestamptz[], $8::text[], $9::text[]) AS d(id)`

// AddDeliveries gives deliveries their IDs, and has Commit put them in the outbox.
func (t *RunTx) AddDeliveries(deliveries []*notice.Delivery) {
	if len(deliveries) == 0 {
		return
	}
	for i, d := range deliveries {
		d.ID = id.At(t.Now, i)
	}
	t.records = append(t.records, func(batch *pipeline) {
		batch.add(insertDeliveries, t.Now,
			column(deliveries, func(d *notice.Delivery) uuid.UUID { return d.ID }),
			column(deliveries, func(d *notice.Delivery) uuid.UUID { return d.Receiver.ID }),
			column(deliveries, func(d *notice.Delivery) bool { return d.Receiver.Mail }),
			column(deliveries, func(d *notice.Delivery) uuid.UUID { return d.RunID }),
			column(deliveries, func(d *notice.Delivery) time.Time { return d.NextAttemptAt }),
			column(deliveries, func(d *notice.Delivery) string { return d.Title }),
			column(deliveries, func(d *notice.Delivery) string { return body(&d.Notice) }))
	})
}

const deliveryColumns = `id, receiver_id, mail, run_id, status, attempts, failures, error, next_attempt_at, title, notice`

func scanDelivery(rows pgx.Rows) (*notice.Delivery, error) {
	var d notice.Delivery
	var stored []byte
	err := rows.Scan(intoID(&d.ID), intoID(&d.Receiver.ID), &d.Receiver.Mail, intoID(&d.RunID), &d.Status, &d.Attempts, &d.Failures,
		&d.ErrorMessage, intoTime(&d.NextAttemptAt), &d.Title, &stored)
	if err == nil {
		err = json.Unmarshal(stored, &d.Notice)
	}
	return &d, err
}

const deliveriesByID = `
SELECT d.* FROM unnest($2::uuid[]) AS wanted, LATERAL (SELECT ` + deliveryColumns + ` FROM delivery WHERE space_id = $1 AND id = wanted LIMIT 1) d`

// Deliveries finds deliveries by ID.
func (r Reader) Deliveries(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*notice.Delivery, error) {
	deliveries, err := list(ctx, r, scanDelivery, deliveriesByID, ids)
	return by(deliveries, func(d *notice.Delivery) uuid.UUID { return d.ID }), err
}

// Each status is a range of an index, and a page merges the heads of the ranges.
const (
	ofWebhookAndStatus = ` FROM delivery WHERE space_id = $1 AND NOT mail AND receiver_id = hook AND status = wanted`
	pagesOfDeliveries  = `
SELECT page.* FROM unnest($2::uuid[]) AS hook,
LATERAL (SELECT head.* FROM unnest($3::text[]) AS wanted,
         LATERAL (SELECT ` + deliveryColumns + ofWebhookAndStatus + ` AND position < $4 ORDER BY position DESC LIMIT $5) head
         ORDER BY head.id DESC LIMIT $5) page
ORDER BY page.id DESC`
	countDeliveries = `
SELECT hook, sum(found.count)::bigint FROM unnest($2::uuid[]) AS hook, unnest($3::text[]) AS wanted,
LATERAL (SELECT count(*)` + ofWebhookAndStatus + `) found GROUP BY hook`
)

func statusesOrAll(status notice.Status) []notice.Status {
	if status == "" {
		return []notice.Status{notice.Pending, notice.Delivered, notice.Failed}
	}
	return []notice.Status{status}
}

// DeliveryPages lists each webhook's deliveries below an ID, newest first. An empty status is any.
func (r Reader) DeliveryPages(ctx context.Context, webhookIDs []uuid.UUID, status notice.Status, below uuid.UUID, limit int) (map[uuid.UUID][]*notice.Delivery, error) {
	deliveries, err := list(ctx, r, scanDelivery, pagesOfDeliveries, webhookIDs, statusesOrAll(status), below, limit)
	pages := map[uuid.UUID][]*notice.Delivery{}
	for _, d := range deliveries {
		pages[d.Receiver.ID] = append(pages[d.Receiver.ID], d)
	}
	return pages, err
}

// CountDeliveries counts each webhook's deliveries. An empty status is any.
func (r Reader) CountDeliveries(ctx context.Context, webhookIDs []uuid.UUID, status notice.Status) (map[uuid.UUID]int, error) {
	return keyed(ctx, r, func(rows pgx.Rows) (webhookID uuid.UUID, count int, err error) {
		err = rows.Scan(intoID(&webhookID), &count)
		return webhookID, count, err
	}, countDeliveries, webhookIDs, statusesOrAll(status))
}

const requeueDelivery = `
UPDATE delivery SET status = 'PENDING', failures = 0, queued_at = $3, next_attempt_at = $3 WHERE space_id = $1 AND id = $2 RETURNING ` + deliveryColumns

// Requeue makes a delivery due now, with all its retries ahead of it. It returns nil if there is no such delivery.
func (t *CatalogTx) Requeue(ctx context.Context, deliveryID uuid.UUID) (*notice.Delivery, error) {
	return one(ctx, t.Reader, scanDelivery, requeueDelivery, deliveryID, t.Now)
}
