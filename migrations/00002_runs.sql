-- +goose Up

-- A run and its parts are written only under the lock on the run's row. Each row's
-- body is its struct in package workflow, as JSON text; the other columns are what
-- queries and constraints need. No foreign key leads to the run: they cost a fifth of the database's CPU.

CREATE TABLE run (
    space_id        uuid NOT NULL,
    id              uuid NOT NULL,
    -- The ID again, which sorts by creation. Lists order by this copy and look-ups use the ID,
    -- so the planner cannot take the one's index for the other, whatever its statistics.
    position        uuid NOT NULL,
    workflow_id     uuid NOT NULL,
    created_by      uuid NOT NULL,
    -- Replaced by every write, so a replica can tell whether its copy is current.
    stamp           bigint NOT NULL,
    ended_at        timestamptz,
    stuck           boolean NOT NULL,
    status          text COLLATE "C" NOT NULL,
    issue_id        text COLLATE "C",
    retry_of        uuid,
    idempotency_key text COLLATE "C",
    request_digest  text,
    body            text NOT NULL,
    PRIMARY KEY (space_id, id),
    CONSTRAINT run_ends_with_its_status CHECK ((ended_at IS NULL) = (status IN ('PENDING', 'RUNNING')))
) WITH (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 20000);
-- The predicate is always true. Only a statement that repeats it can use this index, so none takes it for a narrower one.
CREATE INDEX run_by_status ON run (status, space_id, position) WHERE status <> '';
CREATE INDEX run_by_workflow ON run (workflow_id, status, space_id, position);
CREATE INDEX run_by_creator ON run (created_by, status, space_id, position);
CREATE INDEX run_by_issue ON run (issue_id, status, space_id, position) WHERE issue_id IS NOT NULL;
CREATE INDEX run_stuck ON run (status, space_id, position) WHERE stuck;
CREATE UNIQUE INDEX run_retried_once ON run (retry_of, space_id) WHERE retry_of IS NOT NULL;
CREATE UNIQUE INDEX run_idempotency_key ON run (idempotency_key, space_id) WHERE idempotency_key IS NOT NULL;

-- A step has no row until something happens to it.
CREATE TABLE step_run (
    space_id   uuid NOT NULL,
    run_id     uuid NOT NULL,
    -- 0 for a step's latest round, so there is only one, and all of a run's lie together.
    past_round integer NOT NULL,
    step       integer NOT NULL,
    body       text NOT NULL,
    PRIMARY KEY (space_id, run_id, past_round, step)
) WITH (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 20000);

-- Ended attempts. A running one is in its step's body.
CREATE TABLE attempt (
    space_id uuid NOT NULL,
    run_id   uuid NOT NULL,
    number   integer NOT NULL,
    body     text NOT NULL,
    CONSTRAINT attempt_ends_once PRIMARY KEY (space_id, run_id, number)
);

-- A row is a list of consecutive events with one time and one actor.
CREATE TABLE event (
    space_id uuid NOT NULL,
    run_id   uuid NOT NULL,
    at       timestamptz NOT NULL,
    actor_id uuid,
    -- The first event's seq.
    number   integer NOT NULL,
    body     text NOT NULL,
    CONSTRAINT event_seq_is_unique PRIMARY KEY (space_id, run_id, number)
);

-- Inputs and outputs too large to travel in a body.
CREATE TABLE payload (
    space_id uuid NOT NULL,
    run_id   uuid NOT NULL,
    number   integer NOT NULL,
    body     text NOT NULL,
    PRIMARY KEY (space_id, run_id, number)
);

-- +goose StatementBegin
DO $$
BEGIN
    ALTER TABLE payload ALTER body SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
    NULL; -- This PostgreSQL was built without it, and uses its slower default.
END $$;
-- +goose StatementEnd

CREATE TABLE seat (
    space_id uuid NOT NULL,
    run_id   uuid NOT NULL,
    number   integer NOT NULL,
    -- What the seat occupies: a scope, step and role, and but for a runner its holder. Null once it is removed.
    slot     text COLLATE "C",
    body     text NOT NULL,
    PRIMARY KEY (space_id, run_id, number),
    CONSTRAINT one_seat_in_a_slot UNIQUE (run_id, slot) DEFERRABLE
) WITH (fillfactor = 85);

