package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/proof"
)

const (
	insertSigningKey  = `INSERT INTO signing_key (id, public_key, added_at) VALUES ($1, $2, now()) ON CONFLICT (id) DO NOTHING`
	selectSigningKeys = `SELECT public_key FROM signing_key ORDER BY added_at DESC, id`
)

// AddSigningKey lists a public key among those that have signed here. It is safe to repeat.
func (s *Store) AddSigningKey(ctx context.Context, key proof.Key) error {
	// In a cluster the write needs every node, and a server must be able to start while one is down.
	if known, err := s.SigningKeys(ctx); err != nil || slices.ContainsFunc(known, func(k proof.Key) bool { return k.ID == key.ID }) {
		return err
	}
	return s.each(ctx, s.pool, ignoreRow, insertSigningKey, key.ID, key.PEM())
}

// SigningKeys lists the public keys of every server that has had one, newest first.
func (s *Store) SigningKeys(ctx context.Context) (keys proof.Keys, err error) {
	err = s.each(ctx, s.pool, func(rows pgx.Rows) error {
		text, err := scalar[string](rows)
		if err != nil {
			return err
		}
		parsed, err := proof.ParseKeys([]byte(text))
		keys = append(keys, parsed...)
		return err
	}, selectSigningKeys)
	return keys, err
}
