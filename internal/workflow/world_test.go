package workflow_test

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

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
	plan    *definition.Plan
	run     *workflow.Run
	runs    int

	openReviews map[string]int
	lease       workflow.Lease
	payloads    map[workflow.Key]jsontext.Value
	pastSteps   map[workflow.StepRef]*workflow.Step
	attempts    map[workflow.Key]*workflow.Attempt
	decisions   map[workflow.Key]*workflow.Decision
	outsideIDs  map[workflow.OutsideKey]*workflow.OutsideID
	lastClaim   *workflow.ClaimedTask
	witness     witness
}

func newWorld(t failer) *world {
	began := time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)
	w := &world{
		t: t, began: began, now: began, limits: limits.Default(),
		members: map[uuid.UUID]*member.Member{}, openReviews: map[string]int{},
		payloads: map[workflow.Key]jsontext.Value{}, pastSteps: map[workflow.StepRef]*workflow.Step{},
		attempts: map[workflow.Key]*workflow.Attempt{}, decisions: map[workflow.Key]*workflow.Decision{},
		outsideIDs: map[workflow.OutsideKey]*workflow.OutsideID{},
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
		w.plan, err = definition.Decode(stored)
	}
	if err != nil {
		w.t.Fatalf("store the plan: %v", err)
	}
}

func (w *world) apply(actor *member.Member, command workflow.Command) (*workflow.Outcome, error) {
	check := w.limits.Check()
	if command.Prepare(check); check.Err() != nil {
		return nil, check.Err()
	}
	if actor != nil {
		if err := actor.Require(command.Access()); err != nil {
			return nil, err
		}
	}
	return w.transact(actor, func(env workflow.Env) (*workflow.Outcome, error) { return workflow.Apply(w.run, command, env) })
}

func (w *world) start(actor *member.Member, start *workflow.Start) (*workflow.Outcome, error) {
	check := w.limits.Check()
	if start.Prepare(check); check.Err() != nil {
		return nil, check.Err()
	}
	return w.transact(actor, func(env workflow.Env) (*workflow.Outcome, error) {
		return start.Create(w.nextRunID(), workflow.Blueprint{Revision: 1, Name: "Test", Plan: w.plan}, env)
	})
}

func (w *world) retry(actor *member.Member) (*workflow.Outcome, error) {
	retry := &workflow.Retry{RunID: w.run.NodeID()}
	retry.Prepare(w.limits.Check())
	return w.transact(actor, func(env workflow.Env) (*workflow.Outcome, error) { return retry.Create(w.nextRunID(), w.run, env) })
}

func (w *world) nextRunID() uuid.UUID { return uuid.UUID{15: byte(w.runs + 1)} }

