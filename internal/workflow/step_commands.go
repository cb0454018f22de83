package workflow

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// OutsideKind tells an outside executor's task IDs from its task run IDs.
type OutsideKind string

// The kinds are named as the arguments that carry them.
const (
	OutsideTask    OutsideKind = "taskId"
	OutsideTaskRun OutsideKind = "taskRunId"
)

// OutsideKey is an ID that an outside executor chose. It is unique in a space.
type OutsideKey struct {
	Kind  OutsideKind
	Value string
}

// OutsideID ties an outside ID to the attempt that first used it.
type OutsideID struct {
	OutsideKey
	Step    StepRef
	Attempt int
}

// TransitionStep drives a step from outside.
type TransitionStep struct {
	StepRunID                 string
	ExpectedStatus, NewStatus StepStatus
	TaskID, TaskRunID         string
	Output                    jsontext.Value
	OutputSummary             string
	ErrorMessage              string
	memo
}

// Prepare implements Command.
func (c *TransitionStep) Prepare(check *limits.Checker) uuid.UUID {
	check.Name("taskId", &c.TaskID)
	check.Name("taskRunId", &c.TaskRunID)
	check.Payload("output", c.Output)
	check.Comment("outputSummary", &c.OutputSummary)
	check.Cut(&c.ErrorMessage)
	return runOf(check, id.StepRun, "step run", c.StepRunID)
}

// Access implements Command.
func (*TransitionStep) Access() (member.Access, string) { return member.AccessMember, "moving a step" }

func (c *TransitionStep) apply(t *turn) error {
	step, err := t.target(c.StepRunID)
	if err != nil {
		return err
	}
	if t.StepRun(step).Doer().MemberID != t.actor.ID {
		if err := t.require(member.AccessEditor, "moving a step that one does not run"); err != nil {
			return err
		}
	}
	if err := requireUsable(t.access(), t.actor); err != nil {
		return err
	}
	if err := c.checkMove(t.spec(step).Kind()); err != nil {
		return err
	}
	staleAttempt := step.Status == StepRunning && c.TaskRunID != "" && Optional(c.TaskRunID) != t.StepRun(step).TaskRunID()
	if step.Status != c.ExpectedStatus || staleAttempt {
		t.answer.Applied = false
		return nil
	}
	switch c.NewStatus {
	case StepRunning:
		return c.begin(t, step)
	case StepSucceeded:
		return t.completeStep(step, c.Output, c.OutputSummary)
	default:
		step = t.own(step)
		if step.Status == StepRunning && c.NewStatus == StepFailed {
			t.endAttempt(&step.Tasks[0], AttemptErred, c.ErrorMessage)
		}
		t.setOutput(step, c.Output, c.OutputSummary)
		t.failStep(step, c.NewStatus, c.ErrorMessage)
		return nil
	}
}

func (c *TransitionStep) checkMove(kind definition.StepKind) error {
	from, to, review := c.ExpectedStatus, c.NewStatus, kind == definition.KindReview
	stops := !from.Ended() && (to == StepFailed || to == StepCanceled)
	works := (to == StepRunning && (from == StepReady || from == StepWaiting)) || (to == StepSucceeded && from == StepRunning)
	switch {
	case !stops && !works:
		return fault.New(fault.InvalidTransition, "a step cannot be moved from %s to %s; it goes from READY or WAITING to RUNNING, "+
			"from RUNNING to SUCCEEDED, and from any unended status to FAILED or CANCELED", from, to)
	case review && !stops:
		return fault.New(fault.InvalidTransition, "a review can be moved only to FAILED or CANCELED; it passes through recordDecision or overrideReview")
	case kind != definition.KindTask && !stops:
		return fault.New(fault.InvalidTransition, "a %s can be moved only to FAILED or CANCELED", kind)
	case review && (!c.Output.IsNull() || c.OutputSummary != ""):
		return fault.Invalid("output", "a review's output comes from its decisions alone; give the reason in errorMessage")
	case to == StepRunning && (!c.Output.IsNull() || c.OutputSummary != ""):
		return fault.Invalid("output", "an output goes with the move that ends the step, not with the move to RUNNING")
	}
	return nil
}

// begin starts an attempt by the caller, with no lease.
func (c *TransitionStep) begin(t *turn, step *Step) error {
	if step.RunnerID == uuid.Nil {
		return fault.New(fault.InvalidState, "%q has no runner; give it one with setRunner first", t.name(step))
	}
	if step.openQuestion() != nil {
		return fault.New(fault.InvalidState, "%q waits for the answer to a question; give it with answerQuestion first", t.name(step))
	}
	if c.TaskID != "" {
		if err := t.reserve(step, OutsideKey{OutsideTask, c.TaskID}); err != nil {
			return err
		}
		step.OutsideTaskID = c.TaskID
	}
	if c.TaskRunID != "" {
		if err := t.reserve(step, OutsideKey{OutsideTaskRun, c.TaskRunID}); err != nil {
			return err
		}
	}
	step.OutsideTaskRunID = c.TaskRunID
	if len(step.Tasks) == 0 {
		step.Tasks = []Task{{MemberID: step.RunnerID}}
	}
	t.startAttempt(step, &step.Tasks[0], 0, "")
	return nil
}

// reserve takes an outside ID for the step's next attempt. A step may use its own task ID again.
func (t *turn) reserve(step *Step, key OutsideKey) error {
	if _, ours := id.Parse(key.Value); ours {
		return fault.Invalid(string(key.Kind), "%q looks like one of the server's own IDs; choose another, or leave %s out", key.Value, key.Kind)
	}
	ref := StepRef{t.ID, step.Key()}
	switch user := t.env.Facts.OutsideID(key); {
	case user == nil:
		t.writes.OutsideIDs = append(t.writes.OutsideIDs, OutsideID{key, ref, t.Issued.Attempts + 1})
	case key.Kind != OutsideTask || user.Step != ref:
		return fault.New(fault.AlreadyExists, "the %s %q is in use in this space; choose another", key.Kind, key.Value).With("field", key.Kind)
	}
	return nil
}

// Submit completes a step that waits for a person.
type Submit struct {
	StepRunID string
	Output    jsontext.Value
	memo
}

// Prepare implements Command.
func (c *Submit) Prepare(check *limits.Checker) uuid.UUID {
	check.Payload("output", c.Output)
	return runOf(check, id.StepRun, "step run", c.StepRunID)
}

// Access implements Command.
func (*Submit) Access() (member.Access, string) { return member.AccessMember, "submitting a step" }

func (c *Submit) apply(t *turn) error {
	step, err := t.target(c.StepRunID)
	if err != nil {
		return err
	}
	if err := t.requireOpen(step); err != nil {
		return err
	}
	switch {
	case isReview(t.spec(step)):
		return fault.New(fault.InvalidState, "%q is a review; answer it with recordDecision", t.name(step))
	case !isTask(t.spec(step)):
		return fault.New(fault.InvalidState, "%q is a %s, which nobody submits", t.name(step), t.spec(step).Kind())
	case !step.runByPerson():
		return fault.New(fault.InvalidState, "%q does not wait for a person; an editor can give it to one with setRunner", t.name(step))
	case !t.StepRun(step).CanSubmit(t.actor):
		return fault.New(fault.Forbidden, "%s is neither the runner of %q nor a collaborator; it waits for %s",
			t.actor.Handle, t.name(step), listing(handles(t.env.Facts, t.submitters(step)), "or"))
	}
	if err := requireUsable(t.access(), t.actor); err != nil {
		return err
	}
	return t.completeStep(step, c.Output, "")
}
