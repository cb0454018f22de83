package main

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

func (c *cli) decisionsCommand() *cobra.Command {
	var filter client.DecisionFilter
	var verdict string
	var since time.Time
	var mine, asCSV bool
	var limit int
	cmd := &cobra.Command{
		Use:     "decisions",
		Short:   "List decisions, newest first",
		Long:    "List decisions across the runs that you may read, newest first.\nOne that was withdrawn, replaced or overtaken by rework is listed only with --superseded.",
		Example: "  quorate decisions --mine\n  quorate decisions --by ana --verdict approved --since 2026-07-01 --before 2026-10-01 --csv",
		Args:    asInUse,
	}
	cmd.RunE = c.action(func(ctx context.Context, _ []string) error {
		if err := errors.Join(checkListFlags(cmd, limit, "by", "workflow", "digest"), c.checkCSV(asCSV)); err != nil {
			return err
		}
		if verdict != "" {
			filter.Verdict = []client.Verdict{client.Verdict(strings.ReplaceAll(verdict, "-", "_"))}
		}
		if !since.IsZero() {
			filter.DecidedAfter = since.Add(-time.Nanosecond)
		}
		if err := c.resolveDecisionFilter(ctx, &filter, mine); err != nil {
			return err
		}
		if asCSV {
			if !cmd.Flags().Changed("limit") {
				limit = 0
			}
			return c.exportDecisions(c.api.Decisions(ctx, filter), limit)
		}
		decisions, err := collect(c.api.Decisions(ctx, filter), limit)
		if err != nil {
			return err
		}
		return printList(c, decisions, "No decisions.", []string{"STEP RUN", "VERDICT", "BY", "STEP", "TITLE", "DECIDED", "NOTE"}, c.decisionRow)
	})
	flags := cmd.Flags()
	flags.StringVar(&filter.DeciderID, "by", "", "only those of the member with this `HANDLE`")
	flags.BoolVar(&mine, "mine", false, "only your own")
	flags.StringVar(&filter.WorkflowID, "workflow", "", "only those in the workflow with this `KEY`")
	flags.StringVar(&filter.SubjectDigest, "digest", "", "only those on the work with this `SHA256`")
	choiceFlag(cmd, &verdict, "verdict", "only those with this verdict", "approved", "changes-requested", "rejected")
	timeFlag(cmd, &since, "since", "only those from this `TIME` on")
	timeFlag(cmd, &filter.DecidedBefore, "before", "only those before this `TIME`")
	flags.BoolVar(&filter.IncludeSuperseded, "superseded", false, "also those that no longer count")
	flags.IntVar(&limit, "limit", 20, "list at most `N` decisions; 0 lists all")
	flags.BoolVar(&asCSV, "csv", false, "write CSV for a spreadsheet, with every decision unless --limit is given")
	c.quietFlag(cmd, "print only the step runs' IDs")
	cmd.MarkFlagsMutuallyExclusive("by", "mine")
	_ = cmd.RegisterFlagCompletionFunc("workflow", c.completion(c.workflowKeys)) // The flag exists.
	return cmd
}

func (c *cli) checkCSV(asCSV bool) error {
	if asCSV && (c.json || c.quiet) {
		return usageError{errors.New("give only one of --csv, --json and --quiet")}
	}
	return nil
}

// resolveDecisionFilter refuses a mistyped handle or key, which would otherwise look like one with no decisions.
func (c *cli) resolveDecisionFilter(ctx context.Context, filter *client.DecisionFilter, mine bool) error {
	if filter.WorkflowID != "" {
		if _, err := c.api.Workflow(ctx, filter.WorkflowID); err != nil {
			return err
		}
	}
	if filter.DeciderID != "" {
		_, err := c.api.Member(ctx, filter.DeciderID)
		return err
	}
	if mine {
		viewer, err := c.api.Viewer(ctx)
		if err != nil {
			return err
		}
		filter.DeciderID = viewer.ID
	}
	return nil
}

func (c *cli) decisionRow(decision *client.DecisionRecord) []display.Cell {
	step := decision.StepRun
	var notes []string
	if decision.Override {
		notes = append(notes, "override")
	}
	if decision.SupersededReason != "" {
		notes = append(notes, "superseded: "+word(decision.SupersededReason))
	}
	return []display.Cell{
		plain(step.ID), status(decision.Verdict), plain(decision.Decider.Handle), plain(stepLabel(step.StepID, step.Round)),
		plain(step.Run.Title), c.when(decision.DecidedAt), faint(strings.Join(notes, ", ")),
	}
}

// exportDecisions writes each page as it arrives, so a long export needs little memory. A limit of 0 is none.
func (c *cli) exportDecisions(decisions iter.Seq2[*client.DecisionRecord, error], limit int) error {
	export := c.out.CSV("decided_at", "decider", "verdict", "role", "override", "workflow", "title", "issue", "step", "round",
		"comment", "note", "superseded_at", "superseded_reason", "subject_digest", "run_id", "decision_id", "token_id", "token_created_by", "agent_revision")
	for d, err := range decisions {
		if err != nil {
			return err
		}
		run, supersededAt := d.StepRun.Run, ""
		if !d.SupersededAt.IsZero() {
			supersededAt = d.SupersededAt.UTC().Format(time.RFC3339)
		}
		token, agentRevision := cmp.Or(d.Token, &client.Token{}), ""
		if d.AgentRevision != nil {
			agentRevision = strconv.Itoa(d.AgentRevision.Number)
		}
		export.Row(d.DecidedAt.UTC().Format(time.RFC3339), d.Decider.Handle, string(d.Verdict), d.Role, strconv.FormatBool(d.Override),
			run.Workflow.Key, run.Title, run.IssueID, d.StepRun.StepID, strconv.Itoa(d.StepRun.Round),
			d.Comment, d.Note, supersededAt, d.SupersededReason, d.SubjectDigest, run.ID, d.ID, token.ID, token.CreatedBy.Handle, agentRevision)
		if limit--; limit == 0 {
			break
		}
	}
	export.Flush()
	return nil
}
