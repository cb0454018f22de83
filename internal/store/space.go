package store

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/member"
)

const (
	selectSpaces = `SELECT id, slug, name, created_at FROM space`
	spaceByID    = selectSpaces + ` WHERE id = $1`
	spaceBySlug  = `SELECT space_id FROM space_directory WHERE slug = $1`
	insertSpace  = `INSERT INTO space (id, slug, name, created_at, catalog_stamp) VALUES ($1, $2, $3, $4, $1)`
	insertSlug   = `INSERT INTO space_directory (space_id, slug) VALUES ($1, $2)`
)

func scanSpace(rows pgx.Rows) (*member.Space, error) {
	var space member.Space
	return &space, rows.Scan(intoID(&space.ID), &space.Slug, &space.Name, &space.CreatedAt)
}

// Space returns the reader's own space.
func (r Reader) Space(ctx context.Context) (*member.Space, error) {
	return one(ctx, r, scanSpace, spaceByID)
}

// SpaceID finds a space's ID, or returns the zero ID. It reads only the directory, so the space's node may be down.
func (s *Store) SpaceID(ctx context.Context, slug string) (spaceID uuid.UUID, err error) {
	err = s.each(ctx, s.pool, func(rows pgx.Rows) error { return rows.Scan(intoID(&spaceID)) }, spaceBySlug, slug)
	return spaceID, err
}

// SpaceBySlug finds a space, or returns nil.
func (s *Store) SpaceBySlug(ctx context.Context, slug string) (*member.Space, error) {
	spaceID, err := s.SpaceID(ctx, slug)
	if err != nil || spaceID == uuid.Nil {
		return nil, err
	}
	return s.In(spaceID).Space(ctx)
}

// InsertSpace makes the transaction's space. Taken tells whether its slug was in use.
func (t *CatalogTx) InsertSpace(ctx context.Context, slug, name string) (*member.Space, error) {
	if err := t.exec(ctx, insertSlug, slug); err != nil {
		return nil, err
	}
	return &member.Space{ID: t.spaceID, Slug: slug, Name: name, CreatedAt: t.Now}, t.exec(ctx, insertSpace, slug, name, t.Now)
}

// spaceIDs runs a statement that finds which spaces have some work.
func (s *Store) spaceIDs(ctx context.Context, sql string, args ...any) (spaceIDs []uuid.UUID, err error) {
	err = s.each(ctx, s.pool, func(rows pgx.Rows) error {
		spaceID, err := scalar[uuid.UUID](rows)
		spaceIDs = append(spaceIDs, spaceID)
		return err
	}, sql, args...)
	return spaceIDs, err
}
