package client

import (
	"context"
	"time"
)

// Token describes a bearer token, without its secret.
type Token struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	Member    MemberRef `json:"member"`
	CreatedBy MemberRef `json:"createdBy"`
	CreatedAt time.Time `json:"createdAt"`
	ExpiresAt time.Time `json:"expiresAt,omitzero"`
	RevokedAt time.Time `json:"revokedAt,omitzero"`
}

// CreateTokenInput describes a new token. The zero value is one for the caller that never expires.
type CreateTokenInput struct {
	MemberID  string    `json:"memberId,omitempty"`
	Name      string    `json:"name,omitempty"`
	ExpiresAt time.Time `json:"expiresAt,omitzero"`
}

// Tokens returns a member's unrevoked tokens, or the caller's if memberID is empty.
func (c *Client) Tokens(ctx context.Context, memberID string) ([]Token, error) {
	data, err := listTokens(ctx, c.repeatable(), memberID)
	return data.Tokens, err
}

// CreateToken makes a token. The secret cannot be read again.
func (c *Client) CreateToken(ctx context.Context, in CreateTokenInput) (token *Token, secret string, err error) {
	data, err := createToken(ctx, c.unrepeatable(), in)
	token, err = answer(&data.CreateToken.Token, err)
	return token, data.CreateToken.Secret, err
}

// RevokeToken ends a token.
func (c *Client) RevokeToken(ctx context.Context, id string) (*Token, error) {
	data, err := revokeToken(ctx, c.unrepeatable(), id)
	return answer(&data.RevokeToken.Token, err)
}
