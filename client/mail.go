package client

import "context"

// MailChoices says what the caller is sent mail about.
type MailChoices struct {
	MailTypes []NotificationType `json:"mailTypes"`
	// ReceivesMail is false if the server sends no mail, or the caller has no address.
	ReceivesMail bool `json:"receivesMail"`
}

// MailChoices returns the caller's.
func (c *Client) MailChoices(ctx context.Context) (*MailChoices, error) {
	data, err := getMailChoices(ctx, c.repeatable())
	return answer(&data.Viewer, err)
}

// SetMailTypes replaces what the caller, who must be a person, is sent mail about. With no types they get none.
func (c *Client) SetMailTypes(ctx context.Context, types ...NotificationType) (*MailChoices, error) {
	data, err := setMailTypes(ctx, c.repeatable(), append([]NotificationType{}, types...))
	return answer(&data.SetMailTypes.Viewer, err)
}
