package client

import (
	"context"
	"iter"
	"time"
)

// Verdict is what a reviewer says of the work.
type Verdict string

// ChangesRequested sends the work back, and needs a comment.
const (
	Approved         Verdict = "APPROVED"
	ChangesRequested Verdict = "CHANGES_REQUESTED"
	Rejected         Verdict = "REJECTED"
)

// Decision is a verdict on one round of one review.
type Decision struct {
	ID string `json:"id"`
	// Role is REVIEWER or APPROVER, and empty for an admin's override.
	Role    string    `json:"role,omitempty"`
	Decider MemberRef `json:"decider"`
	Verdict Verdict   `json:"verdict"`
	Comment string    `json:"comment,omitempty"`
	Note    string    `json:"note,omitempty"`
	// SubjectDigest is the SHA-256 of what was judged.
	SubjectDigest string    `json:"subjectDigest"`
	DecidedAt     time.Time `json:"decidedAt"`
}

// DecisionRecord is a decision as lists across runs show it.
type DecisionRecord struct {
	Decision
	StepRun  StepRef `json:"stepRun"`
	Override bool    `json:"override"`
	// SupersededAt and SupersededReason, a value of the schema's SupersededReason, are set once it no longer counts.
	SupersededAt     time.Time `json:"supersededAt,omitzero"`
	SupersededReason string    `json:"supersededReason,omitempty"`
	// Token is what the decider was signed in with. It is nil for single sign-on, and where it was not kept.
	Token *Token `json:"token,omitempty"`
	// AgentRevision is the instructions that an agent decided under.
	AgentRevision *RevisionRef `json:"agentRevision,omitempty"`
}

// DecisionFilter picks the decisions that meet all of its conditions. The zero value picks every one that still counts.
type DecisionFilter struct {
	// DeciderID is a handle or an ID, and WorkflowID a key or an ID.
	DeciderID     string    `json:"deciderId,omitempty"`
	WorkflowID    string    `json:"workflowId,omitempty"`
	Verdict       []Verdict `json:"verdict,omitempty"`
	SubjectDigest string    `json:"subjectDigest,omitempty"`
	// DecidedAfter and DecidedBefore are exclusive.
	DecidedAfter      time.Time `json:"decidedAfter,omitzero"`
	DecidedBefore     time.Time `json:"decidedBefore,omitzero"`
	IncludeSuperseded bool      `json:"includeSuperseded,omitempty"`
}

// InboxItem is a step that waits for the caller.
type InboxItem struct {
	ID string `json:"id"`
	// Kind is DECIDE, SUBMIT or ANSWER.
	Kind    string    `json:"kind"`
	StepRun StepRef   `json:"stepRun"`
	Since   time.Time `json:"since"`
	DueAt   time.Time `json:"dueAt,omitzero"`
}

// RecordDecisionInput is the caller's verdict. StepRunID and Verdict are required.
type RecordDecisionInput struct {
	StepRunID string  `json:"stepRunId"`
	Verdict   Verdict `json:"verdict"`
	// Role is needed only by a caller who is both REVIEWER and APPROVER there.
	Role string `json:"role,omitempty"`
	// Comment is for the author, and is passed on in rework.
	Comment string `json:"comment,omitempty"`
	// Note is for the record only.
	Note string `json:"note,omitempty"`
}

// Inbox yields what waits for the caller, oldest first.
func (c *Client) Inbox(ctx context.Context) iter.Seq2[*InboxItem, error] {
	return pages(func(after string) ([]InboxItem, pageInfo, error) {
		data, err := listInbox(ctx, c.repeatable(), after)
		return data.Viewer.Inbox.Nodes, data.Viewer.Inbox.PageInfo, err
	})
}

// Decisions yields decisions across the runs that the caller may read, newest first.
func (c *Client) Decisions(ctx context.Context, filter DecisionFilter) iter.Seq2[*DecisionRecord, error] {
	return pages(func(after string) ([]DecisionRecord, pageInfo, error) {
		data, err := listDecisions(ctx, c.repeatable(), filter, after)
		return data.Decisions.Nodes, data.Decisions.PageInfo, err
	})
}

// RecordDecision records the caller's verdict, and returns it with the review as it then stands.
func (c *Client) RecordDecision(ctx context.Context, in RecordDecisionInput) (*Decision, *StepRun, error) {
	data, err := recordDecision(ctx, c.repeatable(), in)
	if err != nil {
		return nil, nil, err
	}
	return &data.RecordDecision.Decision, &data.RecordDecision.StepRun, nil
}
