package client

import (
	"context"
	"encoding/json"
	"strings"
	"time"
)

// TaskKind tells work from review.
type TaskKind string

// The output of a review task is a [Review].
const (
	TaskWork   TaskKind = "WORK"
	TaskReview TaskKind = "REVIEW"
)

// Task is a claimed attempt, with all that a worker needs to do it.
type Task struct {
	// TaskID is the same for every attempt, but changes when the run is retried.
	TaskID string `json:"taskId"`
	// IdempotencyKey is the key for side effects. It survives retries of the task and of the run,
	// and changes when the step is reworked, undone or receives other values.
	IdempotencyKey string `json:"idempotencyKey"`
	// PreviousError says why the attempt before this one failed, if it did. It is in Message too.
	PreviousError string `json:"previousError,omitempty"`
	// TaskRunID is this attempt's alone: the fencing token.
	TaskRunID string   `json:"taskRunId"`
	Kind      TaskKind `json:"kind"`
	// Attempt starts at 1.
	Attempt       int           `json:"attempt"`
	StepRun       StepRef       `json:"stepRun"`
	AgentRevision AgentRevision `json:"agentRevision"`
	Prompt        string        `json:"prompt"`
	Context       []ContextItem `json:"context"`
	// Receipts are those of the latest rounds of the reviews upstream of the step.
	Receipts []Receipt `json:"receipts"`
	// Message is the prompt, then the context fenced as untrusted: a model's user message.
	Message string `json:"message"`
	// OutputSchema is the JSON Schema that the output must meet, or nil.
	OutputSchema json.RawMessage `json:"outputSchema"`
	// LeaseExpiresAt is as of the claim.
	LeaseExpiresAt time.Time `json:"leaseExpiresAt"`
	// DeadlineAt, unless zero, ends the attempt whatever its heartbeats.
	DeadlineAt time.Time `json:"deadlineAt,omitzero"`

	reports *reporter
}

// Value returns the context value of that name, or nil if the task has none.
func (t *Task) Value(name string) json.RawMessage {
	for _, item := range t.Context {
		if item.Name == name {
			return item.Value
		}
	}
	return nil
}

// AgentRevision is the agent as it was when the run started.
type AgentRevision struct {
	Number int    `json:"number"`
	Name   string `json:"name"`
	// Instructions are the only trusted policy: a model's system message.
	Instructions string `json:"instructions"`
}

// Review is the output of a review task.
type Review struct {
	Verdict Verdict
	// Comment is required with ChangesRequested.
	Comment string
}

// MarshalJSON writes the review as the task's output schema asks for it.
func (r Review) MarshalJSON() ([]byte, error) {
	return encode(map[string]string{"verdict": strings.ToLower(string(r.Verdict)), "comment": r.Comment})
}

// ClaimTasksInput asks for work. The zero value asks for one task, for 60 seconds, without waiting.
type ClaimTasksInput struct {
	// Max is at most 100.
	Max int `json:"max,omitempty"`
	// WaitSeconds is at most 60.
	WaitSeconds int `json:"waitSeconds,omitempty"`
	// LeaseSeconds is at most 3600.
	LeaseSeconds int `json:"leaseSeconds,omitempty"`
	// Worker names the caller in the attempts' history.
	Worker string `json:"worker,omitempty"`
}

// CompleteTaskInput is an attempt's outcome.
type CompleteTaskInput struct {
	TaskRunID     string          `json:"taskRunId"`
	Output        json.RawMessage `json:"output,omitempty"`
	OutputSummary string          `json:"outputSummary,omitempty"`
	// Usage holds the attempt's totals.
	Usage Usage `json:"usage,omitzero"`
}

// ClaimTasks leases the calling agent's oldest ready tasks.
// It and the methods that take an attempt's ID are the bare protocol: most programs want [Client.Work].
func (c *Client) ClaimTasks(ctx context.Context, in ClaimTasksInput) ([]Task, error) {
	via := c.unrepeatable()
	via.timeout += time.Duration(in.WaitSeconds) * time.Second
	tasks, _, err := completeAndClaim(ctx, via, nil, &in)
	return tasks, err
}

// HeartbeatTask sets an attempt's lease to end leaseSeconds from now, and returns that time.
func (c *Client) HeartbeatTask(ctx context.Context, taskRunID string, leaseSeconds int) (time.Time, error) {
	data, err := heartbeatTask(ctx, c.repeatable(), taskRunID, leaseSeconds)
	return data.HeartbeatTask.LeaseExpiresAt, err
}

// CompleteTask ends an attempt with its output. If the output is refused, the attempt stays open.
func (c *Client) CompleteTask(ctx context.Context, in CompleteTaskInput) error {
	var pause pauser
	for try := 1; ; try++ {
		err := completeOne(ctx, c.once(answerTimeout), in)
		if !isPassing(err) || try == callTries || !pause.after(ctx, err) {
			return err
		}
	}
}

// FailTask ends an attempt as failed. If retryable, the step's retry policy decides what follows.
func (c *Client) FailTask(ctx context.Context, taskRunID, errorMessage string, retryable bool) error {
	_, err := failTask(ctx, c.repeatable(), taskRunID, errorMessage, retryable, nil)
	return err
}

// RetryTask gives new attempts to an agent that has run out of them in an open review. It is for editors.
func (c *Client) RetryTask(ctx context.Context, stepRunID, agentID string) (*StepRun, error) {
	data, err := retryTask(ctx, c.unrepeatable(), stepRunID, agentID)
	return answer(&data.RetryTask.StepRun, err)
}

func completeOne(ctx context.Context, via caller, in CompleteTaskInput) error {
	_, refusals, err := completeAndClaim(ctx, via, []CompleteTaskInput{in}, nil)
	if err != nil {
		return err
	}
	return refusals[in.TaskRunID]
}

// completeAndClaim hands in completions and claims tasks in one request. Refusals are keyed by attempt.
func completeAndClaim(ctx context.Context, via caller, completions []CompleteTaskInput, claim *ClaimTasksInput) ([]Task, map[string]error, error) {
	if completions == nil {
		completions = []CompleteTaskInput{}
	}
	data, err := completeTasks(ctx, via, completions, claim)
	if err != nil {
		return nil, nil, err
	}
	tasks := data.CompleteTasks.Tasks
	for i := range tasks {
		if string(tasks[i].OutputSchema) == "null" {
			tasks[i].OutputSchema = nil
		}
	}
	refusals := map[string]error{}
	for _, refusal := range data.CompleteTasks.Refusals {
		refusals[refusal.TaskRunId] = &Error{Code: refusal.Code, Message: refusal.Message}
	}
	return tasks, refusals, nil
}
