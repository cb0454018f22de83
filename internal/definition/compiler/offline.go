package compiler

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// CheckOffline is Compile with no space to ask. It reports the problems that the definition would have in any space,
// so none that depends on who its members and groups are. The plan names stand-ins, and cannot be run.
func CheckOffline(text string, l limits.Limits) (Result, error) {
	c := newCompiler(l)
	c.offline = true
	return c.compile(text, func(refs, _ []string) (definition.Roster, error) {
		roster := definition.Roster{Members: map[string]*member.Member{}}
		for _, ref := range refs {
			roster.Members[ref] = &member.Member{
				ID: uuid.NewSHA1(uuid.Nil, []byte(member.Fold(ref))), Handle: ref, Kind: member.KindUser, Access: member.AccessMember, Active: true,
			}
		}
		return roster, nil
	})
}
