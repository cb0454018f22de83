package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

// accessFlags are the changes that the access command was given.
type accessFlags struct {
	cmd                     *cobra.Command
	owners                  string
	starters, readers, lift []string
}

func (c *cli) accessCommand() *cobra.Command {
	var flags accessFlags
	cmd := &cobra.Command{
		Use:   "access KEY",
		Short: "Show or change who may edit, start and read a workflow",
		Long: `Show or change who may edit, start and read a workflow; what you leave out stays.

Owners and admins may always start it and read its runs, and anyone may read the
runs that they take part in. --starters '' and --readers '' add nobody to those.
A change is for admins, and holds for old runs too.`,
		Example: `  quorate access refund --owners finance --starters support --readers audit
  quorate access refund --lift starters,readers`,
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.workflowKeys),
		RunE: c.action(func(ctx context.Context, args []string) error {
			if err := flags.check(); err != nil {
				return usageError{err}
			}
			workflow, err := c.api.Workflow(ctx, args[0])
			if err == nil && slices.ContainsFunc([]string{"owners", "starters", "readers", "lift"}, flags.cmd.Flags().Changed) {
				workflow, err = c.api.SetWorkflowAccess(ctx, client.SetWorkflowAccessInput{WorkflowID: workflow.ID, WorkflowAccess: flags.appliedTo(workflow.Access)})
			}
			if err != nil {
				return err
			}
			return c.printAccess(workflow.Access)
		}),
	}
	flags.cmd = cmd
	cmd.Flags().StringVar(&flags.owners, "owners", "", "the `GROUP` whose editors alone keep an editor's rights here")
	cmd.Flags().StringSliceVar(&flags.starters, "starters", nil, "the `GROUPS` that may start it")
	cmd.Flags().StringSliceVar(&flags.readers, "readers", nil, "the `GROUPS` that may read all its runs")
	cmd.Flags().StringSliceVar(&flags.lift, "lift", nil, "the `RESTRICTIONS` to remove: any of owners, starters and readers")
	return cmd
}

func (f *accessFlags) check() error {
	if f.cmd.Flags().Changed("owners") && strings.TrimSpace(f.owners) == "" {
		return errors.New("--owners needs a group; to remove the owners, give --lift owners")
	}
	for _, name := range f.lift {
		if !slices.Contains([]string{"owners", "starters", "readers"}, name) {
			return fmt.Errorf("--lift takes owners, starters or readers, not %q", name)
		}
		if f.cmd.Flags().Changed(name) {
			return fmt.Errorf("give --%s or --lift %[1]s, not both", name)
		}
	}
	return nil
}

func (f *accessFlags) appliedTo(access client.WorkflowAccess) client.WorkflowAccess {
	groups := func(name string, given, present []string) []string {
		switch {
		case slices.Contains(f.lift, name):
			return nil
		case f.cmd.Flags().Changed(name):
			return append([]string{}, given...)
		}
		return present
	}
	access.Starters, access.Readers = groups("starters", f.starters, access.Starters), groups("readers", f.readers, access.Readers)
	if access.Owners = cmp.Or(f.owners, access.Owners); slices.Contains(f.lift, "owners") {
		access.Owners = ""
	}
	return access
}

func (c *cli) printAccess(access client.WorkflowAccess) error {
	if c.json {
		return c.out.JSON(access)
	}
	groups := func(names []string) display.Cell {
		switch {
		case names == nil:
			return faint("(everyone but guests)")
		case len(names) == 0:
			return faint("(only owners and admins)")
		}
		return plain(strings.Join(names, ","))
	}
	owners := faint("(every editor)")
	if access.Owners != "" {
		owners = plain(access.Owners)
	}
	c.out.Table([]string{"ROLE", "GROUPS"}, [][]display.Cell{
		{plain("owners"), owners}, {plain("starters"), groups(access.Starters)}, {plain("readers"), groups(access.Readers)},
	})
	return nil
}

func (c *cli) memberOwnersCommand() *cobra.Command {
	var lift bool
	cmd := &cobra.Command{
		Use:               "owners AGENT [GROUP]",
		Short:             "Give an agent to a group, or with --lift, free it",
		Long:              "Give an agent to a group, or with --lift, free it. Only that group's editors may then edit it,\nand it works only in workflows with the same owners.",
		Example:           "  quorate member owners payer finance\n  quorate member owners payer --lift",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.handles),
		RunE: c.action(func(ctx context.Context, args []string) error {
			owners := strings.TrimSpace(strings.Join(args[1:], ""))
			if lift == (owners != "") {
				return usageError{errors.New("give either a group or --lift")}
			}
			return c.printMember(c.api.SetAgentOwners(ctx, args[0], owners))
		}),
	}
	cmd.Flags().BoolVar(&lift, "lift", false, "leave the agent with no owners")
	return cmd
}

// accessOf is a member's access level, with what narrows it.
func accessOf(m *client.Member) string {
	parts := []string{word(m.Access)}
	if m.Guest {
		parts = append(parts, "guest")
	}
	if m.Owners != "" {
		parts = append(parts, "owned by "+m.Owners)
	}
	return strings.Join(parts, ", ")
}
