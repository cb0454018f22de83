package client

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"iter"
	"time"
)

// RunStatus is where a run stands.
type RunStatus string

// The statuses of a run.
const (
	RunPending   RunStatus = "PENDING"
	RunRunning   RunStatus = "RUNNING"
	RunSucceeded RunStatus = "SUCCEEDED"
	RunFailed    RunStatus = "FAILED"
	RunCanceled  RunStatus = "CANCELED"
)

// Ended reports whether a run with this status will never change again.
func (s RunStatus) Ended() bool { return s == RunSucceeded || s == RunFailed || s == RunCanceled }

// Priority orders an agent's tasks: higher ones are claimed first.
type Priority string

// The priorities.
const (
	PriorityHigh   Priority = "HIGH"
	PriorityNormal Priority = "NORMAL"
	PriorityLow    Priority = "LOW"
)

// Label is a name and value by which a run can be found.
type Label struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// RunLink points from one run to another.
type RunLink struct {
	ID string `json:"id"`
}

// RunRef names a run.
type RunRef struct {
	ID       string      `json:"id"`
	Title    string      `json:"title"`
	IssueID  string      `json:"issueId,omitempty"`
	Workflow WorkflowRef `json:"workflow"`
}

// RunSummary is a run as lists show it.
type RunSummary struct {
	RunRef
	Status RunStatus `json:"status"`
	// Outcome is how the run is to end while its finally steps are at work, and then how it ended. It is empty before.
	Outcome RunStatus `json:"outcome,omitempty"`
	// Version is the Seq of the run's latest event.
	Version      int         `json:"version"`
	WaitingOn    []Wait      `json:"waitingOn"`
	Stuck        bool        `json:"stuck"`
	ErrorMessage string      `json:"errorMessage,omitempty"`
	CreatedBy    MemberRef   `json:"createdBy"`
	CreatedAt    time.Time   `json:"createdAt"`
	StartedAt    time.Time   `json:"startedAt,omitzero"`
	EndedAt      time.Time   `json:"endedAt,omitzero"`
	Priority     Priority    `json:"priority"`
	Labels       []Label     `json:"labels"`
	Revision     RevisionRef `json:"revision"`
	// Parent is the step that started this run, or that started the run that this one retries.
	Parent *StepRef `json:"parent,omitempty"`
	// RetryOf is the run that this one retries, and RetriedAs the one that retries it. Each is zero if there is none.
	RetryOf   RunLink `json:"retryOf,omitzero"`
	RetriedAs RunLink `json:"retriedAs,omitzero"`
	// Trigger names the trigger that started the run, if one did, and ScheduledAt is the tick of a schedule.
	Trigger     string    `json:"trigger,omitempty"`
	ScheduledAt time.Time `json:"scheduledAt,omitzero"`
	// RedactedAt is when the run's content was erased.
	RedactedAt time.Time `json:"redactedAt,omitzero"`
}

// Run is one execution of a workflow.
type Run struct {
	RunSummary
	Input  json.RawMessage `json:"input"`
	Result json.RawMessage `json:"result"`
	// Steps holds the latest round of each step, in definition order.
	Steps []StepSummary `json:"steps"`
}

// Wait says what an open step waits for.
type Wait struct {
	// StepRun is zero for a run on hold.
	StepRun StepName `json:"stepRun,omitzero"`
	// Reason is a value of the schema's WaitReason, such as WORKER or DECISIONS.
	Reason string `json:"reason"`
	// Members can end the wait.
	Members []MemberRef `json:"members"`
	// BlockedBy hold the concurrency slots that the run waits for, as far as the caller may read them.
	BlockedBy []SlotHolder `json:"blockedBy"`
	// Stuck is true when nobody can end it until a seat or a member changes.
	Stuck   bool      `json:"stuck"`
	Message string    `json:"message"`
	Since   time.Time `json:"since"`
	Until   time.Time `json:"until,omitzero"`
}

// SlotHolder is a run that holds a concurrency slot.
type SlotHolder struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

// Event is one entry of a run's audit trail.
type Event struct {
	ID string `json:"id"`
	// Seq counts 1, 2, 3 within the run, with no gap.
	Seq int `json:"seq"`
	// Type is a value of the schema's RunEventType.
	Type string    `json:"type"`
	At   time.Time `json:"at"`
	// Actor is zero when a timer caused the event.
	Actor   MemberRef `json:"actor,omitzero"`
	StepRun StepName  `json:"stepRun,omitzero"`
	// From and To are the statuses of a status change.
	From    string          `json:"from,omitempty"`
	To      string          `json:"to,omitempty"`
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data"`
}

// StartRunInput describes a new run. Only WorkflowID, a key or an ID, is required.
type StartRunInput struct {
	WorkflowID string          `json:"workflowId"`
	Title      string          `json:"title,omitempty"`
	Input      json.RawMessage `json:"input,omitempty"`
	IssueID    string          `json:"issueId,omitempty"`
	// IdempotencyKey makes every call that gives it return the same run.
	IdempotencyKey string `json:"idempotencyKey,omitempty"`
	// Priority defaults to the definition's.
	Priority Priority `json:"priority,omitempty"`
	// Labels are added to the definition's, which win.
	Labels []Label `json:"labels,omitempty"`
}

