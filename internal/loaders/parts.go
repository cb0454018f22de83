package loaders

import (
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/workflow"
)

// History is read later than the run that it belongs to. Whatever the run's
// live state holds is taken from there, and what is newer than it is left out.

// StepRun finds any round of any step.
func (l *Loaders) StepRun(ref workflow.StepRef) (*workflow.StepRun, error) {
	run, err := l.Run(ref.RunID)
	if run == nil {
		return nil, err
	}
	return l.StepOf(run, ref.StepKey)
}

// StepOf finds a round of one of a run's steps.
func (l *Loaders) StepOf(run *workflow.Run, key workflow.StepKey) (*workflow.StepRun, error) {
	if key.Index >= len(run.Latest) || key.Round < 1 || key.Round > run.Latest[key.Index].Round {
		return nil, nil
	}
	if latest := run.Latest[key.Index]; latest.Round == key.Round {
		return run.StepRun(latest), nil
	}
	past, err := l.pastSteps.load(l, workflow.StepRef{RunID: run.ID, StepKey: key}, (*seen).namedPastSteps, noting(l, l.db.PastSteps, (*seen).seePastStep))
	if past == nil {
		return nil, err
	}
	return run.StepRun(past), err
}

// Reviewed lists the rounds of the tasks that a review judges.
func (l *Loaders) Reviewed(review *workflow.StepRun) ([]*workflow.StepRun, error) {
	return all(review.Subjects, func(key workflow.StepKey) (*workflow.StepRun, error) { return l.StepOf(review.Run, key) })
}

func (s *seen) seePastStep(ref workflow.StepRef, step *workflow.Step) {
	s.pastSteps = append(s.pastSteps, pastStep{ref.RunID, step})
}

// namedPastSteps lists the rounds that something seen leads to, and that are known to be past.
func (s *seen) namedPastSteps() []workflow.StepRef {
	named := slices.Clone(s.stepRefs)
	s.eachStep(func(runID uuid.UUID, step *workflow.Step) {
		for _, key := range append(slices.Clip(step.Subjects), workflow.StepKey{Index: step.Index, Round: step.Round - 1}) {
			named = append(named, workflow.StepRef{RunID: runID, StepKey: key})
		}
	})
	for _, event := range s.events {
		named = append(named, workflow.StepRef{RunID: event.RunID, StepKey: event.Step})
	}
	runs := map[uuid.UUID]*workflow.Run{}
	for _, run := range s.runs {
		runs[run.ID] = run
	}
	return slices.DeleteFunc(named, func(ref workflow.StepRef) bool {
		run := runs[ref.RunID]
		return run == nil || ref.Round < 1 || ref.Index >= len(run.Latest) || ref.Round >= run.Latest[ref.Index].Round
	})
}

// StepRunByTask finds the step run of a task ID, the server's or an outside one.
func (l *Loaders) StepRunByTask(taskID string) (*workflow.StepRun, error) {
	parsed, ours := id.Task.Parse(taskID)
	if !ours {
		return l.stepRunByOutsideID(workflow.OutsideTask, taskID)
	}
	step, err := l.StepRun(workflow.RefOf(parsed))
	if step == nil || step.LastAttempt == 0 || parsed.Numbers[2] > step.TasksIssued {
		return nil, err
	}
	return step, nil
}

// StepRunByTaskRun finds the step run of any attempt.
func (l *Loaders) StepRunByTaskRun(taskRunID string) (*workflow.StepRun, error) {
	parsed, ours := id.Attempt.Parse(taskRunID)
	if !ours {
		return l.stepRunByOutsideID(workflow.OutsideTaskRun, taskRunID)
	}
	run, err := l.Run(parsed.UUID)
	if run == nil {
		return nil, err
	}
	attempts, err := l.attempts(run)
	for _, attempt := range attempts {
		if attempt.Serial == parsed.Numbers[0] {
			return l.StepOf(run, attempt.Step.StepKey)
		}
	}
	return nil, err
}

func (l *Loaders) stepRunByOutsideID(kind workflow.OutsideKind, value string) (*workflow.StepRun, error) {
	key := workflow.OutsideKey{Kind: kind, Value: limits.Storable(value)}
	found, err := l.db.OutsideIDs(l.ctx, []workflow.OutsideKey{key})
	if err != nil || found[key] == nil {
		return nil, err
	}
	return l.StepRun(found[key].Step)
}

// Steps lists each step's latest round or, with history, every round, oldest first within a step.
func (l *Loaders) Steps(run *workflow.Run, history bool) ([]*workflow.StepRun, error) {
	steps := slices.Clone(run.Latest)
	if history && slices.ContainsFunc(steps, func(step *workflow.Step) bool { return step.Round > 1 }) {
		past, err := l.pastStepsOf.load(l, run.ID, (*seen).loadedRunIDs, noting(l, l.db.PastStepsOf, func(s *seen, runID uuid.UUID, steps []*workflow.Step) {
			for _, step := range steps {
				ref := workflow.StepRef{RunID: runID, StepKey: step.Key()}
				s.seePastStep(ref, step)
				l.pastSteps.prime(ref, step)
			}
		}))
		if err != nil {
			return nil, err
		}
		past = slices.DeleteFunc(slices.Clone(past), func(step *workflow.Step) bool { return step.Round >= run.Latest[step.Index].Round })
		steps = append(past, steps...)
		slices.SortStableFunc(steps, func(a, b *workflow.Step) int { return a.Index - b.Index })
	}
	return mapped(steps, run.StepRun), nil
}

