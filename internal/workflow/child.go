package workflow

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

const (
	// itemsPerTurn bounds the items that one command starts or keeps.
	itemsPerTurn = 100
	// A retry looks at an unended child of the run before ever less often, within these bounds.
	shortestRecheck = time.Second
	longestRecheck  = time.Minute
)

// Parent ties a child run to the step that started it.
type Parent struct {
	Step StepRef `json:"step"`
	Item int     `json:"item,omitempty"`
	// Ancestors are the runs above this one, the root first.
	Ancestors []uuid.UUID `json:"ancestors"`
	// Detached is how many of the Ancestors do not wait for this run, since it or a run above it was retried by itself.
	Detached int `json:"detached,omitempty"`
	// InputAuthors wrote what the child received.
	InputAuthors []uuid.UUID `json:"input_authors,omitempty"`
	// Refused says that the workflow did not accept the child's input, so it failed without starting.
	Refused bool `json:"refused,omitempty"`
}

// forRetry returns the parent of a retry that is made apart from that parent. It returns nil for nil.
func (p *Parent) forRetry() *Parent {
	if p == nil {
		return nil
	}
	detached := *p
	detached.Detached = len(p.Ancestors)
	return &detached
}

// ParentID is zero for a run that has no parent.
func (r *Run) ParentID() uuid.UUID { return cmp.Or(r.Parent, &Parent{}).Step.RunID }

func (r *Run) inputAuthors() []uuid.UUID {
	if r.Parent == nil {
		return nil
	}
	return r.Parent.InputAuthors
}

// pinChildren fixes the revisions that a new run's workflow steps will start, or says why one could not be started.
func (t *turn) pinChildren() (refusal error) {
	// Going on past a refusal asks for every workflow at once.
	for _, spec := range t.Plan.Steps {
		if spec.Child == nil {
			continue
		}
		flow, err := t.childWorkflow(spec)
		if err == nil {
			err = requirePublished(flow)
		}
		if err != nil {
			refusal = cmp.Or[error](refusal, fault.New(fault.CodeOf(err), "the step %q cannot start its child: %v", spec.ID, err))
			continue
		}
		if t.ChildRevisions == nil {
			t.ChildRevisions = map[string]int{}
		}
		t.ChildRevisions[spec.Child.Workflow] = flow.RevisionNumber
	}
	return refusal
}

// childWorkflow finds the workflow that a step starts, if the run may start it now.
func (t *turn) childWorkflow(spec *definition.Step) (*blueprint.Workflow, error) {
	flow, access, starter := t.env.Facts.Workflow(spec.Child.Workflow), t.access(), t.member(t.CreatedByID)
	if why := blueprint.WhyNoChild(spec.Child.Workflow, flow, access); why != "" {
		return nil, fault.New(fault.InvalidState, "%s", why)
	}
	if access.Owners == "" {
		return flow, requireStarter(flow, starter)
	}
	return flow, nil
}

// startChildren starts a step's next items, as many as may run at once. An error fails the step.
func (t *turn) startChildren(step *Step) error {
	c, most := &step.Children, t.spec(step).Child.MaxParallel
	hasRoom := func() bool { return c.Started < c.Total && c.running() < most && c.RecheckAt.IsZero() }
	if !hasRoom() {
		return nil
	}
	items := t.nextItems(step, min(most-c.running(), itemsPerTurn))
	children, err := t.childMaker(step)
	if err != nil {
		return err
	}
	earlier := make([]*Run, len(items))
	for i, item := range items {
		earlier[i] = t.lastRetryOf(item.EarlierID)
	}
	for i, item := range items {
		if before := earlier[i]; before != nil && !before.Status.Ended() {
			if (t.Slot.Entry().Held() || t.nearestHolder().Held()) && t.mayWaitForSlot(before) {
				return fmt.Errorf("its earlier child %s waits for a slot while this run or one above it holds one, which could deadlock; let that child end, and then retry", before.NodeID())
			}
			c.RecheckAt = t.after(min(max(t.env.Now.Sub(step.Since)/10, shortestRecheck), longestRecheck))
			break
		} else if before != nil && before.Status == RunSucceeded && !before.Redacted() && !item.Repeats {
			c.Started++
			if err := t.recordEnding(step, *item, before); err != nil {
				return err
			}
		} else if children.start(*item, before) {
			c.Started++
			step.Begun = t.Plan.HasFinally()
		} else {
			break
		}
	}
	if hasRoom() {
		t.send(t.ID, Wake)
	}
	return nil
}

// nextItems returns up to count of the items that have not been started. It returns none until they are all loaded.
func (t *turn) nextItems(step *Step, count int) []*Item {
	c := step.Children
	items := make([]*Item, min(count, c.Total-c.Started))
	for i := range items {
		items[i] = t.item(ItemKey{c.Of, c.Started + i})
	}
	if slices.Contains(items, nil) {
		return nil
	}
	return items
}

// lastRetryOf follows a run to its last retry, since someone may have retried a child by itself. It returns nil for zero.
func (t *turn) lastRetryOf(runID uuid.UUID) *Run {
	if runID == uuid.Nil {
		return nil
	}
	if retryID := t.env.Facts.RetryOf(runID); retryID != uuid.Nil {
		return t.lastRetryOf(retryID)
	}
	return t.env.Facts.Run(runID)
}

// childMaker holds what is the same for all of a step's children.
type childMaker struct {
	*turn
	step     *Step
	flow     *blueprint.Workflow
	revision int
	plan     *definition.Plan
	parent   Parent
}

