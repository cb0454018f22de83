package main

import (
	"cmp"
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

func (c *cli) memberRevisionsCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "revisions AGENT",
		Short:             "List an agent's revisions, and who saved each",
		Long:              "List an agent's revisions, newest first, and who saved each. With --json it prints their instructions whole.",
		Example:           "  quorate member revisions writer --json",
		Args:              asInUse,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: c.action(func(ctx context.Context, args []string) error {
			revisions, err := collect(c.api.AgentRevisions(ctx, args[0]), 0)
			if err != nil {
				return err
			}
			return printList(c, revisions, "No revisions.", []string{"REVISION", "BY", "SAVED", "INSTRUCTIONS"}, func(r *client.AgentRevisionRecord) []display.Cell {
				author := cmp.Or(r.CreatedBy, &client.MemberRef{})
				return []display.Cell{plain(strconv.Itoa(r.Number)), plain(author.Handle), c.when(r.CreatedAt), plain(r.Instructions)}
			})
		}),
	}
}
