-- +goose Up

-- What a worker has said of an attempt, running or ended. An attempt of which nothing was said has no row.
-- Unlike a run's other parts, these rows are written without the run's lock.
CREATE TABLE attempt_report (
    space_id      uuid NOT NULL,
    run_id        uuid NOT NULL,
    attempt       integer NOT NULL,
    -- Bytes of log: those that the worker has sent, and those in log_chunk, with the note that says where it was cut.
    log_sent      bigint NOT NULL DEFAULT 0,
    log_stored    bigint NOT NULL DEFAULT 0,
    log_cut       boolean NOT NULL DEFAULT false,
    -- Decimal, so that sums show no rounding error.
    input_tokens  numeric NOT NULL,
    output_tokens numeric NOT NULL,
    cost_usd      numeric NOT NULL,
    progress      text,
    PRIMARY KEY (space_id, run_id, attempt)
) WITH (fillfactor = 85);

-- A log is only appended to. Each chunk is whole UTF-8, and may hold U+0000, which text cannot.
CREATE TABLE log_chunk (
    space_id uuid NOT NULL,
    run_id   uuid NOT NULL,
    attempt  integer NOT NULL,
    -- The offset of its first byte. Of two reports that append at one offset, the key refuses the second.
    start    bigint NOT NULL,
    bytes    bytea NOT NULL,
    PRIMARY KEY (space_id, run_id, attempt, start)
);
ALTER TABLE log_chunk ALTER bytes SET STATISTICS 0;
