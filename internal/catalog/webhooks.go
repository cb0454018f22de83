package catalog

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/audit"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/notice"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

const (
	managingWebhooks = "managing webhooks"
	maxWebhooks      = 50
	maxURLBytes      = 2048
	// oldSecretLife is how long a receiver has to take up a new secret.
	oldSecretLife = 24 * time.Hour
)

// newSigningSecret returns 256 random bits, written as Standard Webhooks specifies.
func newSigningSecret() string {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // It never fails.
	return "whsec_" + base64.StdEncoding.EncodeToString(key)
}

// SavedWebhook is a webhook with its secret, if one has just been made.
type SavedWebhook struct {
	Webhook *notice.Webhook
	Secret  workflow.Optional
}

// CreateWebhook asks for a new webhook.
type CreateWebhook struct {
	URL, Description string
	Types            []notice.Type
	Format           notice.Format
	// WorkflowID is nil for every workflow.
	WorkflowID *string
}

// CreateWebhook adds a webhook, which is told of what happens from now on.
func (c *Catalog) CreateWebhook(ctx context.Context, in CreateWebhook) (*SavedWebhook, error) {
	return command(ctx, c, member.AccessAdmin, managingWebhooks, func(tx *store.CatalogTx, _ *member.Member) (*SavedWebhook, error) {
		created := &notice.Webhook{ID: id.At(tx.Now, 0), URL: in.URL, Description: in.Description, Format: in.Format, Types: in.Types, Active: true}
		if in.WorkflowID != nil {
			flow, err := findWorkflow(ctx, tx.Reader, *in.WorkflowID)
			if err != nil {
				return nil, err
			}
			created.WorkflowID = flow.ID
		}
		if err := checkWebhook(c.limits.Check(), created); err != nil {
			return nil, err
		}
		existing, err := tx.Webhooks(ctx)
		if err != nil {
			return nil, err
		}
		if len(existing) >= maxWebhooks {
			return nil, fault.New(fault.LimitExceeded, "a space has at most %d webhooks; delete one first", maxWebhooks)
		}
		if created.Format == notice.Standard {
			created.Secret = newSigningSecret()
		}
		auditSubject(tx, "createWebhook", created.NodeID(), describeWebhook(created), nil, webhookFields(created))
		return &SavedWebhook{created, workflow.Optional(created.Secret)}, tx.SaveWebhook(ctx, created)
	})
}

// checkWebhook tidies and checks a webhook. No refusal quotes the URL, which may be a secret.
func checkWebhook(check *limits.Checker, w *notice.Webhook) error {
	w.URL, w.Types = strings.TrimSpace(w.URL), notice.InOrder(w.Types)
	switch parsed, err := url.Parse(w.URL); {
	case len(w.URL) > maxURLBytes:
		check.Refuse(fault.New(fault.LimitExceeded, "url is %d bytes; the limit is %d", len(w.URL), maxURLBytes).With("field", "url"))
	case err != nil || (parsed.Scheme != "http" && parsed.Scheme != "https") || parsed.Hostname() == "" ||
		strings.Contains(w.URL, " ") || w.URL != limits.Storable(w.URL):
		check.Refuse(fault.Invalid("url", "url must be an http or https address with no spaces, such as https://example.com/hooks/quorate"))
	}
	if len(w.Types) == 0 {
		check.Refuse(fault.Invalid("types", "types cannot be empty; to stop a webhook, set active to false"))
	}
	check.Name("description", &w.Description)
	return check.Err()
}

func findWebhook(ctx context.Context, space store.Reader, ref string) (*notice.Webhook, error) {
	webhooks, err := space.Webhooks(ctx)
	parsed, _ := id.Webhook.Parse(ref)
	found := notice.FindWebhook(webhooks, parsed.UUID)
	if err == nil && found == nil {
		err = workflow.NotFound("webhook", ref).With("field", "webhookId")
	}
	return found, err
}

// UpdateWebhook asks for a change to a webhook. Nil fields keep their value.
type UpdateWebhook struct {
	WebhookID        string
	URL, Description *string
	Types            []notice.Type
	Active           *bool
	RotateSecret     bool
}

