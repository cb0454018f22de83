-- +goose Up

-- The member's latest absence, which may be over.
ALTER TABLE member ADD away_from timestamptz, ADD away_until timestamptz, ADD away_delegate uuid, ADD away_set_by uuid,
    ADD CONSTRAINT an_absence_is_whole CHECK (num_nulls(away_from, away_until, away_set_by) IN (0, 3) AND away_from < away_until);

-- The SHA-256 of a redacted run's idempotency key. In the key's own column, a caller could take its place beforehand.
ALTER TABLE run ADD idempotency_hash bytea;
CREATE UNIQUE INDEX run_idempotency_hash ON run (idempotency_hash, space_id) WHERE idempotency_hash IS NOT NULL;
