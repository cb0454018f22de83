package workflow

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// Retry asks for a new run that goes on from a failed or canceled one.
type Retry struct {
	RunID          string
	IdempotencyKey string
	// RevisionNumber is nil for the run's own revision.
	RevisionNumber *int
	// Cancel ends a run that is in flight, and so moves it.
	Cancel bool
	memo
}

// Prepare tidies the text and names the run to retry.
func (c *Retry) Prepare(check *limits.Checker) uuid.UUID {
	check.Name("idempotencyKey", &c.IdempotencyKey)
	return runOf(check, id.Run, "run", c.RunID)
}

func (c *Retry) request() Request {
	request := Request{Key: c.IdempotencyKey}
	if request.Key != "" {
		if request.Digest = "retry " + c.RunID; c.RevisionNumber != nil || c.Cancel {
			request.Digest += " " + string(jsontext.Must([]any{c.RevisionNumber, c.Cancel}))
		}
	}
	return request
}

// Create makes a retry with the given ID, and starts it unless the old run never left its hold.
// The old run changes only in a move, but the caller must hold its lock, and lockedRun returns it.
// A repeated idempotency key is answered without it.
func (c *Retry) Create(runID uuid.UUID, lockedRun func() (*Run, error), env Env) (*Outcome, error) {
	if err := env.Principal.Require(member.AccessMember, "retrying a run"); err != nil {
		return nil, err
	}
	if outcome, err := c.request().asRepeat(env); outcome != nil || err != nil {
		return outcome, err
	}
	old, err := lockedRun()
	if err != nil {
		return nil, err
	}
	who := env.Principal.Member
	flow, err := c.authorize(old, who, env.Facts)
	if err != nil {
		return nil, err
	}
	revision, plan, err := old.retryRevision(c.RevisionNumber, flow, env.Facts)
	if err != nil {
		return nil, err
	}
	var moved []*Outcome
	placeInQueue := old.Slot.Entry().Since
	if c.Cancel && !old.Status.Ended() {
		ending, err := endForMove(old, revision.Number, env)
		if err != nil {
			return nil, err
		}
		old, moved = ending.Answer.Run, []*Outcome{ending}
	}
	if err := cmp.Or(old.indexed().mayRetry(who, flow, env.Facts), requireRunnable(flow, revision, plan, env.Facts)); err != nil {
		return nil, err
	}
	t := create(&Run{
		ID: runID, WorkflowID: old.WorkflowID, Revision: revision.Number, Title: old.Title, IssueID: old.IssueID, Input: old.Input,
		RetryOfID: old.ID, EarlierStarters: old.starters(), Priority: old.Priority, Parent: old.Parent.forRetry(), Lineage: old.lineage(),
		Issued: Counters{Seats: old.Issued.Seats, Seatings: old.Issued.Seatings, Payloads: old.Issued.Payloads},
	}, plan, c.request(), env)
	t.memo, t.inheritedPayloads, t.others, t.placeInQueue = &c.memo, old.Issued.Payloads, moved, placeInQueue
	if err := t.goOnFrom(newSuccession(old, plan), c.Cancel || c.RevisionNumber != nil); err != nil {
		return nil, err
	}
	return t.finish(), nil
}

// goOnFrom gives a new retry all that it takes over. keepsProgress adds the votes and signals of steps that had not ended.
func (t *turn) goOnFrom(from *succession, keepsProgress bool) error {
	old := from.old
	t.copyPayloads(old.Input)
	if t.Revision == old.Revision {
		t.Labels = old.Labels
	} else if err := cmp.Or(t.checkInput(t.read(t.Input)), t.setLabels(old.givenLabels())); err != nil {
		return err
	}
	if err := cmp.Or(t.pinChildren(), t.carrySeats(from)); err != nil {
		return err
	}
	if old.Slot != nil {
		t.Slot = &Slot{Name: old.Slot.Name, State: SlotReleased}
	}
	if held := old.StartedAt.IsZero(); !held {
		t.startRun()
	}
	for index, fate := range from.fates {
		if t.carryOver(from, index); keepsProgress && fate.untouched {
			t.carryProgress(from, index)
		}
	}
	t.writes.CopiedPayloads = adding(nil, t.writes.CopiedPayloads...)
	return nil
}

// authorize refuses a member who may not retry the run at all, or not in this way.
func (c *Retry) authorize(old *Run, who *member.Member, facts Facts) (*blueprint.Workflow, error) {
	flow := facts.Workflow(id.Workflow.Format(old.WorkflowID))
	if flow == nil {
		return nil, NotFound("run", old.NodeID())
	}
	if err := cmp.Or(old.requireReader(flow.Access, who), old.requireStarterOrEditor(flow.Access, who, "retrying someone else's run")); err != nil {
		return nil, err
	}
	if c.RevisionNumber != nil || c.Cancel {
		return flow, flow.Access.Require(who, member.AccessEditor, "moving a run, or retrying it on another revision,")
	}
	return flow, nil
}

