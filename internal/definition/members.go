package definition

import (
	"cmp"
	"slices"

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

// Lookup finds members and groups. Compile calls it at most once. A ref is a
// handle, in any letter case, or an ID, and is trimmed. Groups are folded.
type Lookup func(refs, groups []string) (Roster, error)

// mention is a member's name in the text. Its member is set once found fit to work.
type mention struct {
	ref    string
	at     place
	member *member.Member
}

// found returns nil for a mention that is absent or was refused.
func (m *mention) found() *member.Member {
	if m == nil {
		return nil
	}
	return m.member
}

// mention notes a name to look up. It returns nil if there is none.
func (c *compiler) mention(at place) *mention {
	ref := c.word(at)
	if ref == "" {
		return nil
	}
	named := &mention{ref: ref, at: at}
	c.mentions = append(c.mentions, named)
	return named
}

func (c *compiler) resolveMembers(lookup Lookup) (roster Roster, err error) {
	var refs, groups []string
	for _, named := range c.mentions {
		refs = append(refs, named.ref)
	}
	for _, step := range c.drafts {
		for _, rule := range step.rules {
			if rule.Group != "" {
				groups = append(groups, rule.Group)
			}
		}
	}
	if len(refs)+len(groups) == 0 {
		return roster, nil
	}
	slices.Sort(refs)
	slices.Sort(groups)
	if roster, err = lookup(slices.Compact(refs), slices.Compact(groups)); err != nil {
		return roster, err
	}
	for _, named := range c.mentions {
		switch m := roster.Members[named.ref]; {
		case m == nil:
			c.fail(named.at, "no member has the handle or ID %s; create them first, or correct the name", quote(named.ref))
		case !m.CanWork():
			c.fail(named.at, "%s", whyUnfit(m))
		default:
			named.member = m
			c.plan.Mentions = append(c.plan.Mentions, Mention{m.ID, named.at.pointer(), named.at.line, named.at.column})
		}
	}
	slices.SortStableFunc(c.plan.Mentions, func(a, b Mention) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return roster, nil
}

func whyUnfit(m *member.Member) string {
	if !m.Active {
		return m.Handle + " is inactive; reactivate them or name someone else"
	}
	return m.Handle + " is a viewer, who cannot hold a seat or run a step; give them MEMBER access or name someone else"
}

// placeMembers puts the members that were found into a step.
func (c *compiler) placeMembers(step *draft) {
	if target := step.target.found(); target != nil {
		step.TargetID = target.ID
	}
	if to := step.escalateTo.found(); to != nil {
		step.Review.Escalate.ToID = to.ID
	}
	lines := map[TemplateSeat]int{}
	for _, seat := range step.seats {
		holder := seat.holder.found()
		if holder == nil || seat.Role == "" {
			continue
		}
		key := TemplateSeat{Role: seat.Role, HolderID: holder.ID}
		if line, taken := lines[key]; taken {
			c.fail(seat.at, "%s already has a seat as %s at this step, on line %d", holder.Handle, lower(seat.Role), line)
			continue
		}
		lines[key] = seat.at.line
		seat.HolderID = holder.ID
		step.Seats = append(step.Seats, seat.TemplateSeat)
	}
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
			message = whyUnfit(m)
		}
		problems = append(problems, Problem{SeverityError, message, named.Path, new(named.Line), new(named.Column)})
	}
	return problems
}
