package engine

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// facts answers a batch's questions from memory, and notes those that it cannot,
// so that one statement of each kind loads them for all the jobs. Its answers include
// what the batch's accepted jobs have written, though that is not stored yet.
type facts struct {
	batch *batch
	loads []func(context.Context) error

	// stage is the job being decided. incomplete says that it must be decided again
	// after a load, and damage that it asked for something that cannot be read.
	stage      *stage
	incomplete bool
	damage     error

	members     table[uuid.UUID, *member.Member]
	memberRefs  table[string, *member.Member]
	tokens      table[uuid.UUID, *member.Token]
	groups      table[string, []*member.Member]
	openReviews table[uuid.UUID, int]
	workflows   table[string, *blueprint.Workflow]
	plans       table[blueprint.RevisionKey, store.StoredPlan]
	requests    table[string, *workflow.Request]
	retries     table[uuid.UUID, uuid.UUID]
	outsideIDs  table[workflow.OutsideKey, *workflow.OutsideID]
	payloads    table[workflow.Key, jsontext.Value]
	pastSteps   table[workflow.StepRef, *workflow.Step]
	attempts    table[workflow.Key, *workflow.Attempt]
	decisions   table[workflow.Key, *workflow.Decision]
	decisionsAt table[workflow.StepRef, []*workflow.Decision]
	leases      table[uuid.UUID, workflow.Lease]
	revisions   table[blueprint.RevisionKey, *blueprint.Revision]
	events      table[workflow.Key, *workflow.Event]
	agentsAt    table[workflow.AgentAt, int]
	flowFacts
}

