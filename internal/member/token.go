package member

import (
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
)

// Token is a bearer token, without its secret. Its times are zero for never.
type Token struct {
	ID          uuid.UUID
	SpaceID     uuid.UUID
	MemberID    uuid.UUID
	Name        string
	CreatedByID uuid.UUID
	CreatedAt   time.Time
	ExpiresAt   time.Time
	RevokedAt   time.Time
}

// NodeID is the token's ID in the API.
func (t *Token) NodeID() string { return id.Token.Format(t.ID) }

// Group is a name that members share.
type Group struct {
	Name        string
	MemberCount int
}

// Confirm returns UNAUTHENTICATED unless the viewer may still act, given their member and token as they are now.
func (v *Viewer) Confirm(current *Member, token *Token, now time.Time) error {
	switch {
	case current == nil || (v.TokenID != uuid.Nil && token == nil):
		return fault.New(fault.Unauthenticated, "the token is not known; ask an admin for a new one")
	case token != nil && !token.RevokedAt.IsZero():
		return fault.New(fault.Unauthenticated, "the token has been revoked; ask an admin for a new one")
	case !v.ExpiresAt.IsZero() && !v.ExpiresAt.After(now):
		return fault.New(fault.Unauthenticated, "the token has expired; sign in again or ask an admin for a new one")
	case v.HasLapsed(now):
		return fault.New(fault.Unauthenticated, "the token has lapsed, because %s has not used single sign-on for too long; sign in that way, and it works again", current.Handle)
	case !current.Active:
		return fault.New(fault.Unauthenticated, "%s has been deactivated; an admin can undo that with updateMember", current.Handle)
	}
	return nil
}
