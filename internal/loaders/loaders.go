// Package loaders makes every read, batched and scoped to one space.
//
// A batch never waits for company. The first load of a relation fetches it for
// every parent that has been seen, since a field asked of one element of a list
// is asked of them all. So the statements of a query depend on its shape alone.
package loaders

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/graph-gophers/dataloader/v7"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Source makes loaders.
type Source struct {
	Store  *store.Store
	Limits limits.Limits
	// MaxAnswerBytes also bounds the payloads that one answer reads.
	MaxAnswerBytes int
}

// For returns new loaders for a space. They remember all that they read, so each query, mutation field
// and change needs its own. They hold nothing that depends on the viewer, so subscribers may share them.
func (s *Source) For(ctx context.Context, spaceID uuid.UUID) *Loaders {
	return &Loaders{ctx: ctx, db: s.Store.In(spaceID), limits: &s.Limits, maxAnswerBytes: s.MaxAnswerBytes}
}

// Loaders are safe for concurrent use. What does not exist is nil, with no error.
type Loaders struct {
	// ctx carries a trace. Its end cancels no batch, which other callers may be waiting for.
	ctx    context.Context
	db     store.Reader
	limits *limits.Limits

	// payloadTurn lets one batch of payloads load at a time, and guards payloadBytes.
	payloadTurn                  sync.Mutex
	payloadBytes, maxAnswerBytes int

	mu   sync.Mutex
	seen seen
	// catalog is known to be current, from the stamp that came with a run.
	catalog *store.Catalog

	spaces         relation[struct{}, *member.Space]
	members        relation[uuid.UUID, *member.Member]
	agentRevisions relation[workflow.AgentRevisionKey, *member.AgentRevision]
	tokens         relation[uuid.UUID, *member.Token]
	workflows      relation[string, *blueprint.Workflow]
	revisions      relation[blueprint.RevisionKey, *blueprint.Revision]
	definitions    relation[blueprint.RevisionKey, string]
	plans          relation[blueprint.RevisionKey, *definition.Plan]
	runs           relation[uuid.UUID, loadedRun]
	retries        relation[uuid.UUID, uuid.UUID]
	leases         relation[uuid.UUID, workflow.Lease]
	pastSteps      relation[workflow.StepRef, *workflow.Step]
	pastStepsOf    relation[uuid.UUID, []*workflow.Step]
	attemptsOf     relation[uuid.UUID, []*workflow.Attempt]
	seats          relation[workflow.Key, *workflow.Seat]
	decisions      relation[workflow.Key, *workflow.Decision]
	decisionsOf    relation[uuid.UUID, []*workflow.Decision]
	payloads       relation[workflow.Key, jsontext.Value]
	events         relation[store.EventRange, []*workflow.Event]
	runPages       relation[workflowRuns, []uuid.UUID]
	runCounts      relation[workflowRuns, int]
}

// seen is what has been loaded or named so far: the parents whose relations a batch fetches.
type seen struct {
	runs      []*workflow.Run
	pastSteps []pastStep
	events    []*workflow.Event
	members   []*member.Member
	workflows []*blueprint.Workflow
	revisions []blueprint.RevisionKey
	// Named by something loaded, and not loaded yet.
	runIDs, memberIDs, tokenIDs []uuid.UUID
	workflowRefs                []string
	stepRefs                    []workflow.StepRef
	seats, decisions, eventKeys []workflow.Key
	agentRevisions              []workflow.AgentRevisionKey
}

type pastStep struct {
	runID uuid.UUID
	step  *workflow.Step
}

// note records what has been loaded.
func (l *Loaders) note(record func(*seen)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	record(&l.seen)
}

// eachStep visits the latest and the loaded past rounds of every run.
func (s *seen) eachStep(visit func(runID uuid.UUID, step *workflow.Step)) {
	for _, run := range s.runs {
		for _, step := range run.Latest {
			visit(run.ID, step)
		}
	}
	for _, past := range s.pastSteps {
		visit(past.runID, past.step)
	}
}

func (s *seen) loadedRunIDs() []uuid.UUID {
	return mapped(s.runs, func(run *workflow.Run) uuid.UUID { return run.ID })
}

// relation is one kind of read.
type relation[K comparable, V any] struct {
	thunks map[K]dataloader.Thunk[V]
}

// prime gives a relation a value that needs no read. The caller holds the lock.
func (r *relation[K, V]) prime(key K, value V) {
	if r.thunks == nil {
		r.thunks = map[K]dataloader.Thunk[V]{}
	}
	r.thunks[key] = func() (V, error) { return value, nil }
}

// load returns one value. If it has not been asked for yet, it is fetched at once with its siblings.
func (r *relation[K, V]) load(l *Loaders, key K, siblings func(*seen) []K, fetch func(context.Context, []K) (map[K]V, error)) (V, error) {
	l.mu.Lock()
	thunk := r.thunks[key]
	if thunk == nil {
		r.dispatch(l.ctx, append(slices.Clip(siblings(&l.seen)), key), fetch)
		thunk = r.thunks[key]
	}
	l.mu.Unlock()
	return thunk()
}

func alone[K any](*seen) []K { return nil }

func (r *relation[K, V]) dispatch(ctx context.Context, wanted []K, fetch func(context.Context, []K) (map[K]V, error)) {
	if r.thunks == nil {
		r.thunks = map[K]dataloader.Thunk[V]{}
	}
	var keys []K
	for _, key := range wanted {
		if _, asked := r.thunks[key]; !asked {
			r.thunks[key], keys = nil, append(keys, key)
		}
	}
	loader := dataloader.NewBatchedLoader(
		func(ctx context.Context, keys []K) []*dataloader.Result[V] {
			found, err := fetch(ctx, keys)
			return mapped(keys, func(key K) *dataloader.Result[V] { return &dataloader.Result[V]{Data: found[key], Error: err} })
		},
		// The batch fires when its last key arrives, so the wait never passes.
		dataloader.WithBatchCapacity[K, V](len(keys)), dataloader.WithInputCapacity[K, V](len(keys)),
		dataloader.WithWait[K, V](time.Hour), dataloader.WithCache[K, V](&dataloader.NoCache[K, V]{}),
	)
	for _, key := range keys {
		r.thunks[key] = loader.Load(ctx, key)
	}
}

// noting wraps a fetch so that what it finds is seen before anyone is handed it.
func noting[K comparable, V any](l *Loaders, fetch func(context.Context, []K) (map[K]V, error), record func(*seen, K, V)) func(context.Context, []K) (map[K]V, error) {
	return func(ctx context.Context, keys []K) (map[K]V, error) {
		found, err := fetch(ctx, keys)
		if err == nil {
			l.note(func(s *seen) {
				for key, value := range found {
					record(s, key, value)
				}
			})
		}
		return found, err
	}
}

func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// all loads each key in turn. The first load fetches the rest, if they have been seen.
func all[K, V any](keys []K, load func(K) (V, error)) ([]V, error) {
	values := make([]V, len(keys))
	for i, key := range keys {
		var err error
		if values[i], err = load(key); err != nil {
			return nil, err
		}
	}
	return values, nil
}
