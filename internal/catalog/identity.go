package catalog

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"strings"

	"github.com/quorate-project/quorate/internal/audit"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
)

// ViewerByIdentity finds the member bound to a JWT's issuer and subject. It makes
// one at first sight and keeps their groups in step, and otherwise writes nothing.
func (c *Catalog) ViewerByIdentity(ctx context.Context, who member.Identity) (*member.Viewer, error) {
	check := c.limits.Check()
	if who.Groups != nil {
		who.Groups = checkGroups(check, slices.DeleteFunc(slices.Clone(who.Groups), func(group string) bool { return member.Fold(group) == "" }))
	}
	if who.Subject != limits.Storable(who.Subject) || len(who.Subject) > 1024 {
		check.Refuse(fault.Invalid("sub", "its subject is not a short text"))
	}
	if err := check.Err(); err != nil {
		return nil, fault.New(fault.Unauthenticated, "the JWT cannot be used: %v", err)
	}
	space, err := c.store.SpaceBySlug(ctx, member.Fold(who.Space))
	if err != nil {
		return nil, err
	}
	if space == nil {
		return nil, fault.New(fault.Unauthenticated, "sign-in leads to the space %q, which does not exist; an admin can create it with createSpace", who.Space)
	}
	known, err := c.store.In(space.ID).MemberByIdentity(ctx, who.Issuer, who.Subject)
	if err == nil && (known == nil || (who.Groups != nil && !slices.Equal(known.Groups, who.Groups))) {
		known, err = change(ctx, c, space.ID, func(tx *store.CatalogTx) (*member.Member, error) { return c.signIn(ctx, tx, who) })
	}
	if err != nil {
		return nil, err
	}
	if !known.Active {
		return nil, fault.New(fault.Unauthenticated, "%s has been deactivated; an admin can undo that with updateMember", known.Handle)
	}
	return &member.Viewer{SpaceID: space.ID, Member: known}, nil
}

func (c *Catalog) signIn(ctx context.Context, tx *store.CatalogTx, who member.Identity) (*member.Member, error) {
	known, err := tx.MemberByIdentity(ctx, who.Issuer, who.Subject)
	if err != nil || (known != nil && who.Groups == nil) {
		return known, err
	}
	if known != nil {
		next := *known
		next.Groups = who.Groups
		tx.Actor.Member = known
		return &next, updateMember(ctx, tx, "signIn", known, &next)
	}
	handle, err := c.freeHandle(ctx, tx, who.Handle)
	if err != nil {
		return nil, err
	}
	check := c.limits.Check()
	user := newMember(check, member.KindUser, handle, c.clip(who.Name, 0), who.Groups)
	user.Access, user.Email = who.Access, checkEmail(check, c.clip(who.Email, 0))
	if err := check.Err(); err != nil {
		return nil, err
	}
	if err := insertMember(ctx, tx, user); err != nil {
		return nil, err
	}
	tx.Actor.Member = user
	joined := memberFields(user)
	joined["issuer"], joined["subject"] = who.Issuer, who.Subject
	tx.Audit(audit.Change{Action: "signIn", SubjectID: user.NodeID(), Did: "signed in for the first time", After: joined})
	return user, tx.BindIdentity(ctx, user.ID, who.Issuer, who.Subject)
}

// freeHandle grants the wish if it is a valid handle that nobody has. A name never leads to an existing member.
func (c *Catalog) freeHandle(ctx context.Context, tx *store.CatalogTx, wish string) (string, error) {
	const suffixBytes = 7
	wish = c.clip(wish, suffixBytes)
	check := c.limits.Check()
	if checkIdentifier(check, "handle", &wish); check.Err() != nil {
		wish = cmp.Or(c.clip(slugOf(wish), suffixBytes), "user")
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