// Attempts lists a step run's attempts, oldest first.
func (l *Loaders) Attempts(step *workflow.StepRun) ([]*workflow.Attempt, error) {
	if step.LastAttempt == 0 {
		return nil, nil
	}
	attempts, err := l.attempts(step.Run)
	return slices.DeleteFunc(attempts, func(attempt *workflow.Attempt) bool { return attempt.Step.StepKey != step.Key() }), err
}

func (l *Loaders) attempts(run *workflow.Run) ([]*workflow.Attempt, error) {
	ended, err := l.attemptsOf.load(l, run.ID, (*seen).loadedRunIDs, noting(l, l.db.EndedAttemptsOf, func(s *seen, _ uuid.UUID, attempts []*workflow.Attempt) {
		for _, attempt := range attempts {
			s.memberIDs = append(s.memberIDs, attempt.MemberID)
		}
	}))
	var running []*workflow.Attempt
	for _, step := range run.Latest {
		for _, task := range step.Tasks {
			if task.Live != nil {
				running = append(running, task.Live)
			}
		}
	}
	return asOfRun(running, ended, run.Issued.Attempts, func(attempt *workflow.Attempt) int { return attempt.Serial }), err
}

// asOfRun merges a run's live parts with the stored ones that it had issued, by number.
func asOfRun[T any](live, stored []T, issued int, number func(T) int) []T {
	parts := slices.DeleteFunc(slices.Concat(live, stored), func(part T) bool { return number(part) > issued })
	slices.SortStableFunc(parts, func(a, b T) int { return number(a) - number(b) })
	return slices.CompactFunc(parts, func(a, b T) bool { return number(a) == number(b) })
}

// Seat finds a seat, removed or not. Number 0 is none.
func (l *Loaders) Seat(key workflow.Key) (*workflow.Seat, error) {
	if key.Number == 0 {
		return nil, nil
	}
	run, err := l.Run(key.RunID)
	if run == nil {
		return nil, err
	}
	if seat := run.Seat(key.Number); seat != nil {
		return seat, nil
	}
	return l.seats.load(l, key, (*seen).namedSeats, noting(l, l.db.Seats, func(s *seen, _ workflow.Key, seat *workflow.Seat) {
		s.memberIDs = append(s.memberIDs, seat.HolderID)
	}))
}

func (s *seen) namedSeats() []workflow.Key {
	named := slices.Clone(s.seats)
	for _, run := range s.runs {
		for _, decision := range run.ActiveDecisions {
			named = append(named, workflow.Key{RunID: run.ID, Number: decision.SeatNumber})
		}
	}
	for _, event := range s.events {
		named = append(named, workflow.Key{RunID: event.RunID, Number: event.SeatNumber})
	}
	return named
}

// Decision finds a decision, superseded or not. Number 0 is none.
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
	return l.decisions.load(l, key, (*seen).namedDecisions, noting(l, l.db.Decisions, func(s *seen, _ workflow.Key, decision *workflow.Decision) {
		s.seeDecision(decision)
	}))
}

func (s *seen) seeDecision(decision *workflow.Decision) {
	s.memberIDs = append(s.memberIDs, decision.DeciderID)
	s.seats = append(s.seats, workflow.Key{RunID: decision.RunID, Number: decision.SeatNumber})
	s.stepRefs = append(s.stepRefs, workflow.StepRef{RunID: decision.RunID, StepKey: decision.Step})
}

func (s *seen) namedDecisions() []workflow.Key {
	named := slices.Clone(s.decisions)
	s.eachStep(func(_ uuid.UUID, step *workflow.Step) {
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
	stored, err := l.decisionsOf.load(l, run.ID, (*seen).loadedRunIDs, noting(l, l.db.DecisionsOf, func(s *seen, _ uuid.UUID, decisions []*workflow.Decision) {
		for _, decision := range decisions {
			s.seeDecision(decision)
		}
	}))
	return asOfRun(run.ActiveDecisions, stored, run.Issued.Decisions, func(decision *workflow.Decision) int { return decision.Number }), err
}

// ExpectNodes says that these objects are about to be asked for.
func (l *Loaders) ExpectNodes(nodes []id.ID) error {
	if len(nodes) > l.limits.PageSize {
		return limits.Exceeded("max-page-size", l.limits.PageSize, "there are %d ids", len(nodes)).With("field", "ids")
	}
	l.note(func(s *seen) {
		for _, node := range nodes {
			key := workflow.Key{RunID: node.UUID, Number: node.Numbers[0]}
			switch node.Kind {
			case id.Member:
				s.memberIDs = append(s.memberIDs, node.UUID)
			case id.AgentRevision:
				s.agentRevisions = append(s.agentRevisions, workflow.AgentRevisionKey{AgentID: node.UUID, Number: key.Number})
			case id.Token:
				s.tokenIDs = append(s.tokenIDs, node.UUID)
			case id.Workflow:
				s.workflowRefs = append(s.workflowRefs, id.Workflow.Format(node.UUID))
			case id.Revision:
				s.revisions = append(s.revisions, blueprint.RevisionKey{WorkflowID: node.UUID, Number: key.Number})
			case id.StepRun:
				s.runIDs, s.stepRefs = append(s.runIDs, node.UUID), append(s.stepRefs, workflow.RefOf(node))
			case id.Seat:
				s.runIDs, s.seats = append(s.runIDs, node.UUID), append(s.seats, key)
			case id.Decision:
				s.runIDs, s.decisions = append(s.runIDs, node.UUID), append(s.decisions, key)
			case id.Event:
				s.runIDs, s.eventKeys = append(s.runIDs, node.UUID), append(s.eventKeys, key)
			case id.Run:
				s.runIDs = append(s.runIDs, node.UUID)
			}
		}
	})
	return nil
}
