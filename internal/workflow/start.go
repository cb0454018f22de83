package workflow

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// Start asks for a new run.
type Start struct {
	WorkflowID     string
	RevisionNumber *int
	Title          string
	Input          jsontext.Value
	IssueID        string
	IdempotencyKey string
	Seats          []SeatInput
	Hold           bool
	memo
}

// Prepare makes the checks that need no state, and tidies the text.
func (c *Start) Prepare(check *limits.Checker) {
	check.Name("title", &c.Title)
	check.Name("issueId", &c.IssueID)
	check.Name("idempotencyKey", &c.IdempotencyKey)
	check.Payload("input", c.Input)
}

// Blueprint is the revision that a run is made from.
type Blueprint struct {
	WorkflowID uuid.UUID
	Revision   int
	Name       string
	Plan       *definition.Plan
}

// Create makes a run with the given ID and, unless it is held, starts it.
func (c *Start) Create(runID uuid.UUID, from Blueprint, env Env) (*Outcome, error) {
	if problems := from.Plan.CheckMembers(env.Facts.Member); len(problems) > 0 {
		return nil, definition.Refusal(problems)
	}
	if err := c.validate(from.Plan.InputSchema, c.Input); err != nil {
		return nil, fault.Invalid("input", "the input does not meet the workflow's input_schema: %v", err)
	}
	t := create(&Run{ID: runID, WorkflowID: from.WorkflowID, Revision: from.Revision, Title: cmp.Or(c.Title, from.Name), IssueID: Optional(c.IssueID)}, from.Plan, env)
	t.memo, t.Input = &c.memo, t.keep(c.Input)
	for _, spec := range t.Plan.Steps {
		for _, template := range spec.Seats {
			t.place(Seat{
				StepIndex: spec.Index, Scope: ScopeTemplate, Role: template.Role, Provenance: Manual,
				DecisionRequired: template.DecisionRequired, Position: template.Position,
			}.heldBy(t.member(template.HolderID)))
		}
	}
	if err := t.checkSeatCount(max(len(t.LiveSeats), len(c.Seats))); err != nil {
		return nil, err
	}
	for _, seat := range c.Seats {
		if err := t.seat(seat, false); err != nil {
			return nil, err
		}
	}
	if !c.Hold {
		t.startRun()
	}
	return t.finish(), nil
}

// create begins the first turn of a run, and pins its target agents.
func create(blank *Run, plan *definition.Plan, env Env) *turn {
	blank.Status, blank.CreatedByID, blank.CreatedAt = RunPending, env.Actor.ID, env.Now
	blank.SetPlan(plan)
	t := begin(blank, env)
	t.actor, t.out.New, t.out.Created = env.Actor, true, true
	for _, spec := range plan.Steps {
		if spec.TargetID == uuid.Nil {
			continue
		}
		if target := t.member(spec.TargetID); target.IsAgent() {
			t.Pins = append(t.Pins, AgentRevisionKey{target.ID, target.RevisionNumber})
		}
	}
	t.Pins = adding(nil, t.Pins...)
	t.emit(Event{Type: RunCreated, To: Optional(RunPending)}, "%s created the run", t.actor.Handle)
	return t
}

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

// Create makes and starts the retry of old, which does not change.
func (c *Retry) Create(runID uuid.UUID, old *Run, env Env) (*Outcome, error) {
	if err := old.indexed().mayRetry(env.Actor); err != nil {
		return nil, err
	}
	t := create(&Run{
		ID: runID, WorkflowID: old.WorkflowID, Revision: old.Revision, Title: old.Title, IssueID: old.IssueID, Input: old.Input,
		RetryOfID: old.ID, EarlierStarters: old.starters(), Unseated: old.Unseated, StoodAside: old.StoodAside,
		Issued: Counters{Seats: old.Issued.Seats, Seatings: old.Issued.Seatings, Payloads: old.Issued.Payloads},
	}, old.Plan, env)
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
	t.startRun()
	for _, step := range old.Latest {
		t.carryOver(old, step)
	}
	t.out.CopiedPayloads = adding(nil, t.out.CopiedPayloads...)
	return t.finish(), nil
}

func (r *Run) mayRetry(actor *member.Member) error {
	if err := r.requireStarterOrEditor(actor, "retrying someone else's run"); err != nil {
		return err
	}
	if r.Status != RunFailed && r.Status != RunCanceled {
		return fault.New(fault.InvalidState, "the run is %s; only a failed or canceled run can be retried", r.Status)
	}
	if err := r.refuseEvasion(actor, "retry the run", func(int) bool { return true }); err != nil {
		return err
	}
	passedReview := func(step *Step) bool { return step.Closed != nil && step.Status == StepSucceeded }
	if len(r.ActiveDecisions) > 0 || slices.ContainsFunc(r.Latest, passedReview) {
		return actor.Require(member.AccessEditor, "retrying a run that has been reviewed")
	}
	return nil
}

func (r *Run) requireStarterOrEditor(actor *member.Member, action string) error {
	if slices.Contains(r.starters(), actor.ID) {
		return nil
	}
	return actor.Require(member.AccessEditor, action)
}

// carryOver keeps the outcome of a step that succeeded, and of any other what a next round would.
func (t *turn) carryOver(from *Run, old *Step) {
	step := t.own(t.Latest[old.Index])
	step.inherit(old)
	t.copyPayloads(step.Feedback, step.PreviousOutput)
	if old.Status != StepSucceeded {
		return
	}
	step.Reused = StepRef{from.ID, old.Key()}
	step.StartedAt, step.EndedAt = old.StartedAt, old.EndedAt
	step.RunnerID, step.RunnerRevision, step.CompletedByID = old.RunnerID, old.RunnerRevision, old.CompletedByID
	step.Given, step.Output, step.Summary = old.Given, old.Output, old.Summary
	step.Digest, step.Exclusions, step.Closed, step.Approvers = old.Digest, old.Exclusions, old.Closed, old.Approvers
	for _, subject := range old.Subjects {
		step.Subjects = append(step.Subjects, StepKey{subject.Index, 1})
	}
	t.copyPayloads(old.Output)
	for _, item := range old.Given {
		t.copyPayloads(item.Blob)
	}
	t.setStatus(step, StepSucceeded)
}

func (t *turn) copyPayloads(blobs ...Blob) {
	for _, blob := range blobs {
		t.out.CopiedPayloads = append(t.out.CopiedPayloads, blob.Payload)
	}
}
