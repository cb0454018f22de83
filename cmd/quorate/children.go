package main

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

// shownChildren is how many of a step's children show lists.
const shownChildren = 10

func (c *cli) childrenCommand() *cobra.Command {
	var statuses []client.RunStatus
	var limit int
	cmd := &cobra.Command{
		Use:               "children ID",
		Short:             "List the runs that a run, or one step run, has started",
		Long:              "List the runs that a run's workflow steps, or one step run, have started or kept,\nin the order of their items.",
		Example:           "  quorate children \"$run\" --status failed",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.runIDs()),
	}
	cmd.RunE = c.action(func(ctx context.Context, args []string) error {
		if err := checkListFlags(cmd, limit); err != nil {
			return err
		}
		run, step, err := c.runOrStep(ctx, args[0])
		if err != nil {
			return err
		}
		var steps []client.StepSummary
		if run != nil {
			steps = run.Steps
		} else {
			steps = append(steps, step.StepSummary)
		}
		children, err := collect(c.childrenOf(ctx, steps, statuses), limit)
		if err != nil {
			return err
		}
		return c.printRuns(children, "No child runs.")
	})
	statusFlag(cmd, &statuses)
	cmd.Flags().IntVar(&limit, "limit", 0, "list at most `N` runs; 0 lists all")
	c.quietFlag(cmd, "print only the runs' IDs")
	return cmd
}

// childrenOf yields the steps' children that have one of the statuses, or all of them if there are no statuses.
func (c *cli) childrenOf(ctx context.Context, steps []client.StepSummary, statuses []client.RunStatus) iter.Seq2[*client.RunSummary, error] {
	return func(yield func(*client.RunSummary, error) bool) {
		for _, step := range steps {
			if step.ChildProgress == nil {
				continue
			}
			for child, err := range c.api.Children(ctx, step.ID) {
				if (err != nil || len(statuses) == 0 || slices.Contains(statuses, child.Status)) && !yield(child, err) {
					return
				}
			}
		}
	}
}

// printChildren lists the first children of each workflow step that has opened.
func (c *cli) printChildren(ctx context.Context, steps ...client.StepSummary) error {
	for _, step := range steps {
		if step.ChildProgress == nil {
			continue
		}
		children, err := collect(c.api.Children(ctx, step.ID), shownChildren+1)
		if err != nil {
			return err
		}
		c.out.Heading(fmt.Sprintf("Children of %s: %s", step.StepID, childProgress(step.ChildProgress)))
		var rows [][]display.Cell
		for _, child := range children[:min(len(children), shownChildren)] {
			rows = append(rows, slices.Delete(c.runRow(child), 3, 4))
		}
		if c.out.Columns(rows); len(children) > shownChildren {
			c.out.Line(faint("For the rest: quorate children " + step.ID))
		}
	}
	return nil
}

func childProgress(progress *client.ChildProgress) string {
	text := fmt.Sprintf("%d of %d succeeded", progress.Succeeded, progress.Total)
	if progress.Failed > 0 {
		text += fmt.Sprintf(", %d failed", progress.Failed)
	}
	if progress.Running > 0 {
		text += fmt.Sprintf(", %d running", progress.Running)
	}
	return text
}
