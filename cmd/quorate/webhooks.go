package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

func (c *cli) webhookCommand() *cobra.Command {
	return parent("webhook", "Manage the addresses that are told what happens; for admins",
		c.webhookCreateCommand(), c.webhookListCommand(), c.webhookUpdateCommand(), c.webhookDeleteCommand(), c.deliveriesCommand(), c.redeliverCommand())
}

func typesFlag(cmd *cobra.Command, types *[]client.NotificationType) {
	choicesFlag(cmd, types, "types", "what to tell of",
		"run-started", "run-succeeded", "run-failed", "run-canceled", "run-stuck", "inbox-added", "inbox-reminded", "review-closed")
}

func (c *cli) webhookCreateCommand() *cobra.Command {
	var in client.CreateWebhookInput
	var address secretFlag
	cmd := &cobra.Command{
		Use:   "create",
		Short: "Add a webhook, and print its signing secret",
		Long: `Add a webhook. Its URL comes from a file, because a chat's URL is a secret.
Only the signing secret goes to standard output, and it cannot be shown again.
A slack webhook has none.`,
		Example: `  echo https://example.com/hook | quorate webhook create --url-file - --types run-failed,run-stuck
  quorate webhook create --url-file slack.url --format slack --types inbox-added --workflow refund`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	cmd.RunE = c.action(func(ctx context.Context, _ []string) (err error) {
		if err := checkListFlags(cmd, 0, "workflow"); err != nil {
			return err
		}
		if in.URL, err = address.read(ctx); err != nil {
			return err
		}
		webhook, secret, err := c.api.CreateWebhook(ctx, in)
		if err != nil {
			return err
		}
		return c.printWebhook("Created", webhook, secret)
	})
	address.add(cmd, "url-file", "the URL")
	typesFlag(cmd, &in.Types)
	choiceFlag(cmd, &in.Format, "format", "signed JSON, which is the default, or a chat message", "standard", "slack")
	cmd.Flags().StringVar(&in.WorkflowID, "workflow", "", "only for the workflow with this `KEY`")
	cmd.Flags().StringVar(&in.Description, "description", "", "`TEXT` to tell the webhook by")
	// The flags exist.
	_ = cmd.MarkFlagRequired("url-file")
	_ = cmd.MarkFlagRequired("types")
	_ = cmd.RegisterFlagCompletionFunc("workflow", c.completion(c.workflowKeys))
	return cmd
}

func (c *cli) printWebhook(verb string, webhook *client.Webhook, secret string) error {
	if c.json {
		return c.out.JSON(struct {
			Webhook *client.Webhook `json:"webhook"`
			Secret  string          `json:"secret,omitempty"`
		}{webhook, secret})
	}
	c.notef("%s %s: %s, to %s, for %s.", verb, webhook.ID, webhookState(*webhook).Text, webhook.Origin, flagWords(webhook.Types))
	c.printSecret(secret)
	return nil
}

func webhookState(webhook client.Webhook) display.Cell {
	if !webhook.Active {
		return display.Cell{Text: "inactive", Style: display.Yellow}
	}
	return plain("active")
}

func (c *cli) webhookListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the webhooks",
		Example: "  quorate webhook list",
		Args:    asInUse,
		RunE: c.action(func(ctx context.Context, _ []string) error {
			webhooks, err := c.api.Webhooks(ctx)
			if err != nil {
				return err
			}
			return printList(c, webhooks, "No webhooks.", []string{"WEBHOOK", "STATE", "FORMAT", "TO", "WORKFLOW", "TYPES", "DESCRIPTION"},
				func(w client.Webhook) []display.Cell {
					return []display.Cell{
						plain(w.ID), webhookState(w), plain(word(w.Format)), plain(w.Origin), plain(w.Workflow.Key), plain(flagWords(w.Types)), faint(w.Description),
					}
				})
		}),
	}
	c.quietFlag(cmd, "print only the webhooks' IDs")
	return cmd
}

