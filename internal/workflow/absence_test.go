package workflow_test

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

// setAway stands in for the catalog. As there, a run notices at its next command or pass.
func (w *world) setAway(actor *member.Member, l line) {
	changed := *w.named(cmp.Or(l.word(2), actor.Handle))
	changed.Absence = member.Absence{}
	if length := l.optional("for"); length != nil {
		from := w.now.Add(w.duration(cmp.Or(l.options["in"], "0s")))
		changed.Absence = member.Absence{From: from, Until: from.Add(w.duration(*length)), SetByID: actor.ID}
	}
	if delegate := l.optional("to"); delegate != nil {
		changed.Absence.DelegateID = w.named(*delegate).ID
	}
	w.members[changed.ID] = &changed
}

// checkDelegations judges each seat that an absence has moved, and reports whether there was one.
func (w *world) checkDelegations(writes *workflow.Writes) (moved bool) {
	for _, seat := range w.run.LiveSeats {
		old := writes.Before.Seat(seat.Number)
		if !seat.Delegated || (old != nil && old.Seating == seat.Seating) {
			continue
		}
		moved = true
		if w.members[seat.HolderID].Absence.Covers(w.now) {
			w.t.Fatalf("seat %d went to %s, who is away", seat.Number, w.handle(seat.HolderID))
		}
		for _, step := range w.run.Latest {
			applies := seat.StepIndex == step.Index || seat.Scope == workflow.ScopeRun
			if applies && step.Digest != "" && step.Status.Open() && w.barred(step, seat.HolderID) {
				w.t.Fatalf("seat %d went to %s, whom review %d excludes", seat.Number, w.handle(seat.HolderID), step.Index)
			}
		}
		if !slices.ContainsFunc(writes.Events, func(event workflow.Event) bool {
			return event.Type == workflow.SeatChanged && event.SeatNumber == seat.Number && event.ActorID != uuid.Nil
		}) && !writes.New {
			w.t.Fatalf("seat %d went to a delegate in nobody's name", seat.Number)
		}
	}
	return moved
}
