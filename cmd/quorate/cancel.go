package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
)

var errEndedAlready = errors.New("the run had ended already")

func (c *cli) cancelCommand() *cobra.Command {
	var filters runFilters
	var reason string
	var force bool
	cmd := &cobra.Command{
		Use:   "cancel [RUN...]",
		Short: "Cancel runs, by ID or by the filters of runs",
		Long: `Cancel runs, by ID or by the filters of runs, which here pick runs in flight.
A run's finally steps still run, and it ends once they have.
With --force, which is for editors, it ends at once without them.`,
		Example:           "  quorate cancel \"$run\" --reason 'Started by mistake'\n  quorate cancel --workflow refund --label customer=acme",
		Args:              filters.idsOrFilters,
		ValidArgsFunction: c.completion(c.runIDs(client.RunPending, client.RunRunning)),
		RunE: c.action(func(ctx context.Context, ids []string) error {
			cancel := c.api.CancelRun
			if force {
				cancel = c.api.ForceCancelRun
			}
			if len(ids) == 1 {
				run, err := cancel(ctx, ids[0], reason)
				if err != nil {
					return err
				}
				if err := c.printRun(run); err != nil || force || run.Outcome == client.RunCanceled {
					return err
				}
				return errEndedAlready
			}
			runs, err := filters.choose(ctx, c.api, ids, client.RunPending, client.RunRunning)
			if err != nil {
				return err
			}
			return c.eachRun(ctx, runs, func(chosen *client.RunSummary) (runResult, error) {
				switch run, err := cancel(ctx, chosen.ID, reason); {
				case err != nil:
					return runResult{}, err
				case !force && run.Outcome != client.RunCanceled:
					return runResult{}, invalidState("%v", errEndedAlready)
				case !run.Status.Ended():
					return runResult{Result: "CANCELED", Message: "it ends once its finally steps have"}, nil
				case run.Status != client.RunCanceled:
					return runResult{Result: "CANCELED", Message: "its finally steps were cut short, and it ended as " + word(run.Status)}, nil
				}
				return runResult{Result: "CANCELED"}, nil
			})
		}),
	}
	filters.add(c, cmd, 0)
	cmd.Flags().StringVar(&reason, "reason", "", "the `REASON`, for the run's history")
	cmd.Flags().BoolVar(&force, "force", false, "end the run at once, without its finally steps")
	return cmd
}
