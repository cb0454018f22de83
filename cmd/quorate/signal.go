package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
)

func (c *cli) signalCommand() *cobra.Command {
	var in client.SignalRunInput
	var payload valueFlags
	cmd := &cobra.Command{
		Use:   "signal RUN STEP",
		Short: "Send a value to a signal step",
		Long: `Send a value to a signal step, which is named by its step_id. A signal that comes
before the step opens is kept. The first one stands, and is safe to repeat.`,
		Example: `  quorate signal "$run" build --payload '{"image": "app:4f2a9c1"}'
  quorate signal "$run" build --payload @result.json --round 2   # after rework`,
		Args: asInUse,
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) == 1 {
				return c.completion(c.signalSteps(args[0]))(cmd, args, typed)
			}
			return c.firstArgument(c.runIDs(client.RunPending, client.RunRunning))(cmd, args, typed)
		},
	}
	cmd.RunE = c.action(func(ctx context.Context, args []string) (err error) {
		if cmd.Flags().Changed("round") && in.Round < 1 {
			return usageError{errors.New("--round counts from 1")}
		}
		in.RunID, in.StepID = args[0], args[1]
		if in.Payload, err = payload.read(ctx); err != nil {
			return err
		}
		step, err := c.api.SignalRun(ctx, in)
		if err != nil {
			return err
		}
		if c.json {
			return c.out.JSON(step)
		}
		if c.printStanding(step); step.Status == client.StepPending {
			c.out.Line(plain("The signal is kept until the step opens."))
		}
		return nil
	})
	payload.add(cmd, "payload")
	cmd.Flags().IntVar(&in.Round, "round", 0, "the `ROUND` of the step that the signal is for; required from round 2")
	return cmd
}

func (c *cli) signalSteps(runID string) suggester {
	return func(ctx context.Context) (words []cobra.Completion) {
		if run, err := c.api.Run(ctx, runID); err == nil {
			for _, step := range run.Steps {
				if step.Type == "SIGNAL" {
					words = append(words, step.StepID)
				}
			}
		}
		return words
	}
}
