package compiler

import (
	"cmp"
	"slices"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/member"
)

// mention is a member's name in the text. Its member is set once found fit to work.
type mention struct {
	ref    string
	at     document.Place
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
func (c *compiler) mention(at document.Place) *mention {
	ref := c.Word(at)
	if ref == "" {
		return nil
	}
	named := &mention{ref: ref, at: at}
	c.mentions = append(c.mentions, named)
	return named
}

func (c *compiler) resolveMembers(lookup definition.Lookup) (roster definition.Roster, err error) {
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
			c.Fail(named.at, "no member has the handle or ID %s; create them first, or correct the name", wording.Quote(named.ref))
		case !m.CanWork():
			c.Fail(named.at, "%s", definition.WhyUnfit(m))
		default:
			named.member = m
			c.plan.Mentions = append(c.plan.Mentions, definition.Mention{MemberID: m.ID, Path: named.at.Pointer(), Line: named.at.Line, Column: named.at.Column})
		}
	}
	slices.SortStableFunc(c.plan.Mentions, func(a, b definition.Mention) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return roster, nil
}

// placeMembers puts the members that were found into a step.
func (c *compiler) placeMembers(step *draft) {
	if target := step.target.found(); target != nil {
		step.TargetID = target.ID
	}
	if to := step.escalateTo.found(); to != nil {
		step.Review.Escalate.ToID = to.ID
	}
	lines := map[definition.TemplateSeat]int{}
	for _, seat := range step.seats {
		holder := seat.holder.found()
		if holder == nil || seat.Role == "" {
			continue
		}
		key := definition.TemplateSeat{Role: seat.Role, HolderID: holder.ID}
		if line, taken := lines[key]; taken {
			c.Fail(seat.at, "%s already has a seat as %s at this step, on line %d", holder.Handle, wording.Lower(seat.Role), line)
			continue
		}
		lines[key] = seat.at.Line
		seat.HolderID = holder.ID
		step.Seats = append(step.Seats, seat.TemplateSeat)
	}
}
