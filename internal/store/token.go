package store

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/member"
)

const (
	tokenColumns = `id, space_id, member_id, name, created_by, created_at, expires_at, revoked_at`
	tokensByID   = `
SELECT t.* FROM unnest($2::uuid[]) AS wanted,
LATERAL (SELECT ` + tokenColumns + ` FROM token WHERE space_id = $1 AND id = wanted LIMIT 1) t`
	tokensOfMember = `SELECT ` + tokenColumns + ` FROM token WHERE space_id = $1 AND member_id = $2 AND revoked_at IS NULL ORDER BY created_at, id`
	tokenByHash    = `SELECT space_id, token_id FROM token_directory WHERE hash = $1`
	bearerByID     = `
SELECT t.*, m.*, clock_timestamp() FROM (SELECT ` + tokenColumns + ` FROM token WHERE space_id = $1 AND id = $2) t,
LATERAL (SELECT ` + memberColumns + `, ` + signOnColumns + ` FROM member WHERE space_id = $1 AND id = t.member_id LIMIT 1) m`
	listToken   = `INSERT INTO token_directory (space_id, token_id, hash) VALUES ($1, $2, $3)`
	insertToken = `INSERT INTO token (space_id, id, member_id, name, created_by, created_at, expires_at) VALUES ($1, $2, $3, $4, $5, $6, $7)`
	revokeToken = `UPDATE token SET revoked_at = $3 WHERE space_id = $1 AND id = $2`
)

func tokenFields(t *member.Token) []any {
	return []any{intoID(&t.ID), intoID(&t.SpaceID), intoID(&t.MemberID), &t.Name, intoID(&t.CreatedByID), &t.CreatedAt, intoTime(&t.ExpiresAt), intoTime(&t.RevokedAt)}
}

func scanToken(rows pgx.Rows) (*member.Token, error) {
	var token member.Token
	return &token, rows.Scan(tokenFields(&token)...)
}

// Tokens finds tokens by ID.
func (r Reader) Tokens(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*member.Token, error) {
	tokens, err := list(ctx, r, scanToken, tokensByID, ids)
	return by(tokens, func(t *member.Token) uuid.UUID { return t.ID }), err
}

// TokensOf lists a member's unrevoked tokens, oldest first.
func (r Reader) TokensOf(ctx context.Context, memberID uuid.UUID) ([]*member.Token, error) {
	return list(ctx, r, scanToken, tokensOfMember, memberID)
}

// Bearer is a token with its member, and the database's time when they were read.
type Bearer struct {
	Token  member.Token
	Member member.Member
	SignOn member.SignOn
	Now    time.Time
}

// BearerByHash finds a token in any space, or returns nil.
func (s *Store) BearerByHash(ctx context.Context, hash []byte) (bearer *Bearer, err error) {
	var spaceID, tokenID uuid.UUID
	err = s.each(ctx, s.pool, func(rows pgx.Rows) error { return rows.Scan(intoID(&spaceID), intoID(&tokenID)) }, tokenByHash, hash)
	if err != nil || spaceID == uuid.Nil {
		return nil, err
	}
	err = s.In(spaceID).each(ctx, func(rows pgx.Rows) error {
		bearer = &Bearer{}
		return rows.Scan(slices.Concat(tokenFields(&bearer.Token), memberFields(&bearer.Member), signOnFields(&bearer.SignOn), []any{&bearer.Now})...)
	}, bearerByID, tokenID)
	return bearer, err
}

// HasToken reports whether any space has a token, revoked or not. It reads only the directory, so the space's node may be down.
func (s *Store) HasToken(ctx context.Context, hash []byte) (found bool, err error) {
	err = s.each(ctx, s.pool, func(pgx.Rows) error {
		found = true
		return nil
	}, tokenByHash, hash)
	return found, err
}

// InsertToken stores a token with the hash of its secret.
func (t *CatalogTx) InsertToken(ctx context.Context, token *member.Token, hash []byte) error {
	if err := t.exec(ctx, listToken, token.ID, hash); err != nil {
		return err
	}
	return t.exec(ctx, insertToken, token.ID, token.MemberID, token.Name, token.CreatedByID, token.CreatedAt, timeOrNull(token.ExpiresAt))
}

// RevokeToken revokes a token as of now.
func (t *CatalogTx) RevokeToken(ctx context.Context, tokenID uuid.UUID) error {
	return t.exec(ctx, revokeToken, tokenID, t.Now)
}
