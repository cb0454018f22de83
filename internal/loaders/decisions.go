package loaders

import (
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

var (
	decisionsByKey = &relation[workflow.Key, *workflow.Decision]{
		fetch: fromStore(store.Reader.Decisions),
		see:   func(s *seen, _ workflow.Key, decision *workflow.Decision) { s.seeDecision(decision) },
	}
	decisionsOfRun = &relation[uuid.UUID, []*workflow.Decision]{
		fetch: fromStore(store.Reader.DecisionsOf),
		see: func(s *seen, _ uuid.UUID, decisions []*workflow.Decision) {
			for _, decision := range decisions {
				s.seeDecision(decision)
			}
		},
	}
)

// Decision finds a decision, superseded or not. Number 0 finds nothing.
func (l *Loaders) Decision(key workflow.Key) (*workflow.Decision, error) {
	if key.Number == 0 {
		return nil, nil
	}
	// A ballot that retryRun carried over names a decision of an earlier run.
	run, err := l.loadRun(key.RunID, func(s *seen) []uuid.UUID {
		return append(mapped(s.namedDecisions(), func(key workflow.Key) uuid.UUID { return key.RunID }), s.runIDs...)
	})
	if run == nil {
		return nil, err
	}
	if decision := run.ActiveDecision(key.Number); decision != nil {
		return decision, nil
	}
	return decisionsByKey.load(l.Shared, key, (*seen).namedDecisions)
}

func (s *seen) seeDecision(decision *workflow.Decision) {
	s.storedDecisions = append(s.storedDecisions, decision)
	s.mention(decision.RunID, decision.DeciderID)
	s.seats = append(s.seats, workflow.Key{RunID: decision.RunID, Number: decision.SeatNumber})
	s.stepRefs = append(s.stepRefs, workflow.StepRef{RunID: decision.RunID, StepKey: decision.Step})
}

func (s *seen) namedDecisions() []workflow.Key {
	named := slices.Clone(s.decisions)
	s.eachStep(func(_ *workflow.Run, step *workflow.Step) {
		for ballot := range step.Closed.AllBallots() {
			named = append(named, workflow.Key{RunID: ballot.RunID, Number: ballot.DecisionNumber})
		}
	})
	for _, event := range s.events {
		named = append(named, workflow.Key{RunID: event.RunID, Number: event.DecisionNumber})
	}
	return slices.DeleteFunc(named, func(key workflow.Key) bool { return key.Number == 0 })
}

// Decisions lists a run's decisions, oldest first. The caller may change the list.
func (l *Loaders) Decisions(run *workflow.Run, includeSuperseded bool) ([]*workflow.Decision, error) {
	if !includeSuperseded || run.Issued.Decisions == len(run.ActiveDecisions) {
		return slices.Clone(run.ActiveDecisions), nil
	}
	stored, err := decisionsOfRun.load(l.Shared, run.ID, (*seen).loadedRunIDs)
	return asOfRun(run.ActiveDecisions, stored, run.Issued.Decisions, func(decision *workflow.Decision) int { return decision.Number }), err
}
