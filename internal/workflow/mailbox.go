package workflow

import (
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// A command locks one run, so runs tell each other things by message. A message is stored with the writes that
// cause it, and is applied later under its receiver's lock. It holds no content, and may arrive late, twice or out of order.

// MessageKind says what a message tells its receiver.
type MessageKind string

// The kinds of message.
const (
	// ChildEnded comes from a child that has ended.
	ChildEnded MessageKind = "child_ended"
	// StepClosed tells a child that the step which started it has ended without it.
	StepClosed MessageKind = "step_closed"
	// Wake says that the run may be able to go on: a slot may be free, or it has more children to start.
	Wake MessageKind = "wake"
	// AncestorTookSlot makes a child that waits for a slot look again at whose it needs.
	AncestorTookSlot MessageKind = "ancestor_took_slot"
)

// Message is the effect of one run telling another, or itself.
type Message struct {
	To, From uuid.UUID
	Kind     MessageKind
}

// Broadcast is a message to each child of a step that has not been seen to end, including those of the same outcome.
type Broadcast struct {
	Step StepRef
	Kind MessageKind
}

func (Message) isEffect()   {}
func (Broadcast) isEffect() {}

func (t *turn) send(to uuid.UUID, kind MessageKind) {
	if message := (Message{To: to, From: t.ID, Kind: kind}); !slices.Contains(t.effects, Effect(message)) {
		t.effects = append(t.effects, message)
	}
}

func (t *turn) tellChildren(step *Step, kind MessageKind) {
	if step.Children.running() > 0 {
		t.effects = append(t.effects, Broadcast{step.Children.Of, kind})
	}
}

// Deliver applies messages to their receiver. Only the server gives it.
type Deliver struct {
	RunID    uuid.UUID
	Messages []Message
	memo
}

// Prepare implements Command.
func (c *Deliver) Prepare(*limits.Checker) uuid.UUID { return c.RunID }

// Access implements Command.
func (*Deliver) Access() (member.Access, string) { return member.AccessAdmin, "delivering messages" }

// apply has nothing to do for a Wake, since every turn ends by going on as far as it can.
func (c *Deliver) apply(t *turn) error {
	if t.Status.Ended() {
		return nil
	}
	var ended []uuid.UUID
	for _, message := range c.Messages {
		switch message.Kind {
		case ChildEnded:
			ended = append(ended, message.From)
		case StepClosed:
			if t.Outcome() == nil {
				t.endOrdinarySteps(RunCanceled, "the step that started it has ended")
			}
		case AncestorTookSlot:
			t.tellChildrenOfSlot()
		}
	}
	t.noteEndedChildren(ended)
	return nil
}
