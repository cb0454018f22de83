-- +goose Up

-- The rows of a step with more than 50 entries are the only copy of them, and are read with the run.
ALTER TABLE inbox ADD apart boolean NOT NULL DEFAULT false;
UPDATE inbox SET apart = true
FROM (SELECT space_id, run_id, step FROM inbox GROUP BY space_id, run_id, step HAVING count(*) > 50) long
WHERE inbox.space_id = long.space_id AND inbox.run_id = long.run_id AND inbox.step = long.step;
CREATE INDEX inbox_apart ON inbox (run_id, space_id) WHERE apart;
