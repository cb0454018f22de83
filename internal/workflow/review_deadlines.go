package workflow

import (
	"fmt"
	"slices"
	"time"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/tally"
)

// timeOut lets any objection settle the review, and otherwise follows on_timeout.
func (r review) timeOut(message string) {
	quorum, onTimeout := r.tally(r.step), r.policy.OnTimeout
	switch {
	case len(quorum.Objections()) > 0:
		r.settle(quorum.Settlement(true, false), message)
	case onTimeout == definition.TimeoutRejects:
		r.settle(tally.Rejected, message)
	case onTimeout == definition.TimeoutFails:
		r.failStep(r.step, StepFailed, message)
	case quorum.Short():
		r.failStep(r.step, StepFailed, message+" with too few seats to be approved")
	default:
		r.settle(tally.Approved, message)
	}
}

// escalate seats the review's last resort for this round, or says why it cannot.
func (r review) escalate() {
	r.step.EscalateAt = time.Time{}
	holder := r.member(r.policy.Escalate.ToID)
	seat := Seat{StepIndex: r.step.Index, Scope: ScopeStep, Role: definition.Approver, DecisionRequired: true, Provenance: Escalation}.heldBy(holder)
	obstacle := ""
	switch {
	case !holder.Active:
		obstacle = "they are inactive"
	case !holder.CanWork():
		obstacle = "they have VIEWER access"
	case !r.mayUse(r.env.Facts, holder):
		obstacle = "they are an agent that belongs to other owners"
	case r.step.Exclusions.GroundFor(holder.ID) == tally.ByData:
		obstacle = "the review's `exclude_from` names them"
	case r.step.excludes(holder.ID):
		obstacle = fmt.Sprintf("the review excludes them (`exclude` has `%s`)", r.step.Exclusions.GroundFor(holder.ID))
	case holder.IsAgent() && slices.ContainsFunc(r.rulesOf(r.step), func(rule definition.Rule) bool { return rule.HumansOnly }):
		obstacle = "they are an agent, and the review is for humans only"
	default:
		if err := r.addSeat(seat); err != nil {
			obstacle = err.Error()
		}
	}
	event := Event{
		Type: ReviewEscalated, Step: r.step.Key(), MemberID: holder.ID, SeatNumber: seat.Number,
		Data: details{"seated": obstacle == "", "reason": obstacle}.json(),
	}
	if obstacle != "" {
		r.emit(event, "%q is late, but could not be escalated to %s: %s", r.name(r.step), holder.Handle, obstacle)
		return
	}
	r.emit(event, "%q is late, and was escalated to %s", r.name(r.step), holder.Handle)
}
