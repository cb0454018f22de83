package sandbox

import (
	"encoding/binary"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Start creates a run.
func (s *Space) Start(by member.Principal, start *workflow.Start) (*workflow.Outcome, error) {
	check := s.Limits.Check()
	start.Prepare(check)
	return s.transact(by, check, func(env workflow.Env, newRunID func() uuid.UUID) (*workflow.Outcome, error) {
		return start.Create(newRunID(), env)
	})
}

// Retry creates a run that goes on from another.
func (s *Space) Retry(by member.Principal, retry *workflow.Retry) (*workflow.Outcome, error) {
	check := s.Limits.Check()
	oldID := retry.Prepare(check)
	return s.transact(by, check, func(env workflow.Env, newRunID func() uuid.UUID) (*workflow.Outcome, error) {
		return retry.Create(newRunID(), func() (*workflow.Run, error) { return s.requireRun(oldID) }, env)
	})
}

// Apply gives a command to the run that it names.
func (s *Space) Apply(by member.Principal, command workflow.Command) (*workflow.Outcome, error) {
	check := s.Limits.Check()
	runID := command.Prepare(check)
	return s.transact(by, check, func(env workflow.Env, _ func() uuid.UUID) (*workflow.Outcome, error) {
		run, err := s.requireRun(runID)
		if err != nil {
			return nil, err
		}
		return workflow.Apply(run, command, env)
	})
}

func (s *Space) requireRun(runID uuid.UUID) (*workflow.Run, error) {
	if run := s.Run(runID); run != nil {
		return run, nil
	}
	return nil, workflow.NotFound("run", id.Run.Format(runID))
}

type decision func(env workflow.Env, newRunID func() uuid.UUID) (*workflow.Outcome, error)

// transact decides again and again until no fact is missing, and then stores the outcome.
func (s *Space) transact(by member.Principal, check *limits.Checker, decide decision) (*workflow.Outcome, error) {
	if err := check.Err(); err != nil {
		return nil, err
	}
	facts := &lateFacts{Space: s, loaded: map[question]bool{}}
	for {
		runs, children := len(s.runIDs), 0
		newRunID := func() uuid.UUID {
			runs++
			return RunID(runs)
		}
		env := workflow.Env{Now: s.Now, Principal: by, Facts: s, Limits: s.Limits, NewChild: func(int) uuid.UUID {
			if children++; children > s.ChildrenAtOnce {
				return uuid.Nil
			}
			return newRunID()
		}}
		if s.LateFacts {
			env.Facts = facts
		}
		outcome, err := decide(env, newRunID)
		if facts.load() {
			continue
		}
		if err != nil {
			return nil, err
		}
		s.commit(outcome.Flat())
		return outcome, nil
	}
}

// RunID is the ID of a space's nth run, counted from 1.
func RunID(number int) (runID uuid.UUID) {
	binary.BigEndian.PutUint64(runID[8:], uint64(number))
	return runID
}

// RunNumber is the inverse of RunID.
func RunNumber(runID uuid.UUID) int { return int(binary.BigEndian.Uint64(runID[8:])) }
