-- +goose Up

ALTER TABLE member
    ADD guest boolean NOT NULL DEFAULT false,
    -- The group that may edit an agent. Empty: every editor.
    ADD owners text NOT NULL DEFAULT '',
    ADD CONSTRAINT guests_do_not_edit CHECK (NOT guest OR access IN ('MEMBER', 'VIEWER')),
    ADD CONSTRAINT only_agents_have_owners CHECK (owners = '' OR kind = 'AGENT');

ALTER TABLE workflow
    ADD owners text NOT NULL DEFAULT '',
    -- Groups. Null is everyone but guests, and an empty list is nobody but owners and admins.
    ADD starters text[],
    ADD readers text[];

ALTER TABLE run_member ADD workflow_id uuid;
UPDATE run_member SET workflow_id = run.workflow_id FROM run WHERE run.space_id = run_member.space_id AND run.id = run_member.run_id;
ALTER TABLE run_member ALTER workflow_id SET NOT NULL;

-- run_member had the holders of seats. It now has all of workflow.Run.Participants.
--
-- PostgreSQL's JSON functions refuse some \u escapes that users' text may hold, such as \u0000.
-- Only IDs are read here, so each \u is first replaced by an escape that is always valid.

-- First the target of each step, unless a runner's seat replaces them there or in the whole run.
-- A damaged plan gives no targets, so that it does not stop the upgrade.
WITH target AS MATERIALIZED (
    SELECT revision.space_id, revision.workflow_id, revision.number::text AS revision,
           (step ->> 'target')::uuid AS member_id, array_agg(step ->> 'index') AS steps
    FROM revision, LATERAL (SELECT replace(revision.plan::text, '\u', '\n')::json -> 'steps' AS steps) AS stored,
         json_array_elements(CASE json_typeof(stored.steps) WHEN 'array' THEN stored.steps END) AS step
    WHERE step ->> 'target' ~ '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$'
    GROUP BY 1, 2, 3, 4
), seated AS MATERIALIZED (
    -- A runner's slot is its scope, its step and RUNNER. The step is -1 for the whole run.
    SELECT space_id, run_id, array_agg(split_part(slot, ' ', 2)) AS steps FROM seat WHERE slot LIKE '% RUNNER' GROUP BY 1, 2
)
INSERT INTO run_member (space_id, member_id, status, run_id, workflow_id)
SELECT run.space_id, target.member_id, run.status, run.id, run.workflow_id
FROM run
JOIN target ON target.space_id = run.space_id AND target.workflow_id = run.workflow_id
           AND target.revision = split_part(split_part(run.body, ',', 2), ':', 2) -- A body starts {"workflow":"…","revision":1,
LEFT JOIN seated ON seated.space_id = run.space_id AND seated.run_id = run.id
WHERE seated.steps IS NULL OR NOT (seated.steps @> target.steps OR '-1' = ANY (seated.steps))
ON CONFLICT DO NOTHING;

-- Then whoever ran a step and is neither its target nor seated now. Only a retry, or a run that has had a runner's seat, has any.
INSERT INTO run_member (space_id, member_id, status, run_id, workflow_id)
SELECT run.space_id, ran.member_id, run.status, run.id, run.workflow_id
FROM (SELECT space_id, run_id FROM seat WHERE strpos(body, '"role":"RUNNER"') > 0
      UNION SELECT space_id, id FROM run WHERE retry_of IS NOT NULL) AS reseated
JOIN run ON run.space_id = reseated.space_id AND run.id = reseated.run_id,
LATERAL (SELECT (replace(body, '\u', '\n')::json ->> 'runner')::uuid AS member_id FROM step_run
         WHERE space_id = run.space_id AND run_id = run.id AND past_round = 0 OFFSET 0) AS ran
WHERE ran.member_id IS NOT NULL
ON CONFLICT DO NOTHING;

-- Each way to list runs again, within one workflow, for those who may not read every workflow's.
-- Each first column is an expression, so that the planner cannot prefer the index of either part alone.
CREATE INDEX run_by_creator_and_workflow ON run ((uuid_send(created_by) || uuid_send(workflow_id)), status, space_id, position);
CREATE INDEX run_member_by_workflow ON run_member ((uuid_send(member_id) || uuid_send(workflow_id)), status, space_id, run_id);
CREATE INDEX run_by_issue_and_workflow ON run ((workflow_id::text || issue_id), status, space_id, position) WHERE issue_id IS NOT NULL;
CREATE INDEX run_stuck_by_workflow ON run (uuid_send(workflow_id), status, space_id, position) WHERE stuck::int = 1;
