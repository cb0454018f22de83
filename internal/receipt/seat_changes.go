package receipt

import (
	"encoding/json"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/workflow"
	"github.com/quorate-project/quorate/proof"
)

// seatData is the data of a seat's event.
type seatData struct {
	Role             definition.Role
	Scope            workflow.Scope
	Provenance       workflow.Provenance
	DecisionRequired bool
	PreviousHolderID string
	// Group is set when casting lets a seat count for another rule.
	Group string
}

// seatChanges lists what members did to the seats that decide a review. It includes the runs that this one retries, since a retry keeps their seats.
func seatChanges(settled *workflow.ReviewSettled, facts Facts) []proof.SeatChange {
	verbs := map[workflow.EventType]string{workflow.SeatAdded: "added", workflow.SeatChanged: "changed", workflow.SeatRemoved: "removed"}
	review, changes := settled.Quorum.Step, []proof.SeatChange{}
	for _, event := range facts.SeatEvents(settled.Run) {
		var seat seatData
		if verbs[event.Type] == "" || json.Unmarshal(event.Data, &seat) != nil || !byHand(event, seat) || !bearsOn(event, seat, review) ||
			event.RunID == review.RunID && event.Seq > settled.Version {
			continue
		}
		change := proof.SeatChange{
			At: event.At.UTC(), By: name(facts, event.ActorID), Change: verbs[event.Type], Role: lower(seat.Role),
			Holder: name(facts, event.MemberID), DecisionRequired: seat.DecisionRequired,
		}
		if previous, handedOver := id.Member.Parse(seat.PreviousHolderID); handedOver {
			change.PreviousHolder = new(name(facts, previous.UUID))
		}
		changes = append(changes, change)
	}
	return changes
}

// byHand leaves out casting, escalation and seats from data, whose events are credited to whoever's command set them off.
func byHand(event *workflow.Event, seat seatData) bool {
	automatic := event.Type == workflow.SeatAdded && (seat.Provenance != workflow.Manual || seat.Scope == workflow.ScopeTemplate) || seat.Group != ""
	return event.ActorID != uuid.Nil && !automatic
}

// bearsOn reports whether the seat decides at the review. An escalation's seat belongs to its own round alone.
func bearsOn(event *workflow.Event, seat seatData, review workflow.StepRef) bool {
	if seat.Provenance == workflow.Escalation {
		return event.RunID == review.RunID && event.Step == review.StepKey
	}
	wholeRun := event.Step == workflow.StepKey{}
	return seat.Role.Decides() && (wholeRun || event.Step.Index == review.Index)
}
