-- +goose Up

-- What the member is mailed about. Null until they choose.
ALTER TABLE member ADD mail_types text[];

-- Webhooks are part of the catalog. Their secrets are stored as they are, since the server signs with them.
CREATE TABLE webhook (
    space_id         uuid NOT NULL REFERENCES space,
    id               uuid NOT NULL,
    url              text NOT NULL,
    description      text NOT NULL,
    format           text NOT NULL CONSTRAINT webhook_format CHECK (format IN ('STANDARD', 'SLACK')),
    types            text[] NOT NULL,
    -- Null for every workflow.
    workflow_id      uuid,
    active           boolean NOT NULL,
    secret           text NOT NULL,
    old_secret       text NOT NULL,
    old_secret_until timestamptz,
    PRIMARY KEY (space_id, id)
);

-- The outbox. A row is written by the transaction that causes it.
CREATE TABLE delivery (
    space_id        uuid NOT NULL,
    id              uuid NOT NULL,
    -- The ID again, for the indexes that order by it, as in the table run.
    position        uuid NOT NULL,
    -- A webhook or, for mail, a member.
    receiver_id     uuid NOT NULL,
    run_id          uuid NOT NULL,
    -- When it was made or last sent again. It is trimmed some days after that.
    queued_at       timestamptz NOT NULL,
    -- While a replica sends it, this is when another may take over.
    next_attempt_at timestamptz,
    attempts        integer NOT NULL DEFAULT 0,
    failures        integer NOT NULL DEFAULT 0,
    mail            boolean NOT NULL,
    status          text COLLATE "C" NOT NULL DEFAULT 'PENDING',
    error           text NOT NULL DEFAULT '',
    -- The run's title, apart from the rest of the notice so that it can be erased.
    title           text NOT NULL,
    notice          text NOT NULL,
    PRIMARY KEY (space_id, id),
    CONSTRAINT only_pending_deliveries_are_due CHECK ((next_attempt_at IS NOT NULL) = (status = 'PENDING'))
) WITH (autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 5000);
CREATE INDEX delivery_due ON delivery (receiver_id, next_attempt_at, position) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX delivery_by_webhook ON delivery (receiver_id, status, position) WHERE NOT mail;
CREATE INDEX delivery_by_run ON delivery (run_id);
CREATE INDEX delivery_by_age ON delivery (queued_at);

-- The three tables below are outside the catalog: a tick or a delivery writes them under the space's shared lock.

CREATE TABLE trigger_state (
    space_id    uuid NOT NULL,
    workflow_id uuid NOT NULL,
    name        text COLLATE "C" NOT NULL,
    secret      text NOT NULL DEFAULT '',
    -- The cron expression and time zone that gave next_at, which is null unless the workflow is published.
    schedule    text NOT NULL DEFAULT '',
    next_at     timestamptz,
    last_run_id uuid,
    PRIMARY KEY (space_id, workflow_id, name)
);
CREATE INDEX trigger_due ON trigger_state (next_at) WHERE next_at IS NOT NULL;

CREATE TABLE trigger_firing (
    space_id    uuid NOT NULL,
    workflow_id uuid NOT NULL,
    name        text COLLATE "C" NOT NULL,
    position    uuid NOT NULL,
    at          timestamptz NOT NULL,
    run_id      uuid,
    message     text NOT NULL,
    PRIMARY KEY (space_id, workflow_id, name, position),
    CONSTRAINT a_firing_has_a_run_or_a_reason CHECK ((run_id IS NULL) = (message <> ''))
);

-- The deliveries that have started a run.
CREATE TABLE trigger_key (
    space_id uuid NOT NULL,
    -- A hash of the workflow, the trigger's name and the sender's ID for the delivery.
    key      text COLLATE "C" NOT NULL,
    run_id   uuid NOT NULL,
    used_at  timestamptz NOT NULL,
    CONSTRAINT a_delivery_starts_one_run PRIMARY KEY (space_id, key)
);
CREATE INDEX trigger_key_by_age ON trigger_key (used_at);
