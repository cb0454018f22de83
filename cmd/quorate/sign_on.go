package main

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
)

func (c *cli) memberLinkCommand() *cobra.Command {
	var in client.LinkMemberInput
	cmd := &cobra.Command{
		Use:               "link HANDLE",
		Short:             "Let an account at the single sign-on issuer sign in as a member",
		Long:              "Let an account at the single sign-on issuer sign in as a member, where it would\notherwise become a new one. With no flag, the member's own email names the account.",
		Example:           "  quorate member link ana --email ana@example.com\n  quorate member link deployer --subject repo:acme/shop:ref:refs/heads/main",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.handles),
	}
	cmd.RunE = c.action(func(ctx context.Context, args []string) error {
		if cmd.Flags().Changed("email") && in.Email == "" || cmd.Flags().Changed("subject") && in.Subject == "" {
			return usageError{errors.New("the email or subject is empty; leave the flag out to use the member's own email")}
		}
		in.MemberID = args[0]
		return c.printLink(c.api.LinkMember(ctx, in))
	})
	cmd.Flags().StringVar(&in.Email, "email", "", "the account's `ADDRESS`, which the issuer must have verified")
	cmd.Flags().StringVar(&in.Subject, "subject", "", "the account's `SUBJECT`, as in the sub claim of its JWTs")
	cmd.MarkFlagsMutuallyExclusive("email", "subject")
	return cmd
}

func (c *cli) memberUnlinkCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "unlink HANDLE",
		Short:             "End a member's link to single sign-on",
		Long:              "End a member's link to single sign-on. Their tokens no longer lapse, and are revoked\nif they have. The account's next sign-in makes a new member; to keep someone out,\ndeactivate them instead.",
		Example:           "  quorate member unlink ana",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.handles),
		RunE: c.action(func(ctx context.Context, args []string) error {
			return c.printLink(c.api.UnlinkMember(ctx, args[0]))
		}),
	}
}

func (c *cli) printLink(member *client.Member, err error) error {
	if err != nil || c.json {
		return c.printMember(member, err)
	}
	switch link := member.SingleSignOn; {
	case link == nil:
		c.out.Printf("%s is not linked to single sign-on.", member.Handle)
	case link.LinkEmail != "":
		c.out.Printf("The first sign-in with the verified address %s becomes %s.", link.LinkEmail, member.Handle)
	default:
		c.out.Printf("The account %s at %s signs in as %s.", link.Subject, link.Issuer, member.Handle)
	}
	return nil
}

// noteLapse says when a single sign-on member's tokens stop. It is only a note, so a failure to find out is not reported.
func (c *cli) noteLapse(ctx context.Context, memberID string) {
	owner, err := c.api.Member(ctx, memberID)
	if err != nil || owner.SingleSignOn == nil || owner.SingleSignOn.TokensLapseAt.IsZero() {
		return
	}
	at := owner.SingleSignOn.TokensLapseAt
	note := "These tokens lapse at " + at.Local().Format(time.DateTime) + ", unless " + owner.Handle + " uses single sign-on before then."
	if at.Before(time.Now()) {
		note = "These tokens have lapsed. They work again once " + owner.Handle + " uses single sign-on."
	}
	c.notes.Line(faint(note))
}
