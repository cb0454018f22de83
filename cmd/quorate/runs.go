package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

func (c *cli) runCommand() *cobra.Command {
	var in client.StartRunInput
	var input valueFlags
	var watch bool
	cmd := &cobra.Command{
		Use:   "run KEY",
		Short: "Start a run of a published workflow",
		Example: `  quorate run refund --input '{"order": "A-1", "amount": 450}' --issue A-1
  git log --oneline -20 | quorate run release-notes --input-text @- --watch`,
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.workflowKeys),
		RunE: c.action(func(ctx context.Context, args []string) (err error) {
			in.WorkflowID = args[0]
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
	c.startFlags(cmd, &watch)
	return cmd
}

func (c *cli) retryCommand() *cobra.Command {
	var watch bool
	cmd := &cobra.Command{
		Use:               "retry RUN",
		Short:             "Start a failed or canceled run again, keeping the steps that succeeded",
		Example:           "  quorate retry \"$(quorate runs --status failed --limit 1 -q)\" --watch",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.runIDs(client.RunFailed, client.RunCanceled)),
		RunE: c.action(func(ctx context.Context, args []string) error {
			run, err := c.api.RetryRun(ctx, args[0])
			if err != nil {
				return err
			}
			return c.printStarted(ctx, run, watch)
		}),
	}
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

func (c *cli) cancelCommand() *cobra.Command {
	var reason string
	var force bool
	cmd := &cobra.Command{
		Use:   "cancel RUN",
		Short: "Cancel a run",
		Long: `Cancel a run. Its finally steps still run, and it ends once they have.
With --force, which is for editors, it ends at once without them.`,
		Example:           "  quorate cancel \"$run\" --reason 'Started by mistake'",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.runIDs(client.RunPending, client.RunRunning)),
		RunE: c.action(func(ctx context.Context, args []string) error {
			cancel := c.api.CancelRun
			if force {
				cancel = c.api.ForceCancelRun
			}
			run, err := cancel(ctx, args[0], reason)
			if err != nil {
				return err
			}
			if err := c.printRun(run); err != nil || force || run.Outcome == client.RunCanceled {
				return err
			}
			return errors.New("the run had ended already")
		}),
	}
	cmd.Flags().StringVar(&reason, "reason", "", "the `REASON`, for the run's history")
	cmd.Flags().BoolVar(&force, "force", false, "end the run at once, without its finally steps")
	return cmd
}

func (c *cli) runsCommand() *cobra.Command {
	var filter client.RunFilter
	var wanted string
	var stuck bool
	var limit int
	cmd := &cobra.Command{
		Use:     "runs",
		Short:   "List runs, newest first",
		Example: "  quorate runs --workflow refund --status running\n  quorate runs --stuck",
		Args:    asInUse,
	}
	cmd.RunE = c.action(func(ctx context.Context, _ []string) error {
		if err := checkListFlags(cmd, limit, "workflow", "issue"); err != nil {
			return err
		}
		if wanted != "" {
			filter.Status = []client.RunStatus{client.RunStatus(wanted)}
		}
		if cmd.Flags().Changed("stuck") {
			filter.Stuck = &stuck
		}
		if filter.WorkflowID != "" {
			// A mistyped key would otherwise look like a workflow with no runs.
			if _, err := c.api.Workflow(ctx, filter.WorkflowID); err != nil {
				return err
			}
		}
		runs, err := collect(c.api.Runs(ctx, filter), limit)
		if err != nil {
			return err
		}
		return printList(c, runs, "No runs.", []string{"RUN", "STATUS", "TITLE", "CREATED", "DETAIL"}, c.runRow)
	})
	cmd.Flags().StringVar(&filter.WorkflowID, "workflow", "", "only runs of the workflow with this `KEY`")
	cmd.Flags().StringVar(&filter.IssueID, "issue", "", "only runs with this `REFERENCE`")
	choiceFlag(cmd, &wanted, "status", "only runs with this status", "pending", "running", "succeeded", "failed", "canceled")
	cmd.Flags().BoolVar(&stuck, "stuck", false, "only runs that cannot go on until a seat or a member changes")
	cmd.Flags().IntVar(&limit, "limit", 20, "list at most `N` runs; 0 lists all")
	c.quietFlag(cmd, "print only the runs' IDs")
	_ = cmd.RegisterFlagCompletionFunc("workflow", c.completion(c.workflowKeys)) // The flag exists.
	return cmd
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
