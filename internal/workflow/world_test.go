package workflow_test

import (
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/sandbox"
	"github.com/quorate-project/quorate/internal/workflow"
)

// failer is what testing.T, testing.B and rapid.T have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// world is a sandbox that answers each question late, and checks the invariants after each command.
type world struct {
	*sandbox.Space
	t     failer
	began time.Time
	// flow is the workflow that lines are about unless they name another.
	flow *blueprint.Workflow
	// presentID is the run that was last started or retried, and earlierID the one before it.
	presentID, earlierID uuid.UUID
	// run is the one that a line or a check is about.
	run *workflow.Run
	// holdsMail keeps messages until a line delivers them.
	holdsMail bool
	lastClaim *workflow.ClaimedTask
	// taskKeys are the idempotency keys that have been shown, in order.
	taskKeys []string
	witness  witness
}

func newWorld(t failer) *world {
	began := time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)
	w := &world{Space: sandbox.New(began), t: t, began: began}
	w.LateFacts, w.FixedOpenReviews = true, map[uuid.UUID]int{}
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

func idOf(handle string) uuid.UUID { return sandbox.MemberID(handle) }

func (w *world) addUser(handle string, access member.Access, groups ...string) *member.Member {
	user := w.PutMember(member.Member{Kind: member.KindUser, Handle: handle, Access: access, Groups: groups, Active: true})
	w.witness.sawGroups(user)
	return user
}

// define saves a new revision of the workflow "test".
func (w *world) define(text string) {
	w.t.Helper()
	w.flow = w.defineAs("test", text)
	w.flow.Name = "Test"
}

func (w *world) defineAs(key, text string) *blueprint.Workflow {
	w.t.Helper()
	compiled, err := w.Compile(text)
	if compiled.Plan == nil {
		w.t.Fatalf("the definition does not compile: %v %+v\n%s", err, compiled.Problems, text)
	}
	return w.Save(key, compiled.Plan)
}

func (w *world) apply(actor *member.Member, command workflow.Command) (*workflow.Outcome, error) {
	run := w.Run(command.Prepare(w.Limits.Check()))
	if run != nil {
		w.checkNarrowTurn(run, actor, command)
	}
	return w.transact(actor, run, func() (*workflow.Outcome, error) { return w.Apply(principal(actor), command) })
}

func (w *world) start(actor *member.Member, start *workflow.Start) (*workflow.Outcome, error) {
	return w.transact(actor, nil, func() (*workflow.Outcome, error) { return w.Start(principal(actor), start) })
}

func (w *world) retry(actor *member.Member, retry *workflow.Retry) (*workflow.Outcome, error) {
	return w.transact(actor, w.Run(retry.Prepare(w.Limits.Check())), func() (*workflow.Outcome, error) { return w.Retry(principal(actor), retry) })
}

// principal takes a nil member for the server.
func principal(actor *member.Member) member.Principal {
	if actor == nil {
		return member.Server()
	}
	return member.Principal{Member: actor, Via: member.ViaToken, TokenID: idOf("token of " + actor.Handle)}
}

// transact gives a command on a run, which is nil for a start, and checks each run that it changed.
func (w *world) transact(actor *member.Member, locked *workflow.Run, command func() (*workflow.Outcome, error)) (*workflow.Outcome, error) {
	before := encode(locked)
	outcome, err := command()
	if after := encode(locked); after != before {
		w.t.Fatalf("the state that was passed in changed:\n%s\n%s", before, after)
	}
	if err != nil {
		return nil, err
	}
	next := w.run
	switch writes := outcome.Writes; {
	case writes != nil && writes.New:
		w.earlierID, w.presentID, next = w.presentID, writes.Run.ID, writes.Run
	case writes != nil, outcome.Answer.Run == nil: // An idempotency key found an earlier run.
	case encode(outcome.Answer.Run) != before:
		w.t.Fatalf("a change would not be stored:\n%s\n%s", before, encode(outcome.Answer.Run))
	default:
		w.check(actor, &workflow.Writes{Before: locked, Run: locked})
	}
	for _, part := range outcome.Flat() {
		w.check(actor, part.Writes)
	}
	w.checkFamilies(outcome)
	w.run = w.Run(next.ID)
	return outcome, nil
}

// rows are a run's live state as the store holds it.
type rows struct {
	Run       *workflow.Run
	Steps     []*workflow.Step
	Seats     []*workflow.Seat
	Decisions []*workflow.Decision
}

func encode(run *workflow.Run) string {
	if run == nil {
		return ""
	}
	return string(jsontext.Must(rows{run, run.Latest, append([]*workflow.Seat{}, run.LiveSeats...), append([]*workflow.Decision{}, run.ActiveDecisions...)}))
}

// value reads a stored input or output.
func (w *world) value(blob workflow.Blob, pointer string) jsontext.Value {
	if whole := w.Value(w.run.ID, blob, ""); blob.Payload != 0 && len(whole) != blob.Size {
		w.t.Fatalf("payload %d has %d of its %d bytes", blob.Payload, len(whole), blob.Size)
	}
	return w.Value(w.run.ID, blob, pointer)
}
