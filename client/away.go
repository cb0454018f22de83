package client

import (
	"context"
	"time"
)

// Away is a time during which a person is away.
type Away struct {
	From  time.Time `json:"from"`
	Until time.Time `json:"until"`
	// Delegate, unless zero, takes over the person's undecided seats where a hand-over would be allowed.
	Delegate MemberRef `json:"delegate,omitzero"`
}

// SetAwayInput replaces a person's absence. With a zero Until it ends the absence.
type SetAwayInput struct {
	// MemberID defaults to the caller. Only an admin may name someone else.
	MemberID string `json:"memberId,omitempty"`
	// From defaults to now.
	From       time.Time `json:"from,omitzero"`
	Until      time.Time `json:"until,omitzero"`
	DelegateID string    `json:"delegateId,omitempty"`
}

// SetAway sets or ends a person's absence. Seats that went to a delegate do not come back.
func (c *Client) SetAway(ctx context.Context, in SetAwayInput) (*Member, error) {
	data, err := setAway(ctx, c.repeatable(), in)
	return answer(&data.SetAway.Member, err)
}
