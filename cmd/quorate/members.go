package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

func (c *cli) memberCommand() *cobra.Command {
	return parent("member", "Add, list and change people and agents",
		c.memberAddCommand(), c.memberListCommand(), c.memberUpdateCommand(), c.memberRevisionsCommand(), c.memberOwnersCommand(), c.memberLinkCommand(), c.memberUnlinkCommand(),
		c.memberStandingCommand("deactivate", "Stop a member from signing in or being given work; their history stays", false),
		c.memberStandingCommand("activate", "Let a deactivated member back in", true))
}

// memberFlags describes a member, for add and update.
type memberFlags struct {
	cmd                                            *cobra.Command
	name, email, access, description, instructions string
	groups                                         []string
	guest                                          bool
}

func (f *memberFlags) add(cmd *cobra.Command) {
	f.cmd = cmd
	cmd.Flags().StringVar(&f.name, "name", "", "the `NAME` to show; the handle by default")
	cmd.Flags().StringSliceVar(&f.groups, "group", nil, "the member's `GROUPS`, with commas or by repeating the flag")
	cmd.Flags().StringVar(&f.email, "email", "", "a person's `ADDRESS`")
	choiceFlag(cmd, &f.access, "access", "what the member may do", "admin", "editor", "member", "viewer")
	cmd.Flags().BoolVar(&f.guest, "guest", false, "show the member only their own runs and what is granted to their groups; --guest=false undoes it")
	cmd.Flags().StringVar(&f.description, "description", "", "`TEXT` that says what an agent is for")
	cmd.Flags().StringVar(&f.instructions, "instructions", "", "an agent's standing orders as `TEXT`, or @FILE, or @-")
}

// prepare reads the instructions, and refuses the flags that do not apply, with the reason.
func (f *memberFlags) prepare(ctx context.Context, reason string, refused ...string) (err error) {
	if i := slices.IndexFunc(refused, f.cmd.Flags().Changed); i >= 0 {
		return usageError{fmt.Errorf("--%s %s", refused[i], reason)}
	}
	f.groups = slices.DeleteFunc(f.groups, func(group string) bool { return strings.TrimSpace(group) == "" })
	f.instructions, err = textOrFile(ctx, f.instructions)
	return err
}

// given returns value if its flag was set, even to nothing.
func (f *memberFlags) given(flag string, value *string) *string {
	if f.cmd.Flags().Changed(flag) {
		return value
	}
	return nil
}

func (c *cli) memberAddCommand() *cobra.Command {
	var flags memberFlags
	var agent bool
	cmd := &cobra.Command{
		Use:   "add HANDLE...",
		Short: "Add people, or with --agent, agents",
		Long:  "Add people, or with --agent, agents. A handle that is refused does not stop the others.",
		Example: `  quorate member add ana ben --group maintainers
  quorate member add writer --agent --instructions @writer.md`,
		Args:              asInUse,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: c.action(func(ctx context.Context, handles []string) error {
			reason, refused := "is for agents; add --agent", []string{"description", "instructions"}
			if agent {
				reason, refused = "is for people; leave out --agent", []string{"email", "access"}
			}
			if err := flags.prepare(ctx, reason, refused...); err != nil {
				return err
			}
			added := []*client.Member{}
			var refusals []error
			for _, handle := range handles {
				member, err := c.addMember(ctx, handle, &flags, agent)
				if err == nil {
					added = append(added, member)
					continue
				}
				refusals = append(refusals, err)
				if code := client.CodeOf(err); code != client.CodeAlreadyExists && code != client.CodeInvalidInput {
					break
				}
			}
			if len(added) > 0 {
				refusals = append(refusals, c.printMembers(added))
			}
			return errors.Join(refusals...)
		}),
	}
	cmd.Flags().BoolVar(&agent, "agent", false, "add programs or models, not people")
	flags.add(cmd)
	return cmd
}

func (c *cli) addMember(ctx context.Context, handle string, f *memberFlags, agent bool) (*client.Member, error) {
	if agent {
		return c.api.CreateAgent(ctx, client.CreateAgentInput{Handle: handle, Name: f.name, Description: f.description, Instructions: f.instructions, Groups: f.groups, Guest: f.guest})
	}
	return c.api.CreateUser(ctx, client.CreateUserInput{Handle: handle, Name: f.name, Email: f.email, Access: f.access, Groups: f.groups, Guest: f.guest})
}

