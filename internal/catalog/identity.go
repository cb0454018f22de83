package catalog

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/audit"
	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
)

// ViewerByIdentity finds the member who is linked to a JWT's issuer and subject. At first sight it completes
// a link that an admin prepared, or else makes a member. It keeps their groups in step with their newest JWT.
// It takes the space's lock exclusively only to change a member or a link, and writes nothing for a JWT that it has seen.
func (c *Catalog) ViewerByIdentity(ctx context.Context, who member.Identity) (*member.Viewer, error) {
	if !isSubject(who.Subject) {
		return nil, fault.New(fault.Unauthenticated, "the JWT cannot be used: its subject is not a short text")
	}
	c.tidyGroups(&who)
	space, err := c.store.SpaceBySlug(ctx, member.Lower(who.Space))
	if err != nil {
		return nil, err
	}
	if space == nil {
		return nil, fault.New(fault.Unauthenticated, "sign-in leads to the space %q, which does not exist; an admin can create it with createSpace", who.Space)
	}
	for {
		known, err := c.store.In(space.ID).LinkedBySubject(ctx, who.Issuer, who.Subject)
		if err != nil {
			return nil, err
		}
		signedIn, err := c.signIn(ctx, space.ID, who, known)
		if errors.Is(err, errOvertaken) {
			continue
		} else if err != nil {
			return nil, err
		}
		if who.GroupsProblem != "" && (known == nil || who.IssuedAt.After(known.SignOn.LastSignInAt)) {
			c.SignOn.Logger.WarnContext(ctx, "sign-in left a member's groups as they were; until the JWT lists them, an admin must keep them up to date",
				"member", signedIn.Handle, "reason", who.GroupsProblem)
		}
		return &member.Viewer{SpaceID: space.ID, Member: signedIn}, nil
	}
}

// errOvertaken means that the member changed after they were read, so the sign-in must start again.
var errOvertaken = errors.New("another sign-in came first")

// tidyGroups folds the identity's groups. If they are over a limit it drops them all, so that the member's own stand.
func (c *Catalog) tidyGroups(who *member.Identity) {
	if who.Groups == nil {
		return
	}
	check := c.limits.Check()
	who.Groups = checkGroups(check, slices.DeleteFunc(slices.Clone(who.Groups), func(group string) bool { return member.Fold(group) == "" }))
	if err := check.Err(); err != nil {
		who.Groups, who.GroupsProblem = nil, err.Error()
	}
}

// signIn takes the member who was linked to the identity a moment ago, or nil, and does the least that the JWT calls for.
func (c *Catalog) signIn(ctx context.Context, spaceID uuid.UUID, who member.Identity, known *store.Linked) (*member.Member, error) {
	if known != nil {
		if err := admit(who, &known.Member); err != nil {
			return nil, err
		}
		if !changesGroups(who, known) {
			if !who.IssuedAt.After(known.SignOn.LastSignInAt) {
				return &known.Member, nil
			}
			recorded, err := c.store.RecordSignIn(ctx, spaceID, known, who.IssuedAt)
			if err == nil && !recorded {
				err = errOvertaken
			}
			return &known.Member, err
		}
	}
	return change(ctx, c, spaceID, func(tx *store.CatalogTx) (*member.Member, error) { return c.signInLocked(ctx, tx, who) })
}

func changesGroups(who member.Identity, known *store.Linked) bool {
	return who.Groups != nil && !who.IssuedAt.Before(known.SignOn.LastSignInAt) && !slices.Equal(known.Member.Groups, who.Groups)
}

// admit refuses an inactive member, and a program's JWT that would act as a person.
func admit(who member.Identity, m *member.Member) error {
	if !m.Active {
		return fault.New(fault.Unauthenticated, "%s has been deactivated; an admin can undo that with updateMember", m.Handle)
	}
	if who.Kind == member.KindAgent && !m.IsAgent() {
		return fault.New(fault.Unauthenticated, "this JWT is an agent's (oidc-agent-when), and it is linked to the user %s; "+
			"an admin can unlink and deactivate that user, and the next sign-in then makes an agent", m.Handle)
	}
	return nil
}

