package notice

import (
	"net/url"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/id"
)

// Format is a value of the schema's WebhookFormat.
type Format string

// The formats of a webhook's body.
const (
	Standard Format = "STANDARD"
	Slack    Format = "SLACK"
)

// Webhook is an address that is told what happens in a space. A loaded Webhook is shared and never changed.
type Webhook struct {
	ID uuid.UUID
	// URL is a secret, except for its origin.
	URL         string
	Description string
	Format      Format
	Types       []Type
	// WorkflowID is zero for every workflow.
	WorkflowID uuid.UUID
	Active     bool
	// Secret is empty for Slack, which takes no signature. OldSecret signs beside it until OldSecretUntil.
	Secret, OldSecret string
	OldSecretUntil    time.Time
}

// NodeID is the webhook's ID in the API.
func (w *Webhook) NodeID() string { return id.Webhook.Format(w.ID) }

// Origin is the URL's scheme and host.
func (w *Webhook) Origin() string {
	parsed, err := url.Parse(w.URL)
	if err != nil {
		return ""
	}
	return parsed.Scheme + "://" + parsed.Host
}

// Secrets lists those that sign at a time.
func (w *Webhook) Secrets(now time.Time) []string {
	switch {
	case w.Secret == "":
		return nil
	case now.Before(w.OldSecretUntil):
		return []string{w.Secret, w.OldSecret}
	}
	return []string{w.Secret}
}

func (w *Webhook) wants(news Type, workflowID uuid.UUID) bool {
	return w.Active && slices.Contains(w.Types, news) && (w.WorkflowID == uuid.Nil || w.WorkflowID == workflowID)
}

// FindWebhook returns the webhook with an ID, or nil.
func FindWebhook(webhooks []*Webhook, webhookID uuid.UUID) *Webhook {
	if i := slices.IndexFunc(webhooks, func(w *Webhook) bool { return w.ID == webhookID }); i >= 0 {
		return webhooks[i]
	}
	return nil
}
