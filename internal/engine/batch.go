package engine

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/groupcommit"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// batch is one transaction's work in progress.
type batch struct {
	engine  *Engine
	tx      *store.RunTx
	facts   *facts
	writes  map[uuid.UUID]*store.RunWrite
	effects []workflow.Effect
	created newRuns
	// delivered are the letters that the accepted jobs have applied.
	delivered []store.Letter
	claims    batchClaims
	// triggers is nil until a tick or delivery is decided.
	triggers *batchTriggers
}

// transact decides a batch's jobs in one transaction, as groupcommit.Config.Transact requires.
func (e *Engine) transact(jobs *groupcommit.Batch[request]) (err error) {
	// The batch shows in the trace of its first job, and outlives it.
	ctx, started := context.WithoutCancel(jobs.Jobs[0].Context()), time.Now()
	defer func() { e.Observe(len(jobs.Jobs), time.Since(started), err) }()
	var named []uuid.UUID
	for _, j := range jobs.Jobs {
		if j.Demand.Lock != uuid.Nil {
			named = append(named, j.Demand.Lock)
		}
	}
	commands, claims, tasksWanted := separateClaims(jobs.Jobs)
	tx, err := e.Store.LockRuns(ctx, jobs.Group, named, tasksWanted)
	if err != nil {
		return err
	}
	defer tx.Close(ctx)
	b := &batch{engine: e, tx: tx, writes: map[uuid.UUID]*store.RunWrite{}}
	b.facts = newFacts(b)
	if err := b.decideAll(ctx, commands); err != nil {
		return err
	}
	if err := b.decideClaims(ctx, jobs, claims); err != nil {
		return err
	}
	return b.commit(ctx)
}

// decideAll decides the jobs that have their facts, loads what the others asked for, and goes round again. It empties jobs.
func (b *batch) decideAll(ctx context.Context, jobs []*job) error {
	for len(jobs) > 0 {
		jobs = slices.DeleteFunc(jobs, b.decide)
		if err := b.facts.load(ctx); err != nil {
			return err
		}
	}
	return nil
}

// decide sets a job's Err. It reports false if the job asked for facts that are not loaded yet.
func (b *batch) decide(j *job) bool {
	if j.Err = j.Abandoned(); j.Err != nil {
		return true
	}
	s := &stage{batch: b, ctx: j.Context(), env: workflow.Env{Now: b.tx.Now, Facts: b.facts, Limits: b.engine.Limits, Signing: b.engine.Signer != nil}}
	s.made, s.env.NewChild, s.env.Catalog = b.created, s.newChild, b.tx.Catalog.Stamp()
	b.facts.beginStage(s)
	err := s.try(j.Work)
	if b.facts.incomplete {
		return false
	}
	if j.Err = cmp.Or(b.facts.damage, err); j.Err == nil {
		s.accept()
	}
	return true
}

func (b *batch) commit(ctx context.Context) error {
	if err := b.recordEffects(ctx); err != nil {
		return err
	}
	webhookLanes, err := b.recordNotices(ctx)
	if err != nil {
		return err
	}
	defer b.engine.Outbox.wake(webhookLanes)
	committed, err := b.tx.Commit(ctx, slices.Collect(maps.Values(b.writes)), b.claims.idleAgents())
	if store.RolledBack(err) {
		return err
	}
	b.engine.Announce(committed.Change)
	if err != nil {
		// It may have landed, so it must never be tried again.
		return &fault.Error{Code: fault.Unavailable, Message: "the database did not confirm the commit; read again, or repeat the request if it is safe to repeat", Cause: err}
	}
	if committed.Posted {
		b.engine.mailbox.Wake(committed.Change.SpaceID)
	}
	b.claims.noteQueues(committed.NextReady)
	return nil
}
