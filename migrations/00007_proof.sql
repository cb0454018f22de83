-- +goose Up

-- Where each space's audit log ends. It is kept apart from the entries, so that deleting the newest leaves a gap.
ALTER TABLE space ADD audit_seq integer NOT NULL DEFAULT 0, ADD audit_hash text NOT NULL DEFAULT '';

-- The statement is the whole entry, exactly as it was hashed. The columns before it serve only to find entries.
CREATE TABLE audit_entry (
    space_id   uuid NOT NULL,
    seq        integer NOT NULL,
    at         timestamptz NOT NULL,
    actor_id   uuid,
    subject_id text COLLATE "C" NOT NULL,
    statement  text NOT NULL,
    -- Null if the server had no signing key.
    envelope   text,
    PRIMARY KEY (space_id, seq)
);
-- These lead with the filter, so that the planner cannot take one of them for the primary key.
CREATE INDEX audit_entry_by_actor ON audit_entry (actor_id, space_id, seq) WHERE actor_id IS NOT NULL;
CREATE INDEX audit_entry_by_subject ON audit_entry (subject_id, space_id, seq);

-- One for each round of a review that settled while the server had a signing key.
CREATE TABLE receipt (
    space_id uuid NOT NULL,
    run_id   uuid NOT NULL,
    step     integer NOT NULL,
    round    integer NOT NULL,
    key_id   text NOT NULL,
    envelope text NOT NULL,
    PRIMARY KEY (space_id, run_id, step, round)
);

-- A directory of the public keys that servers have signed with. One key signs for every space.
CREATE TABLE signing_key (
    id         text COLLATE "C" PRIMARY KEY,
    public_key text NOT NULL,
    added_at   timestamptz NOT NULL
);
