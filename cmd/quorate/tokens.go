package main

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

func (c *cli) tokenCommand() *cobra.Command {
	return parent("token", "Create, list and revoke tokens", c.tokenCreateCommand(), c.tokenListCommand(), c.tokenRevokeCommand())
}

func (c *cli) tokenCreateCommand() *cobra.Command {
	var in client.CreateTokenInput
	cmd := &cobra.Command{
		Use:               "create [HANDLE]",
		Short:             "Create a token for a member, or for yourself",
		Long:              "Create a token for a member, or for yourself. Only its secret goes to standard\noutput, and it cannot be shown again.",
		Example:           "  quorate token create ana --name laptop --expires-in 30d\n  QUORATE_TOKEN=$(quorate token create writer) quorate worker -- ./write.sh",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.handles),
	}
	cmd.RunE = c.action(func(ctx context.Context, args []string) error {
		if in.MemberID = strings.Join(args, ""); len(args) > 0 && in.MemberID == "" {
			return usageError{errors.New("the handle is empty; leave it out to create a token for yourself")}
		}
		token, secret, err := c.api.CreateToken(ctx, in)
		if err != nil {
			return err
		}
		if c.json {
			return c.out.JSON(map[string]any{"token": token, "secret": secret})
		}
		c.out.Line(plain(secret))
		if c.out.IsTerminal() {
			c.notes.Line(faint("This is " + token.Member.Handle + "'s token " + token.ID + ". It is not shown again."))
			c.notes.Line(faint("To sign in: " + c.server.signInLink(secret)))
		}
		return nil
	})
	cmd.Flags().StringVar(&in.Name, "name", "", "a `NAME` to tell the token by")
	cmd.Flags().Func("expires-in", "the `DURATION` that it lasts, as in 12h or 30d; for ever by default", func(text string) (err error) {
		in.ExpiresAt, err = fromNow(text)
		return err
	})
	return cmd
}

// fromNow reads a duration, which may also be a number of days.
func fromNow(text string) (time.Time, error) {
	if days, err := strconv.ParseUint(strings.TrimSuffix(text, "d"), 10, 16); err == nil && days > 0 && strings.HasSuffix(text, "d") {
		return time.Now().AddDate(0, 0, int(days)), nil
	}
	if lifetime, err := time.ParseDuration(text); err == nil && lifetime > 0 {
		return time.Now().Add(lifetime), nil
	}
	return time.Time{}, errors.New("give a duration above zero, as in 30m, 12h or 30d")
}

func (c *cli) tokenListCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "list [HANDLE]",
		Short:             "List a member's tokens, or your own",
		Example:           "  quorate token list ana",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.handles),
		RunE: c.action(func(ctx context.Context, args []string) error {
			tokens, err := c.api.Tokens(ctx, strings.Join(args, ""))
			if err != nil {
				return err
			}
			if len(tokens) > 0 && !c.json {
				c.noteLapse(ctx, tokens[0].Member.ID)
			}
			return printList(c, tokens, "No tokens.", []string{"TOKEN", "MEMBER", "NAME", "CREATED", "BY", "EXPIRES"}, func(t client.Token) []display.Cell {
				return []display.Cell{plain(t.ID), plain(t.Member.Handle), plain(t.Name), c.when(t.CreatedAt), plain(t.CreatedBy.Handle), c.when(t.ExpiresAt)}
			})
		}),
	}
}

func (c *cli) tokenRevokeCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "revoke TOKEN_ID",
		Short:             "End a token, by its ID from token list",
		Example:           "  quorate token revoke \"$id\"",
		Args:              asInUse,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: c.action(func(ctx context.Context, args []string) error {
			token, err := c.api.RevokeToken(ctx, args[0])
			if err != nil {
				return err
			}
			if c.json {
				return c.out.JSON(token)
			}
			c.out.Printf("Revoked %s's token %s.", token.Member.Handle, token.ID)
			return nil
		}),
	}
}