func (c *cli) memberUpdateCommand() *cobra.Command {
	var flags memberFlags
	cmd := &cobra.Command{
		Use:               "update HANDLE",
		Short:             "Change a member; what you leave out stays",
		Long:              "Change a member; what you leave out stays. --group replaces all groups.\nRuns in flight keep the instructions that they started with.",
		Example:           "  quorate member update writer --instructions @writer.md\n  quorate member update ben --access editor --group finance,maintainers",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.handles),
		RunE: c.action(func(ctx context.Context, args []string) error {
			member, err := c.api.Member(ctx, args[0])
			if err == nil {
				member, err = c.updateMember(ctx, member, &flags)
			}
			return c.printMember(member, err)
		}),
	}
	flags.add(cmd)
	cmd.MarkFlagsOneRequired("name", "group", "email", "access", "guest", "description", "instructions")
	return cmd
}

func (c *cli) updateMember(ctx context.Context, member *client.Member, f *memberFlags) (*client.Member, error) {
	reason, refused := "is for agents, and "+member.Handle+" is a person", []string{"description", "instructions"}
	if member.IsAgent() {
		reason, refused = "is for people, and "+member.Handle+" is an agent", []string{"email"}
	}
	err := f.prepare(ctx, reason, refused...)
	if err != nil {
		return nil, err
	}
	general := client.UpdateMemberInput{MemberID: member.ID, Email: f.given("email", &f.email), Access: f.given("access", &f.access), Groups: f.groups}
	if f.cmd.Flags().Changed("guest") {
		general.Guest = &f.guest
	}
	revision := client.UpdateAgentInput{
		AgentID: member.ID, ExpectedRevision: member.RevisionNumber,
		Name: f.given("name", &f.name), Description: f.given("description", &f.description), Instructions: f.given("instructions", &f.instructions),
	}
	if !member.IsAgent() {
		general.Name = revision.Name
		return c.api.UpdateMember(ctx, general)
	}
	// The part that needs more access goes first, so that a refusal changes nothing.
	if general.Access != nil || general.Groups != nil || general.Guest != nil {
		member, err = c.api.UpdateMember(ctx, general)
	}
	if err == nil && (revision.Name != nil || revision.Description != nil || revision.Instructions != nil) {
		member, err = c.api.UpdateAgent(ctx, revision)
	}
	return member, err
}

func (c *cli) memberStandingCommand(name, short string, active bool) *cobra.Command {
	return &cobra.Command{
		Use:               name + " HANDLE",
		Short:             short,
		Example:           "  quorate member " + name + " ben",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.handles),
		RunE: c.action(func(ctx context.Context, args []string) error {
			return c.printMember(c.api.UpdateMember(ctx, client.UpdateMemberInput{MemberID: args[0], Active: &active}))
		}),
	}
}

func (c *cli) memberListCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the members",
		Example: "  quorate member list",
		Args:    asInUse,
		RunE: c.action(func(ctx context.Context, _ []string) error {
			members, err := collect(c.api.Members(ctx), 0)
			if err != nil {
				return err
			}
			return c.printMembers(members)
		}),
	}
}

func (c *cli) printMember(member *client.Member, err error) error {
	switch {
	case err != nil:
		return err
	case c.json:
		return c.out.JSON(member)
	}
	return c.printMembers([]*client.Member{member})
}

func (c *cli) printMembers(members []*client.Member) error {
	return printList(c, members, "No members.", []string{"HANDLE", "KIND", "ACCESS", "STATUS", "NAME", "GROUPS"}, func(m *client.Member) []display.Cell {
		standing := plain("active")
		if m.Away != nil && !m.Away.From.After(time.Now()) {
			standing = display.Cell{Text: "away", Style: display.Yellow}
		}
		if !m.Active {
			standing = display.Cell{Text: "inactive", Style: display.Red}
		}
		return []display.Cell{plain(m.Handle), plain(word(m.Type)), plain(accessOf(m)), standing, plain(m.Name), plain(strings.Join(m.Groups, ","))}
	})
}