// UpdateWebhook changes a webhook. Its pending deliveries go to the new URL.
func (c *Catalog) UpdateWebhook(ctx context.Context, in UpdateWebhook) (*SavedWebhook, error) {
	return command(ctx, c, member.AccessAdmin, managingWebhooks, func(tx *store.CatalogTx, _ *member.Member) (*SavedWebhook, error) {
		old, err := findWebhook(ctx, tx.Reader, in.WebhookID)
		if err != nil {
			return nil, err
		}
		next, check := *old, c.limits.Check()
		set(&next.URL, in.URL)
		set(&next.Description, in.Description)
		set(&next.Active, in.Active)
		if in.Types != nil {
			next.Types = in.Types
		}
		saved := &SavedWebhook{Webhook: &next}
		if in.RotateSecret {
			if old.Format == notice.Slack {
				check.Refuse(fault.Invalid("rotateSecret", "a SLACK webhook is not signed, and has no secret but its URL; give it a new url instead"))
			}
			next.Secret, next.OldSecret, next.OldSecretUntil = newSigningSecret(), old.Secret, tx.Now.Add(oldSecretLife)
			saved.Secret = workflow.Optional(next.Secret)
		}
		if err := checkWebhook(check, &next); err != nil {
			return nil, err
		}
		return saved, updateWebhook(ctx, tx, "updateWebhook", old, &next)
	})
}

// updateWebhook stores and audits a change, if there is one. The log says that the URL or the secret was replaced, and shows neither.
func updateWebhook(ctx context.Context, tx *store.CatalogTx, action string, old, next *notice.Webhook) error {
	before, after := webhookFields(old), webhookFields(next)
	for name, replaced := range map[string]bool{"urlReplaced": old.URL != next.URL, "secretReplaced": old.Secret != next.Secret} {
		before[name], after[name] = false, replaced
	}
	if _, _, changed := audit.Difference(before, after); len(changed) == 0 {
		return nil
	}
	auditSubject(tx, action, old.NodeID(), describeWebhook(old), before, after)
	return tx.SaveWebhook(ctx, next)
}

// RetireWebhook deactivates a webhook whose receiver has said that it is gone, unless it has been given another URL since.
func (c *Catalog) RetireWebhook(ctx context.Context, spaceID uuid.UUID, gone *notice.Webhook) error {
	_, err := change(ctx, c, spaceID, func(tx *store.CatalogTx) (any, error) {
		webhooks, err := tx.Webhooks(ctx)
		old := notice.FindWebhook(webhooks, gone.ID)
		if old == nil || old.URL != gone.URL {
			return nil, err
		}
		next := *old
		next.Active = false
		return nil, updateWebhook(ctx, tx, "retireWebhook", old, &next)
	})
	return err
}

// DeleteWebhook deletes a webhook, and returns its ID. What it has pending is not sent.
func (c *Catalog) DeleteWebhook(ctx context.Context, ref string) (string, error) {
	return command(ctx, c, member.AccessAdmin, managingWebhooks, func(tx *store.CatalogTx, _ *member.Member) (string, error) {
		old, err := findWebhook(ctx, tx.Reader, ref)
		if err != nil {
			return "", err
		}
		tx.Audit(audit.Change{Action: "deleteWebhook", SubjectID: old.NodeID(), Did: "deleted " + describeWebhook(old), Before: webhookFields(old)})
		return old.NodeID(), tx.DeleteWebhook(ctx, old.ID)
	})
}

// Redeliver queues a delivery to a webhook again, under the same ID.
func (c *Catalog) Redeliver(ctx context.Context, ref string) (*notice.Delivery, error) {
	return command(ctx, c, member.AccessAdmin, managingWebhooks, func(tx *store.CatalogTx, _ *member.Member) (*notice.Delivery, error) {
		webhooks, err := tx.Webhooks(ctx)
		if err != nil {
			return nil, err
		}
		parsed, _ := id.Delivery.Parse(ref)
		delivery, err := tx.Requeue(ctx, parsed.UUID)
		if err != nil {
			return nil, err
		}
		var webhook *notice.Webhook
		if delivery != nil {
			webhook = notice.FindWebhook(webhooks, delivery.Receiver.ID)
		}
		switch {
		case webhook == nil:
			return nil, workflow.NotFound("delivery", ref).With("field", "deliveryId")
		case !webhook.Active:
			return nil, fault.New(fault.InvalidState, "%s is not active; activate it with updateWebhook first", describeWebhook(webhook))
		}
		tx.Audit(audit.Change{
			Action: "redeliver", SubjectID: webhook.NodeID(), Did: "sent a delivery again to " + describeWebhook(webhook),
			After: audit.Fields{"deliveryId": delivery.NodeID()},
		})
		return delivery, nil
	})
}

func describeWebhook(w *notice.Webhook) string { return "the webhook at " + w.Origin() }

func webhookFields(w *notice.Webhook) audit.Fields {
	fields := audit.Fields{"origin": w.Origin(), "description": w.Description, "format": w.Format, "types": w.Types, "active": w.Active, "workflowId": nil}
	if w.WorkflowID != uuid.Nil {
		fields["workflowId"] = id.Workflow.Format(w.WorkflowID)
	}
	return fields
}
