package workflow

import (
	"bytes"
	"cmp"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/schema"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// SendSignal completes a signal step, or is kept until that step opens.
type SendSignal struct {
	RunID, StepID string
	Payload       jsontext.Value
	Round         *int
	memo
}

// Prepare implements Command.
func (c *SendSignal) Prepare(check *limits.Checker) uuid.UUID {
	check.Payload("payload", c.Payload)
	return runOf(check, id.Run, "run", c.RunID)
}

// Access implements Command.
func (*SendSignal) Access() (member.Access, string) { return member.AccessMember, "sending a signal" }

func (c *SendSignal) apply(t *turn) error {
	step, err := t.stepNamed(c.StepID)
	if err != nil {
		return err
	}
	spec := t.spec(step)
	if spec.Kind() != definition.KindSignal {
		return fault.Invalid("stepId", "%q is a %s, not a signal", spec.ID, spec.Kind())
	}
	if err := cmp.Or(c.checkSender(t, step), c.checkRound(spec.ID, step.Round)); err != nil {
		return err
	}
	t.answerStep = step.Key()
	switch {
	case step.Signal != nil:
		return c.repeats(t, spec.ID, step.Signal.Payload)
	case step.Status == StepSucceeded:
		return c.repeats(t, spec.ID, step.Output)
	case step.Status.Ended():
		return t.requireOpen(step)
	}
	if err := t.memo.validate(spec.OutputSchema, c.Payload); err != nil {
		return schema.WithMismatches(fault.Invalid("payload", "the payload does not meet the schema of %q: %v", spec.ID, err), err)
	}
	kept := Step{Index: step.Index}
	t.setOutput(&kept, c.Payload, "")
	if step.Status == StepPending {
		step = t.own(step)
	}
	step.Signal = &Signal{Payload: kept.Output, Summary: kept.Summary, SenderID: t.actor.ID}
	t.emit(Event{Type: SignalReceived, Step: step.Key(), MemberID: t.actor.ID}, "%s signaled %q", t.actor.Handle, spec.ID)
	return nil
}

func (c *SendSignal) checkSender(t *turn, step *Step) error {
	switch targetID := t.targetOf(step); {
	case targetID == t.actor.ID:
	case targetID != uuid.Nil:
		return fault.New(fault.Forbidden, "only %s may signal %q", t.member(targetID).Handle, c.StepID)
	case t.spec(step).TargetFrom != nil:
		return fault.New(fault.InvalidState, "%q has not opened, so its `target_from` has yet to say who may signal it", c.StepID)
	default:
		if err := t.requireStarterOrEditor(t.access(), t.actor, "signaling someone else's run"); err != nil {
			return err
		}
	}
	return requireUsable(t.access(), t.actor)
}

// checkRound keeps a result for earlier work from passing the new work.
func (c *SendSignal) checkRound(stepID string, round int) error {
	switch {
	case c.Round == nil && round > 1:
		return fault.Invalid("round", "the work before %q was done again, and the step is in round %d; say which round this signal is for", stepID, round)
	case c.Round != nil && *c.Round != round:
		return fault.New(fault.StepClosed, "%q is in round %d, not %d; a signal for other work cannot pass it", stepID, round, *c.Round)
	}
	return nil
}

// repeats accepts the signal only if it is the one that the step already has.
func (c *SendSignal) repeats(t *turn, stepID string, first Blob) error {
	if !bytes.Equal(canonical(t.read(first)), canonical(c.Payload)) {
		return fault.New(fault.InvalidState, "%q already has a signal with another payload, and the first one stands", stepID)
	}
	return nil
}
