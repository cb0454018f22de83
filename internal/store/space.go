package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/member"
)

const (
	selectSpaces = `SELECT id, slug, name, created_at FROM space`
	spaceByID    = selectSpaces + ` WHERE id = $1`
	spaceBySlug  = selectSpaces + ` WHERE slug = $1`
	insertSpace  = `INSERT INTO space (id, slug, name, created_at) VALUES ($1, $2, $3, $4)`
)

func scanSpace(rows pgx.Rows) (*member.Space, error) {
	var space member.Space
	return &space, rows.Scan(intoID(&space.ID), &space.Slug, &space.Name, &space.CreatedAt)
}

// Space returns the reader's own space.
func (r Reader) Space(ctx context.Context) (*member.Space, error) {
	return one(ctx, r, scanSpace, spaceByID)
}

// SpaceBySlug finds a space for sign-in and start-up, or returns nil.
func (s *Store) SpaceBySlug(ctx context.Context, slug string) (space *member.Space, err error) {
	err = s.each(ctx, s.pool, func(rows pgx.Rows) (err error) {
		space, err = scanSpace(rows)
		return err
	}, spaceBySlug, slug)
	return space, err
}

// InsertSpace makes the transaction's space. Taken tells whether its slug was in use.
func (t *CatalogTx) InsertSpace(ctx context.Context, slug, name string) (*member.Space, error) {
	return &member.Space{ID: t.spaceID, Slug: slug, Name: name, CreatedAt: t.Now}, t.exec(ctx, insertSpace, slug, name, t.Now)
}