// retryRevision finds the revision that a retry would run. number is nil for the run's own.
func (r *Run) retryRevision(number *int, flow *blueprint.Workflow, facts RevisionFacts) (blueprint.RevisionKey, *definition.Plan, error) {
	if number == nil || r.Redacted() {
		return r.RevisionKey(), r.Plan, r.refuseRedacted()
	}
	key := blueprint.RevisionKey{WorkflowID: flow.ID, Number: *number}
	switch {
	case key.Number > flow.RevisionNumber:
		return key, nil, flow.NoRevision(key.Number).With("field", "revisionNumber")
	case key.Number <= r.Revision:
		return key, nil, fault.Invalid("revisionNumber", "the run is of revision %d, and revision %d is not newer; leave the number out to retry on its own", r.Revision, key.Number)
	}
	revision, plan := facts.Revision(key), facts.Plan(key)
	if revision == nil || plan == nil || revision.Status != blueprint.Published {
		return key, nil, fault.New(fault.InvalidState, "revision %d of %q was not published; choose one that was", key.Number, flow.Key)
	}
	if problems := plan.CheckMembers(facts.Member); len(problems) > 0 {
		return key, nil, definition.Refusal(problems)
	}
	return key, plan, nil
}

func (r *Run) mayRetry(who *member.Member, flow *blueprint.Workflow, facts Facts) error {
	if r.Status != RunFailed && r.Status != RunCanceled {
		return fault.New(fault.InvalidState, "the run is %s; only a failed or canceled run can be retried", r.Status)
	}
	if r.Parent != nil && r.Parent.Refused {
		return fault.New(fault.InvalidState, "the run's input was refused, so it never started; mend the cause and retry its parent")
	}
	if err := r.refuseEvasion(who, "retry the run", facts, func(int) bool { return true }); err != nil {
		return err
	}
	if !flow.Access.MayEdit(who) {
		if action := r.retryNeedsEditor(who, flow, facts); action != "" {
			return flow.Access.Require(who, member.AccessEditor, action)
		}
	}
	switch retryID := facts.RetryOf(r.ID); {
	case retryID == uuid.Nil:
	case flow.Access.MayReadAll(who):
		return fault.New(fault.InvalidState, "the run was already retried as %s; retry that one instead", id.Run.Format(retryID))
	default:
		return fault.New(fault.InvalidState, "the run was already retried")
	}
	return cmp.Or(requireStarter(flow, who), requirePublished(flow))
}

// retryNeedsEditor names what makes a retry more than its starter could do by starting afresh, or returns "".
func (r *Run) retryNeedsEditor(who *member.Member, flow *blueprint.Workflow, facts Facts) (action string) {
	if r.Parent != nil {
		return "retrying a child run apart from its parent"
	}
	if r.wasReviewed() {
		return "retrying a run that has been reviewed"
	}
	if r.Revision != flow.RevisionNumber {
		if newest := facts.Plan(flow.Newest()); newest == nil || !newest.SameRules(r.Plan) {
			return "retrying a run whose definition has changed since"
		}
	}
	if stopperID := r.stoppedBy(facts); stopperID != uuid.Nil && stopperID != who.ID {
		return "retrying a run that someone else stopped"
	}
	return ""
}

// wasReviewed reports whether a decision stands, or a review has passed, in the run or in a child that has ended.
func (r *Run) wasReviewed() bool {
	return len(r.ActiveDecisions) > 0 || slices.ContainsFunc(r.Latest, func(step *Step) bool {
		return step.Children.Reviewed || (step.Closed != nil && step.Status == StepSucceeded)
	})
}

// stoppedBy finds who canceled an ended run or failed it by hand, or did so to the child that failed it. It returns zero if nobody did.
func (r *Run) stoppedBy(facts Facts) uuid.UUID {
	failedByItself := func(step *Step) bool { return step.Status == StepFailed && !r.passed(step) }
	for _, step := range r.Latest {
		if failedByItself(step) && step.Children.StoppedByID != uuid.Nil {
			return step.Children.StoppedByID
		}
	}
	if r.FixedOutcome != "" || (r.Status == RunFailed && slices.ContainsFunc(r.Latest, failedByItself)) {
		return r.StoppedByID
	}
	// With no finally steps, the run's last event is the one that stopped it.
	return cmp.Or(facts.Event(Key{r.ID, r.Version}), &Event{}).ActorID
}
