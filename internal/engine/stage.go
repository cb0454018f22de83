package engine

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/groupcommit"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// stage holds one job's outcomes until the job is known to succeed as a whole.
type stage struct {
	*batch
	// ctx is the caller's.
	ctx    context.Context
	env    workflow.Env
	staged []*workflow.Outcome
	// made starts as the batch's count, and replaces it if the outcomes are kept.
	made newRuns
	// accepted runs if the outcomes are kept.
	accepted func()
}

// try checks the caller again, now that the space's lock is held, and decides their work. A panic fails this job alone.
func (s *stage) try(r request) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if s.env.Principal, err = r.caller.principal(s.facts, s.env.Now); err != nil {
		return err
	}
	return r.decide(s)
}

// run returns a locked run as the jobs so far have left it.
func (s *stage) run(runID uuid.UUID) (*workflow.Run, error) {
	for _, outcome := range slices.Backward(s.staged) {
		if outcome.Writes.Run.ID == runID {
			return outcome.Writes.Run, nil
		}
	}
	if write := s.writes[runID]; write != nil {
		return write.Run(), nil
	}
	if run := s.tx.Locked[runID]; run != nil {
		return run, nil
	}
	if s.tx.Busy[runID] {
		return nil, groupcommit.ErrBusy
	}
	if err := s.tx.Damaged[runID]; err != nil {
		return nil, err
	}
	return nil, workflow.NotFound("run", id.Run.Format(runID))
}

// keep stages what the rules returned, unless they refused, and returns the answer.
func (s *stage) keep(outcome *workflow.Outcome, refusal error) (Result, error) {
	if refusal != nil {
		return Result{}, refusal
	}
	s.staged = append(s.staged, outcome.Flat()...)
	return Result{outcome.Answer, s.tx.Catalog}, nil
}

// A transaction creates at most this many children, with this much input. The rest wait for a later one.
const (
	maxChildren   = 200
	maxChildBytes = 16 << 20
)

// newRuns counts the runs that are created, whose IDs must sort in that order, and the children among them.
type newRuns struct{ all, children, childBytes int }

func (s *stage) newRunID() uuid.UUID {
	s.made.all++
	return id.At(s.env.Now, s.made.all-1)
}

// newChild implements workflow.Env.NewChild.
func (s *stage) newChild(inputBytes int) uuid.UUID {
	if s.made.children >= maxChildren || s.made.childBytes >= maxChildBytes {
		return uuid.Nil
	}
	s.made.children, s.made.childBytes = s.made.children+1, s.made.childBytes+inputBytes
	return s.newRunID()
}

// accept makes the staged outcomes part of the batch.
func (s *stage) accept() {
	for _, outcome := range s.staged {
		runID := outcome.Writes.Run.ID
		if s.writes[runID] == nil {
			s.writes[runID] = &store.RunWrite{}
		}
		s.writes[runID].Writes = append(s.writes[runID].Writes, outcome.Writes)
		s.effects = append(s.effects, outcome.Effects...)
		s.facts.learn(outcome.Writes)
	}
	if s.created = s.made; s.accepted != nil {
		s.accepted()
	}
}
