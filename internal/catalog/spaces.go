package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/google/uuid"
	"github.com/quorate-project/quorate/internal/audit"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
)

// serverTokenName marks the tokens that the server, and no member, asked for.
const serverTokenName = "admin token from the server"

// CreateSpace asks for a new tenant.
type CreateSpace struct {
	Slug, Name string
}

// FoundedSpace is a new space with the secret of its first user.
type FoundedSpace struct {
	Space      *member.Space
	AdminToken string
}

// CreateSpace adds a tenant, for an admin of the default space.
func (c *Catalog) CreateSpace(ctx context.Context, in CreateSpace) (*FoundedSpace, error) {
	// No transaction spans spaces: one checks the caller, and the next makes the space.
	var founder audit.Actor
	home, err := command(ctx, c, member.AccessAdmin, "creating a space", func(tx *store.CatalogTx, _ *member.Member) (*member.Space, error) {
		founder = tx.Actor
		return tx.Space(ctx)
	})
	if err != nil {
		return nil, err
	}
	if home.Slug != member.DefaultSpace {
		return nil, fault.New(fault.Forbidden, "only an admin of the space %q creates spaces", member.DefaultSpace)
	}
	check := c.limits.Check()
	in.Slug = member.Lower(in.Slug)
	checkIdentifier(check, "slug", &in.Slug)
	in.Name = cmp.Or(strings.TrimSpace(in.Name), in.Slug)
	if check.Name("name", &in.Name); check.Err() != nil {
		return nil, check.Err()
	}
	return c.found(ctx, "createSpace", founder, in, newSecret())
}

// found makes a space and its admin. The new space's audit log names the founder, who is a member of another.
func (c *Catalog) found(ctx context.Context, action string, founder audit.Actor, in CreateSpace, secret string) (*FoundedSpace, error) {
	return change(ctx, c, id.New(), func(tx *store.CatalogTx) (*FoundedSpace, error) {
		space, err := tx.InsertSpace(ctx, in.Slug, in.Name)
		if err != nil {
			return nil, taken(err, "slug", in.Slug)
		}
		admin := &member.Member{ID: id.New(), Kind: member.KindUser, Handle: member.AdminHandle, Name: member.AdminHandle, Access: member.AccessAdmin, Active: true}
		if err := insertMember(ctx, tx, admin); err != nil {
			return nil, err
		}
		tx.Actor = founder
		auditSubject(tx, action, space.NodeID(), "the space "+space.Slug, nil, audit.Fields{"slug": space.Slug, "name": space.Name})
		auditMember(tx, action, nil, admin)
		return &FoundedSpace{space, secret}, mintForServer(ctx, tx, action, admin, secret)
	})
}

func mintForServer(ctx context.Context, tx *store.CatalogTx, action string, admin *member.Member, secret string) error {
	_, err := mint(ctx, tx, action, admin, member.Token{MemberID: admin.ID, Name: serverTokenName, CreatedByID: admin.ID}, secret)
	return err
}

// Bootstrap makes the default space and its admin unless they exist, and gives the admin
// the secret as a token. With no secret it makes one on the first start, and returns it.
// Any number of replicas may call it at once. A token that was revoked stays revoked.
func (c *Catalog) Bootstrap(ctx context.Context, secret string) (made string, err error) {
	spaceID, err := c.store.SpaceID(ctx, member.DefaultSpace)
	if err != nil {
		return "", err
	}
	if spaceID == uuid.Nil {
		if secret == "" {
			made = newSecret()
		}
		_, err = c.found(ctx, "bootstrap", audit.Actor{}, CreateSpace{Slug: member.DefaultSpace, Name: "Default"}, cmp.Or(secret, made))
		if fault.CodeOf(err) == fault.AlreadyExists {
			return c.Bootstrap(ctx, secret)
		}
		return made, err
	}
	if secret == "" {
		return "", nil
	}
	if known, err := c.store.HasToken(ctx, hashOf(secret)); err != nil || known {
		return "", err
	}
	_, err = change(ctx, c, spaceID, func(tx *store.CatalogTx) (*member.Member, error) {
		admin, err := findMember(ctx, tx.Reader, "handle", member.AdminHandle)
		if err != nil {
			return nil, err
		}
		return admin, mintForServer(ctx, tx, "bootstrap", admin, secret)
	})
	if store.Taken(err) {
		return "", nil
	}
	return "", err
}

// ReplaceAdminToken revokes the tokens that the server made for an admin, and returns a new one's secret.
func (c *Catalog) ReplaceAdminToken(ctx context.Context, slug, handle string) (string, error) {
	space, err := c.store.SpaceBySlug(ctx, member.Lower(slug))
	if err != nil || space == nil {
		return "", cmp.Or(err, fmt.Errorf("there is no space %q", slug))
	}
	return change(ctx, c, space.ID, func(tx *store.CatalogTx) (string, error) {
		admin, err := findMember(ctx, tx.Reader, "handle", handle)
		if err != nil {
			return "", err
		}
		if !isAdmin(admin) {
			return "", errors.New(admin.Handle + " is not an active admin; name one who is")
		}
		tokens, err := tx.TokensOf(ctx, admin.ID)
		for _, token := range tokens {
			if err == nil && token.Name == serverTokenName {
				err = revoke(ctx, tx, "replaceAdminToken", admin, token)
			}
		}
		if err != nil {
			return "", err
		}
		if err := vouchFor(ctx, tx, admin); err != nil {
			return "", err
		}
		secret := newSecret()
		return secret, mintForServer(ctx, tx, "replaceAdminToken", admin, secret)
	})
}
