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
)

func (c *cli) awayCommand() *cobra.Command {
	var in client.SetAwayInput
	var end bool
	cmd := &cobra.Command{
		Use:   "away [HANDLE]",
		Short: "Show, set or end an absence: your own or, for an admin, someone else's",
		Long: `Show, set or end an absence: your own or, for an admin, someone else's.
While a person is away, casting prefers others, and their undecided seats go to
their delegate where a hand-over would be allowed. Those seats do not come back.`,
		Example:           "  quorate away --until 2027-01-11 --delegate ben\n  quorate away --end",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.handles),
	}
	cmd.RunE = c.action(func(ctx context.Context, args []string) (err error) {
		if in.MemberID = strings.Join(args, ""); len(args) > 0 && strings.TrimSpace(in.MemberID) == "" {
			return usageError{errors.New("the handle is empty; leave it out to mean yourself")}
		}
		if err := checkListFlags(cmd, 0, "delegate"); err != nil {
			return err
		}
		var member *client.Member
		switch {
		case in.Until.IsZero() && slices.ContainsFunc([]string{"from", "until", "delegate"}, cmd.Flags().Changed):
			return usageError{errors.New("an absence needs --until, with a time in the future")}
		case end || !in.Until.IsZero():
			member, err = c.api.SetAway(ctx, in)
		case len(args) > 0:
			member, err = c.api.Member(ctx, in.MemberID)
		default:
			member, err = c.api.Viewer(ctx)
		}
		if err != nil || c.json {
			return c.printMember(member, err)
		}
		c.out.Line(plain(describeAbsence(member)))
		return nil
	})
	timeFlag(cmd, &in.From, "from", "the `TIME` at which the absence begins, if not now")
	timeFlag(cmd, &in.Until, "until", "the `TIME` at which you are back")
	cmd.Flags().StringVar(&in.DelegateID, "delegate", "", "the `HANDLE` of whoever decides in your place")
	cmd.Flags().BoolVar(&end, "end", false, "end the absence, or call a coming one off")
	cmd.MarkFlagsMutuallyExclusive("end", "until")
	_ = cmd.RegisterFlagCompletionFunc("delegate", c.completion(c.handles)) // The flag exists.
	return cmd
}

func describeAbsence(member *client.Member) string {
	away := member.Away
	if away == nil {
		return member.Handle + " is not away."
	}
	delegate := "no delegate"
	if away.Delegate.ID != "" {
		delegate = away.Delegate.Handle + " as delegate"
	}
	return fmt.Sprintf("%s is away from %s until %s, with %s.", member.Handle, away.From.UTC().Format(time.RFC3339), away.Until.UTC().Format(time.RFC3339), delegate)
}
