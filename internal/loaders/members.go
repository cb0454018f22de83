package loaders

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Space returns the loaders' own space.
func (l *Loaders) Space() (*member.Space, error) {
	return l.spaces.load(l, struct{}{}, alone, func(ctx context.Context, _ []struct{}) (map[struct{}]*member.Space, error) {
		space, err := l.db.Space(ctx)
		return map[struct{}]*member.Space{{}: space}, err
	})
}

func (l *Loaders) currentCatalog() *store.Catalog {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.catalog
}

// Member finds a member by ID. The zero ID is nobody.
func (l *Loaders) Member(memberID uuid.UUID) (*member.Member, error) {
	if memberID == uuid.Nil {
		return nil, nil
	}
	catalog := l.currentCatalog()
	if catalog != nil {
		if known, found := catalog.Members.Get(memberID); found {
			return known, nil
		}
	}
	return l.members.load(l, memberID, (*seen).namedMembers, func(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*member.Member, error) {
		found, err := noting(l, l.db.Members, func(s *seen, _ uuid.UUID, m *member.Member) { s.members = append(s.members, m) })(ctx, ids)
		if err == nil && catalog != nil {
			catalog.Members.Remember(found)
		}
		return found, err
	})
}

// Members finds each of the members.
func (l *Loaders) Members(memberIDs []uuid.UUID) ([]*member.Member, error) {
	return all(memberIDs, l.Member)
}

func (s *seen) namedMembers() []uuid.UUID {
	named := slices.Clone(s.memberIDs)
	for _, run := range s.runs {
		named = append(append(append(named, run.CreatedByID), run.Involved()...), blueprint.Mentioned(run.Plan)...)
		for _, decision := range run.ActiveDecisions {
			named = append(named, decision.DeciderID)
		}
	}
	s.eachStep(func(_ uuid.UUID, step *workflow.Step) {
		named = append(named, step.RunnerID, step.CompletedByID)
		for ballot := range step.Closed.AllBallots() {
			named = append(named, ballot.HolderID)
		}
	})
	for _, event := range s.events {
		named = append(named, event.ActorID, event.MemberID)
	}
	for _, flow := range s.workflows {
		named = append(named, flow.CreatedByID)
	}
	return named
}

// roster hands the rules the members that they ask for, and keeps the first error.
type roster struct {
	loaders *Loaders
	err     error
}

func (r *roster) Member(memberID uuid.UUID) *member.Member {
	found, err := r.loaders.Member(memberID)
	if err != nil {
		r.err = err
		return nil
	}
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
	return found[ref], err
}

// MemberQuery is the arguments of a list of members.
type MemberQuery struct {
	Kind          *member.Kind
	Group, Search *string
	Window
}

// MemberPage lists members in handle order.
func (l *Loaders) MemberPage(query MemberQuery) (*Page[*member.Member], error) {
	filter := store.MemberFilter{Kind: orZero(query.Kind), Group: searchText(query.Group), Search: searchText(query.Search)}
	bounds, err := query.check(l.limits, "member")
	if err != nil {
		return nil, err
	}
	members, err := l.db.MemberPage(l.ctx, filter, bounds.after, bounds.first+1)
	if err != nil {
		return nil, err
	}
	l.note(func(s *seen) { s.members = append(s.members, members...) })
	return newPage(bounds, members, func(m *member.Member) string { return member.Fold(m.Handle) },
		func() (int, error) { return l.db.CountMembers(l.ctx, filter) }), nil
}

func searchText(text *string) string { return member.Fold(limits.Storable(orZero(text))) }

// Groups lists the space's groups.
func (l *Loaders) Groups() ([]*member.Group, error) { return l.db.Groups(l.ctx) }

// AgentRevision finds a revision of an agent. Number 0, which is a person's, is none.
func (l *Loaders) AgentRevision(key workflow.AgentRevisionKey) (*member.AgentRevision, error) {
	if key.Number == 0 {
		return nil, nil
	}
	if known, found := l.db.CachedAgentRevision(key); found {
		return known, nil
	}
	return l.agentRevisions.load(l, key, (*seen).namedAgentRevisions,
		noting(l, l.db.AgentRevisions, func(s *seen, key workflow.AgentRevisionKey, _ *member.AgentRevision) {
			s.memberIDs = append(s.memberIDs, key.AgentID)
		}))
}

func (s *seen) namedAgentRevisions() []workflow.AgentRevisionKey {
	named := slices.Clone(s.agentRevisions)
	name := func(agentID uuid.UUID, number int) {
		if number != 0 {
			named = append(named, workflow.AgentRevisionKey{AgentID: agentID, Number: number})
		}
	}
	for _, m := range s.members {
		name(m.ID, m.RevisionNumber)
	}
	for _, run := range s.runs {
		named = append(named, run.Pins...)
		for _, seat := range run.LiveSeats {
			name(seat.HolderID, seat.AgentRevision)
		}
	}
	s.eachStep(func(_ uuid.UUID, step *workflow.Step) { name(step.RunnerID, step.RunnerRevision) })
	return named
}

// Token finds a token by ID. Whether the viewer may see it is the caller's to check.
func (l *Loaders) Token(tokenID uuid.UUID) (*member.Token, error) {
	return l.tokens.load(l, tokenID, func(s *seen) []uuid.UUID { return s.tokenIDs },
		noting(l, l.db.Tokens, func(s *seen, _ uuid.UUID, token *member.Token) { s.seeToken(token) }))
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
	s.memberIDs = append(s.memberIDs, token.MemberID, token.CreatedByID)
}
