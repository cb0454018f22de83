package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Reasons to leave a job for a later batch. Nothing of it has been written.
var (
	errBusy      = errors.New("another transaction holds the run")
	errUnwritten = errors.New("the job reads history that this batch has yet to write")
)

// soloTries is how often a job runs alone before a rollback is taken for a fault.
// It loses a race for a unique key at most once, since the next try finds the key.
const soloTries = 3

// run commits a batch and answers its jobs. After a definite rollback each job is tried alone.
func (e *Engine) run(spaceID uuid.UUID, jobs []taken) {
	joined, err := e.transact(spaceID, jobs, e.hasOffers())
	jobs = append(slices.Clip(jobs), joined...)
	retry := err != nil && fault.CodeOf(err) != fault.Unavailable
	for i, j := range jobs {
		own := err
		for try := 0; retry && try < soloTries && fault.CodeOf(own) == fault.Internal; try++ {
			_, own = e.transact(spaceID, jobs[i:i+1], false)
		}
		if own == nil {
			own = j.err
		}
		e.settle(spaceID, j.job, own)
	}
}

func (e *Engine) settle(spaceID uuid.UUID, j *job, err error) {
	busy := errors.Is(err, errBusy)
	if !busy && !errors.Is(err, errUnwritten) {
		j.answer(err)
		return
	}
	switch waited := time.Since(j.since); {
	case waited > e.Patience:
		j.answer(fault.New(fault.Unavailable, "the run has been busy for %s, and nothing was changed; try again", e.Patience))
	case busy:
		time.AfterFunc(min(waited/8, 50*time.Millisecond), func() { e.enqueue(spaceID, j) })
	default:
		e.enqueue(spaceID, j)
	}
}

// transact decides the jobs in one transaction and leaves each one's own error in it.
// With offers, waiting claims join for the tasks that are left. An INTERNAL error means that nothing was written.
func (e *Engine) transact(spaceID uuid.UUID, jobs []taken, offers bool) (joined []taken, err error) {
	// The batch shows in the trace of its first job, and outlives it.
	ctx, started := context.WithoutCancel(jobs[0].ctx), time.Now()
	defer func() { e.Observe(len(jobs)+len(joined), time.Since(started), err) }()
	defer recoverInto(&err)
	var named []uuid.UUID
	tasks := map[uuid.UUID]int{}
	for _, j := range jobs {
		if j.needs.runID != uuid.Nil {
			named = append(named, j.needs.runID)
		}
		if j.needs.tasks > 0 {
			tasks[j.viewer.Member.ID] += j.needs.tasks
		}
	}
	tx, err := e.Store.LockRuns(ctx, spaceID, named, tasks)
	if err != nil {
		return nil, err
	}
	defer tx.Close(ctx)
	b := &batch{engine: e, tx: tx, writes: map[uuid.UUID]*store.RunWrite{}, idle: map[uuid.UUID]bool{}}
	b.facts = newFacts(b)
	// Claims go last, so that they see the tasks that the other jobs make.
	for _, claims := range []bool{false, true} {
		phase := slices.DeleteFunc(slices.Clone(jobs), func(j taken) bool { return (j.needs.tasks > 0) != claims })
		if err := b.decideAll(ctx, phase); err != nil {
			return nil, err
		}
	}
	if offers {
		joined = e.takeOffers(b.readyRuns())
		if err := b.decideAll(ctx, slices.Clone(joined)); err != nil {
			return joined, err
		}
	}
	return joined, b.commit(ctx)
}

func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}

// batch is one transaction's work in progress.
type batch struct {
	engine *Engine
	tx     *store.RunTx
	facts  *facts
	writes map[uuid.UUID]*store.RunWrite
	// newRuns counts the new runs, whose IDs must sort in the order of their creation.
	newRuns int
	claims  claimState
	// idle are the agents with a claim that found nothing.
	idle map[uuid.UUID]bool
}