func (t *turn) childMaker(step *Step) (*childMaker, error) {
	spec, own := t.spec(step), cmp.Or(t.Parent, &Parent{})
	parent := Parent{Step: step.Children.Of, Ancestors: adding(own.Ancestors, t.ID), Detached: own.Detached, InputAuthors: t.authorsOfSources(spec)}
	if most := t.env.Limits.Depth; len(parent.Ancestors) > most {
		return nil, limits.Exceeded("max-run-depth", most, "its child would be %d runs deep", len(parent.Ancestors))
	}
	flow, err := t.childWorkflow(spec)
	if err != nil {
		return nil, err
	}
	key := blueprint.RevisionKey{WorkflowID: flow.ID, Number: t.ChildRevisions[spec.Child.Workflow]}
	plan := t.env.Facts.Plan(key)
	if plan == nil {
		return nil, flow.NoRevision(key.Number)
	}
	if problems := plan.CheckMembers(t.env.Facts.Member); len(problems) > 0 {
		return nil, fmt.Errorf("%q cannot be started: %s", flow.Key, problems[0].Message)
	}
	return &childMaker{t, step, flow, key.Number, plan, parent}, requireRunnable(flow, key, plan, t.env.Facts)
}

// authorsOfSources lists who wrote the values that a step receives.
func (r *Run) authorsOfSources(spec *definition.Step) (authors []uuid.UUID) {
	if len(spec.Sources()) == 0 {
		return r.inputAuthors()
	}
	for _, binding := range spec.Sources() {
		if binding.Step == definition.FromInput {
			authors = adding(authors, r.inputAuthors()...)
			continue
		}
		authors = adding(authors, r.Latest[binding.Step].Authors...)
	}
	return authors
}

func (m *childMaker) inputFor(item Item) jsontext.Value {
	spec := m.spec(m.step)
	switch {
	case len(spec.Bindings) == 0 && spec.Child.ForEach != nil:
		return item.Value
	case len(spec.Bindings) == 0:
		return m.read(m.Input)
	}
	input := map[string]jsontext.Value{}
	for _, given := range m.step.Given {
		input[given.Name] = m.partOf(given.Blob, given.Pointer)
	}
	if spec.Child.ForEach != nil {
		input[definition.ItemBinding] = item.Value
	}
	return jsontext.Must(input)
}

// start creates an item's child, and reports false if there is no room for it now. earlier is its child in the run before, or nil.
// A child whose input is refused is created all the same and fails at once, so that on_child_failure decides what follows.
func (m *childMaker) start(item Item, earlier *Run) bool {
	input, feedback := m.inputFor(item), m.read(m.step.Feedback)
	if m.lacksPayload || m.env.NewChild == nil {
		return false
	}
	childID := m.env.NewChild(len(input))
	if childID == uuid.Nil {
		return false
	}
	parent, env := m.parent, m.env
	parent.Item, env.Principal = item.Number, member.Principal{Member: m.member(m.CreatedByID), Via: member.ViaServer}
	child := create(&Run{
		ID: childID, WorkflowID: m.flow.ID, Revision: m.revision, Title: m.flow.Name, IssueID: m.IssueID,
		Priority: m.Priority, Parent: &parent, Lineage: item.Lineage.String(), EarlierStarters: m.EarlierStarters,
	}, m.plan, Request{}, env)
	check := env.Limits.Check()
	check.Payload("the input", input)
	refusal := check.Err()
	if refusal == nil {
		refusal = child.takeInput(&Start{Input: input})
	}
	if child.actor = nil; refusal != nil {
		parent.Refused = true
		child.endRun(RunFailed, "it could not be started: "+summarize(refusal.Error()))
	} else {
		child.prepareSteps(feedback, earlier, item.Repeats)
		child.startRun()
	}
	m.others = append(m.others, child.finish())
	item.Value, item.ChildID = nil, childID
	m.putItem(item)
	return true
}

// prepareSteps hands a child's steps the comments that sent its parent's step back, and what must outlive an earlier try at the same item.
func (t *turn) prepareSteps(feedback jsontext.Value, earlier *Run, repeats bool) {
	comments := t.keep(feedback)
	for _, spec := range t.Plan.Steps {
		step := t.own(t.Latest[spec.Index])
		if spec.DoesWork() && !spec.Final && !comments.IsZero() {
			step.Feedback, step.Requests = comments, []ChangeRequest{{Remarks: comments, FromParent: true}}
		}
	}
	if earlier == nil {
		return
	}
	for index, f := range newSuccession(earlier, t.Plan).fates {
		if f.source != nil {
			f.keepsChildren = f.keepsChildren && !repeats
			t.Latest[index].inheritRecord(f.source)
			t.Latest[index].inheritUnfinished(earlier, f)
		}
		if spec := t.Plan.Steps[index]; f.same && isReview(spec) && len(spec.SeatsFrom) > 0 {
			t.takeTemplateSeats(index, earlier, f.source.Index)
		}
	}
}

// takeTemplateSeats seats a review as it stood in an earlier child, so that new data can only add to those whom member_from gave.
func (t *turn) takeTemplateSeats(index int, earlier *Run, earlierIndex int) {
	t.LiveSeats = only(t.LiveSeats, func(seat *Seat) bool { return seat.StepIndex != index })
	t.reindex()
	for _, seat := range earlier.LiveSeats {
		if seat.StepIndex == earlierIndex && seat.Scope == ScopeTemplate {
			t.place(Seat{
				StepIndex: index, Scope: ScopeTemplate, Role: seat.Role, Provenance: Manual,
				DecisionRequired: seat.DecisionRequired, Position: seat.Position,
			}.heldBy(t.member(seat.HolderID)))
		}
	}
	for _, taken := range earlier.Unseated {
		if taken.StepIndex == earlierIndex {
			t.Unseated = append(t.Unseated, Unseating{index, taken.Role, taken.MemberID})
		}
	}
}
