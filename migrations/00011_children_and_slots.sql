-- +goose Up

-- Set for a child run, and for a retry of one.
ALTER TABLE run ADD parent_run_id uuid;
CREATE INDEX run_by_parent ON run (parent_run_id, space_id) WHERE parent_run_id IS NOT NULL;

-- The lowest rank is claimed first: -1, 0 and 1 stand for the priorities HIGH, NORMAL and LOW.
ALTER TABLE queue ADD rank smallint NOT NULL DEFAULT 0,
    DROP CONSTRAINT queue_pkey, ADD PRIMARY KEY (space_id, agent_id, rank, ready_at, run_id, step, task);
CREATE INDEX queue_high ON queue (space_id) WHERE rank < 0;

-- The items of workflow steps. They are parts of the parent, written under its lock.
CREATE TABLE item (
    space_id uuid NOT NULL,
    run_id   uuid NOT NULL,
    step     integer NOT NULL,
    round    integer NOT NULL,
    number   integer NOT NULL,
    child_id uuid,
    -- True from when the child is made until the parent has seen it end.
    running  boolean NOT NULL,
    body     text NOT NULL,
    PRIMARY KEY (space_id, run_id, step, round, number),
    CONSTRAINT a_running_item_has_a_child CHECK (child_id IS NOT NULL OR NOT running)
) WITH (fillfactor = 80);
ALTER TABLE item ALTER body SET STATISTICS 0;

-- Messages between runs, until they have been applied. No row is ever updated.
CREATE TABLE mailbox (
    space_id  uuid NOT NULL,
    -- Names the transaction that sent it, and sorts by time.
    posting   uuid NOT NULL,
    run_id    uuid NOT NULL,
    kind      text COLLATE "C" NOT NULL,
    sender_id uuid NOT NULL,
    PRIMARY KEY (space_id, posting, run_id, kind, sender_id)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000, vacuum_truncate = false, vacuum_index_cleanup = on);

-- The runs that hold a concurrency slot or wait for one. It is an index into their bodies, written under the space's lock on slots.
CREATE TABLE slot (
    space_id  uuid NOT NULL,
    run_id    uuid NOT NULL,
    key       uuid NOT NULL,
    -- Zero unless the slot is an ancestor's.
    lender_id uuid NOT NULL,
    since     timestamptz NOT NULL,
    capacity  integer NOT NULL,
    -- Null while the run waits.
    token     uuid,
    CONSTRAINT a_run_has_one_slot PRIMARY KEY (space_id, run_id)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000, vacuum_truncate = false, vacuum_index_cleanup = on);
CREATE INDEX slot_queue ON slot (key, lender_id, space_id, since, run_id) WHERE token IS NULL;
CREATE UNIQUE INDEX one_holder_of_a_slot ON slot (key, space_id, token, lender_id) WHERE token IS NOT NULL;
