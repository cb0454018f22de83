package workflow

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/schema"
	"github.com/quorate-project/quorate/internal/fault"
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
	// Priority is nil for the definition's.
	Priority *definition.Priority
	Labels   []Label
	// digest identifies the arguments of a start that has an idempotency key.
	digest string
	memo
}

// Prepare makes the checks that need no state, and tidies the text.
func (c *Start) Prepare(check *limits.Checker) {
	check.Name("title", &c.Title)
	check.Name("issueId", &c.IssueID)
	check.Name("idempotencyKey", &c.IdempotencyKey)
	check.Payload("input", c.Input)
	checkLabels(check, c.Labels)
	if c.IdempotencyKey != "" && check.Err() == nil {
		c.digest = c.argumentsDigest()
	}
}

// argumentsDigest covers every argument except the workflow, which may be named by key or by ID.
// It is stored, so it must never change for the same arguments.
func (c *Start) argumentsDigest() string {
	arguments := []any{c.RevisionNumber, c.Title, c.Input, c.IssueID, c.Hold}
	for _, seat := range c.Seats {
		arguments = append(arguments, []any{seat.StepID, seat.Role, member.Lower(seat.HolderID), seat.DecisionRequired, seat.Position})
	}
	if c.Priority != nil || len(c.Labels) > 0 {
		arguments = append(arguments, c.Priority, c.Labels)
	}
	sum := sha256.Sum256(jsontext.Must(arguments))
	return base64.RawStdEncoding.EncodeToString(sum[:18])
}

// AuthorizeStart refuses a principal who may start no run at all. Create calls it too.
func AuthorizeStart(principal member.Principal) error {
	return principal.Require(member.AccessMember, "starting a run")
}

