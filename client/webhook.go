package client

import (
	"context"
	"iter"
	"time"
)

// NotificationType is something that a webhook or a person can be told of.
type NotificationType string

// The types of notification.
const (
	NotifyRunStarted    NotificationType = "RUN_STARTED"
	NotifyRunSucceeded  NotificationType = "RUN_SUCCEEDED"
	NotifyRunFailed     NotificationType = "RUN_FAILED"
	NotifyRunCanceled   NotificationType = "RUN_CANCELED"
	NotifyRunStuck      NotificationType = "RUN_STUCK"
	NotifyInboxAdded    NotificationType = "INBOX_ADDED"
	NotifyInboxReminded NotificationType = "INBOX_REMINDED"
	NotifyReviewClosed  NotificationType = "REVIEW_CLOSED"
)

// Webhook is an address that is told what happens in the space. Only admins see and change webhooks.
type Webhook struct {
	ID string `json:"id"`
	// Origin is the URL's scheme and host. The rest may be a secret, and cannot be read back.
	Origin      string `json:"origin"`
	Description string `json:"description"`
	// Format is STANDARD or SLACK.
	Format string             `json:"format"`
	Types  []NotificationType `json:"types"`
	// Workflow is zero for every workflow.
	Workflow WorkflowRef `json:"workflow,omitzero"`
	Active   bool        `json:"active"`
}

// CreateWebhookInput describes a new webhook. URL and Types are required.
type CreateWebhookInput struct {
	URL         string             `json:"url"`
	Types       []NotificationType `json:"types"`
	Format      string             `json:"format,omitempty"`
	WorkflowID  string             `json:"workflowId,omitempty"`
	Description string             `json:"description,omitempty"`
}

// UpdateWebhookInput changes a webhook. Nil and empty fields keep their value.
type UpdateWebhookInput struct {
	WebhookID   string             `json:"webhookId"`
	URL         string             `json:"url,omitempty"`
	Types       []NotificationType `json:"types,omitempty"`
	Description *string            `json:"description,omitempty"`
	Active      *bool              `json:"active,omitempty"`
	// RotateSecret makes a new secret. The old one signs beside it for a day.
	RotateSecret bool `json:"rotateSecret,omitempty"`
}

// DeliveryStatus is where a delivery stands.
type DeliveryStatus string

// The statuses of a delivery. A failed one is not tried again, unless by [Client.Redeliver].
const (
	DeliveryPending   DeliveryStatus = "PENDING"
	DeliveryDelivered DeliveryStatus = "DELIVERED"
	DeliveryFailed    DeliveryStatus = "FAILED"
)

// Delivery is one notification to one webhook.
type Delivery struct {
	// ID is also the webhook-id header of every attempt.
	ID       string           `json:"id"`
	Type     NotificationType `json:"type"`
	Status   DeliveryStatus   `json:"status"`
	Attempts int              `json:"attempts"`
	// ErrorMessage says why the last attempt failed.
	ErrorMessage  string    `json:"errorMessage,omitempty"`
	CreatedAt     time.Time `json:"createdAt"`
	NextAttemptAt time.Time `json:"nextAttemptAt,omitzero"`
}

// deliveryPage has nil Deliveries for a node that is not a webhook.
type deliveryPage struct {
	Deliveries *struct {
		Nodes    []Delivery `json:"nodes"`
		PageInfo pageInfo   `json:"pageInfo"`
	} `json:"deliveries"`
}

// Webhooks returns the space's webhooks.
func (c *Client) Webhooks(ctx context.Context) ([]Webhook, error) {
	data, err := listWebhooks(ctx, c.repeatable())
	return data.Webhooks, err
}

// CreateWebhook adds a webhook, and returns its signing secret, which cannot be read again. A SLACK webhook has none.
func (c *Client) CreateWebhook(ctx context.Context, in CreateWebhookInput) (webhook *Webhook, secret string, err error) {
	data, err := createWebhook(ctx, c.unrepeatable(), in)
	webhook, err = answer(&data.CreateWebhook.Webhook, err)
	return webhook, data.CreateWebhook.Secret, err
}

// UpdateWebhook changes a webhook. The secret is empty unless a new one was asked for.
func (c *Client) UpdateWebhook(ctx context.Context, in UpdateWebhookInput) (webhook *Webhook, secret string, err error) {
	via := c.repeatable()
	if in.RotateSecret { // A second rotation would end the secret that the receiver still uses.
		via = c.unrepeatable()
	}
	data, err := updateWebhook(ctx, via, in)
	webhook, err = answer(&data.UpdateWebhook.Webhook, err)
	return webhook, data.UpdateWebhook.Secret, err
}

// DeleteWebhook removes a webhook and its deliveries.
func (c *Client) DeleteWebhook(ctx context.Context, id string) error {
	_, err := deleteWebhook(ctx, c.unrepeatable(), id)
	return err
}

// Deliveries yields a webhook's deliveries with that status, or with any if it is empty, newest first.
func (c *Client) Deliveries(ctx context.Context, webhookID string, status DeliveryStatus) iter.Seq2[*Delivery, error] {
	return pages(func(after string) ([]Delivery, pageInfo, error) {
		data, err := listDeliveries(ctx, c.repeatable(), webhookID, status, after)
		page, err := found(data.Node.Deliveries, err, "webhook", webhookID)
		if err != nil {
			return nil, pageInfo{}, err
		}
		return page.Nodes, page.PageInfo, nil
	})
}

// Redeliver sends a delivery again, under the same ID.
func (c *Client) Redeliver(ctx context.Context, deliveryID string) (*Delivery, error) {
	data, err := redeliver(ctx, c.repeatable(), deliveryID)
	return answer(&data.Redeliver.Delivery, err)
}
