// Package catalog carries out the commands on spaces, members, tokens and
// workflows. Each holds its space's lock exclusively, and locks no run.
package catalog

import (
	"cmp"
	"context"
	"strings"
	"unicode"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/audit"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
	"github.com/quorate-project/quorate/proof"
)

// Catalog is safe for concurrent use.
type Catalog struct {
	// SignOn must be set before the first call, if at all.
	SignOn SignOnSettings

	store    *store.Store
	limits   limits.Limits
	signer   *proof.Signer
	announce func(store.Change)
}

// New returns a catalog that announces each change after its commit. The signer, which may be nil, signs the audit log.
func New(db *store.Store, bounds limits.Limits, signer *proof.Signer, announce func(store.Change)) *Catalog {
	return &Catalog{store: db, limits: bounds, signer: signer, announce: announce}
}

// change runs apply in one transaction under the space's lock, and commits unless it fails.
// If apply writes anything, it must also note an entry for the audit log: see audit.go.
func change[T any](ctx context.Context, c *Catalog, spaceID uuid.UUID, apply func(*store.CatalogTx) (T, error)) (T, error) {
	var none T
	tx, err := c.store.LockCatalog(ctx, spaceID)
	if err != nil {
		return none, err
	}
	defer tx.Close(ctx)
	result, err := apply(tx)
	if err != nil {
		return none, err
	}
	changed, err := tx.Commit(ctx, c.signer)
	c.announce(changed)
	if err != nil {
		return none, err
	}
	return result, nil
}

// command is change for the context's viewer, who is checked again under the lock.
func command[T any](ctx context.Context, c *Catalog, access member.Access, action string, apply func(tx *store.CatalogTx, actor *member.Member) (T, error)) (none T, err error) {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil {
		return none, err
	}
	// The lock stops every run in the space, so a caller who lacks the access is refused without it.
	// The viewer may be a few seconds old, so that refusal goes by the member as stored.
	if !viewer.Member.Access.Includes(access) {
		members, err := c.store.In(viewer.SpaceID).Members(ctx, []uuid.UUID{viewer.Member.ID})
		if err = cmp.Or(err, cmp.Or(members[viewer.Member.ID], viewer.Member).Require(access, action)); err != nil {
			return none, err
		}
	}
	return change(ctx, c, viewer.SpaceID, func(tx *store.CatalogTx) (T, error) {
		members, err := tx.Members(ctx, []uuid.UUID{viewer.Member.ID})
		if err != nil {
			return none, err
		}
		tokens, err := tx.Tokens(ctx, []uuid.UUID{viewer.TokenID})
		if err != nil {
			return none, err
		}
		actor := members[viewer.Member.ID]
		if err := viewer.Confirm(actor, tokens[viewer.TokenID], tx.Now); err != nil {
			return none, err
		}
		if err := actor.Require(access, action); err != nil {
			return none, err
		}
		tx.Actor = audit.Actor{Member: actor, TokenID: viewer.TokenID}
		return apply(tx, actor)
	})
}

func findMember(ctx context.Context, r store.Reader, field, ref string) (*member.Member, error) {
	found, err := r.MembersByRef(ctx, []string{ref})
	if err == nil && found[ref] == nil {
		err = workflow.NotFound("member", ref).With("field", field)
	}
	return found[ref], err
}

// taken turns the failure of a unique key into ALREADY_EXISTS.
func taken(err error, field, value string) error {
	if store.Taken(err) {
		return fault.New(fault.AlreadyExists, "the %s %q is taken; choose another", field, value).With("field", field)
	}
	return err
}

const identifierMarks = "._-@+"

func isLetterOrDigit(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// checkIdentifier tidies and checks a handle, key or slug, which must be able to stand in for an ID.
func checkIdentifier(check *limits.Checker, field string, value *string) {
	*value = strings.TrimSpace(*value)
	check.Name(field, value)
	_, looksLikeID := id.Parse(member.Fold(*value))
	odd := strings.ContainsFunc(*value, func(r rune) bool { return !isLetterOrDigit(r) && !strings.ContainsRune(identifierMarks, r) })
	switch {
	case odd || !strings.ContainsFunc(*value, isLetterOrDigit):
		check.Refuse(fault.Invalid(field, "%q cannot be a %s: use letters and digits, with any of %s between them", *value, field, identifierMarks))
	case looksLikeID:
		check.Refuse(fault.Invalid(field, "%q looks like an ID; choose another %s", *value, field))
	}
}

// checkDisplayName tidies and checks a name that was given.
func checkDisplayName(check *limits.Checker, name *string) {
	if name == nil {
		return
	}
	check.Name("name", name)
	if *name = strings.TrimSpace(*name); *name == "" {
		check.Refuse(fault.Invalid("name", "a name cannot be empty"))
	}
}

// set replaces a value if a new one was given.
func set[T any](value *T, given *T) {
	if given != nil {
		*value = *given
	}
}

func conflict(what string, expected, current int) error {
	if expected == current {
		return nil
	}
	return fault.New(fault.RevisionConflict, "%s is at revision %d, not %d; read it again and redo the edit", what, current, expected).With("currentRevision", current)
}