func (c *Catalog) signInLocked(ctx context.Context, tx *store.CatalogTx, who member.Identity) (*member.Member, error) {
	known, err := tx.LinkedBySubject(ctx, who.Issuer, who.Subject)
	if err == nil && known != nil && !changesGroups(who, known) {
		return nil, errOvertaken
	}
	if err == nil && known == nil {
		known, err = preparedLink(ctx, tx, who)
	}
	if err != nil {
		return nil, err
	}
	link := &member.SignOn{Issuer: &who.Issuer, Subject: &who.Subject, VouchedAt: tx.Now, LastSignInAt: who.IssuedAt}
	if known == nil {
		added, err := c.addFromIdentity(ctx, tx, who)
		if err != nil {
			return nil, err
		}
		tx.Actor.Member, link.MemberID = added, added.ID
		joined := memberFields(added)
		joined["issuer"], joined["subject"] = who.Issuer, who.Subject
		tx.Audit(audit.Change{Action: "signIn", SubjectID: added.NodeID(), Did: "signed in for the first time", After: joined})
		return added, tx.SaveSignOn(ctx, link)
	}
	if err := admit(who, &known.Member); err != nil {
		return nil, err
	}
	next := known.Member
	if changesGroups(who, known) {
		next.Groups = who.Groups
	}
	tx.Actor.Member, link.MemberID = &known.Member, next.ID
	if err := saveLink(ctx, tx, "signIn", &next, &known.SignOn, link); err != nil {
		return nil, err
	}
	return &next, updateMember(ctx, tx, "signIn", &known.Member, &next)
}

// preparedLink finds the member whose link waits for the JWT's address, or returns nil.
// An unverified address is refused, since making a second member would leave the link waiting for ever.
func preparedLink(ctx context.Context, tx *store.CatalogTx, who member.Identity) (*store.Linked, error) {
	waiting, err := tx.LinkedByEmail(ctx, linkForm(limits.Storable(who.Email)))
	if waiting != nil && !who.EmailVerified {
		return nil, fault.New(fault.Unauthenticated, "the issuer has not verified the address %s; verify it there, or ask an admin to link you by your subject, %q", who.Email, who.Subject)
	}
	return waiting, err
}

func (c *Catalog) addFromIdentity(ctx context.Context, tx *store.CatalogTx, who member.Identity) (*member.Member, error) {
	handle, err := c.freeHandle(ctx, tx, who.Handle)
	if err != nil {
		return nil, err
	}
	check := c.limits.Check()
	added := newMember(check, who.Kind, handle, c.clip(who.Name, 0), who.Groups)
	if added.Access = who.Access; !added.IsAgent() {
		added.Email = checkEmail(check, c.clip(who.Email, 0))
	}
	if err := check.Err(); err != nil {
		return nil, err
	}
	if added.IsAgent() {
		return added, insertAgent(ctx, tx, added, &member.AgentRevision{})
	}
	return added, insertMember(ctx, tx, added)
}

// freeHandle grants the wish if it is a valid handle that nobody has. A name never leads to an existing member.
func (c *Catalog) freeHandle(ctx context.Context, tx *store.CatalogTx, wish string) (string, error) {
	const suffixBytes = 7
	wish = c.clip(wish, suffixBytes)
	check := c.limits.Check()
	if checkIdentifier(check, "handle", &wish); check.Err() != nil {
		wish = cmp.Or(c.clip(blueprint.KeyFor(wish), suffixBytes), "user")
	}
	holders, err := tx.MembersByRef(ctx, []string{wish})
	if len(holders) > 0 {
		wish += "-" + strings.ToLower(rand.Text()[:suffixBytes-1])
	}
	return wish, err
}

// clip shortens a claim to the length of a name, less some room.
func (c *Catalog) clip(claim string, room int) string {
	claim = limits.Storable(claim)
	return strings.ToValidUTF8(claim[:min(len(claim), max(c.limits.NameBytes-room, 0))], "")
}
