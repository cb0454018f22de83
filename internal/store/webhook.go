package store

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/notice"
)

const (
	webhookColumns  = `id, url, description, format, types, workflow_id, active, secret, old_secret, old_secret_until`
	webhooksOfSpace = `SELECT ` + webhookColumns + ` FROM webhook WHERE space_id = $1 ORDER BY id`
	saveWebhook     = `
INSERT INTO webhook (space_id, ` + webhookColumns + `) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
ON CONFLICT (space_id, id) DO UPDATE SET
    url = excluded.url, description = excluded.description, types = excluded.types, active = excluded.active,
    secret = excluded.secret, old_secret = excluded.old_secret, old_secret_until = excluded.old_secret_until`
	deleteWebhook = `DELETE FROM webhook WHERE space_id = $1 AND id = $2`
)

// Webhooks lists the space's webhooks, oldest first.
func (r Reader) Webhooks(ctx context.Context) ([]*notice.Webhook, error) {
	return list(ctx, r, func(rows pgx.Rows) (*notice.Webhook, error) {
		var w notice.Webhook
		return &w, rows.Scan(intoID(&w.ID), &w.URL, &w.Description, &w.Format, &w.Types, intoID(&w.WorkflowID), &w.Active,
			&w.Secret, &w.OldSecret, intoTime(&w.OldSecretUntil))
	}, webhooksOfSpace)
}

// KnownWebhooks is Webhooks, read once for each catalog.
func (t *tx) KnownWebhooks(ctx context.Context) ([]*notice.Webhook, error) {
	if known := t.Catalog.webhooks.Load(); known != nil {
		return *known, nil
	}
	webhooks, err := t.Webhooks(ctx)
	if err == nil {
		t.Catalog.webhooks.Store(&webhooks)
	}
	return webhooks, err
}

// SaveWebhook inserts or updates a webhook.
func (t *CatalogTx) SaveWebhook(ctx context.Context, w *notice.Webhook) error {
	return t.exec(ctx, saveWebhook, w.ID, w.URL, w.Description, w.Format, w.Types, idOrNull(w.WorkflowID), w.Active,
		w.Secret, w.OldSecret, timeOrNull(w.OldSecretUntil))
}

// DeleteWebhook deletes a webhook. Its deliveries may be many, so they are left to be trimmed.
func (t *CatalogTx) DeleteWebhook(ctx context.Context, webhookID uuid.UUID) error {
	return t.exec(ctx, deleteWebhook, webhookID)
}

const (
	mailTypesByMember = `
SELECT wanted, m.* FROM unnest($2::uuid[]) AS wanted, LATERAL (SELECT mail_types FROM member WHERE space_id = $1 AND id = wanted LIMIT 1) m`
	saveMailTypes = `UPDATE member SET mail_types = $3 WHERE space_id = $1 AND id = $2`
)

// MailTypes finds what members have chosen to be mailed about.
func (r Reader) MailTypes(ctx context.Context, memberIDs []uuid.UUID) (map[uuid.UUID]notice.MailTypes, error) {
	return keyed(ctx, r, func(rows pgx.Rows) (memberID uuid.UUID, chosen notice.MailTypes, err error) {
		err = rows.Scan(intoID(&memberID), (*[]notice.Type)(&chosen))
		return memberID, chosen, err
	}, mailTypesByMember, memberIDs)
}

// SaveMailTypes replaces a member's choice.
func (t *CatalogTx) SaveMailTypes(ctx context.Context, memberID uuid.UUID, types []notice.Type) error {
	t.savedMembers = append(t.savedMembers, memberID)
	return t.exec(ctx, saveMailTypes, memberID, types)
}
