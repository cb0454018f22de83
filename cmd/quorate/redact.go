package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

func (c *cli) redactCommand() *cobra.Command {
	var filters runFilters
	var reason string
	var yes, dryRun bool
	cmd := &cobra.Command{
		Use:   "redact [RUN...]",
		Short: "Erase the content of ended runs, with their children and retries; for admins",
		Long: `Erase the content of ended runs, by ID or by the filters of runs. Verdicts, digests
and receipts stay. It cannot be undone, so it lists the runs and asks first.

A run's children go with it, and so do the runs that it retries or that retry it.
A child is never erased without its root. After an interruption, the same command
goes on where it stopped.`,
		Example:           "  quorate redact --label customer=acme --reason 'Erasure request 2026-114'",
		Args:              filters.idsOrFilters,
		ValidArgsFunction: c.completion(c.runIDs(client.RunSucceeded, client.RunFailed, client.RunCanceled)),
		RunE: c.action(func(ctx context.Context, ids []string) error {
			if strings.TrimSpace(reason) == "" && !dryRun {
				return usageError{errors.New("--reason is missing: it goes in the audit log, so leave personal data out of it")}
			}
			chosen, err := filters.choose(ctx, c.api, ids)
			if err != nil {
				return err
			}
			plan, err := planRedaction(ctx, c.api, chosen)
			if err != nil {
				return err
			}
			if erasable := plan.erasable(); len(erasable) > 0 && !yes && !dryRun {
				if err := c.confirmRedaction(ctx, erasable, len(plan.runs)); err != nil {
					return err
				}
			}
			return c.eachRun(ctx, plan.runs, func(run *client.RunSummary) (runResult, error) {
				if result, err := plan.leave(run); err != nil || result.Result != "" {
					return result, err
				}
				if dryRun {
					return runResult{Result: resultPreviewed, Message: "it would be erased: " + run.Title}, nil
				}
				_, err := c.api.RedactRun(ctx, run.ID, reason)
				if err != nil {
					plan.holdBack(run)
				}
				return runResult{Result: "REDACTED"}, err
			})
		}),
	}
	filters.add(c, cmd, 0)
	cmd.Flags().StringVar(&reason, "reason", "", "the `REASON`, for the audit log, which is never erased")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask first")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "list what would be erased, and change nothing")
	return cmd
}

func (c *cli) confirmRedaction(ctx context.Context, runs []*client.RunSummary, total int) error {
	if c.json {
		return usageError{errors.New("with --json, give --yes or --dry-run")}
	}
	var rows [][]display.Cell
	for _, run := range runs {
		rows = append(rows, []display.Cell{plain(run.ID), runStatus(run), plain(run.Workflow.Key), plain(run.Title)})
	}
	if c.notes.Columns(rows); total > len(runs) {
		c.notef("Not listed: %s that cannot be erased alone or now, or were erased before.", countOf(total-len(runs), "run"))
	}
	c.notef("Erase the content of %s and of any children, for good? Type yes to go on.", countOf(len(runs), "run"))
	typed := make(chan string, 1)
	go func() {
		const longestAnswer = 80
		line, _ := bufio.NewReader(io.LimitReader(os.Stdin, longestAnswer)).ReadString('\n') // No line is no consent.
		typed <- line
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case line := <-typed:
		switch strings.ToLower(strings.TrimSpace(line)) {
		case "y", "yes":
			return nil
		}
		if line == "" {
			return usageError{errors.New("nobody answered, so nothing was erased; a script gives --yes")}
		}
		return errors.New("nothing was erased")
	}
}
