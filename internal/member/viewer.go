package member

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
)

// Viewer is who a credential stood for when it was last checked, at most a few
// seconds ago. Writes check the member and the token again under the space's lock.
type Viewer struct {
	SpaceID uuid.UUID
	Member  *Member
	// TokenID is zero for a JWT.
	TokenID uuid.UUID
	// ExpiresAt is zero for a credential that does not expire.
	ExpiresAt time.Time
	// LapsesAt is set for a token of a single sign-on member: the token stops then, unless the member has signed in again.
	LapsesAt time.Time
}

// NodeID is the viewer's ID in the API.
func (v *Viewer) NodeID() string { return id.Viewer.Format(v.Member.ID) }

// HasLapsed reports whether LapsesAt has come.
func (v *Viewer) HasLapsed(now time.Time) bool { return !v.LapsesAt.IsZero() && !v.LapsesAt.After(now) }

type viewerKey struct{}

// WithViewer returns a context that acts as viewer.
func WithViewer(ctx context.Context, viewer *Viewer) context.Context {
	return context.WithValue(ctx, viewerKey{}, viewer)
}

// ViewerFrom returns who ctx acts as, or UNAUTHENTICATED.
func ViewerFrom(ctx context.Context) (*Viewer, error) {
	if viewer, ok := ctx.Value(viewerKey{}).(*Viewer); ok && viewer != nil {
		return viewer, nil
	}
	return nil, fault.New(fault.Unauthenticated, "this needs a token: send it as `Authorization: Bearer <token>`")
}
