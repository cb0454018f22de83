package workflow_test

import (
	"cmp"
	"strings"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

// setAway stands in for the catalog. As there, a run notices at its next command or pass.
func (w *world) setAway(actor *member.Member, l line) {
	changed := *w.named(cmp.Or(l.word(2), actor.Handle))
	changed.Absence = member.Absence{}
	if length := l.optional("for"); length != nil {
		from := w.Now.Add(w.duration(cmp.Or(l.options["in"], "0s")))
		changed.Absence = member.Absence{From: from, Until: from.Add(w.duration(*length)), SetByID: actor.ID}
	}
	if delegate := l.optional("to"); delegate != nil {
		changed.Absence.DelegateID = w.named(*delegate).ID
	}
	w.PutMember(changed)
}

// checkDelegations judges each seat that an absence has moved, and reports whether there was one.
func (w *world) checkDelegations(writes *workflow.Writes) (moved bool) {
	for _, event := range writes.Events {
		if event.Type != workflow.SeatChanged || !strings.HasSuffix(event.Message, " is away") {
			continue
		}
		moved = true
		if event.ActorID == uuid.Nil || w.Member(event.MemberID).Absence.Covers(w.Now) {
			w.t.Fatalf("a seat went in nobody's name, or to one who is away: %s", event.Message)
		}
		// A seat of the whole run names no step.
		if step := w.run.Latest[event.Step.Index]; step.Key() == event.Step && (w.barred(step, event.MemberID) || w.barred(step, event.ActorID)) {
			w.t.Fatalf("review %d excludes the delegate, or whoever set the absence: %s", step.Index, event.Message)
		}
	}
	return moved
}
