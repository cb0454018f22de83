package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
)

func (c *cli) retryTaskCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "retry-task STEP_RUN [AGENT]",
		Short: "Give a reviewing agent that is out of attempts new ones",
		Long: `Give a reviewing agent that is out of attempts new ones; with no AGENT, each such
agent at that review. The review still needs its verdict. For editors.`,
		Example:           "  quorate retry-task \"$step\" tests",
		Args:              asInUse,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: c.action(func(ctx context.Context, args []string) error {
			agents := args[1:]
			if len(agents) == 0 {
				activity, err := c.api.StepActivity(ctx, args[0])
				if err != nil {
					return err
				}
				if agents = handlesOf(activity.RetryableAgents); len(agents) == 0 {
					return invalidState("no reviewing agent is out of attempts at %q, or you may not edit its workflow", activity.StepID)
				}
			}
			var step *client.StepRun
			for _, agent := range agents {
				var err error
				if step, err = c.api.RetryTask(ctx, args[0], agent); err != nil {
					return err
				}
			}
			if c.json {
				return c.out.JSON(step)
			}
			c.printStanding(step)
			return nil
		}),
	}
}
