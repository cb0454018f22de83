package workflow_test

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/compiler"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

// failer is what testing.T, testing.B and rapid.T have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// world stands in for the engine and the store around one run at a time. Like
// them, it answers each question late, and keeps only what survives as JSON.
type world struct {
	t       failer
	began   time.Time
	now     time.Time
	limits  limits.Limits
	members map[uuid.UUID]*member.Member
	flow    blueprint.Workflow
	plans   []*definition.Plan
	// plan is the revision of run.
	plan *definition.Plan
	run  *workflow.Run
	// earlier is the run that was played before this one.
	earlier *workflow.Run
	runs    int

	openReviews map[string]int
	lease       workflow.Lease
	payloads    map[workflow.Key]jsontext.Value
	pastSteps   map[workflow.StepRef]*workflow.Step
	attempts    map[workflow.Key]*workflow.Attempt
	decisions   map[workflow.Key]*workflow.Decision
	outsideIDs  map[workflow.OutsideKey]*workflow.OutsideID
	requests    map[string]*workflow.Request
	retries     map[uuid.UUID]uuid.UUID
	lastEvents  map[uuid.UUID]*workflow.Event
	// statuses are those of the revisions, and revisedAt when each agent was revised.
	statuses  map[int]blueprint.Status
	revisedAt map[uuid.UUID][]time.Time
	lastClaim *workflow.ClaimedTask
	witness   witness
}

func newWorld(t failer) *world {
	began := time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)
	w := &world{
		t: t, began: began, now: began, limits: limits.Default(),
		members: map[uuid.UUID]*member.Member{}, openReviews: map[string]int{},
		payloads: map[workflow.Key]jsontext.Value{}, pastSteps: map[workflow.StepRef]*workflow.Step{},
		attempts: map[workflow.Key]*workflow.Attempt{}, decisions: map[workflow.Key]*workflow.Decision{},
		outsideIDs: map[workflow.OutsideKey]*workflow.OutsideID{},
		requests:   map[string]*workflow.Request{}, retries: map[uuid.UUID]uuid.UUID{},
		lastEvents: map[uuid.UUID]*workflow.Event{}, statuses: map[int]blueprint.Status{}, revisedAt: map[uuid.UUID][]time.Time{},
		flow: blueprint.Workflow{Key: "test", Name: "Test", Status: blueprint.Published},
	}
	// testdata/README.md lists these for readers of the scripts.
	w.addUser("root", member.AccessAdmin)
	w.addUser("eve", member.AccessEditor)
	w.addUser("ed", member.AccessEditor)
	w.addUser("ana", member.AccessMember)
	w.addUser("ben", member.AccessMember, "legal")
	w.addUser("cleo", member.AccessMember, "legal")
	w.addUser("dan", member.AccessMember, "finance", "legal")
	w.addUser("fay", member.AccessMember, "finance")
	w.addUser("vic", member.AccessViewer)
	for handle, groups := range map[string][]string{"writer": nil, "critic": {"bots"}, "checker": {"bots"}} {
		agent := w.addUser(handle, member.AccessMember, groups...)
		agent.Kind, agent.RevisionNumber = member.KindAgent, 1
	}
	return w
}

func idOf(handle string) uuid.UUID { return uuid.NewSHA1(uuid.Nil, []byte(handle)) }

func (w *world) addUser(handle string, access member.Access, groups ...string) *member.Member {
	user := &member.Member{ID: idOf(handle), Kind: member.KindUser, Handle: handle, Access: access, Groups: groups, Active: true}
	w.members[user.ID] = user
	w.witness.sawGroups(user)
	return user
}

// Member implements workflow.Roster.
func (w *world) Member(memberID uuid.UUID) *member.Member { return w.members[memberID] }

// Workflow implements workflow.Roster.
func (w *world) Workflow(string) *blueprint.Workflow { return &w.flow }

// define saves a new revision of the workflow.
func (w *world) define(text string) {
	w.t.Helper()
	compiled, err := compiler.Compile(text, w.limits, func(refs, _ []string) (definition.Roster, error) {
		roster := definition.Roster{Members: map[string]*member.Member{}}
		for _, ref := range refs {
			roster.Members[ref] = w.members[idOf(ref)]
		}
		return roster, nil
	})
	plan, problems := compiled.Plan, compiled.Problems
	if plan == nil {
		w.t.Fatalf("the definition does not compile: %v %+v\n%s", err, problems, text)
	}
	stored, err := plan.Encode()
	if err == nil {
		plan, err = definition.Decode(stored)
	}
	if err != nil {
		w.t.Fatalf("store the plan: %v", err)
	}
	w.plans, w.flow.RevisionNumber = append(w.plans, plan), len(w.plans)+1
	w.statuses[w.flow.RevisionNumber] = w.flow.Status
}

func (w *world) apply(actor *member.Member, command workflow.Command) (*workflow.Outcome, error) {
	check := w.limits.Check()
	if command.Prepare(check); check.Err() != nil {
		return nil, check.Err()
	}
	return w.transact(actor, func(env workflow.Env) (*workflow.Outcome, error) { return workflow.Apply(w.run, command, env) })
}

func (w *world) start(actor *member.Member, start *workflow.Start) (*workflow.Outcome, error) {
	check := w.limits.Check()
	if start.Prepare(check); check.Err() != nil {
		return nil, check.Err()
	}
	return w.transact(actor, func(env workflow.Env) (*workflow.Outcome, error) {
		return start.Create(w.nextRunID(), env)
	})
}

