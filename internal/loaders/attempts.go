package loaders

import (
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

var endedAttemptsOfRun = &relation[uuid.UUID, []*workflow.Attempt]{
	fetch: fromStore(store.Reader.EndedAttemptsOf),
	see: func(s *seen, runID uuid.UUID, attempts []*workflow.Attempt) {
		for _, attempt := range attempts {
			s.mention(runID, attempt.MemberID)
		}
	},
}

// Attempt finds an attempt, running or ended.
func (l *Loaders) Attempt(key workflow.Key) (*workflow.Attempt, error) {
	run, err := l.Run(key.RunID)
	if run == nil {
		return nil, err
	}
	if running := run.RunningAttempt(key.Number); running != nil {
		return running, nil
	}
	attempts, err := l.attempts(run)
	for _, attempt := range attempts {
		if attempt.Serial == key.Number {
			return attempt, err
		}
	}
	return nil, err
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
	ended, err := endedAttemptsOfRun.load(l.Shared, run.ID, (*seen).loadedRunIDs)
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

// asOfRun merges a run's live parts with its stored ones, in order of number. It leaves out any stored after the run was read.
func asOfRun[T any](live, stored []T, issued int, number func(T) int) []T {
	parts := slices.DeleteFunc(slices.Concat(live, stored), func(part T) bool { return number(part) > issued })
	slices.SortStableFunc(parts, func(a, b T) int { return number(a) - number(b) })
	return slices.CompactFunc(parts, func(a, b T) bool { return number(a) == number(b) })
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
	attempt, err := l.Attempt(workflow.Key{RunID: parsed.UUID, Number: parsed.Numbers[0]})
	if attempt == nil {
		return nil, err
	}
	return l.StepRun(attempt.Step)
}

// AttemptByTaskRun finds the attempt of a task run ID, the server's or an outside one.
func (l *Loaders) AttemptByTaskRun(taskRunID string) (*workflow.Attempt, error) {
	if parsed, ours := id.Attempt.Parse(taskRunID); ours {
		return l.Attempt(workflow.Key{RunID: parsed.UUID, Number: parsed.Numbers[0]})
	}
	user, err := l.outsideID(workflow.OutsideTaskRun, taskRunID)
	if err != nil || user == nil {
		return nil, err
	}
	return l.Attempt(workflow.Key{RunID: user.Step.RunID, Number: user.Attempt})
}

func (l *Loaders) stepRunByOutsideID(kind workflow.OutsideKind, value string) (*workflow.StepRun, error) {
	user, err := l.outsideID(kind, value)
	if err != nil || user == nil {
		return nil, err
	}
	return l.StepRun(user.Step)
}

func (l *Loaders) outsideID(kind workflow.OutsideKind, value string) (*workflow.OutsideID, error) {
	key := workflow.OutsideKey{Kind: kind, Value: limits.Storable(value)}
	found, err := l.db.OutsideIDs(l.ctx, []workflow.OutsideKey{key})
	return found[key], err
}
