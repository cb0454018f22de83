package main

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

// logReader prints the logs of a run, or of one step run in it.
type logReader struct {
	*cli
	// stepRunID is empty for the whole run.
	runID, stepRunID string
}

// loggedAttempt is an attempt with the step run that it belongs to.
type loggedAttempt struct {
	client.Attempt
	step *client.StepActivity
}

func (c *cli) logsCommand() *cobra.Command {
	var follow bool
	cmd := &cobra.Command{
		Use:   "logs ID",
		Short: "Print what agents have logged in a run, or in one step run",
		Long: `Print what agents have logged in a run, or in one step run, oldest attempt first.
Each line starts with its step, agent and attempt. A child run has its own logs.

--follow goes on until the run or step run ends, and reconnects by itself. It
writes each line of progress to standard error.`,
		Example:           "  quorate logs \"$run\" --follow\n  quorate logs \"$step\" -q > build.log",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.runIDs()),
		RunE: c.action(func(ctx context.Context, args []string) error {
			run, step, err := c.runOrStep(ctx, args[0])
			if err != nil {
				return err
			}
			reader := logReader{cli: c}
			if run != nil {
				reader.runID = run.ID
			} else {
				reader.runID, reader.stepRunID = step.Run.ID, step.ID
			}
			if follow {
				return reader.follow(ctx)
			}
			return reader.printSoFar(ctx)
		}),
	}
	cmd.Flags().BoolVarP(&follow, "follow", "f", false, "also print what is logged from now on")
	c.quietFlag(cmd, "print only the logs' text")
	return cmd
}

// attempts lists the attempts so far, oldest first. stepEnded says that the one step run that was asked for will have no more.
func (r logReader) attempts(ctx context.Context) (attempts []loggedAttempt, stepEnded bool, err error) {
	steps, err := r.api.RunActivity(ctx, r.runID)
	for _, step := range steps {
		if r.stepRunID == "" || r.stepRunID == step.ID {
			for _, attempt := range step.Attempts {
				attempts = append(attempts, loggedAttempt{attempt, &step})
			}
			stepEnded = r.stepRunID != "" && step.Status.Ended()
		}
	}
	slices.SortStableFunc(attempts, func(a, b loggedAttempt) int { return a.StartedAt.Compare(b.StartedAt) })
	return attempts, stepEnded, err
}

func (r logReader) printSoFar(ctx context.Context) error {
	attempts, _, err := r.attempts(ctx)
	if err != nil {
		return err
	}
	empty := true
	for _, attempt := range attempts {
		text, err := r.api.Log(ctx, attempt.ID)
		if err != nil {
			return err
		}
		if text != "" {
			lines := r.linesOf(attempt)
			r.printChunk(attempt, lines, &client.LogChunk{Text: text, NextOffset: len(text), Progress: attempt.Progress})
			lines.Flush()
			empty = false
		}
	}
	if empty && r.out.IsTerminal() && !r.quiet {
		r.notef("Nothing has been logged. A command's standard error is logged when its worker has --logs.")
	}
	return nil
}

// follow streams each attempt from when it appears. Attempts that run at once have their lines interleaved.
func (r logReader) follow(ctx context.Context) (err error) {
	ctx, fail := context.WithCancelCause(ctx)
	var streams sync.WaitGroup
	defer func() {
		if err != nil {
			fail(err)
		}
		streams.Wait()
		err = context.Cause(ctx)
		fail(nil)
	}()
	finished := map[string]chan struct{}{}
	for _, err := range r.api.Watch(ctx, r.runID) {
		if err != nil {
			return err
		}
		attempts, stepEnded, err := r.attemptsAfterOutage(ctx)
		if err != nil {
			return err
		}
		for _, attempt := range attempts {
			if finished[attempt.ID] == nil {
				done := make(chan struct{})
				finished[attempt.ID] = done
				streams.Go(func() {
					defer close(done)
					if err := r.stream(ctx, attempt); err != nil {
						fail(err)
					}
				})
			}
			if attempt.Status != client.AttemptRunning {
				<-finished[attempt.ID] // Its last lines come before a later attempt's first.
			}
		}
		if stepEnded {
			break
		}
	}
	return nil
}

// attemptsAfterOutage is attempts, but waits for a server that has gone away, as the streams do. The client pauses between its tries.
func (r logReader) attemptsAfterOutage(ctx context.Context) ([]loggedAttempt, bool, error) {
	for {
		attempts, stepEnded, err := r.attempts(ctx)
		if code := client.CodeOf(err); ctx.Err() != nil || (code != client.CodeUnavailable && code != client.CodeRateLimited) {
			return attempts, stepEnded, err
		}
	}
}

func (r logReader) stream(ctx context.Context, attempt loggedAttempt) error {
	lines, progress := r.linesOf(attempt), ""
	defer lines.Flush()
	for chunk, err := range r.api.WatchLog(ctx, attempt.Attempt, 0) {
		if err != nil {
			return err
		}
		r.printChunk(attempt, lines, chunk)
		if chunk.Progress != progress && chunk.Progress != "" && !r.json && !r.quiet {
			r.notes.Line(faint(lines.Label), display.Cell{Text: "progress: " + chunk.Progress, Style: display.Cyan})
		}
		if progress = chunk.Progress; r.out.Err() != nil {
			return r.out.Err()
		}
	}
	return nil
}

func (r logReader) linesOf(attempt loggedAttempt) *display.Lines {
	lines := &display.Lines{Printer: r.out}
	if !r.quiet {
		lines.Label = fmt.Sprintf("%s %s #%d |", stepLabel(attempt.step.StepID, attempt.step.Round), attempt.Member.Handle, attempt.Number)
	}
	return lines
}

// printChunk leaves a failure to write in the printer's Err.
func (r logReader) printChunk(attempt loggedAttempt, lines *display.Lines, chunk *client.LogChunk) {
	if !r.json {
		_, _ = lines.Write([]byte(chunk.Text))
		return
	}
	_ = r.out.JSON(struct {
		StepRun   client.StepName `json:"stepRun"`
		TaskRunID string          `json:"taskRunId"`
		*client.LogChunk
	}{attempt.step.StepName, attempt.TaskRunID, chunk})
}
