package client

import (
	"context"
	"crypto/rand"
)

// RetryRunInput describes a retry. Only RunID is required; RevisionNumber and Cancel are for editors.
type RetryRunInput struct {
	RunID string `json:"runId"`
	// RevisionNumber is a published revision that is newer than the run's. Zero keeps the run's own.
	RevisionNumber int `json:"revisionNumber,omitempty"`
	// Cancel ends a run that is in flight, without its finally steps, and so moves it.
	Cancel bool `json:"cancel,omitempty"`
	// IdempotencyKey makes every call that gives it return the same run.
	IdempotencyKey string `json:"idempotencyKey,omitempty"`
}

// RetryStep is what a retry would do with one step of its revision.
type RetryStep struct {
	StepID string `json:"stepId"`
	Kept   bool   `json:"kept"`
	// Repeated is true if the step has succeeded once and would be done again.
	Repeated bool   `json:"repeated"`
	Reason   string `json:"reason"`
}

// RetryRun starts a new run from a failed or canceled one, keeping the steps that succeeded.
func (c *Client) RetryRun(ctx context.Context, id string) (*Run, error) {
	return c.RetryRunWith(ctx, RetryRunInput{RunID: id})
}

// RetryRunWith is [Client.RetryRun] on a newer revision, or of a run in flight. A run can be retried only once.
func (c *Client) RetryRunWith(ctx context.Context, in RetryRunInput) (*Run, error) {
	if in.IdempotencyKey == "" {
		in.IdempotencyKey = rand.Text()
	}
	data, err := retryRun(ctx, c.repeatable(), in)
	return answer(&data.RetryRun.Run, err)
}

// PreviewRetry says what a retry would do with each step, but not whether the caller may retry.
// A revisionNumber of zero stands for the run's own.
func (c *Client) PreviewRetry(ctx context.Context, id string, revisionNumber int) ([]RetryStep, error) {
	data, err := previewRetry(ctx, c.repeatable(), id, revisionNumber)
	return data.PreviewRetry, err
}
