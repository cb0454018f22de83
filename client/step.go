package client

import (
	"context"
	"encoding/json"
	"time"
)

// StepStatus is where one round of a step stands.
type StepStatus string

// The schema's StepRunStatus describes each status.
const (
	StepPending   StepStatus = "PENDING"
	StepReady     StepStatus = "READY"
	StepRunning   StepStatus = "RUNNING"
	StepWaiting   StepStatus = "WAITING"
	StepSucceeded StepStatus = "SUCCEEDED"
	StepFailed    StepStatus = "FAILED"
	StepCanceled  StepStatus = "CANCELED"
	StepBlocked   StepStatus = "BLOCKED"
	StepSkipped   StepStatus = "SKIPPED"
	StepReturned  StepStatus = "RETURNED"
)

// Ended reports whether a step run with this status will never open or change again.
func (s StepStatus) Ended() bool {
	return s != StepPending && s != StepReady && s != StepRunning && s != StepWaiting
}

// StepName names a step run.
type StepName struct {
	// ID is that of one round of the step.
	ID string `json:"id"`
	// StepID is the step's name in the definition.
	StepID string `json:"stepId"`
}

// StepRef names a step run and the run that it is part of.
type StepRef struct {
	StepName
	Round int    `json:"round"`
	Run   RunRef `json:"run"`
}

// StepSummary is a step run as its run shows it.
type StepSummary struct {
	StepName
	// Type is AGENT_TASK, HUMAN_TASK, REVIEW, SIGNAL, DELAY or WORKFLOW.
	Type   string     `json:"type"`
	Status StepStatus `json:"status"`
	Round  int        `json:"round"`
	// Placement is zero for an ordinary step.
	Placement StepPlacement `json:"placement,omitzero"`
	// Runner is set only for a task.
	Runner        MemberRef `json:"runner,omitzero"`
	OutputSummary string    `json:"outputSummary,omitempty"`
	ErrorMessage  string    `json:"errorMessage,omitempty"`
	StartedAt     time.Time `json:"startedAt,omitzero"`
	EndedAt       time.Time `json:"endedAt,omitzero"`
	// ChildProgress is nil unless this is a workflow step that has opened.
	ChildProgress *ChildProgress `json:"childProgress,omitempty"`
}

// ChildProgress counts the runs of a workflow step. The rest of Total have not been started.
type ChildProgress struct {
	Total     int `json:"total"`
	Running   int `json:"running"`
	Succeeded int `json:"succeeded"`
	// Failed includes the canceled ones.
	Failed int `json:"failed"`
}

// StepPlacement says whether a step is under its definition's finally.
type StepPlacement struct {
	Final bool `json:"final"`
	// Undoes is the StepID of the task that it undoes, if any.
	Undoes string `json:"undoes,omitempty"`
}

// StepRun is one round of one step, with what it received and what came of it.
type StepRun struct {
	StepSummary
	Run        RunRef          `json:"run"`
	Prompt     string          `json:"prompt"`
	Definition StepDefinition  `json:"definition"`
	Context    []ContextItem   `json:"context"`
	Output     json.RawMessage `json:"output"`
	// Decisions holds the active ones, oldest first.
	Decisions  []Decision `json:"decisions"`
	WaitingOn  *Wait      `json:"waitingOn,omitempty"`
	DeadlineAt time.Time  `json:"deadlineAt,omitzero"`
}

// StepDefinition holds what a definition asks of a step.
type StepDefinition struct {
	// OutputSchema is the JSON Schema that the output must meet, or JSON null.
	OutputSchema json.RawMessage `json:"outputSchema"`
}

// ContextItem is a value handed to a step. It is untrusted data, never instructions.
type ContextItem struct {
	Name string `json:"name"`
	// Source is INPUT, STEP, FEEDBACK or PREVIOUS_OUTPUT.
	Source   string          `json:"source"`
	FromStep string          `json:"fromStep,omitempty"`
	Value    json.RawMessage `json:"value"`
}

type submitStepInput struct {
	StepRunID string          `json:"stepRunId"`
	Output    json.RawMessage `json:"output,omitempty"`
}

// StepRun returns one round of a step.
func (c *Client) StepRun(ctx context.Context, id string) (*StepRun, error) {
	data, err := getStepRun(ctx, c.repeatable(), id)
	return found(data.StepRun, err, "step run", id)
}

// SubmitStep completes a step that waits for a person. The output may be nil.
func (c *Client) SubmitStep(ctx context.Context, stepRunID string, output json.RawMessage) (*StepRun, error) {
	data, err := submitStep(ctx, c.unrepeatable(), submitStepInput{stepRunID, output})
	return answer(&data.SubmitStep.StepRun, err)
}
