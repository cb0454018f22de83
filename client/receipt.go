package client

import (
	"context"
	"errors"
	"fmt"

	"github.com/quorate-project/quorate/proof"
)

// Receipt is signed proof of how a review ended and of what it judged. Package [proof] checks it.
type Receipt struct {
	// Envelope is a DSSE envelope as JSON text.
	Envelope string `json:"envelope"`
	KeyID    string `json:"keyId"`
	// RunID is the run in which the review settled, which is an earlier one if a retry carried the review over.
	RunID string `json:"runId"`
}

// Receipt returns the receipt of one round of a review. The error is NOT_FOUND, and says why, if there is none.
func (c *Client) Receipt(ctx context.Context, stepRunID string) (*Receipt, error) {
	data, err := getReceipt(ctx, c.repeatable(), stepRunID)
	step, err := found(data.StepRun, err, "step run", stepRunID)
	if err != nil {
		return nil, err
	}
	why := "it settled while the server had no signing key, or the database was changed"
	switch {
	case step.Receipt != nil:
		return step.Receipt, nil
	case step.Type != "REVIEW":
		why = "it is a task, and only reviews have one"
	case step.Quorum == nil || step.Quorum.Outcome == "PENDING" || step.Quorum.Outcome == "ABANDONED":
		why = fmt.Sprintf("it is %s, and has not settled", step.Status)
	}
	return nil, &Error{Code: CodeNotFound, Message: fmt.Sprintf("%q has no receipt: %s", step.StepId, why)}
}

// StoredRun reads all that [proof.Keys.VerifyRun] compares with a run's receipts. It asks for each step
// apart, so that no answer is too large, and starts again if the run changes meanwhile.
func (c *Client) StoredRun(ctx context.Context, runID string) (*proof.StoredRun, error) {
	direct := *c
	direct.uncached = true
	for range callTries {
		data, err := getStoredRun(ctx, direct.repeatable(), runID)
		run, err := found(data.Run, err, "run", runID)
		if err != nil {
			return nil, err
		}
		changed := false
		for i, listed := range run.Steps {
			data, err := getStoredStep(ctx, direct.repeatable(), listed.ID)
			step, err := found(data.StepRun, err, "step run", listed.ID)
			if err != nil {
				return nil, err
			}
			run.Steps[i], changed = *step, changed || step.Run.Version != run.Version
		}
		if !changed {
			return run, nil
		}
	}
	return nil, errors.New("the run kept changing while it was read; try again when it is waiting or has ended")
}
