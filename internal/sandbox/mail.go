package sandbox

import (
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

const (
	// maxRuns bounds the work of a workflow whose children start ever more children.
	maxRuns = 100_000
	// maxTimers bounds the work of one Advance.
	maxTimers = 100_000
)

// post adds an outcome's messages to the mail, and a Wake for whoever is next after a slot that it gave up.
func (s *Space) post(outcome *workflow.Outcome) {
	for _, effect := range outcome.Effects {
		switch effect := effect.(type) {
		case workflow.Message:
			s.Mail = append(s.Mail, effect)
		case workflow.Broadcast:
			for _, item := range s.items[effect.Step] {
				if item.Running() {
					s.Mail = append(s.Mail, workflow.Message{To: item.ChildID, From: effect.Step.RunID, Kind: effect.Kind})
				}
			}
		}
	}
	gone := outcome.Writes.Before.Slot.Entry()
	if gone.RunID == uuid.Nil || gone == outcome.Writes.Run.Slot.Entry() {
		return
	}
	for _, queue := range gone.QueuesToWake() {
		if first := s.firstIn(queue); first.RunID != uuid.Nil {
			s.Mail = append(s.Mail, workflow.Message{To: first.RunID, From: first.RunID, Kind: workflow.Wake})
		}
	}
}

// firstIn returns the zero entry for an empty queue.
func (s *Space) firstIn(queue workflow.SlotQueue) (first workflow.SlotEntry) {
	for _, entry := range s.slots {
		if entry.SlotQueue == queue && !entry.Held() && (first.RunID == uuid.Nil || workflow.CompareWaiters(entry, first) < 0) {
			first = entry
		}
	}
	return first
}

// TakeMail removes the oldest message, with the others for the same run, and returns the command that delivers them.
// The mail must not be empty.
func (s *Space) TakeMail() *workflow.Deliver {
	deliver := &workflow.Deliver{RunID: s.Mail[0].To}
	s.Mail = slices.DeleteFunc(s.Mail, func(message workflow.Message) bool {
		if message.To == deliver.RunID {
			deliver.Messages = append(deliver.Messages, message)
		}
		return message.To == deliver.RunID
	})
	return deliver
}

// Settle delivers messages until there are none.
func (s *Space) Settle() error {
	for len(s.Mail) > 0 {
		if len(s.runIDs) > maxRuns {
			return fmt.Errorf("more than %d runs were started", maxRuns)
		}
		if _, err := s.Apply(member.Server(), s.TakeMail()); err != nil {
			return err
		}
	}
	return nil
}

// nextDue returns the run whose timer is next, and when that is. The run is zero if there is no timer.
func (s *Space) nextDue() (runID uuid.UUID, at time.Time) {
	for otherID, due := range s.due {
		if runID == uuid.Nil || due.Before(at) || (due.Equal(at) && RunNumber(otherID) < RunNumber(runID)) {
			runID, at = otherID, due
		}
	}
	return runID, at
}

// Advance moves the clock to a time. It stops at each timer on the way, and settles all that follows from it.
func (s *Space) Advance(until time.Time) error {
	fired := 0
	for runID, at := s.nextDue(); runID != uuid.Nil && !at.After(until); runID, at = s.nextDue() {
		if fired++; fired > maxTimers {
			return fmt.Errorf("more than %d timers fell due in one wait", maxTimers)
		}
		if at.After(s.Now) {
			s.Now = at
		}
		if err := s.reconcile(runID); err != nil {
			return err
		}
	}
	s.Now = until
	return nil
}

// ReconcileAll lets every run notice the changes to members, as a server does soon after one.
func (s *Space) ReconcileAll() error {
	for _, runID := range s.runIDs {
		if err := s.reconcile(runID); err != nil {
			return err
		}
	}
	return nil
}

func (s *Space) reconcile(runID uuid.UUID) error {
	if _, err := s.Apply(member.Server(), &workflow.Reconcile{RunID: id.Run.Format(runID)}); err != nil {
		return err
	}
	return s.Settle()
}
