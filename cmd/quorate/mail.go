package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
)

func (c *cli) mailCommand() *cobra.Command {
	var types []client.NotificationType
	var none bool
	cmd := &cobra.Command{
		Use:     "mail",
		Short:   "Show or choose what you are sent mail about",
		Example: "  quorate mail\n  quorate mail --types inbox-added,run-failed",
		Args:    asInUse,
		RunE: c.action(func(ctx context.Context, _ []string) (err error) {
			var chosen *client.MailChoices
			if none || len(types) > 0 {
				chosen, err = c.api.SetMailTypes(ctx, types...)
			} else {
				chosen, err = c.api.MailChoices(ctx)
			}
			switch {
			case err != nil:
				return err
			case c.json:
				return c.out.JSON(chosen)
			}
			if c.out.Line(plain(cmp.Or(flagWords(chosen.MailTypes), "none"))); !chosen.ReceivesMail {
				c.notef("No mail reaches you, because the server sends none or you have no address.")
			}
			return nil
		}),
	}
	typesFlag(cmd, &types)
	cmd.Flags().BoolVar(&none, "none", false, "send you no mail")
	cmd.MarkFlagsMutuallyExclusive("types", "none")
	return cmd
}
