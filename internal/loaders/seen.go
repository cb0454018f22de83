package loaders

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// seen is what a set of loaders has met so far. A batch finds its siblings here.
type seen struct {
	// These have been loaded.
	runs      []*workflow.Run
	pastSteps []pastStep
	events    []*workflow.Event
	// storedDecisions were loaded apart from their runs.
	storedDecisions []*workflow.Decision
	members         []*member.Member
	workflows       []*blueprint.Workflow

	// These have been named by something loaded or by an argument, and may not be loaded yet.
	mentions                    []mention
	runIDs, tokenIDs            []uuid.UUID
	deliveryIDs, firedRunIDs    []uuid.UUID
	workflowRefs                []string
	revisions                   []blueprint.RevisionKey
	stepRefs                    []workflow.StepRef
	seats, decisions, eventKeys []workflow.Key
	agentRevisions              []workflow.AgentRevisionKey
	auditSeqs                   []int
	// logs are the small logs that have not been fetched, and logBytesAhead counts those that were fetched unasked.
	logs          []store.LogRange
	logBytesAhead int
}

type pastStep struct {
	runID uuid.UUID
	step  *workflow.Step
}

// mention is a member whom something names.
type mention struct {
	// in is the run that names the member, and zero if it is something else that does.
	in, memberID uuid.UUID
}

func (s *seen) mention(in uuid.UUID, memberIDs ...uuid.UUID) {
	for _, memberID := range memberIDs {
		s.mentions = append(s.mentions, mention{in, memberID})
	}
}

// note reads or adds to what has been seen, under its lock.
func (s *Shared) note(use func(*seen)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	use(&s.seen)
}

// eachStep visits the latest round of each step of each run, and the past rounds that have been loaded.
func (s *seen) eachStep(visit func(*workflow.Run, *workflow.Step)) {
	for _, run := range s.runs {
		for _, step := range run.Latest {
			visit(run, step)
		}
	}
	if len(s.pastSteps) == 0 {
		return
	}
	runs := s.runsByID()
	for _, past := range s.pastSteps {
		if run := runs[past.runID]; run != nil {
			visit(run, past.step)
		}
	}
}

// eachDecision visits each run's active decisions, and the others that have been loaded.
func (s *seen) eachDecision(visit func(*workflow.Decision)) {
	for _, run := range s.runs {
		for _, decision := range run.ActiveDecisions {
			visit(decision)
		}
	}
	for _, decision := range s.storedDecisions {
		visit(decision)
	}
}

func (s *seen) runsByID() map[uuid.UUID]*workflow.Run { return zip(s.loadedRunIDs(), s.runs) }

// eachMention visits every member whom something seen names, some more than once.
func (s *seen) eachMention(visit func(in, memberID uuid.UUID)) {
	for _, named := range s.mentions {
		visit(named.in, named.memberID)
	}
	for _, run := range s.runs {
		visit(run.ID, run.CreatedByID)
		for _, memberID := range append(run.Involved(), blueprint.Mentioned(run.Plan)...) {
			visit(run.ID, memberID)
		}
		for _, decision := range run.ActiveDecisions {
			visit(run.ID, decision.DeciderID)
		}
	}
	s.eachStep(func(run *workflow.Run, step *workflow.Step) {
		visit(run.ID, step.RunnerID)
		visit(run.ID, step.CompletedByID)
		for _, question := range step.Questions {
			visit(run.ID, question.AskedByID)
			visit(run.ID, question.AskedOfID)
		}
		for ballot := range step.Closed.AllBallots() {
			visit(run.ID, ballot.HolderID)
		}
	})
	for _, event := range s.events {
		visit(event.RunID, event.ActorID)
		visit(event.RunID, event.MemberID)
	}
	for _, flow := range s.workflows {
		visit(uuid.Nil, flow.CreatedByID)
	}
}

// membersIn collects the members whom the chosen runs name.
func (s *seen) membersIn(chosen func(runID uuid.UUID) bool) map[uuid.UUID]bool {
	named := map[uuid.UUID]bool{}
	s.eachMention(func(in, memberID uuid.UUID) {
		if chosen(in) {
			named[memberID] = true
		}
	})
	return named
}

// size grows whenever eachMention has more to visit.
func (s *seen) size() int { return len(s.runs) + len(s.pastSteps) + len(s.events) + len(s.mentions) }

func (s *seen) loadedRunIDs() []uuid.UUID {
	return mapped(s.runs, func(run *workflow.Run) uuid.UUID { return run.ID })
}