// RunFilter picks the runs that meet all of its conditions. The zero value picks every run.
type RunFilter struct {
	WorkflowID string      `json:"workflowId,omitempty"`
	IssueID    string      `json:"issueId,omitempty"`
	Status     []RunStatus `json:"status,omitempty"`
	Stuck      *bool       `json:"stuck,omitempty"`
	// Search holds words, each of which must begin a word of the title, the issue or a label's value.
	Search string  `json:"search,omitempty"`
	Labels []Label `json:"labels,omitempty"`
	// AtStep is a step that must be open. It and RevisionNumber need WorkflowID.
	AtStep         string    `json:"atStep,omitempty"`
	RevisionNumber int       `json:"revisionNumber,omitempty"`
	CreatedAfter   time.Time `json:"createdAfter,omitzero"`
	CreatedBefore  time.Time `json:"createdBefore,omitzero"`
	EndedAfter     time.Time `json:"endedAfter,omitzero"`
	EndedBefore    time.Time `json:"endedBefore,omitzero"`
}

// StartRun starts a run. Given no idempotency key it makes one, so its own retries never start a second run.
func (c *Client) StartRun(ctx context.Context, in StartRunInput) (*Run, error) {
	if in.IdempotencyKey == "" {
		in.IdempotencyKey = rand.Text()
	}
	data, err := startRun(ctx, c.repeatable(), in)
	return answer(&data.StartRun.Run, err)
}

// Run returns a run as it is now.
func (c *Client) Run(ctx context.Context, id string) (*Run, error) {
	data, err := getRun(ctx, c.repeatable(), id)
	return found(data.Run, err, "run", id)
}

// RunSummary returns a run without its input, result and steps.
func (c *Client) RunSummary(ctx context.Context, id string) (*RunSummary, error) {
	data, err := getRunSummary(ctx, c.repeatable(), id)
	return found(data.Run, err, "run", id)
}

// Runs yields runs, newest first.
func (c *Client) Runs(ctx context.Context, filter RunFilter) iter.Seq2[*RunSummary, error] {
	return pages(func(after string) ([]RunSummary, pageInfo, error) {
		data, err := listRuns(ctx, c.repeatable(), filter, after)
		return data.Runs.Nodes, data.Runs.PageInfo, err
	})
}

// Children yields the runs that one round of a workflow step has started or kept, in the order of their items.
func (c *Client) Children(ctx context.Context, stepRunID string) iter.Seq2[*RunSummary, error] {
	return pages(func(after string) ([]RunSummary, pageInfo, error) {
		data, err := listChildren(ctx, c.repeatable(), stepRunID, after)
		step, err := found(data.StepRun, err, "step run", stepRunID)
		if err != nil {
			return nil, pageInfo{}, err
		}
		return step.Children.Nodes, step.Children.PageInfo, nil
	})
}

// Events yields the events that a run has so far, oldest first. [Client.WatchEvents] also waits for later ones.
func (c *Client) Events(ctx context.Context, runID string) iter.Seq2[*Event, error] {
	return pages(func(after string) ([]Event, pageInfo, error) {
		data, err := listEvents(ctx, c.repeatable(), runID, after)
		run, err := found(data.Run, err, "run", runID)
		if err != nil {
			return nil, pageInfo{}, err
		}
		return run.Events.Nodes, run.Events.PageInfo, nil
	})
}

// CancelRun cancels a run. One with finally steps stays running until they have ended. The reason may be empty.
func (c *Client) CancelRun(ctx context.Context, id, reason string) (*Run, error) {
	data, err := cancelRun(ctx, c.repeatable(), id, reason)
	return answer(&data.CancelRun.Run, err)
}

// ForceCancelRun ends a run at once, without its finally steps. A run whose Outcome is already set ends with that.
// It is for editors. The reason may be empty.
func (c *Client) ForceCancelRun(ctx context.Context, id, reason string) (*Run, error) {
	data, err := forceCancelRun(ctx, c.repeatable(), id, reason)
	return answer(&data.CancelRun.Run, err)
}

// RedactRun erases the content of an ended run that has no parent, and of the runs that it started. It is for admins.
// A retry has its own copy, and needs a call of its own. The reason stays in the audit log.
func (c *Client) RedactRun(ctx context.Context, id, reason string) (*Run, error) {
	data, err := redactRun(ctx, c.repeatable(), id, reason)
	return answer(&data.RedactRun.Run, err)
}

// SignalRunInput is a value for a signal step.
type SignalRunInput struct {
	RunID string `json:"runId"`
	// StepID is the step's name in the definition.
	StepID string `json:"stepId"`
	// Payload becomes the step's output. It may be nil.
	Payload json.RawMessage `json:"payload,omitempty"`
	// Round is the round of the step that the signal is for. It is required once rework has led to round 2.
	Round int `json:"round,omitempty"`
}

// SignalRun completes a signal step, or leaves the signal for when that step opens.
// Sending the same payload again changes nothing, and another payload is refused.
func (c *Client) SignalRun(ctx context.Context, in SignalRunInput) (*StepRun, error) {
	data, err := signalRun(ctx, c.repeatable(), in)
	return answer(&data.SignalRun.StepRun, err)
}
