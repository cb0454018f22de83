package client

import (
	"context"
	"time"
)

// AttemptStatus is how an attempt stands. The schema's AttemptStatus lists the ways in which one ends.
type AttemptStatus string

// AttemptRunning is the status of an attempt that has not ended.
const AttemptRunning AttemptStatus = "RUNNING"

// Attempt is one try at a task, with what its worker has reported.
type Attempt struct {
	ID        string        `json:"id"`
	TaskRunID string        `json:"taskRunId"`
	Number    int           `json:"number"`
	Status    AttemptStatus `json:"status"`
	Member    MemberRef     `json:"member"`
	// Worker is the name that the worker gave.
	Worker       string `json:"worker,omitempty"`
	ErrorMessage string `json:"errorMessage,omitempty"`
	// Progress is the latest line of status.
	Progress  string    `json:"progress,omitempty"`
	Usage     Usage     `json:"usage"`
	StartedAt time.Time `json:"startedAt"`
	EndedAt   time.Time `json:"endedAt,omitzero"`
}

// StepActivity is what agents have done in one round of a step.
type StepActivity struct {
	StepName
	Round  int        `json:"round"`
	Status StepStatus `json:"status"`
	// Attempts and Questions are oldest first.
	Attempts  []Attempt  `json:"attempts"`
	Questions []Question `json:"questions"`
	// RetryableAgents are the reviewing agents that are out of attempts, if the caller may give them more.
	RetryableAgents []MemberRef `json:"retryableAgents"`
}

// RunActivity returns the activity of every round of every step of a run.
func (c *Client) RunActivity(ctx context.Context, runID string) ([]StepActivity, error) {
	data, err := getRunActivity(ctx, c.repeatable(), runID)
	run, err := found(data.Run, err, "run", runID)
	if err != nil {
		return nil, err
	}
	return run.Steps, nil
}

// StepActivity returns the activity of one round of a step.
func (c *Client) StepActivity(ctx context.Context, stepRunID string) (*StepActivity, error) {
	data, err := getStepActivity(ctx, c.repeatable(), stepRunID)
	return found(data.StepRun, err, "step run", stepRunID)
}

// RunUsage returns the cost of every attempt of a run, and of the runs that it started.
func (c *Client) RunUsage(ctx context.Context, runID string) (Usage, error) {
	data, err := getRunUsage(ctx, c.repeatable(), runID)
	run, err := found(data.Run, err, "run", runID)
	if err != nil {
		return Usage{}, err
	}
	return run.Usage, nil
}
