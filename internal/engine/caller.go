package engine

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/member"
)

// caller is who asks for a piece of work.
type caller interface {
	space() uuid.UUID
	// principal says who acts, as of the transaction. It refuses a caller who may no longer act.
	principal(f *facts, now time.Time) (member.Principal, error)
}

// viewerCaller came through the API, with a credential that was checked up to a few seconds ago.
type viewerCaller struct{ *member.Viewer }

func viewerOf(ctx context.Context) (viewerCaller, error) {
	viewer, err := member.ViewerFrom(ctx)
	return viewerCaller{viewer}, err
}

func (v viewerCaller) space() uuid.UUID { return v.SpaceID }

func (v viewerCaller) principal(f *facts, now time.Time) (member.Principal, error) {
	var token *member.Token
	if v.TokenID != uuid.Nil {
		token = f.tokens.get(v.TokenID)
	}
	current := f.Member(v.Member.ID)
	return v.Principal(current), v.Confirm(current, token, now)
}

// serverCaller is the server's own work in a space.
type serverCaller struct{ spaceID uuid.UUID }

func (s serverCaller) space() uuid.UUID { return s.spaceID }

func (serverCaller) principal(*facts, time.Time) (member.Principal, error) {
	return member.Server(), nil
}
