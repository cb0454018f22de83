package loaders

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

var (
	ownSpace = &relation[struct{}, *member.Space]{
		fetch: func(s *Shared, _ []struct{}) (map[struct{}]*member.Space, error) {
			space, err := s.db.Space(s.ctx)
			return map[struct{}]*member.Space{{}: space}, err
		},
	}
	membersByID = &relation[uuid.UUID, *member.Member]{
		fetch: fromCatalog(func(c *store.Catalog) *store.Memo[uuid.UUID, *member.Member] { return &c.Members }, store.Reader.Members),
		see:   func(s *seen, _ uuid.UUID, m *member.Member) { s.members = append(s.members, m) },
	}
	tokensByID = &relation[uuid.UUID, *member.Token]{
		fetch: fromStore(store.Reader.Tokens),
		see:   func(s *seen, _ uuid.UUID, token *member.Token) { s.seeToken(token) },
	}
)

// Space returns the loaders' own space.
func (l *Loaders) Space() (*member.Space, error) { return ownSpace.load(l.Shared, struct{}{}, alone) }

// Member finds a member that something else names. In place of one whom
// the viewer may not see it returns member.Hidden, because such fields are never null.
func (l *Loaders) Member(memberID uuid.UUID) (*member.Member, error) {
	found, err := l.MemberIfShown(memberID)
	if found == nil && err == nil && memberID != uuid.Nil {
		return member.Hidden, nil
	}
	return found, err
}

// MemberIfShown finds a member by ID. The zero ID is nobody.
func (l *Loaders) MemberIfShown(memberID uuid.UUID) (*member.Member, error) {
	if memberID == uuid.Nil {
		return nil, nil
	}
	if shown, err := l.showsMember(memberID); !shown {
		return nil, err
	}
	return l.anyMember(memberID)
}

// ExpectMembers says that these members are about to be asked for, so that one batch fetches them all.
func (s *Shared) ExpectMembers(memberIDs ...uuid.UUID) {
	s.note(func(s *seen) { s.mention(uuid.Nil, memberIDs...) })
}

// anyMember finds a member whoever the viewer is.
func (l *Loaders) anyMember(memberID uuid.UUID) (*member.Member, error) {
	// A claim's answer names its agent, and should cost no batch.
	if catalog := l.knownCatalog(); catalog != nil {
		if known, found := catalog.Members.Get(memberID); found {
			return known, nil
		}
	}
	return membersByID.load(l.Shared, memberID, (*seen).namedMembers)
}

func (s *seen) namedMembers() (named []uuid.UUID) {
	s.eachMention(func(_, memberID uuid.UUID) {
		if memberID != uuid.Nil {
			named = append(named, memberID)
		}
	})
	for _, m := range s.members {
		if m.Absence.DelegateID != uuid.Nil {
			named = append(named, m.Absence.DelegateID)
		}
	}
	return named
}

// roster finds the members that a rule asks for, and keeps the error if a read fails.
type roster struct {
	loaders *Loaders
	err     error
}

func (r *roster) Member(memberID uuid.UUID) *member.Member {
	found, err := r.loaders.MemberIfShown(memberID)
	if err != nil {
		r.err = err
		return nil
	}
	return found
}

func (r *roster) Workflow(ref string) *blueprint.Workflow {
	found, err := workflowsByRef.load(r.loaders.Shared, ref, (*seen).namedWorkflows)
	r.err = cmp.Or(r.err, err)
	return found
}

// WithRoster applies a rule that depends on members as they are now.
func WithRoster[T any](l *Loaders, rule func(workflow.Roster) T) (T, error) {
	members := &roster{loaders: l}
	answer := rule(members)
	return answer, members.err
}

// MemberByRef finds a member by handle or ID.
func (l *Loaders) MemberByRef(ref string) (*member.Member, error) {
	found, err := l.db.MembersByRef(l.ctx, []string{ref})
	if found[ref] == nil {
		return nil, err
	}
	if shown, err := l.showsMember(found[ref].ID); !shown {
		return nil, err
	}
	return found[ref], nil
}

// MemberQuery is the arguments of a list of members.
type MemberQuery struct {
	Kind          *member.Kind
	Group, Search *string
	Window
}

// MemberPage lists members in handle order.
func (l *Loaders) MemberPage(query MemberQuery) (*Page[*member.Member], error) {
	filter := store.MemberFilter{Kind: orZero(query.Kind), Group: member.Fold(searchText(query.Group)), Search: searchText(query.Search)}
	bounds, err := query.check(l.limits, "member")
	if err != nil {
		return nil, err
	}
	if filter.Only, err = l.listedMembers(); err != nil {
		return nil, err
	}
	members, err := l.db.MemberPage(l.ctx, filter, bounds.after, bounds.first+1)
	if err != nil {
		return nil, err
	}
	l.note(func(s *seen) { s.members = append(s.members, members...) })
	return newPage(bounds, members, func(m *member.Member) string { return m.FoldedHandle },
		func() (int, error) { return l.db.CountMembers(l.ctx, filter) }), nil
}

func searchText(text *string) string { return member.Lower(limits.Storable(orZero(text))) }

// Groups lists the groups of the members in the viewer's list.
func (l *Loaders) Groups() ([]*member.Group, error) {
	only, err := l.listedMembers()
	if err != nil {
		return nil, err
	}
	return l.db.GroupsOf(l.ctx, only)
}

// Token finds a token by ID. Whether the viewer may see it is the caller's to check.
func (l *Loaders) Token(tokenID uuid.UUID) (*member.Token, error) {
	if tokenID == uuid.Nil {
		return nil, nil
	}
	return tokensByID.load(l.Shared, tokenID, func(s *seen) []uuid.UUID {
		named := slices.Clone(s.tokenIDs)
		s.eachDecision(func(decision *workflow.Decision) { named = append(named, decision.TokenID) })
		return named
	})
}

// TokensOf lists a member's unrevoked tokens.
func (l *Loaders) TokensOf(memberID uuid.UUID) ([]*member.Token, error) {
	tokens, err := l.db.TokensOf(l.ctx, memberID)
	l.note(func(s *seen) {
		for _, token := range tokens {
			s.seeToken(token)
		}
	})
	return tokens, err
}

func (s *seen) seeToken(token *member.Token) {
	s.mention(uuid.Nil, token.MemberID, token.CreatedByID)
}
