package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

func (c *cli) inboxCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "inbox",
		Short:   "List what waits for you, oldest first",
		Long:    "List the reviews, submissions and questions that wait for you, oldest first.\nPass a step run's ID to show, approve, request-changes, reject, submit or answer.",
		Example: "  quorate inbox\n  quorate inbox --json | jq -r '.[].stepRun.run.title'",
		Args:    asInUse,
		RunE: c.action(func(ctx context.Context, _ []string) error {
			entries, err := c.inboxEntries(ctx)
			if err != nil {
				return err
			}
			header := []string{"STEP RUN", "TO", "STEP", "TITLE", "SINCE", "DUE"}
			if slices.ContainsFunc(entries, func(entry inboxEntry) bool { return entry.Question != nil }) {
				header = append(header, "QUESTION")
			}
			return printList(c, entries, "Nothing waits for you.", header, c.inboxRow)
		}),
	}
	c.quietFlag(cmd, "print only the step runs' IDs")
	return cmd
}

// inboxEntry is an item of the inbox, with its question if it asks for an answer.
type inboxEntry struct {
	*client.InboxItem
	Question *client.Question `json:"question,omitempty"`
}

func (c *cli) inboxEntries(ctx context.Context) ([]inboxEntry, error) {
	entries := []inboxEntry{}
	for item, err := range c.api.Inbox(ctx) {
		entry := inboxEntry{InboxItem: item}
		if err == nil && item.Kind == "ANSWER" && !c.quiet {
			entry.Question, err = c.latestQuestion(ctx, item.StepRun.ID)
		}
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

func (c *cli) inboxRow(entry inboxEntry) []display.Cell {
	step := entry.StepRun
	row := []display.Cell{
		plain(step.ID), plain(word(entry.Kind)), plain(stepLabel(step.StepID, step.Round)),
		plain(step.Run.Title), c.when(entry.Since), c.when(entry.DueAt),
	}
	if entry.Question != nil {
		row = append(row, plain(entry.Question.Text))
	}
	return row
}

func (c *cli) verdictCommands() []*cobra.Command {
	changes := c.verdictCommand("request-changes", client.ChangesRequested, "Send the work under review back, with a comment", " -m 'Mention the breaking change'")
	_ = changes.MarkFlagRequired("comment") // The flag exists.
	return []*cobra.Command{
		c.verdictCommand("approve", client.Approved, "Approve the work under review", ""),
		changes,
		c.verdictCommand("reject", client.Rejected, "Reject the work under review", " -m 'Refunded already'"),
	}
}

func (c *cli) verdictCommand(name string, verdict client.Verdict, short, exampleFlags string) *cobra.Command {
	in := client.RecordDecisionInput{Verdict: verdict}
	cmd := &cobra.Command{
		Use:               name + " STEP_RUN",
		Short:             short,
		Long:              short + ".\nThe ID, from inbox, names one round: a verdict never counts for work that came later.",
		Example:           "  quorate " + name + " \"$step\"" + exampleFlags,
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.inboxIDs("DECIDE")),
		RunE: c.action(func(ctx context.Context, args []string) error {
			in.StepRunID = args[0]
			decision, step, err := c.api.RecordDecision(ctx, in)
			if err != nil {
				return err
			}
			if c.json {
				return c.out.JSON(map[string]any{"decision": decision, "stepRun": step})
			}
			c.out.Line(plain("Recorded for "+decision.Decider.Handle+":"), status(decision.Verdict))
			c.printStanding(step)
			return nil
		}),
	}
	cmd.Flags().StringVarP(&in.Comment, "comment", "m", "", "`TEXT` for the author, passed on in rework")
	cmd.Flags().StringVar(&in.Note, "note", "", "`TEXT` for the record only")
	choiceFlag(cmd, &in.Role, "role", "the role to decide in, if you hold both", "reviewer", "approver")
	return cmd
}

func (c *cli) submitCommand() *cobra.Command {
	var output valueFlags
	cmd := &cobra.Command{
		Use:               "submit STEP_RUN",
		Short:             "Complete a step that waits for you",
		Example:           "  quorate submit \"$step\" --output-text 'Merged as 4f2a9c1'\n  quorate submit \"$step\" --output @answer.json",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.inboxIDs("SUBMIT")),
		RunE: c.action(func(ctx context.Context, args []string) error {
			value, err := output.read(ctx)
			if err != nil {
				return err
			}
			step, err := c.api.SubmitStep(ctx, args[0], value)
			if err != nil {
				return err
			}
			if c.json {
				return c.out.JSON(step)
			}
			c.printStanding(step)
			return nil
		}),
	}
	output.add(cmd, "output")
	return cmd
}

// printStanding says where a step stands after the caller has acted on it.
func (c *cli) printStanding(step *client.StepRun) {
	c.out.Line(plain(step.Run.Title+", "+stepLabel(step.StepID, step.Round)+":"), status(step.Status))
	if step.WaitingOn != nil {
		c.out.Line(waitCell(*step.WaitingOn))
	}
}
