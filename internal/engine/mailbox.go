package engine

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/groupcommit"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/service"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

const (
	// mailboxGap is how soon a replica delivers what another has posted and not delivered.
	mailboxGap    = time.Second
	lettersAtOnce = 200
	// deliveryPatience is how long a locked receiver may hold up the rest of its space's letters.
	deliveryPatience = 3 * time.Second
)

// Mailbox is the service that applies the messages that runs send each other. A letter is deleted in the
// transaction that applies it, under its receiver's lock. Two replicas may apply the same letter, which does no harm.
func (e *Engine) Mailbox() service.Service { return e.mailbox }

// deliverLetters goes once through a space's mailbox. A letter that fails stays for the next time.
func (e *Engine) deliverLetters(ctx context.Context, spaceID uuid.UUID) {
	for last := (store.Letter{}); ; {
		letters, err := e.Store.In(spaceID).Letters(ctx, last, lettersAtOnce)
		if e.logUndelivered(err, "space", id.Space.Format(spaceID)); len(letters) == 0 || err != nil {
			return
		}
		if e.deliver(ctx, spaceID, letters); len(letters) < lettersAtOnce {
			return
		}
		last = letters[len(letters)-1]
	}
}

func (e *Engine) deliver(ctx context.Context, spaceID uuid.UUID, letters []store.Letter) {
	var pieces []work
	var receivers []uuid.UUID
	byReceiver := map[uuid.UUID]*deliveryWork{}
	for _, letter := range letters {
		w := byReceiver[letter.To]
		if w == nil {
			w = &deliveryWork{command: workflow.Deliver{RunID: letter.To}}
			byReceiver[letter.To], pieces, receivers = w, append(pieces, w), append(receivers, letter.To)
		}
		w.letters, w.command.Messages = append(w.letters, letter), append(w.command.Messages, letter.Message)
	}
	ctx, cancel := context.WithTimeout(ctx, deliveryPatience)
	defer cancel()
	for i, err := range e.submit(ctx, serverCaller{spaceID}, pieces...) {
		e.logUndelivered(err, "run", id.Run.Format(receivers[i]))
	}
}

// logUndelivered leaves outages to the store, which logs each with its cause.
func (e *Engine) logUndelivered(err error, what, which string) {
	if err != nil && fault.CodeOf(err) != fault.Unavailable {
		e.Logger.Error("the messages of a "+what+" could not be delivered", what, which, "error", err)
	}
}

// deliveryWork applies one run's letters.
type deliveryWork struct {
	command workflow.Deliver
	letters []store.Letter
}

func (w *deliveryWork) demand() groupcommit.Demand {
	return groupcommit.Demand{Lock: w.command.RunID, Weight: 1 + len(w.letters)/4}
}

func (w *deliveryWork) decide(s *stage) error {
	s.accepted = func() { s.delivered = append(s.delivered, w.letters...) }
	run, err := s.run(w.command.RunID)
	if fault.CodeOf(err) == fault.NotFound {
		return nil // Retention has deleted the receiver.
	}
	if err == nil {
		_, err = s.keep(workflow.Apply(run, &w.command, s.env))
	}
	return err
}