func (w *world) retry(actor *member.Member, old *workflow.Run, key string) (*workflow.Outcome, error) {
	retry := &workflow.Retry{RunID: old.NodeID(), IdempotencyKey: key}
	retry.Prepare(w.limits.Check())
	return w.transact(actor, func(env workflow.Env) (*workflow.Outcome, error) {
		return retry.Create(w.nextRunID(), func() (*workflow.Run, error) { return old, nil }, env)
	})
}

// principal takes a nil member for the server.
func principal(actor *member.Member) member.Principal {
	if actor == nil {
		return member.Server()
	}
	return member.Principal{Member: actor, Via: member.ViaToken, TokenID: idOf("token of " + actor.Handle)}
}

func (w *world) nextRunID() uuid.UUID { return uuid.UUID{15: byte(w.runs + 1)} }

// transact decides again and again until no fact is missing, then stores the outcome and checks the invariants.
func (w *world) transact(actor *member.Member, decide func(workflow.Env) (*workflow.Outcome, error)) (*workflow.Outcome, error) {
	before := encode(w.run)
	known := &facts{world: w, loaded: map[question]bool{}}
	for {
		outcome, err := decide(workflow.Env{Now: w.now, Principal: principal(actor), Facts: known, Limits: w.limits})
		if known.load() {
			continue
		}
		if after := encode(w.run); after != before {
			w.t.Fatalf("the state that was passed in changed:\n%s\n%s", before, after)
		}
		if err != nil {
			return nil, err
		}
		switch writes := outcome.Writes; {
		case writes != nil:
			w.store(writes)
			w.check(actor, writes)
		case outcome.Answer.Run == nil: // An idempotency key found an earlier run.
		case encode(outcome.Answer.Run) != before:
			w.t.Fatalf("a change would not be stored:\n%s\n%s", before, encode(outcome.Answer.Run))
		default:
			w.check(actor, &workflow.Writes{Before: w.run, Run: w.run})
		}
		return outcome, nil
	}
}

// rows are a run's live state as the store holds it.
type rows struct {
	Run       *workflow.Run
	Steps     []*workflow.Step
	Seats     []*workflow.Seat
	Decisions []*workflow.Decision
}

func rowsOf(run *workflow.Run) rows {
	return rows{run, run.Latest, append([]*workflow.Seat{}, run.LiveSeats...), append([]*workflow.Decision{}, run.ActiveDecisions...)}
}

func encode(run *workflow.Run) string {
	if run == nil {
		return ""
	}
	return string(jsontext.Must(rowsOf(run)))
}

func throughJSON[T any](t failer, value T) (stored T) {
	if err := json.Unmarshal(jsontext.Must(value), &stored); err != nil {
		t.Fatalf("read back %T: %v", value, err)
	}
	return stored
}

func (w *world) store(writes *workflow.Writes) {
	runID := writes.Run.ID
	if writes.New {
		w.earlier, w.plan = w.run, writes.Run.Plan
	}
	key := func(number int) workflow.Key { return workflow.Key{RunID: runID, Number: number} }
	stored := throughJSON(w.t, rowsOf(writes.Run))
	w.run = stored.Run
	w.run.ID, w.run.AsOf, w.run.Latest, w.run.LiveSeats, w.run.ActiveDecisions = runID, w.now, stored.Steps, stored.Seats, stored.Decisions
	w.run.SetPlan(w.plan)
	for _, seat := range stored.Seats {
		seat.RunID = runID
	}
	for _, decision := range slices.Concat(throughJSON(w.t, writes.SupersededDecisions), stored.Decisions) {
		decision.RunID, w.decisions[key(decision.Number)] = runID, decision
	}
	for _, number := range writes.DeletedDecisions {
		delete(w.decisions, key(number))
	}
	for _, step := range throughJSON(w.t, writes.PastSteps) {
		w.pastSteps[workflow.StepRef{RunID: runID, StepKey: step.Key()}] = step
	}
	for _, attempt := range throughJSON(w.t, writes.EndedAttempts) {
		if w.attempts[key(attempt.Serial)] != nil {
			w.t.Fatalf("attempt %d ended twice", attempt.Serial)
		}
		w.attempts[key(attempt.Serial)] = attempt
	}
	for _, payload := range writes.Payloads {
		w.payloads[key(payload.Number)] = payload.Text
	}
	for _, number := range writes.CopiedPayloads {
		w.payloads[key(number)] = w.payloads[workflow.Key{RunID: w.run.RetryOfID, Number: number}]
	}
	for _, outside := range writes.OutsideIDs {
		w.outsideIDs[outside.OutsideKey] = &outside
	}
	for _, event := range writes.Events {
		w.lastEvents[runID] = &event
	}
	if writes.Lease != nil {
		w.lease = *writes.Lease
	}
	if writes.New {
		w.runs, w.lease = w.runs+1, workflow.Lease{}
		w.requests[writes.Request.Key], w.retries[w.run.RetryOfID] = &writes.Request, runID
	}
}

// value reads a stored input or output.
func (w *world) value(blob workflow.Blob, pointer string) jsontext.Value {
	whole := blob.Text
	if blob.Payload != 0 {
		if whole = w.payloads[workflow.Key{RunID: w.run.ID, Number: blob.Payload}]; len(whole) != blob.Size {
			w.t.Fatalf("payload %d has %d of its %d bytes", blob.Payload, len(whole), blob.Size)
		}
	}
	part, _ := whole.At(pointer)
	return part
}

// history lists the run's decisions, superseded ones included, oldest first.
func (w *world) history() []*workflow.Decision {
	all := slices.SortedFunc(maps.Values(w.decisions), func(a, b *workflow.Decision) int { return a.Number - b.Number })
	return slices.DeleteFunc(all, func(decision *workflow.Decision) bool { return decision.RunID != w.run.ID })
}
