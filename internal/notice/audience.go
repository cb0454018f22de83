package notice

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

// MailTypes is what a person has chosen to be mailed about. Nil means that they have not chosen.
type MailTypes []Type

// OrDefault returns the types that apply.
func (m MailTypes) OrDefault() []Type {
	if m == nil {
		return []Type{RunFailed, RunStuck, InboxAdded, InboxReminded}
	}
	return m
}

// Mailable reports whether a member is a person who can be sent mail.
func Mailable(m *member.Member) bool { return m != nil && m.Active && m.Email != nil }

// Audience is everyone in a space who may be told.
type Audience struct {
	// Roster may answer nil for what it has not loaded yet. Its owner then asks for the deliveries again.
	Roster   workflow.Roster
	Webhooks []*Webhook
	// MailTypesOf is nil if the server sends no mail.
	MailTypesOf func(memberID uuid.UUID) MailTypes
	// MailDelay is how long a mail waits for others to join it.
	MailDelay time.Duration
}

// Deliveries lists what is to be sent because of one command's writes. They have no IDs yet.
func (a Audience) Deliveries(writes *workflow.Writes) (deliveries []*Delivery) {
	notices, run := Of(writes), writes.Run
	if len(notices) == 0 {
		return nil
	}
	flow := a.Roster.Workflow(id.Workflow.Format(run.WorkflowID))
	for _, n := range notices {
		if flow != nil {
			n.Workflow = flow.Key
		}
		if n.Asked != "" {
			asked := a.Roster.Member(n.MemberID)
			if asked == nil || asked.IsAgent() {
				continue
			}
			n.Handle = asked.Handle
		}
		for _, webhook := range a.Webhooks {
			if webhook.wants(n.Type, run.WorkflowID) {
				deliveries = append(deliveries, &Delivery{Notice: n, Receiver: Receiver{ID: webhook.ID}, NextAttemptAt: n.At})
			}
		}
		for _, memberID := range a.toMail(&n, run) {
			deliveries = append(deliveries, &Delivery{Notice: n, Receiver: Receiver{ID: memberID, Mail: true}, NextAttemptAt: n.At.Add(a.MailDelay)})
		}
	}
	return deliveries
}

// toMail chooses among the person who is asked, or for any other notice the run's starter and watchers.
func (a Audience) toMail(n *Notice, run *workflow.Run) []uuid.UUID {
	if a.MailTypesOf == nil {
		return nil
	}
	concerned := []uuid.UUID{n.MemberID}
	if n.Asked == "" {
		concerned[0] = run.CreatedByID
		for _, seat := range run.LiveSeats {
			if seat.Role == definition.Watcher && !slices.Contains(concerned, seat.HolderID) {
				concerned = append(concerned, seat.HolderID)
			}
		}
	}
	return slices.DeleteFunc(concerned, func(memberID uuid.UUID) bool {
		return !Mailable(a.Roster.Member(memberID)) || !slices.Contains(a.MailTypesOf(memberID).OrDefault(), n.Type)
	})
}
