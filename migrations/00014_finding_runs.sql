-- +goose Up

-- index_runs.go runs this file, and fills the new columns and the table where it is marked.

ALTER TABLE run
    -- What the run is found by, as package search writes it. The rows of run_term follow from it.
    ADD terms text COLLATE "C" NOT NULL DEFAULT '',
    -- The IDs of its open steps. It has no index, so that a step's update of the row adds no entry to any.
    ADD open_steps text[] NOT NULL DEFAULT '{}',
    -- The class of its duration, once it has ended. It changes only with the status.
    ADD span smallint;
ALTER TABLE run ALTER terms SET STATISTICS 0, ALTER open_steps SET STATISTICS 0;

-- The rows are written when a run is created. They lack its status, so that they never change.
CREATE TABLE run_term (
    space_id uuid NOT NULL,
    run_id   uuid NOT NULL,
    key      bytea NOT NULL
);

-- The stored runs are indexed here.

ALTER TABLE run_term ADD PRIMARY KEY (space_id, key, run_id);
CREATE INDEX run_by_span ON run (span, space_id, position) INCLUDE (ended_at) WHERE span IS NOT NULL;
