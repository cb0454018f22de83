package loaders

import (
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

var agentRevisionsByKey = &relation[workflow.AgentRevisionKey, *member.AgentRevision]{
	fetch: fromStore(store.Reader.AgentRevisions),
	see: func(s *seen, _ workflow.AgentRevisionKey, revision *member.AgentRevision) {
		s.mention(uuid.Nil, revision.CreatedByID)
	},
}

// AgentRevision finds a revision of an agent. People have none, so number 0 finds nothing.
func (l *Loaders) AgentRevision(key workflow.AgentRevisionKey) (*member.AgentRevision, error) {
	if key.Number == 0 {
		return nil, nil
	}
	if shown, err := l.showsMember(key.AgentID); !shown {
		return nil, err
	}
	if known, found := l.db.CachedAgentRevision(key); found {
		return known, nil
	}
	return agentRevisionsByKey.load(l.Shared, key, (*seen).namedAgentRevisions)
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
	s.eachDecision(func(decision *workflow.Decision) { name(decision.DeciderID, decision.AgentRevision) })
	s.eachStep(func(_ *workflow.Run, step *workflow.Step) { name(step.RunnerID, step.RunnerRevision) })
	return named
}

// AgentRevisionAuthor finds who saved a revision of an agent, or nil where that is not known.
func (l *Loaders) AgentRevisionAuthor(revision *member.AgentRevision) (*member.Member, error) {
	// A revision that came from the cache has not been seen. Loading it sees it and its siblings, so their authors share a batch.
	key := workflow.AgentRevisionKey{AgentID: revision.AgentID, Number: revision.Number}
	if _, err := agentRevisionsByKey.load(l.Shared, key, (*seen).namedAgentRevisions); err != nil {
		return nil, err
	}
	return l.Member(revision.CreatedByID)
}

// AgentRevisionOf finds the instructions that an agent decided under. A decision that was
// stored before they were kept has those of its seat, unless the seat has changed hands.
func (l *Loaders) AgentRevisionOf(decision *workflow.Decision) (*member.AgentRevision, error) {
	key := workflow.AgentRevisionKey{AgentID: decision.DeciderID, Number: decision.AgentRevision}
	if key.Number == 0 && decision.DeciderType == member.KindAgent {
		seat, err := l.Seat(workflow.Key{RunID: decision.RunID, Number: decision.SeatNumber})
		if seat == nil || seat.HolderID != decision.DeciderID {
			return nil, err
		}
		key.Number = seat.AgentRevision
	}
	return l.AgentRevision(key)
}

// AgentRevisionPage lists an agent's revisions, newest first.
func (l *Loaders) AgentRevisionPage(agent *member.Member, window Window) (*Page[*member.AgentRevision], error) {
	bounds, err := window.check(l.limits, "agent revision")
	if err != nil {
		return nil, err
	}
	numbersOf, err := bounds.countdown()
	if err != nil {
		return nil, err
	}
	keysOf := func(agent *member.Member) []workflow.AgentRevisionKey {
		return mapped(numbersOf(agent.RevisionNumber), func(number int) workflow.AgentRevisionKey {
			return workflow.AgentRevisionKey{AgentID: agent.ID, Number: number}
		})
	}
	ofEachAgent := func(s *seen) []workflow.AgentRevisionKey {
		return append(slices.Concat(mapped(s.members, keysOf)...), keysOf(agent)...)
	}
	revisions, err := all(keysOf(agent), func(key workflow.AgentRevisionKey) (*member.AgentRevision, error) {
		return agentRevisionsByKey.load(l.Shared, key, ofEachAgent)
	})
	return newPage(bounds, revisions, func(revision *member.AgentRevision) string { return strconv.Itoa(revision.Number) }, counted(agent.RevisionNumber)), err
}
