package loaders

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
)

var signOnsByMember = &relation[uuid.UUID, *member.SignOn]{fetch: fromStore(store.Reader.SignOns)}

// SignOn returns a member's link to single sign-on, or nil. The caller decides who may see it.
func (l *Loaders) SignOn(memberID uuid.UUID) (*member.SignOn, error) {
	return signOnsByMember.load(l.Shared, memberID, func(s *seen) []uuid.UUID {
		return append(s.namedMembers(), mapped(s.members, func(m *member.Member) uuid.UUID { return m.ID })...)
	})
}
