package client

import (
	"context"
	"time"
)

// SingleSignOn is a member's link to an account at the server's OpenID Connect issuer.
// It has either an Issuer and a Subject, or a LinkEmail.
type SingleSignOn struct {
	Issuer  string `json:"issuer,omitempty"`
	Subject string `json:"subject,omitempty"`
	// LinkEmail is the verified address whose first sign-in completes the link.
	LinkEmail    string    `json:"linkEmail,omitempty"`
	LastSignInAt time.Time `json:"lastSignInAt,omitzero"`
	// TokensLapseAt is when the member's tokens stop working, unless the member signs in again. It is zero for never.
	TokensLapseAt time.Time `json:"tokensLapseAt,omitzero"`
}

// LinkMemberInput names an account at the issuer by its verified Email or by its Subject.
// With neither, the member's own email is used.
type LinkMemberInput struct {
	MemberID string `json:"memberId"`
	Email    string `json:"email,omitempty"`
	Subject  string `json:"subject,omitempty"`
}

// LinkMember lets an account at the issuer sign in as an existing member.
func (c *Client) LinkMember(ctx context.Context, in LinkMemberInput) (*Member, error) {
	data, err := linkMember(ctx, c.repeatable(), in)
	return answer(&data.LinkMember.Member, err)
}

// UnlinkMember removes a member's link. It revokes their tokens if those have lapsed.
func (c *Client) UnlinkMember(ctx context.Context, id string) (*Member, error) {
	data, err := unlinkMember(ctx, c.repeatable(), id)
	return answer(&data.UnlinkMember.Member, err)
}
