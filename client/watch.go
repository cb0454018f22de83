package client

import (
	"context"
	"iter"

	"github.com/Khan/genqlient/graphql"
)

// Watch yields a run now and after each change, never older than before, and stops after the run has ended.
// Quick changes may merge.
//
// Once it has reached the server it reconnects by itself, for as long as ctx lasts.
// An error, such as a revoked token or the end of ctx, is the last thing yielded.
func (c *Client) Watch(ctx context.Context, runID string) iter.Seq2[*Run, error] {
	return func(yield func(*Run, error) bool) {
		version := 0
		request := &graphql.Request{OpName: "watchRun", Query: watchRun_Operation, Variables: &__watchRunInput{Id: runID}}
		err := c.resume(ctx, func(opened, progressed func()) (done bool, err error) {
			err = subscribe(ctx, c, request, opened, func(data *watchRunResponse) bool {
				progressed()
				run := &data.RunStatus
				if run.Version > version {
					version = run.Version
					done = !yield(run, nil) || run.Status.Ended()
				}
				return !done
			})
			return done, err
		})
		if err != nil {
			yield(nil, err)
		}
	}
}

// WatchEvents yields every event of a run whose Seq is above afterSeq, once each and in order:
// stored ones, then live. It stops after the run's last event, and reconnects as [Client.Watch] does.
func (c *Client) WatchEvents(ctx context.Context, runID string, afterSeq int) iter.Seq2[*Event, error] {
	return func(yield func(*Event, error) bool) {
		position := &__watchEventsInput{Id: runID, AfterSeq: afterSeq}
		request := &graphql.Request{OpName: "watchEvents", Query: watchEvents_Operation, Variables: position}
		err := c.resume(ctx, func(opened, progressed func()) (done bool, err error) {
			err = subscribe(ctx, c, request, opened, func(data *watchEventsResponse) bool {
				progressed()
				position.AfterSeq = data.RunEvents.Seq
				done = !yield(&data.RunEvents, nil)
				return !done
			})
			if done || err != nil {
				return done, err
			}
			// A stream also completes when its server shuts down.
			data, err := getRunVersion(ctx, c.once(answerTimeout), runID)
			run, err := found(data.Run, err, "run", runID)
			return err == nil && run.Status.Ended() && run.Version <= position.AfterSeq, err
		})
		if err != nil {
			yield(nil, err)
		}
	}
}

// resume calls stream until it reports done, pausing between connections.
// A server that was never reached gets no more tries than in any other call: the URL may be wrong.
func (c *Client) resume(ctx context.Context, stream func(opened, progressed func()) (done bool, err error)) error {
	away := outage{client: c}
	reached := false
	for try := 1; ; try++ {
		done, err := stream(func() { reached = true }, func() { away.over(ctx) })
		switch {
		case done:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil && (!isSurvivable(err) || (!reached && try == callTries)):
			return err
		case err != nil && reached:
			away.wait(ctx, err)
		default:
			away.pause.after(ctx, err)
		}
	}
}
