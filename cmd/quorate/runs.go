package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

func (c *cli) runCommand() *cobra.Command {
	var in client.StartRunInput
	var input valueFlags
	var priority string
	var watch bool
	cmd := &cobra.Command{
		Use:   "run KEY",
		Short: "Start a run of a published workflow",
		Example: `  quorate run refund --input '{"order": "A-1", "amount": 450}' --issue A-1 --label customer=acme
  git log --oneline -20 | quorate run release-notes --input-text @- --watch`,
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.workflowKeys),
		RunE: c.action(func(ctx context.Context, args []string) (err error) {
			in.WorkflowID, in.Priority = args[0], client.Priority(priority)
			if in.Input, err = input.read(ctx); err != nil {
				return err
			}
			run, err := c.api.StartRun(ctx, in)
			if err != nil {
				return err
			}
			return c.printStarted(ctx, run, watch)
		}),
	}
	input.add(cmd, "input")
	cmd.Flags().StringVar(&in.Title, "title", "", "the run's `TITLE`; by default, what the definition's title_from gives, or the workflow's name")
	cmd.Flags().StringVar(&in.IssueID, "issue", "", "your own `REFERENCE`: an issue, ticket or order")
	cmd.Flags().StringVar(&in.IdempotencyKey, "idempotency-key", "", "the same `KEY` gives the same run, not a second one")
	choiceFlag(cmd, &priority, "priority", "how soon agents take up its tasks, in place of the definition's", "high", "normal", "low")
	labelFlag(cmd, &in.Labels, "a `NAME=VALUE` to find the run by")
	c.startFlags(cmd, &watch)
	return cmd
}

func (c *cli) startFlags(cmd *cobra.Command, watch *bool) {
	cmd.Flags().BoolVarP(watch, "watch", "w", false, "follow the run, and exit with 0 only if it succeeds")
	c.quietFlag(cmd, "print only the run's ID")
}

func (c *cli) printStarted(ctx context.Context, run *client.Run, watch bool) error {
	if c.quiet {
		c.out.Line(plain(run.ID))
	}
	switch {
	case watch:
		return c.watch(ctx, run.ID)
	case c.quiet:
		return nil
	}
	return c.printRun(run)
}

func (c *cli) runsCommand() *cobra.Command {
	var filters runFilters
	cmd := &cobra.Command{
		Use:   "runs",
		Short: "List runs, newest first",
		Example: `  quorate runs --workflow refund --status running
  quorate runs --search 'acme invoice' --label region=eu --ended-after 2026-07-01
  quorate runs --stuck`,
		Args: asInUse,
		RunE: c.action(func(ctx context.Context, _ []string) error {
			runs, err := filters.list(ctx, c.api)
			if err != nil {
				return err
			}
			return c.printRuns(runs, "No runs.")
		}),
	}
	filters.add(c, cmd, 20)
	c.quietFlag(cmd, "print only the runs' IDs")
	return cmd
}

func (c *cli) printRuns(runs []*client.RunSummary, none string) error {
	return printList(c, runs, none, []string{"RUN", "STATUS", "TITLE", "CREATED", "DETAIL"}, c.runRow)
}

func (c *cli) runRow(run *client.RunSummary) []display.Cell {
	detail := plain(run.ErrorMessage)
	for i, wait := range run.WaitingOn {
		if i == 0 || wait.Stuck {
			detail = waitCell(wait)
		}
	}
	return []display.Cell{plain(run.ID), runStatus(run), plain(run.Title), c.when(run.CreatedAt), detail}
}