func newFacts(b *batch) *facts {
	f, tx := &facts{batch: b}, b.tx
	f.members.open(f, tx.Members).share(&tx.Catalog.Members)
	f.tokens.open(f, tx.Tokens).share(&tx.Catalog.Tokens)
	f.workflows.open(f, tx.Workflows).share(&tx.Catalog.Workflows)
	f.plans.open(f, tx.Plans).peek = tx.CachedPlan
	f.memberRefs.open(f, tx.MembersByRef)
	f.groups.open(f, tx.GroupMembers).share(&tx.Catalog.Groups)
	f.openReviews.open(f, tx.OpenReviews)
	f.requests.open(f, tx.Requests)
	f.retries.open(f, tx.Retries)
	f.outsideIDs.open(f, tx.OutsideIDs)
	f.payloads.open(f, tx.Payloads)
	f.pastSteps.open(f, tx.PastSteps)
	f.attempts.open(f, tx.EndedAttempts)
	f.decisions.open(f, tx.Decisions)
	f.decisionsAt.open(f, tx.DecisionsAt)
	f.leases.open(f, tx.LockLeases)
	f.revisions.open(f, tx.Revisions)
	f.events.open(f, tx.EventsByKey)
	f.agentsAt.open(f, tx.AgentRevisionsAt)
	f.openFlowFacts(tx)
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

func (f *facts) beginStage(s *stage) { f.stage, f.incomplete, f.damage = s, false, nil }

// learn adds the history that an accepted job will store.
func (f *facts) learn(writes *workflow.Writes) {
	run := writes.Run
	key := func(number int) workflow.Key { return workflow.Key{RunID: run.ID, Number: number} }
	if writes.Request.Key != "" {
		f.requests.set(writes.Request.Key, &writes.Request)
	}
	if writes.New && run.RetryOfID != uuid.Nil {
		f.retries.set(run.RetryOfID, run.ID)
	}
	if writes.Lease != nil {
		f.leases.set(run.ID, *writes.Lease)
	}
	for i, outside := range writes.OutsideIDs {
		f.outsideIDs.set(outside.OutsideKey, &writes.OutsideIDs[i])
	}
	for _, payload := range writes.Payloads {
		f.payloads.set(key(payload.Number), payload.Text)
	}
	for key, item := range writes.Items {
		f.items.set(key, item)
	}
	for _, step := range writes.PastSteps {
		f.pastSteps.set(workflow.StepRef{RunID: run.ID, StepKey: step.Key()}, step)
	}
	for _, attempt := range writes.EndedAttempts {
		f.attempts.set(key(attempt.Serial), attempt)
	}
	for _, decision := range writes.SupersededDecisions {
		f.decisions.set(key(decision.Number), decision)
	}
	for _, number := range writes.DeletedDecisions {
		f.decisions.set(key(number), nil)
	}
}

func (f *facts) Member(memberID uuid.UUID) *member.Member { return f.members.get(memberID) }

func (f *facts) MemberByRef(ref string) *member.Member { return f.memberRefs.get(ref) }

func (f *facts) Group(name string) []*member.Member { return f.groups.get(name) }

func (f *facts) OpenReviews(memberID uuid.UUID) int { return f.openReviews.get(memberID) }

func (f *facts) Payload(key workflow.Key) jsontext.Value { return f.payloads.get(key) }

func (f *facts) OutsideID(key workflow.OutsideKey) *workflow.OutsideID { return f.outsideIDs.get(key) }

func (f *facts) PastStep(ref workflow.StepRef) *workflow.Step { return f.pastSteps.get(ref) }

func (f *facts) EndedAttempt(key workflow.Key) *workflow.Attempt { return f.attempts.get(key) }

func (f *facts) Decision(key workflow.Key) *workflow.Decision { return f.decisions.get(key) }

func (f *facts) Lease(runID uuid.UUID) workflow.Lease { return f.leases.get(runID) }

func (f *facts) Workflow(ref string) *blueprint.Workflow { return f.workflows.get(ref) }

func (f *facts) RetryOf(runID uuid.UUID) uuid.UUID { return f.retries.get(runID) }

func (f *facts) Revision(key blueprint.RevisionKey) *blueprint.Revision { return f.revisions.get(key) }

func (f *facts) AgentRevisionAt(key workflow.AgentAt) int { return f.agentsAt.get(key) }

// Event looks among the batch's own events first. They are too many to learn one by one.
func (f *facts) Event(key workflow.Key) *workflow.Event {
	if write := f.batch.writes[key.RunID]; write != nil {
		for _, writes := range write.Writes {
			if place := key.Number - writes.Before.Version - 1; place >= 0 && place < len(writes.Events) {
				return &writes.Events[place]
			}
		}
	}
	return f.events.get(key)
}

func (f *facts) Plan(key blueprint.RevisionKey) *definition.Plan {
	stored := f.plans.get(key)
	f.damage = cmp.Or(f.damage, stored.Damage)
	return stored.Plan
}

// Request also finds a key that an earlier start of the same job has used.
func (f *facts) Request(key string) *workflow.Request {
	for _, outcome := range f.stage.staged {
		if outcome.Writes.Request.Key == key {
			return &outcome.Writes.Request
		}
	}
	return f.requests.get(key)
}

// DecisionsAt lays the batch's changes to the decisions over the stored ones.
func (f *facts) DecisionsAt(ref workflow.StepRef) []*workflow.Decision {
	stored, write := f.decisionsAt.get(ref), f.batch.writes[ref.RunID]
	if write == nil {
		return stored
	}
	byNumber := map[int]*workflow.Decision{}
	put := func(decisions []*workflow.Decision) {
		for _, decision := range decisions {
			if decision.Step == ref.StepKey {
				byNumber[decision.Number] = decision
			}
		}
	}
	put(stored)
	put(write.Run().ActiveDecisions)
	for _, writes := range write.Writes {
		put(writes.SupersededDecisions)
		for _, number := range writes.DeletedDecisions {
			delete(byNumber, number)
		}
	}
	return slices.SortedFunc(maps.Values(byNumber), func(a, b *workflow.Decision) int { return a.Number - b.Number })
}
