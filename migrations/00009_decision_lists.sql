-- +goose Up

-- Decisions are listed across runs, so what the lists search by moves into columns beside the body.
ALTER TABLE decision
    ADD COLUMN workflow_id uuid,
    ADD COLUMN decider_id  uuid,
    ADD COLUMN decided_at  timestamptz,
    ADD COLUMN superseded  boolean,
    ADD COLUMN verdict     text COLLATE "C",
    ADD COLUMN digest      text COLLATE "C";

-- PostgreSQL reads no field of a JSON text that holds \u0000 anywhere. The stored body does not change.
UPDATE decision
SET workflow_id = run.workflow_id,
    superseded  = slot IS NULL,
    (decider_id, decided_at, verdict, digest) = (
        SELECT * FROM json_to_record(replace(decision.body, '\u0000', '\u0020')::json)
                   AS stored(decider uuid, decided_at timestamptz, verdict text, digest text))
FROM run WHERE run.space_id = decision.space_id AND run.id = decision.run_id;

-- Each predicate holds for every decision of a stored run, and only the statement that the index is
-- meant for implies it. So the planner cannot take one index for another, whatever its statistics.
CREATE INDEX decision_by_time ON decision (space_id, verdict, superseded, decided_at, run_id, number) INCLUDE (workflow_id)
    WHERE verdict <> '';
CREATE INDEX decision_by_decider ON decision (decider_id, verdict, superseded, space_id, decided_at, run_id, number) INCLUDE (workflow_id)
    WHERE decider_id IS NOT NULL;
CREATE INDEX decision_by_workflow ON decision (workflow_id, verdict, superseded, space_id, decided_at, run_id, number)
    WHERE workflow_id IS NOT NULL;
CREATE INDEX decision_by_digest ON decision (digest, verdict, superseded, space_id, decided_at, run_id, number)
    WHERE digest IS NOT NULL;
