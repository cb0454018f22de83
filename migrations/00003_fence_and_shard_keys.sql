-- +goose Up

-- Every write transaction reads this table first and refuses a version that it does not know. The lock
-- waits for those in flight. The first migration after each release must begin with it.
LOCK TABLE quorate_migration;

-- A running server's reads can deadlock with these locks. They are all taken before any slow work,
-- so that PostgreSQL ends the read, which began to wait first, and not the migration.
LOCK TABLE space, run_due, change, token, seat, decision, inbox;

-- Release 1 has no such check. Each of its writes names one of these three columns, so renaming them stops it.
ALTER TABLE space RENAME stamp TO catalog_stamp;
ALTER TABLE run_due RENAME lease_owner TO leased_by;
ALTER TABLE change RENAME at TO logged_at;

-- The rest lets the tables be sharded by space: no write calls a volatile function, and every key includes the space.

ALTER TABLE space ALTER catalog_stamp DROP DEFAULT, ALTER created_at DROP DEFAULT, DROP CONSTRAINT space_slug;

-- What must be unique across spaces is in a directory, which leads to its space.
CREATE TABLE space_directory (
    slug     text COLLATE "C" PRIMARY KEY,
    space_id uuid NOT NULL
);
INSERT INTO space_directory SELECT slug, id FROM space;

CREATE TABLE token_directory (
    hash     bytea PRIMARY KEY,
    space_id uuid NOT NULL,
    token_id uuid NOT NULL
);
INSERT INTO token_directory SELECT hash, space_id, id FROM token;
ALTER TABLE token DROP hash;

ALTER TABLE seat DROP CONSTRAINT one_seat_in_a_slot;
ALTER TABLE seat ADD CONSTRAINT one_seat_in_a_slot UNIQUE (run_id, slot, space_id) DEFERRABLE;

DROP INDEX one_active_decision_in_a_slot;
CREATE UNIQUE INDEX one_active_decision_in_a_slot ON decision (run_id, slot, space_id) WHERE slot IS NOT NULL;

DROP INDEX inbox_by_workflow;
CREATE INDEX inbox_by_workflow ON inbox ((uuid_send(member_id) || uuid_send(workflow_id)), space_id, kind, since, run_id, step);

-- Spaces take turns at the reconciler, which finds each one's most overdue runs here.
CREATE INDEX run_due_by_space ON run_due (space_id, least(due_at, lease_expires_at));
