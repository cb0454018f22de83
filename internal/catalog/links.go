package catalog

import (
	"context"
	"log/slog"
	"reflect"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
)

const maxSubjectBytes = 1024

// SignOnSettings are what the catalog needs to know of single sign-on.
type SignOnSettings struct {
	// Issuer is empty when single sign-on is off. Space is the slug of the space that it leads to.
	Issuer, Space string
	// TokenLapse is how long a linked member's tokens outlast their last sign-in. Zero is for ever.
	TokenLapse time.Duration
	Logger     *slog.Logger
}

func isSubject(text string) bool {
	return text != "" && len(text) <= maxSubjectBytes && text == limits.Storable(text)
}

// linkForm is the form in which addresses are compared. It lowers only ASCII letters,
// because Unicode's rules would let a different mailbox match: the Kelvin sign lowers to k.
func linkForm(email string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r + 'a' - 'A'
		}
		return r
	}, strings.TrimSpace(email))
}

// LinkMember asks that an account at the issuer sign in as an existing member.
// With neither an Email nor a Subject, the account is the one with the member's own address.
type LinkMember struct {
	MemberID       string
	Email, Subject *string
}

// LinkMember links a member to a subject at once, or to whoever first signs in with a verified address.
// It replaces a link that still waits for its address, and is safe to repeat.
func (c *Catalog) LinkMember(ctx context.Context, in LinkMember) (*member.Member, error) {
	return command(ctx, c, member.AccessAdmin, "linking a member to single sign-on", func(tx *store.CatalogTx, _ *member.Member) (*member.Member, error) {
		target, old, err := findSignOn(ctx, tx, in.MemberID)
		if err != nil {
			return nil, err
		}
		if err := c.requireSignOn(ctx, tx); err != nil {
			return nil, err
		}
		next, err := c.newLink(in, target)
		if err != nil {
			return nil, err
		}
		if reflect.DeepEqual(linkFields(old), linkFields(next)) {
			return target, nil
		}
		if old != nil && old.Subject != nil {
			return nil, fault.New(fault.InvalidState, "%s is already linked to an account at %s; unlink them first", target.Handle, *old.Issuer)
		}
		if err := refuseSharedLink(ctx, tx, next); err != nil {
			return nil, err
		}
		next.VouchedAt = tx.Now
		return target, saveLink(ctx, tx, "linkMember", target, old, next)
	})
}

// saveLink replaces a member's link, and notes it in the audit log if it now leads to another account.
func saveLink(ctx context.Context, tx *store.CatalogTx, action string, m *member.Member, old, next *member.SignOn) error {
	if before, after := linkFields(old), linkFields(next); !reflect.DeepEqual(before, after) {
		auditSubject(tx, action, m.NodeID(), "the single sign-on of "+m.Handle, before, after)
	}
	return tx.SaveSignOn(ctx, next)
}

func findSignOn(ctx context.Context, tx *store.CatalogTx, memberRef string) (*member.Member, *member.SignOn, error) {
	target, err := findMember(ctx, tx.Reader, "memberId", memberRef)
	if err != nil {
		return nil, nil, err
	}
	links, err := tx.SignOns(ctx, []uuid.UUID{target.ID})
	return target, links[target.ID], err
}

// requireSignOn refuses a link that no sign-in could use.
func (c *Catalog) requireSignOn(ctx context.Context, tx *store.CatalogTx) error {
	space, err := tx.Space(ctx)
	if err == nil && (c.SignOn.Issuer == "" || space.Slug != member.Lower(c.SignOn.Space)) {
		err = fault.New(fault.InvalidState, "this space has no single sign-on; the server's oidc-issuer and oidc-space set that up")
	}
	return err
}

func (c *Catalog) newLink(in LinkMember, target *member.Member) (*member.SignOn, error) {
	if in.Subject != nil {
		if in.Email != nil {
			return nil, fault.Invalid("subject", "give an email or a subject, not both")
		}
		subject := strings.TrimSpace(*in.Subject)
		if !isSubject(subject) {
			return nil, fault.Invalid("subject", "a subject is the sub claim of the account's JWTs, a text of 1 to %d bytes", maxSubjectBytes)
		}
		return &member.SignOn{MemberID: target.ID, Issuer: &c.SignOn.Issuer, Subject: &subject}, nil
	}
	if in.Email == nil {
		if in.Email = target.Email; in.Email == nil {
			return nil, fault.Invalid("email", "%s has no email; give the address or the subject that they have at the issuer", target.Handle)
		}
	}
	check, email := c.limits.Check(), linkForm(*in.Email)
	check.Name("email", &email)
	if name, host, _ := strings.Cut(email, "@"); name == "" || host == "" || strings.ContainsAny(email, " <>,") {
		check.Refuse(fault.Invalid("email", "%q is not an address such as ana@example.com", *in.Email))
	}
	return &member.SignOn{MemberID: target.ID, LinkEmail: &email}, check.Err()
}

func refuseSharedLink(ctx context.Context, tx *store.CatalogTx, link *member.SignOn) (err error) {
	var holder *store.Linked
	field := "email"
	if link.Subject == nil {
		holder, err = tx.LinkedByEmail(ctx, *link.LinkEmail)
	} else {
		field = "subject"
		holder, err = tx.LinkedBySubject(ctx, *link.Issuer, *link.Subject)
	}
	if err == nil && holder != nil && holder.Member.ID != link.MemberID {
		err = fault.New(fault.AlreadyExists, "%s is linked to that %s; unlink them first", holder.Member.Handle, field).With("field", field)
	}
	return err
}

// UnlinkMember removes a member's link, if they have one. Their tokens no longer lapse,
// so it revokes the tokens if they have lapsed already: unlinking must not bring them back.
func (c *Catalog) UnlinkMember(ctx context.Context, memberRef string) (*member.Member, error) {
	return command(ctx, c, member.AccessAdmin, "unlinking a member from single sign-on", func(tx *store.CatalogTx, _ *member.Member) (*member.Member, error) {
		target, old, err := findSignOn(ctx, tx, memberRef)
		if err != nil || old == nil {
			return target, err
		}
		if lapse := old.TokensLapseAt(c.SignOn.TokenLapse); !lapse.IsZero() && !lapse.After(tx.Now) {
			tokens, err := tx.TokensOf(ctx, target.ID)
			for _, token := range tokens {
				if err == nil {
					err = revoke(ctx, tx, "unlinkMember", target, token)
				}
			}
			if err != nil {
				return nil, err
			}
		}
		return target, saveLink(ctx, tx, "unlinkMember", target, old, &member.SignOn{MemberID: target.ID})
	})
}

// vouchFor counts as a sign-in of a linked member, so that the operator can let an admin in while the issuer is down.
func vouchFor(ctx context.Context, tx *store.CatalogTx, m *member.Member) error {
	links, err := tx.SignOns(ctx, []uuid.UUID{m.ID})
	if link := links[m.ID]; err == nil && link != nil {
		link.VouchedAt = tx.Now
		err = tx.SaveSignOn(ctx, link)
	}
	return err
}
