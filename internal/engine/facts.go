package engine

import (
	"context"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// facts answers a batch's questions from memory, and notes those that it cannot,
// so that one statement of each kind loads them for all the jobs.
type facts struct {
	batch *batch
	// incomplete and unwritten say why the job being decided must be decided again: after a load, or in a later batch.
	incomplete, unwritten bool
	loads                 []func(context.Context) error

	members     table[uuid.UUID, *member.Member]
	memberRefs  table[string, *member.Member]
	tokens      table[uuid.UUID, *member.Token]
	candidates  table[string, []workflow.Candidate]
	workflows   table[string, *blueprint.Workflow]
	plans       table[blueprint.RevisionKey, *definition.Plan]
	requests    table[string, *store.Request]
	retries     table[uuid.UUID, uuid.UUID]
	outsideIDs  table[workflow.OutsideKey, *workflow.OutsideID]
	payloads    table[workflow.Key, jsontext.Value]
	pastSteps   table[workflow.StepRef, *workflow.Step]
	attempts    table[workflow.Key, *workflow.Attempt]
	decisions   table[workflow.Key, *workflow.Decision]
	decisionsAt table[workflow.StepRef, []*workflow.Decision]
	leases      table[uuid.UUID, workflow.Lease]
}

func newFacts(b *batch) *facts {
	f, tx := &facts{batch: b}, b.tx
	f.members.open(f, tx.Members).share(&tx.Catalog.Members)
	f.tokens.open(f, tx.Tokens).share(&tx.Catalog.Tokens)
	f.workflows.open(f, tx.Workflows).share(&tx.Catalog.Workflows)
	f.plans.open(f, tx.Plans).peek = tx.CachedPlan
	f.memberRefs.open(f, tx.MembersByRef)
	f.candidates.open(f, tx.Candidates)
	f.requests.open(f, tx.Requests)
	f.retries.open(f, tx.Retries)
	f.outsideIDs.open(f, tx.OutsideIDs)
	f.payloads.open(f, tx.Payloads)
	f.pastSteps.open(f, tx.PastSteps)
	f.attempts.open(f, tx.EndedAttempts)
	f.decisions.open(f, tx.Decisions)
	f.decisionsAt.open(f, tx.DecisionsAt)
	f.leases.open(f, tx.LockLeases)
	return f
}

func (f *facts) load(ctx context.Context) error {
	loads := f.loads
	f.loads = nil
	for _, load := range loads {
		if err := load(ctx); err != nil {
			return err
		}
	}
	return nil
}

// learn adds what an accepted outcome will store and never change.
func (f *facts) learn(outcome *workflow.Outcome, request *store.Request) {
	run := outcome.Run
	if request.Key != "" {
		f.requests.set(request.Key, request)
	}
	if outcome.New && run.RetryOfID != uuid.Nil {
		f.retries.set(run.RetryOfID, run.ID)
	}
	for i, outside := range outcome.OutsideIDs {
		f.outsideIDs.set(outside.OutsideKey, &outcome.OutsideIDs[i])
	}
	for _, payload := range outcome.Payloads {
		f.payloads.set(workflow.Key{RunID: run.ID, Number: payload.Number}, payload.Text)
	}
}

// history reads what is stored of a run, which is out of date once this batch has written to it.
func history[K comparable, V any](t *table[K, V], runID uuid.UUID, key K) (value V) {
	if t.facts.batch.writes[runID] != nil {
		t.facts.unwritten = true
		return value
	}
	return t.get(key)
}

func (f *facts) Member(memberID uuid.UUID) *member.Member { return f.members.get(memberID) }

func (f *facts) MemberByRef(ref string) *member.Member { return f.memberRefs.get(ref) }

func (f *facts) Candidates(group string) []workflow.Candidate { return f.candidates.get(group) }

func (f *facts) Payload(key workflow.Key) jsontext.Value { return f.payloads.get(key) }

func (f *facts) OutsideID(key workflow.OutsideKey) *workflow.OutsideID { return f.outsideIDs.get(key) }

func (f *facts) PastStep(ref workflow.StepRef) *workflow.Step {
	return history(&f.pastSteps, ref.RunID, ref)
}

func (f *facts) EndedAttempt(key workflow.Key) *workflow.Attempt {
	return history(&f.attempts, key.RunID, key)
}

func (f *facts) Decision(key workflow.Key) *workflow.Decision {
	return history(&f.decisions, key.RunID, key)
}

func (f *facts) DecisionsAt(ref workflow.StepRef) []*workflow.Decision {
	return history(&f.decisionsAt, ref.RunID, ref)
}

func (f *facts) Lease(runID uuid.UUID) workflow.Lease { return history(&f.leases, runID, runID) }

// table is one kind of fact. A key that names nothing is known to have the zero value.
type table[K comparable, V any] struct {
	facts *facts
	fetch func(context.Context, []K) (map[K]V, error)
	// peek and keep reach a cache that outlives the batch.
	peek  func(K) (V, bool)
	keep  func(map[K]V)
	known map[K]V
	asked map[K]bool
}

func (t *table[K, V]) open(f *facts, fetch func(context.Context, []K) (map[K]V, error)) *table[K, V] {
	t.facts, t.fetch = f, fetch
	return t
}

func (t *table[K, V]) share(memo *store.Memo[K, V]) { t.peek, t.keep = memo.Get, memo.Remember }

func (t *table[K, V]) set(key K, value V) {
	if t.known == nil {
		t.known = map[K]V{}
	}
	t.known[key] = value
}

func (t *table[K, V]) get(key K) V {
	value, found := t.known[key]
	if !found && t.peek != nil {
		value, found = t.peek(key)
	}
	if !found {
		if t.asked == nil {
			t.asked = map[K]bool{}
			t.facts.loads = append(t.facts.loads, t.load)
		}
		t.asked[key], t.facts.incomplete = true, true
	}
	return value
}

func (t *table[K, V]) load(ctx context.Context) error {
	var keys []K
	for key := range t.asked {
		if _, learned := t.known[key]; !learned {
			keys = append(keys, key)
		}
	}
	t.asked = nil
	found, err := t.fetch(ctx, keys)
	if err != nil {
		return err
	}
	for _, key := range keys {
		t.set(key, found[key])
	}
	if t.keep != nil {
		t.keep(found)
	}
	return nil
}
