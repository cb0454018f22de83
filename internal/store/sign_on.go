package store

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/member"
)

const (
	signOnColumns = `id AS sign_on_id, issuer, subject, link_email, vouched_at, newest_jwt_at`
	signOnsByID   = `
SELECT s.* FROM unnest($2::uuid[]) AS wanted,
LATERAL (SELECT ` + signOnColumns + ` FROM member WHERE space_id = $1 AND id = wanted LIMIT 1) s
WHERE s.subject IS NOT NULL OR s.link_email IS NOT NULL`
	selectLinked    = `SELECT ` + memberColumns + `, ` + signOnColumns + ` FROM member WHERE space_id = $1`
	linkedBySubject = selectLinked + ` AND issuer = $2 AND subject = $3`
	linkedByEmail   = selectLinked + ` AND link_email = $2`
	saveSignOn      = `UPDATE member SET issuer = $3, subject = $4, link_email = $5, vouched_at = $6, newest_jwt_at = $7 WHERE space_id = $1 AND id = $2`
	recordSignIn    = `
UPDATE member SET vouched_at = $5, newest_jwt_at = $6
WHERE space_id = $1 AND id = $2 AND subject = $3 AND groups = $4::text[] AND (newest_jwt_at IS NULL OR newest_jwt_at < $6)
RETURNING true`
)

func signOnFields(s *member.SignOn) []any {
	return []any{intoID(&s.MemberID), &s.Issuer, &s.Subject, &s.LinkEmail, intoTime(&s.VouchedAt), intoTime(&s.LastSignInAt)}
}

// SignOns finds the links of members, by the member's ID. A member with no link is left out.
func (r Reader) SignOns(ctx context.Context, memberIDs []uuid.UUID) (map[uuid.UUID]*member.SignOn, error) {
	return keyed(ctx, r, func(rows pgx.Rows) (uuid.UUID, *member.SignOn, error) {
		var s member.SignOn
		err := rows.Scan(signOnFields(&s)...)
		return s.MemberID, &s, err
	}, signOnsByID, memberIDs)
}

// Linked is a member with their link to an issuer.
type Linked struct {
	Member member.Member
	SignOn member.SignOn
}

func scanLinked(rows pgx.Rows) (*Linked, error) {
	var l Linked
	return &l, rows.Scan(append(memberFields(&l.Member), signOnFields(&l.SignOn)...)...)
}

// LinkedBySubject finds the member who is linked to a subject of an issuer, or returns nil.
func (r Reader) LinkedBySubject(ctx context.Context, issuer, subject string) (*Linked, error) {
	return one(ctx, r, scanLinked, linkedBySubject, issuer, subject)
}

// LinkedByEmail finds the member whose link waits for an address, or returns nil.
func (r Reader) LinkedByEmail(ctx context.Context, email string) (*Linked, error) {
	return one(ctx, r, scanLinked, linkedByEmail, email)
}

// SaveSignOn replaces a member's link. Taken tells whether another member has its subject or address.
func (t *CatalogTx) SaveSignOn(ctx context.Context, s *member.SignOn) error {
	return t.exec(ctx, saveSignOn, s.MemberID, s.Issuer, s.Subject, s.LinkEmail, timeOrNull(s.VouchedAt), timeOrNull(s.LastSignInAt))
}

// RecordSignIn notes a newer JWT that changes nothing else. It takes the space's lock shared, so it holds up no run.
// It does nothing and reports false if the link or the groups have changed since they were read, or if a JWT as new has been noted.
func (s *Store) RecordSignIn(ctx context.Context, spaceID uuid.UUID, known *Linked, issuedAt time.Time) (recorded bool, err error) {
	t, err := s.begin(ctx, spaceID, lockSpaceShared, func(*pipeline) {})
	if err != nil {
		return false, err
	}
	defer t.Close(ctx)
	batch := &pipeline{spaceID: spaceID}
	batch.addEach(func(rows pgx.Rows) error { return rows.Scan(&recorded) }, recordSignIn, known.Member.ID, known.SignOn.Subject, known.Member.Groups, t.Now, issuedAt)
	err = t.commit(ctx, batch)
	return recorded, err
}
