package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

func (c *cli) triggerCommand() *cobra.Command {
	return parent("trigger", "See the schedules and webhooks that start runs, and set their secrets",
		c.triggerListCommand(), c.firingsCommand(), c.triggerSecretCommand())
}

// listedTrigger is a trigger with the workflow that declares it.
type listedTrigger struct {
	Workflow client.WorkflowRef `json:"workflow"`
	client.Trigger
	published bool
}

func (c *cli) triggerListCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "list [KEY]",
		Short:             "List the triggers of one workflow or of all, with their next tick or address",
		Example:           "  quorate trigger list",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.workflowKeys),
		RunE: c.action(func(ctx context.Context, args []string) error {
			workflows := c.api.Workflows(ctx)
			if len(args) > 0 {
				workflows = func(yield func(*client.Workflow, error) bool) { yield(c.api.Workflow(ctx, args[0])) }
			}
			listed := []listedTrigger{}
			for workflow, err := range workflows {
				if err != nil {
					return err
				}
				triggers, err := c.api.Triggers(ctx, workflow.ID)
				if err != nil {
					return err
				}
				for _, trigger := range triggers {
					listed = append(listed, listedTrigger{workflow.WorkflowRef, trigger, workflow.Status == client.WorkflowPublished})
				}
			}
			return printList(c, listed, "No triggers.", []string{"WORKFLOW", "NAME", "KIND", "STATE", "NEXT", "PATH"}, c.triggerRow)
		}),
	}
}

func (c *cli) triggerRow(trigger listedTrigger) []display.Cell {
	state := plain("active")
	switch {
	case !trigger.published:
		state = display.Cell{Text: "not published", Style: display.Yellow}
	case trigger.Kind == "WEBHOOK" && !trigger.HasSecret:
		state = display.Cell{Text: "no secret", Style: display.Yellow}
	}
	return []display.Cell{plain(trigger.Workflow.Key), plain(trigger.Name), plain(word(trigger.Kind)), state, c.when(trigger.NextAt), plain(trigger.Path)}
}

func (c *cli) firingsCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "firings KEY NAME",
		Short:             "List a trigger's latest ticks or deliveries, and why any started no run",
		Example:           "  quorate trigger firings invoices nightly",
		Args:              asInUse,
		ValidArgsFunction: c.completeTrigger,
		RunE: c.action(func(ctx context.Context, args []string) error {
			workflow, err := c.api.Workflow(ctx, args[0])
			if err != nil {
				return err
			}
			if !workflow.ViewerCanEdit { // The server would answer as if the trigger had never fired.
				return &client.Error{Code: client.CodeForbidden, Message: fmt.Sprintf("only those who may edit %q see its firings", workflow.Key)}
			}
			firings, err := c.api.Firings(ctx, workflow.Key, args[1])
			if err != nil {
				return err
			}
			return printList(c, firings, "It has not fired.", []string{"AT", "RUN", "WHY NOT"}, func(firing client.Firing) []display.Cell {
				return []display.Cell{c.when(firing.At), plain(firing.Run.ID), plain(firing.Message)}
			})
		}),
	}
}

func (c *cli) triggerSecretCommand() *cobra.Command {
	var given secretFlag
	cmd := &cobra.Command{
		Use:   "secret KEY NAME",
		Short: "Give a webhook trigger a new secret, in place of any old one",
		Long: `Give a webhook trigger a new secret, in place of any old one. Only the secret goes
to standard output, and it cannot be shown again. One from --secret-file is not printed.`,
		Example:           "  quorate trigger secret deploy pushed\n  quorate trigger secret deploy pushed --secret-file senders-secret.txt",
		ValidArgsFunction: c.completeTrigger,
		RunE: c.action(func(ctx context.Context, args []string) error {
			chosen, err := given.read(ctx)
			if err != nil {
				return err
			}
			trigger, secret, err := c.api.SetTriggerSecret(ctx, args[0], args[1], chosen)
			if err != nil {
				return err
			}
			if chosen != "" {
				secret = ""
			}
			if c.json {
				return c.out.JSON(struct {
					Trigger *client.Trigger `json:"trigger"`
					Secret  string          `json:"secret,omitempty"`
				}{trigger, secret})
			}
			c.notef("The sender posts to %s%s", c.server.url, trigger.Path)
			c.printSecret(secret)
			return nil
		}),
	}
	given.add(cmd, "secret-file", "a secret that the sender chose")
	return cmd
}

func (c *cli) completeTrigger(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) != 1 {
		return c.firstArgument(c.workflowKeys)(cmd, args, typed)
	}
	return c.completion(func(ctx context.Context) (names []cobra.Completion) {
		triggers, _ := c.api.Triggers(ctx, args[0])
		for _, trigger := range triggers {
			names = append(names, display.Line(trigger.Name))
		}
		return names
	})(cmd, args, typed)
}
