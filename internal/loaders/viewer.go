package loaders

import (
	"maps"
	"sync/atomic"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/member"
)

// This file is the only way to learn who the viewer is. It notes each time that anything asks,
// so that an answer which never did can be given to other subscribers as well.

// identity is whose loaders these are.
type identity struct {
	id uuid.UUID
	// member is nil until it has been read.
	member *member.Member
	// asked is set once something has been decided by who the viewer is.
	asked bool
}

// nobody is the viewer when there is none, or when their member is gone. Nothing exists for them.
var nobody = &member.Member{ID: uuid.Max, Guest: true}

func (l *Loaders) viewerID() uuid.UUID {
	l.who.asked = true
	return l.who.id
}

// reader returns the member whose rights apply.
func (l *Loaders) reader() (*member.Member, error) {
	l.who.asked = true
	return l.readViewer()
}

// knownAdmin reports whether the viewer is an admin, if that takes no read.
func (l *Loaders) knownAdmin() bool {
	l.who.asked = true
	return l.who.member != nil && l.who.member.Access == member.AccessAdmin
}

// guest is reader for a guest, and nil for anyone else. It tells those others nothing that differs among them.
func (l *Loaders) guest() (*member.Member, error) {
	viewer, err := l.readViewer()
	if !viewer.Guest {
		return nil, err
	}
	l.who.asked = true
	return viewer, err
}

// isSelf is for showsMember alone, whose answer is the same either way for all but guests.
func (l *Loaders) isSelf(memberID uuid.UUID) bool { return memberID == l.who.id }

func (l *Loaders) readViewer() (*member.Member, error) {
	if l.who.member == nil {
		current, err := l.anyMember(l.who.id)
		if current == nil {
			return nobody, err
		}
		l.who.member = current
	}
	return l.who.member, nil
}

var editions atomic.Uint64

// Publish gives the loaders an edition. Call it before anyone else has them.
func (s *Shared) Publish() { s.edition = editions.Add(1) }

// Edition tells published loaders apart without keeping them alive. It is 0 for any others.
func (s *Shared) Edition() uint64 { return s.edition }

// IsInsider reports whether the viewer is known to be a member who is not a guest.
func (l *Loaders) IsInsider() bool {
	viewer, _ := l.readViewer() // After an error it is nobody, who is a guest.
	return !viewer.Guest
}

// ForAnswer returns loaders that have admitted what these have, and have not yet been asked who the viewer is.
func (l *Loaders) ForAnswer() *Loaders {
	return &Loaders{Shared: l.Shared, who: identity{id: l.who.id, member: l.who.member}, admitted: maps.Clone(l.admitted)}
}

// Personal reports whether an insider's reads since ForAnswer may have depended on who they are. If not, the
// same reads give the same values to every insider who had been admitted to the same runs.
func (l *Loaders) Personal() bool { return l.who.asked }