// decideAll decides the jobs that have their facts, loads what the others asked for, and goes round again.
func (b *batch) decideAll(ctx context.Context, jobs []taken) error {
	for len(jobs) > 0 {
		jobs = slices.DeleteFunc(jobs, func(j taken) bool { return b.decide(j.job) })
		if err := b.facts.load(ctx); err != nil {
			return err
		}
	}
	return nil
}

// decide reports false if the job asked for facts that are not loaded yet.
func (b *batch) decide(j *job) bool {
	if j.ctx.Err() != nil {
		j.err = gone(j.ctx)
		return true
	}
	s := &stage{batch: b, env: workflow.Env{Now: b.tx.Now, Facts: b.facts, Limits: b.engine.Limits}}
	b.facts.incomplete, b.facts.unwritten = false, false
	j.err = s.attempt(j)
	switch {
	case b.facts.unwritten:
		j.err = errUnwritten
	case b.facts.incomplete:
		return false
	case j.err == nil:
		s.accept()
	}
	return true
}

func (b *batch) commit(ctx context.Context) error {
	committed, err := b.tx.Commit(ctx, slices.Collect(maps.Values(b.writes)), slices.Collect(maps.Keys(b.idle)))
	if store.RolledBack(err) {
		return err
	}
	b.engine.Announce(committed.Change)
	if err != nil {
		// It may have landed, so it must never be tried again.
		return &fault.Error{Code: fault.Unavailable, Message: "the database did not confirm the commit; read again, or repeat the request if it is safe to repeat", Cause: err}
	}
	b.claims.finish(committed.NextReady)
	return nil
}

// stage holds one job's writes until the job is known to succeed as a whole.
type stage struct {
	*batch
	env    workflow.Env
	staged []*store.RunWrite
	// accepted runs if the writes are kept.
	accepted func()
}

// attempt checks the caller again, now that the space's lock is held, and decides their work.
func (s *stage) attempt(j *job) (err error) {
	defer recoverInto(&err)
	if viewer := j.viewer; viewer != nil {
		var token *member.Token
		if viewer.TokenID != uuid.Nil {
			token = s.facts.tokens.get(viewer.TokenID)
		}
		s.env.Actor = s.facts.Member(viewer.Member.ID)
		if err := viewer.Confirm(s.env.Actor, token, s.env.Now); err != nil {
			return err
		}
	}
	return j.decide(s)
}

// run returns a locked run as the jobs so far have left it.
func (s *stage) run(runID uuid.UUID) (*workflow.Run, error) {
	for _, write := range slices.Backward(s.staged) {
		if write.Run().ID == runID {
			return write.Run(), nil
		}
	}
	if write := s.writes[runID]; write != nil {
		return write.Run(), nil
	}
	if run := s.tx.Locked[runID]; run != nil {
		return run, nil
	}
	if s.tx.Busy[runID] {
		return nil, errBusy
	}
	if err := s.tx.Damaged[runID]; err != nil {
		return nil, err
	}
	return nil, workflow.NotFound("run", id.Run.Format(runID))
}

func (s *stage) write(outcome *workflow.Outcome, request store.Request) {
	if outcome.Changed() {
		s.staged = append(s.staged, &store.RunWrite{Outcomes: []*workflow.Outcome{outcome}, Request: request})
	}
}

func (s *stage) newRunID() uuid.UUID { return id.At(s.env.Now, s.newRuns+len(s.staged)) }

func (s *stage) accept() {
	for _, write := range s.staged {
		outcome := write.Outcomes[0]
		if earlier := s.writes[outcome.Run.ID]; earlier != nil {
			earlier.Outcomes = append(earlier.Outcomes, outcome)
		} else {
			s.writes[outcome.Run.ID] = write
		}
		if outcome.New {
			s.newRuns++
		}
		s.facts.learn(outcome, &write.Request)
	}
	if s.accepted != nil {
		s.accepted()
	}
}
