package main

import (
	"context"
	"fmt"
	"iter"
	"log/slog"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

func (c *cli) watchCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "watch RUN",
		Short: "Follow a run until it ends",
		Long: `Follow a run: each event as it happens, and what the run waits for. It reconnects
by itself, and exits with 0 only if the run succeeds. Ctrl-C leaves the run going.

With --json it prints the run after each change; the last is the ended run.`,
		Example:           "  quorate watch \"$run\" && ./deploy\n  quorate watch \"$run\" --json | tail -1 | jq .result",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.runIDs(client.RunPending, client.RunRunning)),
		RunE:              c.action(func(ctx context.Context, args []string) error { return c.watch(ctx, args[0]) }),
	}
}

func (c *cli) watch(ctx context.Context, runID string) error {
	// The stream of states reports a lost server; that of events need not say so again.
	silent, err := client.New(c.server.url, c.server.token, client.WithLogger(slog.New(slog.DiscardHandler)))
	if err != nil {
		return err
	}
	progress := progress{cli: c}
	var stop func()
	progress.nextEvent, stop = iter.Pull2(silent.WatchEvents(ctx, runID, 0))
	defer stop()
	defer c.out.EndLive()

	var last *client.Run
	for run, err := range c.api.Watch(ctx, runID) {
		switch {
		case err != nil:
		case c.json:
			err = c.out.JSON(run)
		case !c.quiet:
			err = progress.show(run)
		}
		if err != nil {
			return err
		}
		last = run
	}
	switch {
	case last.Status == client.RunSucceeded:
		if !c.json && !c.quiet {
			c.out.Section("Result", display.Value(last.Result))
		}
		return nil
	case last.ErrorMessage == "":
		return fmt.Errorf("the run ended as %s", word(last.Status))
	}
	return fmt.Errorf("the run ended as %s: %s", word(last.Status), last.ErrorMessage)
}

// progress is what a watcher has printed so far.
type progress struct {
	*cli
	nextEvent func() (*client.Event, error, bool)
	seq       int
	waits     []display.Cell
}

// show prints the events that led to this state of the run, and then what it waits for.
func (p *progress) show(run *client.Run) error {
	if p.seq == 0 {
		p.out.Line(bold(run.Title), faint(run.ID))
	}
	for p.seq < run.Version {
		event, err, more := p.nextEvent()
		if !more || err != nil {
			return err
		}
		p.seq = event.Seq
		p.printEvent(event, time.TimeOnly)
	}
	if p.out.IsLive() {
		p.out.Live(liveRows(run))
		return nil
	}
	var waits []display.Cell
	for _, wait := range run.WaitingOn {
		cell := waitCell(wait)
		if waits = append(waits, cell); !slices.Contains(p.waits, cell) {
			p.out.Line(plain("     ... "), cell)
		}
	}
	p.waits = waits
	return nil
}

// liveSteps is the most steps that are all shown; of more, only the open ones are.
const liveSteps = 12

func liveRows(run *client.Run) (rows [][]display.Cell) {
	for _, step := range run.Steps {
		open := step.Status != client.StepPending && !step.Status.Ended()
		if open || len(run.Steps) <= liveSteps {
			rows = append(rows, stepRow(run, step))
		}
	}
	return rows
}