// Create makes a run with the given ID and, unless it is held, starts it.
// If the idempotency key was used before, it answers with the earlier run and makes none.
func (c *Start) Create(runID uuid.UUID, env Env) (*Outcome, error) {
	if err := AuthorizeStart(env.Principal); err != nil {
		return nil, err
	}
	flow, request := env.Facts.Workflow(c.WorkflowID), Request{Key: c.IdempotencyKey}
	if flow != nil && request.Key != "" {
		request.Digest = flow.NodeID() + " " + c.digest
	}
	if outcome, err := request.asRepeat(env); outcome != nil || err != nil {
		return outcome, err
	}
	if flow == nil || !flow.Access.MaySee(env.Principal.Member) {
		return nil, NotFound("workflow", c.WorkflowID).With("field", "workflowId")
	}
	revision, plan, err := c.chooseRevision(flow, env)
	if err != nil {
		return nil, err
	}
	if problems := plan.CheckMembers(env.Facts.Member); len(problems) > 0 {
		return nil, definition.Refusal(problems)
	}
	blank := &Run{ID: runID, WorkflowID: flow.ID, Revision: revision, Title: cmp.Or(c.Title, flow.Name), IssueID: Optional(c.IssueID)}
	if priority := *cmp.Or(c.Priority, &plan.Priority); priority != definition.Normal {
		blank.Priority = priority
	}
	t := create(blank, plan, request, env)
	if err := t.takeInput(c); err != nil {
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

// takeInput gives a new run its input and all that follows from it, and its template seats.
func (t *turn) takeInput(c *Start) error {
	t.memo, t.Input = &c.memo, t.keep(c.Input)
	if err := t.checkInput(c.Input); err != nil {
		return err
	}
	if err := cmp.Or(c.nameFromInput(t), t.setLabels(c.Labels), t.pinChildren()); err != nil {
		return err
	}
	for _, spec := range t.Plan.Steps {
		t.placeTemplateSeats(spec)
	}
	return t.checkSeatCount(max(len(t.LiveSeats), len(c.Seats)))
}

func (t *turn) checkInput(input jsontext.Value) error {
	if err := t.memo.validate(t.Plan.InputSchema, input); err != nil {
		return schema.WithMismatches(fault.Invalid("input", "the input does not meet the workflow's input_schema: %v", err), err)
	}
	return nil
}

func (t *turn) placeTemplateSeats(spec *definition.Step) {
	for _, template := range spec.Seats {
		t.place(Seat{
			StepIndex: spec.Index, Scope: ScopeTemplate, Role: template.Role, Provenance: Manual,
			DecisionRequired: template.DecisionRequired, Position: template.Position,
		}.heldBy(t.member(template.HolderID)))
	}
}

// nameFromInput applies title_from and issue_from, where the caller gave no title or issue. A long title is cut, but an issue is an ID and is not.
func (c *Start) nameFromInput(t *turn) error {
	if from := t.Plan.TitleFrom; from != nil && c.Title == "" {
		title, err := evaluate(t, nil, from)
		if err != nil {
			return fault.Invalid("input", "the workflow's title_from cannot be evaluated on this input: %v", err)
		}
		t.Title = cmp.Or(t.cutToName(title), t.Title)
	}
	if from := t.Plan.IssueFrom; from != nil && c.IssueID == "" {
		issue, err := evaluate(t, nil, from)
		if err != nil {
			return fault.Invalid("input", "the workflow's issue_from cannot be evaluated on this input: %v", err)
		}
		check := t.env.Limits.Check()
		check.Name("the issue that issue_from gives", &issue)
		t.IssueID = Optional(issue)
		return check.Err()
	}
	return nil
}

func (c *Start) chooseRevision(flow *blueprint.Workflow, env Env) (int, *definition.Plan, error) {
	if err := cmp.Or(requireStarter(flow, env.Principal.Member), requirePublished(flow)); err != nil {
		return 0, nil, err
	}
	revision := flow.Newest()
	if c.RevisionNumber != nil && *c.RevisionNumber != revision.Number {
		if err := flow.Access.Require(env.Principal.Member, member.AccessEditor, "running an earlier revision"); err != nil {
			return 0, nil, err
		}
		revision.Number = *c.RevisionNumber
	}
	plan := env.Facts.Plan(revision)
	if plan == nil {
		return 0, nil, flow.NoRevision(revision.Number).With("field", "revisionNumber")
	}
	return revision.Number, plan, requireRunnable(flow, revision, plan, env.Facts)
}

// requireRunnable applies the rules of owners to a revision that a run is to be made from.
func requireRunnable(flow *blueprint.Workflow, key blueprint.RevisionKey, plan *definition.Plan, facts Facts) error {
	if flow.Access.Owners != "" && key != flow.Newest() {
		if revision := facts.Revision(key); revision == nil || revision.Status != blueprint.Published {
			return fault.New(fault.InvalidState, "revision %d of %q was not published, and a workflow with owners runs only revisions that were", key.Number, flow.Key)
		}
	}
	for _, mention := range plan.Mentions {
		if err := requireUsable(flow.Access, lookUp(facts, mention.MemberID)); err != nil {
			return err
		}
	}
	return nil
}

func requirePublished(flow *blueprint.Workflow) error {
	if flow.Status != blueprint.Published {
		return fault.New(fault.InvalidState, "%q is %s, and only a published workflow starts runs; publish it with updateWorkflow", flow.Key, flow.Status)
	}
	return nil
}

// create begins the first turn of a run, and pins its target agents.
func create(blank *Run, plan *definition.Plan, request Request, env Env) *turn {
	blank.Status, blank.CreatedByID, blank.CreatedAt = RunPending, env.Principal.Member.ID, env.Now
	blank.SetPlan(plan)
	request.RunID, request.WorkflowID, request.StarterID = blank.ID, blank.WorkflowID, blank.CreatedByID
	t := begin(blank, env)
	t.actor, t.writes.New, t.writes.Request = env.Principal.Member, true, request
	t.answer.RunID, t.answer.Created = t.ID, true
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