// transact decides again and again until no fact is missing, then stores the outcome and checks the invariants.
func (w *world) transact(actor *member.Member, decide func(workflow.Env) (*workflow.Outcome, error)) (*workflow.Outcome, error) {
	before := encode(w.run)
	known := &facts{world: w, loaded: map[question]bool{}}
	for {
		outcome, err := decide(workflow.Env{Now: w.now, Actor: actor, Facts: known, Limits: w.limits})
		if known.load() {
			continue
		}
		if after := encode(w.run); after != before {
			w.t.Fatalf("the state that was passed in changed:\n%s\n%s", before, after)
		}
		if err != nil {
			return nil, err
		}
		if outcome.Changed() {
			w.store(outcome)
		} else if after := encode(outcome.Run); after != before {
			w.t.Fatalf("a change would not be stored:\n%s\n%s", before, after)
		}
		w.check(actor, outcome)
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

func (w *world) store(outcome *workflow.Outcome) {
	runID := outcome.Run.ID
	key := func(number int) workflow.Key { return workflow.Key{RunID: runID, Number: number} }
	stored := throughJSON(w.t, rowsOf(outcome.Run))
	w.run = stored.Run
	w.run.ID, w.run.AsOf, w.run.Latest, w.run.LiveSeats, w.run.ActiveDecisions = runID, w.now, stored.Steps, stored.Seats, stored.Decisions
	w.run.SetPlan(w.plan)
	for _, seat := range stored.Seats {
		seat.RunID = runID
	}
	for _, decision := range slices.Concat(throughJSON(w.t, outcome.SupersededDecisions), stored.Decisions) {
		decision.RunID, w.decisions[key(decision.Number)] = runID, decision
	}
	for _, number := range outcome.DeletedDecisions {
		delete(w.decisions, key(number))
	}
	for _, step := range throughJSON(w.t, outcome.PastSteps) {
		w.pastSteps[workflow.StepRef{RunID: runID, StepKey: step.Key()}] = step
	}
	for _, attempt := range throughJSON(w.t, outcome.EndedAttempts) {
		if w.attempts[key(attempt.Serial)] != nil {
			w.t.Fatalf("attempt %d ended twice", attempt.Serial)
		}
		w.attempts[key(attempt.Serial)] = attempt
	}
	for _, payload := range outcome.Payloads {
		w.payloads[key(payload.Number)] = payload.Text
	}
	for _, number := range outcome.CopiedPayloads {
		w.payloads[key(number)] = w.payloads[workflow.Key{RunID: w.run.RetryOfID, Number: number}]
	}
	for _, outside := range outcome.OutsideIDs {
		w.outsideIDs[outside.OutsideKey] = &outside
	}
	if outcome.Lease != nil {
		w.lease = *outcome.Lease
	}
	if outcome.New {
		w.runs, w.lease = w.runs+1, workflow.Lease{}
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

// facts answers with the zero value until a question has been loaded. With no loaded map, it answers at once.
type facts struct {
	world  *world
	loaded map[question]bool
	asked  []question
}

type question struct {
	kind string
	key  any
}

func (f *facts) load() (wasMissing bool) {
	for _, asked := range f.asked {
		f.loaded[asked], wasMissing = true, true
	}
	f.asked = nil
	return wasMissing
}

func late[K comparable, V any](f *facts, kind string, key K, answer V) (zero V) {
	if f.loaded == nil || f.loaded[question{kind, key}] {
		return answer
	}
	f.asked = append(f.asked, question{kind, key})
	return zero
}

func (f *facts) Member(memberID uuid.UUID) *member.Member {
	return late(f, "member", memberID, f.world.members[memberID])
}

func (f *facts) MemberByRef(ref string) *member.Member {
	return late(f, "ref", ref, f.world.members[idOf(ref)])
}

func (f *facts) Candidates(group string) []workflow.Candidate {
	var candidates []workflow.Candidate
	for _, m := range f.world.members {
		if m.InGroup(group) {
			candidates = append(candidates, workflow.Candidate{Member: m, OpenReviews: f.world.openReviews[m.Handle]})
		}
	}
	return late(f, "candidates", group, candidates)
}

func (f *facts) Payload(key workflow.Key) jsontext.Value {
	return late(f, "payload", key, f.world.payloads[key])
}

func (f *facts) PastStep(ref workflow.StepRef) *workflow.Step {
	return late(f, "step", ref, f.world.pastSteps[ref])
}

func (f *facts) EndedAttempt(key workflow.Key) *workflow.Attempt {
	return late(f, "attempt", key, f.world.attempts[key])
}

func (f *facts) Decision(key workflow.Key) *workflow.Decision {
	return late(f, "decision", key, f.world.decisions[key])
}

func (f *facts) DecisionsAt(ref workflow.StepRef) []*workflow.Decision {
	elsewhere := func(decision *workflow.Decision) bool { return decision.Step != ref.StepKey }
	return late(f, "decisions", ref, slices.DeleteFunc(f.world.history(), elsewhere))
}

func (f *facts) OutsideID(key workflow.OutsideKey) *workflow.OutsideID {
	return late(f, "outside", key, f.world.outsideIDs[key])
}

func (f *facts) Lease(runID uuid.UUID) workflow.Lease { return late(f, "lease", runID, f.world.lease) }