CREATE TABLE decision (
    space_id uuid NOT NULL,
    run_id   uuid NOT NULL,
    number   integer NOT NULL,
    step     integer NOT NULL,
    round    integer NOT NULL,
    -- The step, role and decider of an active decision. Null once it is superseded.
    slot     text COLLATE "C",
    body     text NOT NULL,
    PRIMARY KEY (space_id, run_id, number)
);
CREATE UNIQUE INDEX one_active_decision_in_a_slot ON decision (run_id, slot) WHERE slot IS NOT NULL;

-- No statement searches a body, and a run's parts are found only by their keys. ANALYZE would otherwise
-- sort 30,000 rows of each, every few seconds while the tables are young.
ALTER TABLE run ALTER body SET STATISTICS 0;
-- +goose StatementBegin
DO $$
DECLARE part record;
BEGIN
    FOR part IN SELECT attrelid::regclass AS source, attname FROM pg_attribute
                WHERE attrelid = ANY ('{step_run,attempt,event,payload,seat,decision}'::regclass[]) AND attnum > 0 LOOP
        EXECUTE format('ALTER TABLE %s ALTER %I SET STATISTICS %s', part.source, part.attname, CASE part.attname WHEN 'body' THEN 0 ELSE 10 END);
    END LOOP;
END $$;
-- +goose StatementEnd

CREATE TABLE outside_id (
    space_id uuid NOT NULL,
    kind     text COLLATE "C" NOT NULL,
    value    text COLLATE "C" NOT NULL,
    run_id   uuid NOT NULL,
    step     integer NOT NULL,
    round    integer NOT NULL,
    attempt  integer NOT NULL,
    PRIMARY KEY (space_id, kind, value)
);
CREATE INDEX outside_id_by_run ON outside_id (run_id);

-- The four tables below are indexes into the bodies, kept in the same transaction.

CREATE TABLE queue (
    space_id uuid NOT NULL,
    agent_id uuid NOT NULL,
    ready_at timestamptz NOT NULL,
    run_id   uuid NOT NULL,
    step     integer NOT NULL,
    task     integer NOT NULL,
    PRIMARY KEY (space_id, agent_id, ready_at, run_id, step, task)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000, vacuum_truncate = false, vacuum_index_cleanup = on);

CREATE TABLE inbox (
    space_id    uuid NOT NULL,
    member_id   uuid NOT NULL,
    -- Empty for a row that is not shown, and only says that a change to the member touches the run.
    kind        text COLLATE "C" NOT NULL,
    since       timestamptz NOT NULL,
    run_id      uuid NOT NULL,
    step        integer NOT NULL,
    round       integer NOT NULL,
    workflow_id uuid NOT NULL,
    due_at      timestamptz,
    review      boolean NOT NULL,
    PRIMARY KEY (space_id, member_id, kind, since, run_id, step)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000, vacuum_truncate = false, vacuum_index_cleanup = on);
CREATE INDEX inbox_by_workflow ON inbox (workflow_id, member_id, kind, since, run_id, step) INCLUDE (space_id);

CREATE TABLE run_member (
    space_id  uuid NOT NULL,
    member_id uuid NOT NULL,
    status    text COLLATE "C" NOT NULL,
    run_id    uuid NOT NULL,
    PRIMARY KEY (space_id, member_id, status, run_id)
);

CREATE TABLE run_due (
    space_id         uuid NOT NULL,
    run_id           uuid NOT NULL,
    due_at           timestamptz,
    lease_expires_at timestamptz,
    lease_owner      text,
    PRIMARY KEY (space_id, run_id),
    CONSTRAINT a_lease_has_an_owner CHECK ((lease_owner IS NULL) = (lease_expires_at IS NULL))
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000, vacuum_truncate = false, vacuum_index_cleanup = on);
CREATE INDEX run_due_by_time ON run_due (least(due_at, lease_expires_at));

-- What each recent transaction touched, so that other replicas miss no wake-up. Kept for minutes.
CREATE TABLE change (
    xid        xid8 NOT NULL DEFAULT pg_current_xact_id(),
    space_id   uuid NOT NULL,
    replica_id uuid NOT NULL,
    at         timestamptz NOT NULL DEFAULT now(),
    catalog    boolean NOT NULL,
    runs       uuid[] NOT NULL,
    agents     uuid[] NOT NULL,
    inboxes    uuid[] NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 20000, vacuum_truncate = false);
ALTER TABLE change ALTER runs SET STORAGE EXTERNAL, ALTER agents SET STORAGE EXTERNAL;
CREATE INDEX change_by_xid ON change (xid);
