package client

import (
	"context"
	"iter"

	"github.com/Khan/genqlient/graphql"
)

// LogChunk is a piece of an attempt's log. Offsets count bytes.
type LogChunk struct {
	Offset int `json:"offset"`
	// Text is empty when only Progress has changed.
	Text       string `json:"text"`
	NextOffset int    `json:"nextOffset"`
	// Progress is the attempt's latest line of status.
	Progress string `json:"progress,omitempty"`
}

// storedLog is zero for a node that is not an attempt.
type storedLog struct {
	Status AttemptStatus `json:"status"`
	Log    string        `json:"log"`
}

// Log returns what an attempt has logged so far.
func (c *Client) Log(ctx context.Context, attemptID string) (string, error) {
	stored, err := readLog(ctx, c.repeatable(), attemptID)
	return stored.Log, err
}

func readLog(ctx context.Context, via caller, attemptID string) (storedLog, error) {
	data, err := getAttemptLog(ctx, via, attemptID)
	switch {
	case err != nil:
		return storedLog{}, err
	case data.Node == nil || data.Node.Status == "":
		return storedLog{}, notFound("attempt", attemptID)
	}
	return *data.Node, nil
}

// WatchLog yields each byte of an attempt's log from an offset once and in order, stored and then live, with each change of progress.
// It stops once the attempt has ended, and reconnects as [Client.Watch] does.
func (c *Client) WatchLog(ctx context.Context, attempt Attempt, fromOffset int) iter.Seq2[*LogChunk, error] {
	return func(yield func(*LogChunk, error) bool) {
		position, progress := &__watchLogInput{TaskRunId: attempt.TaskRunID, FromOffset: fromOffset}, ""
		request := &graphql.Request{OpName: "watchLog", Query: watchLog_Operation, Variables: position}
		err := c.resume(ctx, func(opened, progressed func()) (done bool, err error) {
			err = subscribe(ctx, c, request, opened, func(data *watchLogResponse) bool {
				progressed()
				if chunk := &data.AttemptLog; chunk.Text != "" || chunk.Progress != progress {
					position.FromOffset, progress = chunk.NextOffset, chunk.Progress
					done = !yield(chunk, nil)
				}
				return !done
			})
			if done || err != nil {
				return done, err
			}
			// A stream also completes when its server shuts down, perhaps before the end of the log.
			stored, err := readLog(ctx, c.once(answerTimeout), attempt.ID)
			return err == nil && stored.Status != AttemptRunning && len(stored.Log) <= position.FromOffset, err
		})
		if err != nil {
			yield(nil, err)
		}
	}
}
