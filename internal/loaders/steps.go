package loaders

import (
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// A run's history is read later than its live state. So that an answer shows one
// instant, a part is taken from the live state if it is there, and stored parts that are newer are left out.

var (
	pastStepsByRef = &relation[workflow.StepRef, *workflow.Step]{
		fetch: fromStore(store.Reader.PastSteps),
		see: func(s *seen, ref workflow.StepRef, step *workflow.Step) {
			s.pastSteps = append(s.pastSteps, pastStep{ref.RunID, step})
		},
	}
	pastStepsOfRun = &relation[uuid.UUID, []*workflow.Step]{
		fetch: func(s *Shared, runIDs []uuid.UUID) (map[uuid.UUID][]*workflow.Step, error) {
			found, err := s.db.PastStepsOf(s.ctx, runIDs)
			for runID, steps := range found {
				for _, step := range steps {
					pastStepsByRef.prime(s, workflow.StepRef{RunID: runID, StepKey: step.Key()}, step)
				}
			}
			return found, err
		},
		see: func(s *seen, runID uuid.UUID, steps []*workflow.Step) {
			for _, step := range steps {
				s.pastSteps = append(s.pastSteps, pastStep{runID, step})
			}
		},
	}
)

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
	past, err := pastStepsByRef.load(l.Shared, workflow.StepRef{RunID: run.ID, StepKey: key}, (*seen).namedPastSteps)
	if past == nil {
		return nil, err
	}
	return run.StepRun(past), err
}

// Reviewed lists the rounds of the tasks that a review judges.
func (l *Loaders) Reviewed(review *workflow.StepRun) ([]*workflow.StepRun, error) {
	return all(review.Subjects, func(key workflow.StepKey) (*workflow.StepRun, error) { return l.StepOf(review.Run, key) })
}

// namedPastSteps lists the rounds that something seen leads to, and that are known to be past.
func (s *seen) namedPastSteps() []workflow.StepRef {
	named := slices.Clone(s.stepRefs)
	s.eachStep(func(run *workflow.Run, step *workflow.Step) {
		for _, key := range append(slices.Clip(step.Subjects), workflow.StepKey{Index: step.Index, Round: step.Round - 1}) {
			named = append(named, workflow.StepRef{RunID: run.ID, StepKey: key})
		}
	})
	for _, event := range s.events {
		named = append(named, workflow.StepRef{RunID: event.RunID, StepKey: event.Step})
	}
	runs := s.runsByID()
	return slices.DeleteFunc(named, func(ref workflow.StepRef) bool {
		run := runs[ref.RunID]
		return run == nil || ref.Round < 1 || ref.Index >= len(run.Latest) || ref.Round >= run.Latest[ref.Index].Round
	})
}

// Steps lists each step's latest round or, with history, every round, oldest first within a step.
func (l *Loaders) Steps(run *workflow.Run, history bool) ([]*workflow.StepRun, error) {
	steps := slices.Clone(run.Latest)
	if history && slices.ContainsFunc(steps, func(step *workflow.Step) bool { return step.Round > 1 }) {
		past, err := pastStepsOfRun.load(l.Shared, run.ID, (*seen).loadedRunIDs)
		if err != nil {
			return nil, err
		}
		past = slices.DeleteFunc(slices.Clone(past), func(step *workflow.Step) bool { return step.Round >= run.Latest[step.Index].Round })
		steps = append(past, steps...)
		slices.SortStableFunc(steps, func(a, b *workflow.Step) int { return a.Index - b.Index })
	}
	return mapped(steps, run.StepRun), nil
}
