package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

func (c *cli) auditCommand() *cobra.Command {
	var filter client.AuditFilter
	var since time.Time
	var asCSV bool
	var limit int
	cmd := &cobra.Command{
		Use:   "audit",
		Short: "Show or export the audit log, newest first",
		Long: `Show or export the changes to members, tokens, workflows and access. It is for admins.

A terminal gets a table of the newest 20. A file or a pipe, or --json, gets every
entry as a line of JSON with its signature. With no filter or limit, that is an
export that quorate verify can check.`,
		Example: "  quorate audit --subject ana\n  quorate audit > audit.jsonl\n  quorate audit --since 2026-07-01 --csv > audit.csv",
		Args:    asInUse,
	}
	cmd.RunE = c.action(func(ctx context.Context, _ []string) error {
		if err := errors.Join(checkListFlags(cmd, limit, "by", "subject"), c.checkCSV(asCSV)); err != nil {
			return err
		}
		if !since.IsZero() {
			filter.After = since.Add(-time.Nanosecond)
		}
		if err := c.checkAuditFilter(ctx, filter); err != nil {
			return err
		}
		switch {
		case asCSV:
			return c.auditAsCSV(ctx, filter, limit)
		case c.json || !c.out.IsTerminal():
			return c.auditAsLines(ctx, filter, limit)
		case !cmd.Flags().Changed("limit"):
			limit = 20
		}
		entries, err := collect(c.api.AuditLog(ctx, filter), limit)
		if err != nil {
			return err
		}
		return printList(c, entries, "No entries.", []string{"SEQ", "WHEN", "ACTION", "CHANGE"}, func(entry *client.AuditEntry) []display.Cell {
			return []display.Cell{plain(strconv.Itoa(entry.Seq)), c.when(entry.At), faint(entry.Action), plain(entry.Message)}
		})
	})
	flags := cmd.Flags()
	flags.StringVar(&filter.ActorID, "by", "", "only changes made by the member with this `HANDLE`")
	flags.StringVar(&filter.SubjectID, "subject", "", "only changes to the member or workflow with this handle, key or `ID`")
	timeFlag(cmd, &since, "since", "only those from this `TIME` on")
	timeFlag(cmd, &filter.Before, "before", "only those before this `TIME`")
	flags.IntVar(&limit, "limit", 0, "give at most `N` entries; 0 gives all")
	flags.BoolVar(&asCSV, "csv", false, "write CSV for a spreadsheet")
	return cmd
}

// checkAuditFilter refuses a mistyped handle or key, which would otherwise look like one with no changes.
func (c *cli) checkAuditFilter(ctx context.Context, filter client.AuditFilter) (err error) {
	if filter.ActorID != "" {
		_, err = c.api.Member(ctx, filter.ActorID)
	}
	if filter.SubjectID == "" || err != nil {
		return err
	}
	if _, err = c.api.Member(ctx, filter.SubjectID); client.CodeOf(err) == client.CodeNotFound {
		if _, err = c.api.Workflow(ctx, filter.SubjectID); client.CodeOf(err) == client.CodeNotFound {
			return &client.Error{Code: client.CodeNotFound, Message: fmt.Sprintf("there is no member or workflow %q", filter.SubjectID)}
		}
	}
	return err
}

// auditAsLines and auditAsCSV write each page as it arrives, so a long export needs little memory. A limit of 0 is none.
func (c *cli) auditAsLines(ctx context.Context, filter client.AuditFilter, limit int) error {
	for line, err := range c.api.ExportAuditLog(ctx, filter) {
		if _, isCheckpoint := line["head"]; isCheckpoint && limit > 0 {
			continue
		}
		if err == nil {
			err = c.out.JSON(line)
		}
		if limit--; err != nil || limit == 0 {
			return err
		}
	}
	return nil
}

func (c *cli) auditAsCSV(ctx context.Context, filter client.AuditFilter, limit int) error {
	export := c.out.CSV("seq", "at", "actor", "action", "subject_id", "message", "before", "after")
	for entry, err := range c.api.AuditLog(ctx, filter) {
		if err != nil {
			return err
		}
		export.Row(strconv.Itoa(entry.Seq), entry.At.UTC().Format(time.RFC3339), entry.Actor.Handle, entry.Action, entry.SubjectID,
			entry.Message, string(entry.Before), string(entry.After))
		if limit--; limit == 0 {
			break
		}
	}
	export.Flush()
	return nil
}

func (c *cli) keysCommand() *cobra.Command {
	var currentOnly bool
	cmd := &cobra.Command{
		Use:   "keys",
		Short: "Print the public keys that have signed here, in PEM",
		Long: `Print the public keys that have signed here, in PEM, for quorate verify --key.
Save them once. The list comes from the database, so fetching it at each
verification would trust whoever can write there.`,
		Example: "  quorate keys > quorate.pem",
		Args:    asInUse,
	}
	cmd.RunE = c.action(func(ctx context.Context, _ []string) error {
		keys, err := c.api.SigningKeys(ctx)
		if err != nil {
			return err
		}
		if keys = slices.DeleteFunc(keys, func(key client.SigningKey) bool { return currentOnly && !key.Current }); len(keys) == 0 {
			return errors.New("the server has no signing key; start it with --signing-key")
		}
		if c.json {
			return c.out.JSON(keys)
		}
		for _, key := range keys {
			use := "earlier"
			if key.Current {
				use = "current"
			}
			c.out.Printf("# %s (%s)\n%s", key.ID, use, strings.TrimSpace(key.PublicKey))
		}
		return nil
	})
	cmd.Flags().BoolVar(&currentOnly, "current", false, "print only the key that signs now")
	return cmd
}
