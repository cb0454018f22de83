package definition

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/member"
)

// Roster is what a space knows of the members and groups that a definition names.
type Roster struct {
	// Members are by each ref exactly as it was passed. An unknown one is absent.
	Members map[string]*member.Member
	// GroupSizes count active members, by folded group.
	GroupSizes map[string]int
}

// Lookup finds members and groups. The compiler calls it at most once. A ref is a
// handle, in any letter case, or an ID, and is trimmed. Groups are folded.
type Lookup func(refs, groups []string) (Roster, error)

// WhyUnfit says why a member cannot be given a seat or a step.
func WhyUnfit(m *member.Member) string {
	if !m.Active {
		return m.Handle + " is inactive; reactivate them or name someone else"
	}
	return m.Handle + " is a viewer, who cannot hold a seat or run a step; give them MEMBER access or name someone else"
}

// CheckMembers returns an error for each mention of a member who is now unknown,
// inactive or a viewer. find returns nil for an unknown one. It allocates nothing when all is well.
func (p *Plan) CheckMembers(find func(uuid.UUID) *member.Member) []Problem {
	var problems []Problem
	for i := range p.Mentions {
		named := &p.Mentions[i]
		m := find(named.MemberID)
		if m != nil && m.CanWork() {
			continue
		}
		message := "the member " + id.Member.Format(named.MemberID) + " no longer exists; name someone else"
		if m != nil {
			message = WhyUnfit(m)
		}
		problems = append(problems, Problem{SeverityError, message, named.Path, new(named.Line), new(named.Column)})
	}
	return problems
}
