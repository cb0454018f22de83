package client

import (
	"context"
	"fmt"
	"io"
	"strings"
)

// Usage is what work has cost.
type Usage struct {
	InputTokens  float64 `json:"inputTokens"`
	OutputTokens float64 `json:"outputTokens"`
	CostUSD      float64 `json:"costUsd"`
}

// Plus returns the sum of the two.
func (u Usage) Plus(other Usage) Usage {
	return Usage{u.InputTokens + other.InputTokens, u.OutputTokens + other.OutputTokens, u.CostUSD + other.CostUSD}
}

func (u Usage) orNil() *Usage {
	if u == (Usage{}) {
		return nil
	}
	return &u
}

// ReportTaskInput is news of a running attempt. Only TaskRunID is required.
type ReportTaskInput struct {
	TaskRunID string `json:"taskRunId"`
	// Progress replaces the line of status. An empty one clears it.
	Progress *string `json:"progress,omitempty"`
	// Log is text to append, at most 64 KiB.
	Log string `json:"log,omitempty"`
	// LogOffset is how many bytes of log were sent before. With it, a repeat appends nothing.
	LogOffset *int `json:"logOffset,omitempty"`
	// Usage holds the attempt's totals so far.
	Usage Usage `json:"usage,omitzero"`
}

// ReportTask stores news of an attempt from [Client.ClaimTasks]. It does not extend the lease.
// A [Handler] uses the methods of its [Task] instead.
func (c *Client) ReportTask(ctx context.Context, in ReportTaskInput) error {
	via := c.repeatable()
	if in.Log != "" && in.LogOffset == nil {
		via = c.unrepeatable()
	}
	_, err := reportTask(ctx, via, in)
	return err
}

// Log returns a writer to the attempt's log, which every reader of the run can see.
//
// Like the task's other reports, it is safe for concurrent use, never waits for the server and never fails.
// [Client.Work] sends reports a few times a second, and the last of them before the outcome.
// They do nothing once the handler has returned, or on a task that did not come from Work.
func (t *Task) Log() io.Writer {
	if t.reports == nil {
		return io.Discard
	}
	return t.reports
}

// Logf adds a line to the attempt's [Task.Log].
func (t *Task) Logf(format string, args ...any) {
	_, _ = io.WriteString(t.Log(), strings.TrimSuffix(fmt.Sprintf(format, args...), "\n")+"\n")
}

// Progress replaces the attempt's line of status, of which the server keeps 255 bytes.
func (t *Task) Progress(line string) {
	t.reports.change(func(r *reporter) { r.progress = new(head(line, maxProgressBytes)) })
}

// AddUsage adds to what the attempt has cost. It counts however the handler ends.
func (t *Task) AddUsage(more Usage) {
	t.reports.change(func(r *reporter) { r.usage = r.usage.Plus(more.inRange()).inRange() })
}

// SetUsage gives the attempt's totals so far. The server keeps the highest of each that it has heard.
func (t *Task) SetUsage(totals Usage) {
	t.reports.change(func(r *reporter) { r.usage = totals.inRange() })
}

// inRange brings each amount within what the server takes, so that a wrong one cannot cost a task its outcome.
func (u Usage) inRange() Usage {
	bound := func(amount float64) float64 {
		if amount > 0 { // NaN is not.
			return min(amount, 1e15)
		}
		return 0
	}
	return Usage{bound(u.InputTokens), bound(u.OutputTokens), bound(u.CostUSD)}
}
