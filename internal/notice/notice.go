// Package notice decides what a command's writes are news of, who is to be told, and in what words. It does no I/O.
//
// A Notice is one piece of news about a run. A Delivery is a notice on its way to one receiver, which is a
// webhook or a person's mailbox. Deliveries are stored with the writes that cause them, and package outbox sends them.
package notice

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/workflow"
)

// Type is a value of the schema's NotificationType.
type Type string

// The types of notice.
const (
	RunStarted    Type = "RUN_STARTED"
	RunSucceeded  Type = "RUN_SUCCEEDED"
	RunFailed     Type = "RUN_FAILED"
	RunCanceled   Type = "RUN_CANCELED"
	RunStuck      Type = "RUN_STUCK"
	InboxAdded    Type = "INBOX_ADDED"
	InboxReminded Type = "INBOX_REMINDED"
	ReviewClosed  Type = "REVIEW_CLOSED"
)

// Types lists every type, in the schema's order.
func Types() []Type {
	return []Type{RunStarted, RunSucceeded, RunFailed, RunCanceled, RunStuck, InboxAdded, InboxReminded, ReviewClosed}
}

// InOrder returns the given types once each, in the schema's order. It is never nil.
func InOrder(types []Type) []Type {
	return slices.DeleteFunc(Types(), func(t Type) bool { return !slices.Contains(types, t) })
}

// Notice is news of a run. It never holds an input, an output or a comment. Its JSON tags are a stored format.
type Notice struct {
	Type  Type      `json:"type"`
	At    time.Time `json:"at"`
	RunID uuid.UUID `json:"-"`
	// Seq is that of the event that the notice tells of, or else of the run's newest event at the time.
	Seq int `json:"seq"`
	// Workflow is the workflow's key.
	Workflow string `json:"workflow"`
	// Title is stored in a column of its own, so that it can be erased.
	Title string `json:"-"`

	Step   workflow.StepKey `json:"step,omitzero"`
	StepID string           `json:"step_id,omitempty"`
	// Outcome is set for ReviewClosed.
	Outcome workflow.QuorumOutcome `json:"outcome,omitempty"`
	// MemberID and Handle are the person in whose inbox the step is, and Asked is what it waits for from them.
	MemberID uuid.UUID          `json:"member,omitzero"`
	Handle   string             `json:"handle,omitempty"`
	Asked    workflow.InboxKind `json:"asked,omitempty"`
}

// Of lists the notices of one command's writes. It leaves Workflow and Handle, and whether a member is a person, to an Audience.
func Of(writes *workflow.Writes) (notices []Notice) {
	run := writes.Run
	add := func(n Notice) {
		n.At, n.RunID, n.Title = run.AsOf, run.ID, run.Title
		if n.Step != (workflow.StepKey{}) {
			n.StepID = run.Plan.Steps[n.Step.Index].ID
		}
		notices = append(notices, n)
	}
	for i := range writes.Events {
		switch event := &writes.Events[i]; event.Type {
		case workflow.RunStatusChanged:
			if news := newsOfStatus(workflow.RunStatus(event.To)); news != "" {
				add(Notice{Type: news, Seq: event.Seq})
			}
		case workflow.StepStatusChanged:
			if !workflow.StepStatus(event.From).Open() || !workflow.StepStatus(event.To).Ended() {
				continue
			}
			if step := stepAt(writes, event.Step); step != nil && step.Closed != nil {
				add(Notice{Type: ReviewClosed, Seq: event.Seq, Step: event.Step, Outcome: step.Closed.Outcome})
			}
		}
	}
	for index, step := range run.Latest {
		before := writes.Before.Latest[index]
		if step == before || len(step.Inbox) == 0 {
			continue
		}
		askedBefore := map[uuid.UUID]workflow.InboxKind{}
		for _, entry := range before.Inbox {
			askedBefore[entry.MemberID] = entry.Kind
		}
		for _, entry := range step.Inbox {
			asked := Notice{Type: InboxAdded, Seq: run.Version, Step: step.Key(), MemberID: entry.MemberID, Asked: entry.Kind}
			switch {
			case entry.Kind == "":
			case before.Round != step.Round || askedBefore[entry.MemberID] != entry.Kind:
				add(asked)
			case step.RemindedSince(before):
				asked.Type = InboxReminded
				add(asked)
			}
		}
	}
	if run.WasStuck && !writes.Before.WasStuck {
		add(Notice{Type: RunStuck, Seq: run.Version})
	}
	return notices
}

func newsOfStatus(status workflow.RunStatus) Type {
	switch status {
	case workflow.RunRunning:
		return RunStarted
	case workflow.RunSucceeded:
		return RunSucceeded
	case workflow.RunFailed:
		return RunFailed
	case workflow.RunCanceled:
		return RunCanceled
	default:
		return ""
	}
}

// stepAt finds a round that the command left as the latest, or replaced.
func stepAt(writes *workflow.Writes, key workflow.StepKey) *workflow.Step {
	if step := writes.Run.Latest[key.Index]; step.Key() == key {
		return step
	}
	if i := slices.IndexFunc(writes.PastSteps, func(step *workflow.Step) bool { return step.Key() == key }); i >= 0 {
		return writes.PastSteps[i]
	}
	return nil
}

// inInbox reports whether a state of the notice's step asks the same of the same member.
func (n *Notice) inInbox(step *workflow.Step) bool {
	return step.Key() == n.Step && slices.ContainsFunc(step.Inbox, func(entry workflow.InboxEntry) bool {
		return entry.MemberID == n.MemberID && entry.Kind == n.Asked
	})
}

// StillHolds is false for an item that has since left the inbox, and for a run that is no longer stuck.
func (n *Notice) StillHolds(run *workflow.Run) bool {
	if n.Asked != "" {
		return n.inInbox(run.Latest[n.Step.Index])
	}
	return n.Type != RunStuck || run.WasStuck
}