func (c *cli) webhookUpdateCommand() *cobra.Command {
	var in client.UpdateWebhookInput
	var address secretFlag
	var description string
	var active bool
	cmd := &cobra.Command{
		Use:               "update WEBHOOK",
		Short:             "Change, pause or resume a webhook, or give it a new secret",
		Example:           "  quorate webhook update \"$webhook\" --active=false\n  quorate webhook update \"$webhook\" --rotate-secret > secret.txt",
		ValidArgsFunction: c.firstArgument(c.webhookIDs),
	}
	cmd.RunE = c.action(func(ctx context.Context, args []string) (err error) {
		if c.url != "" && !cmd.Flags().Changed("url-file") { // If it was meant as the webhook's, the token would go to the receiver.
			return usageError{errors.New("--url names the server: give the webhook's URL with --url-file, or the server's in QUORATE_URL")}
		}
		if in.URL, err = address.read(ctx); err != nil {
			return err
		}
		if in.WebhookID = args[0]; cmd.Flags().Changed("description") {
			in.Description = &description
		}
		if cmd.Flags().Changed("active") {
			in.Active = &active
		}
		webhook, secret, err := c.api.UpdateWebhook(ctx, in)
		if err != nil {
			return err
		}
		return c.printWebhook("Updated", webhook, secret)
	})
	address.add(cmd, "url-file", "the new URL")
	typesFlag(cmd, &in.Types)
	cmd.Flags().StringVar(&description, "description", "", "`TEXT` to tell the webhook by")
	cmd.Flags().BoolVar(&active, "active", false, "resume the webhook; --active=false pauses it")
	cmd.Flags().BoolVar(&in.RotateSecret, "rotate-secret", false, "print a new secret; the old one signs beside it for a day")
	cmd.MarkFlagsOneRequired("url-file", "types", "description", "active", "rotate-secret")
	return cmd
}

func (c *cli) webhookDeleteCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "delete WEBHOOK",
		Short:             "Remove a webhook and its deliveries",
		Example:           "  quorate webhook delete \"$webhook\"",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.webhookIDs),
		RunE: c.action(func(ctx context.Context, args []string) error {
			if err := c.api.DeleteWebhook(ctx, args[0]); err != nil {
				return err
			}
			if c.json {
				return c.out.JSON(map[string]string{"webhookId": args[0]})
			}
			c.out.Printf("Deleted %s.", args[0])
			return nil
		}),
	}
}

func (c *cli) deliveriesCommand() *cobra.Command {
	var wanted string
	var limit int
	cmd := &cobra.Command{
		Use:               "deliveries WEBHOOK",
		Short:             "List a webhook's deliveries, newest first",
		Example:           "  quorate webhook deliveries \"$webhook\" --status failed",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.webhookIDs),
	}
	cmd.RunE = c.action(func(ctx context.Context, args []string) error {
		if err := checkListFlags(cmd, limit); err != nil {
			return err
		}
		deliveries, err := collect(c.api.Deliveries(ctx, args[0], client.DeliveryStatus(wanted)), limit)
		if err != nil {
			return err
		}
		return c.printDeliveries(deliveries)
	})
	choiceFlag(cmd, &wanted, "status", "only deliveries with this status", "pending", "delivered", "failed")
	cmd.Flags().IntVar(&limit, "limit", 20, "list at most `N` deliveries; 0 lists all")
	c.quietFlag(cmd, "print only the deliveries' IDs")
	return cmd
}

func (c *cli) printDeliveries(deliveries []*client.Delivery) error {
	return printList(c, deliveries, "No deliveries.", []string{"DELIVERY", "STATUS", "TYPE", "ATTEMPTS", "CREATED", "NEXT", "ERROR"},
		func(d *client.Delivery) []display.Cell {
			return []display.Cell{
				plain(d.ID), status(d.Status), plain(flagWords([]client.NotificationType{d.Type})), plain(strconv.Itoa(d.Attempts)),
				c.when(d.CreatedAt), c.when(d.NextAttemptAt), plain(d.ErrorMessage),
			}
		})
}

func (c *cli) redeliverCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "redeliver DELIVERY...",
		Short:             "Send deliveries again, under the same IDs",
		Example:           "  quorate webhook redeliver $(quorate webhook deliveries \"$webhook\" --status failed --limit 0 -q)",
		Args:              asInUse,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: c.action(func(ctx context.Context, ids []string) error {
			var queued []*client.Delivery
			var refusals []error
			for _, id := range ids {
				delivery, err := c.api.Redeliver(ctx, id)
				if err == nil {
					queued = append(queued, delivery)
					continue
				}
				if refusals = append(refusals, fmt.Errorf("%s: %w", id, err)); client.CodeOf(err) != client.CodeNotFound {
					break
				}
			}
			if len(queued) > 0 {
				refusals = append(refusals, c.printDeliveries(queued))
			}
			return errors.Join(refusals...)
		}),
	}
}

func (c *cli) webhookIDs(ctx context.Context) (words []cobra.Completion) {
	webhooks, _ := c.api.Webhooks(ctx)
	for _, webhook := range webhooks {
		words = append(words, cobra.CompletionWithDesc(display.Line(webhook.ID), display.Line(webhook.Origin)))
	}
	return words
}
