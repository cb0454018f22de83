package catalog

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// newSecret has 130 random bits, so a fast hash is enough to store it.
func newSecret() string { return "qrt_" + rand.Text() }

func hashOf(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// MintedToken is a new token with its secret, which is not stored.
type MintedToken struct {
	Token  *member.Token
	Secret string
}

func mint(ctx context.Context, tx *store.CatalogTx, action string, owner *member.Member, token member.Token, secret string) (*MintedToken, error) {
	token.ID, token.CreatedAt = id.New(), tx.Now
	auditToken(tx, action, &token, owner)
	return &MintedToken{&token, secret}, tx.InsertToken(ctx, &token, hashOf(secret))
}

// CreateToken asks for a new token.
type CreateToken struct {
	// MemberID is nil for the caller.
	MemberID  *string
	Name      string
	ExpiresAt *time.Time
}

// CreateToken mints a token for the caller or, for an admin, for anyone.
func (c *Catalog) CreateToken(ctx context.Context, in CreateToken) (*MintedToken, error) {
	return command(ctx, c, member.AccessViewer, "creating a token", func(tx *store.CatalogTx, actor *member.Member) (*MintedToken, error) {
		owner, check := actor, c.limits.Check()
		if in.MemberID != nil {
			var err error
			owner, err = findMember(ctx, tx.Reader, "memberId", *in.MemberID)
			if err == nil && actor.Guest && owner.ID != actor.ID {
				// A guest must not learn who exists from the kind of refusal.
				err = workflow.NotFound("member", *in.MemberID).With("field", "memberId")
			}
			if err != nil {
				return nil, err
			}
		}
		if owner.ID != actor.ID {
			check.Refuse(actor.Require(member.AccessAdmin, "creating someone else's token"))
		}
		if !owner.Active {
			check.Refuse(fault.Invalid("memberId", "%s is inactive; activate them with updateMember first", owner.Handle))
		}
		check.Name("name", &in.Name)
		token := member.Token{MemberID: owner.ID, Name: in.Name, CreatedByID: actor.ID}
		if in.ExpiresAt != nil {
			if token.ExpiresAt = in.ExpiresAt.Truncate(time.Microsecond); !token.ExpiresAt.After(tx.Now) {
				check.Refuse(fault.Invalid("expiresAt", "expiresAt must be in the future; it is %s now", tx.Now.Format(time.RFC3339)))
			}
		}
		if err := check.Err(); err != nil {
			return nil, err
		}
		return mint(ctx, tx, "createToken", owner, token, newSecret())
	})
}

// RevokeToken revokes one of the caller's tokens or, for an admin, anyone's. It is safe to repeat.
func (c *Catalog) RevokeToken(ctx context.Context, tokenID string) (*member.Token, error) {
	return command(ctx, c, member.AccessViewer, "revoking a token", func(tx *store.CatalogTx, actor *member.Member) (*member.Token, error) {
		parsed, _ := id.Token.Parse(tokenID)
		found, err := tx.Tokens(ctx, []uuid.UUID{parsed.UUID})
		if err != nil {
			return nil, err
		}
		token := found[parsed.UUID]
		if token == nil || (actor.Guest && token.MemberID != actor.ID) {
			return nil, workflow.NotFound("token", tokenID)
		}
		if token.MemberID != actor.ID {
			if err := actor.Require(member.AccessAdmin, "revoking someone else's token"); err != nil {
				return nil, err
			}
		}
		if !token.RevokedAt.IsZero() {
			return token, nil
		}
		owner, err := findMember(ctx, tx.Reader, "tokenId", id.Member.Format(token.MemberID))
		if err != nil {
			return nil, err
		}
		return token, revoke(ctx, tx, "revokeToken", owner, token)
	})
}

func revoke(ctx context.Context, tx *store.CatalogTx, action string, owner *member.Member, token *member.Token) error {
	token.RevokedAt = tx.Now
	auditToken(tx, action, token, owner)
	return tx.RevokeToken(ctx, token.ID)
}

// ViewerByToken finds who a token's secret stands for.
func (c *Catalog) ViewerByToken(ctx context.Context, secret string) (*member.Viewer, error) {
	bearer, err := c.store.BearerByHash(ctx, hashOf(secret))
	if err != nil {
		return nil, err
	}
	if bearer == nil {
		return nil, fault.New(fault.Unauthenticated, "the token is not known; check it, or ask an admin for a new one")
	}
	viewer := &member.Viewer{SpaceID: bearer.Token.SpaceID, Member: &bearer.Member, TokenID: bearer.Token.ID, ExpiresAt: bearer.Token.ExpiresAt}
	viewer.LapsesAt = bearer.SignOn.TokensLapseAt(c.SignOn.TokenLapse)
	if err := viewer.Confirm(&bearer.Member, &bearer.Token, bearer.Now); err != nil {
		return nil, err
	}
	return viewer, nil
}
