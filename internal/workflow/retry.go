package workflow

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// Retry asks for a new run that goes on from a failed or canceled one.
type Retry struct {
	RunID          string
	IdempotencyKey string
}

// Prepare tidies the text and names the run to retry.
func (c *Retry) Prepare(check *limits.Checker) uuid.UUID {
	check.Name("idempotencyKey", &c.IdempotencyKey)
	return runOf(check, id.Run, "run", c.RunID)
}

// Create makes a retry with the given ID, and starts it unless the old run never left its hold.
// The old run does not change, but the caller must hold its lock, and lockedRun returns it.
// A repeated idempotency key is answered without it.
func (c *Retry) Create(runID uuid.UUID, lockedRun func() (*Run, error), env Env) (*Outcome, error) {
	if err := env.Principal.Require(member.AccessMember, "retrying a run"); err != nil {
		return nil, err
	}
	request := Request{Key: c.IdempotencyKey}
	if request.Key != "" {
		request.Digest = "retry " + c.RunID
	}
	if outcome, err := request.asRepeat(env); outcome != nil || err != nil {
		return outcome, err
	}
	old, err := lockedRun()
	if err != nil {
		return nil, err
	}
	if err := old.indexed().mayRetry(env.Principal.Member, env.Facts); err != nil {
		return nil, err
	}
	t := create(&Run{
		ID: runID, WorkflowID: old.WorkflowID, Revision: old.Revision, Title: old.Title, IssueID: old.IssueID, Input: old.Input,
		RetryOfID: old.ID, EarlierStarters: old.starters(), Unseated: old.Unseated, StoodAside: old.StoodAside,
		Narrowed: old.Narrowed, NarrowedOthers: old.NarrowedOthers,
		Issued: Counters{Seats: old.Issued.Seats, Seatings: old.Issued.Seatings, Payloads: old.Issued.Payloads},
	}, old.Plan, request, env)
	t.inheritedPayloads = old.Issued.Payloads
	t.copyPayloads(old.Input)
	for _, seat := range old.LiveSeats {
		if !seat.escalated() {
			kept := *seat
			kept.RunID, kept.AgentRevision = t.ID, t.member(seat.HolderID).RevisionNumber
			t.LiveSeats = append(t.LiveSeats, &kept)
		}
	}
	t.reindex()
	if held := old.StartedAt.IsZero(); !held {
		t.startRun()
	}
	for index, kept := range old.keptByRetry() {
		t.carryOver(old, old.Latest[index], kept)
	}
	t.writes.CopiedPayloads = adding(nil, t.writes.CopiedPayloads...)
	return t.finish(), nil
}

func (r *Run) mayRetry(who *member.Member, facts Facts) error {
	flow := facts.Workflow(id.Workflow.Format(r.WorkflowID))
	if flow == nil {
		return NotFound("run", r.NodeID())
	}
	if err := cmp.Or(r.requireReader(flow.Access, who), r.requireStarterOrEditor(flow.Access, who, "retrying someone else's run")); err != nil {
		return err
	}
	if r.Status != RunFailed && r.Status != RunCanceled {
		return fault.New(fault.InvalidState, "the run is %s; only a failed or canceled run can be retried", r.Status)
	}
	if err := r.refuseEvasion(who, "retry the run", func(int) bool { return true }); err != nil {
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
	return cmp.Or(requireStarter(flow, who), requirePublished(flow), requireRunnable(flow, r.RevisionKey(), r.Plan, facts))
}

// retryNeedsEditor names what makes a retry more than its starter could do by starting afresh, or returns "".
func (r *Run) retryNeedsEditor(who *member.Member, flow *blueprint.Workflow, facts Facts) (action string) {
	passedReview := func(step *Step) bool { return step.Closed != nil && step.Status == StepSucceeded }
	if len(r.ActiveDecisions) > 0 || slices.ContainsFunc(r.Latest, passedReview) {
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

// stoppedBy finds who canceled an ended run or failed it by hand, or returns zero if nobody did.
func (r *Run) stoppedBy(facts Facts) uuid.UUID {
	failedByItself := func(step *Step) bool { return step.Status == StepFailed && !r.passed(step) }
	if r.FixedOutcome != "" || (r.Status == RunFailed && slices.ContainsFunc(r.Latest, failedByItself)) {
		return r.StoppedByID
	}
	// With no finally steps, the run's last event is the one that stopped it.
	return cmp.Or(facts.Event(Key{r.ID, r.Version}), &Event{}).ActorID
}
