package store

import (
	"context"
	"fmt"
	"maps"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
)

const (
	revisedColumns  = `id, key, name, description, status, revision, created_by, created_at, updated_at`
	workflowColumns = revisedColumns + `, owners, starters, readers`
)

func workflowFields(w *blueprint.Workflow) []any {
	return []any{
		intoID(&w.ID), &w.Key, &w.Name, &w.Description, &w.Status, &w.RevisionNumber, intoID(&w.CreatedByID), &w.CreatedAt, &w.UpdatedAt,
		&w.Access.Owners, &w.Access.Starters, &w.Access.Readers,
	}
}

const workflowsByRef = `
SELECT w.*, wanted.n FROM unnest($2::uuid[], $3::text[]) WITH ORDINALITY AS wanted(id, name, n),
LATERAL (SELECT ` + workflowColumns + ` FROM workflow WHERE space_id = $1 AND id = wanted.id
         UNION ALL
         SELECT ` + workflowColumns + ` FROM workflow WHERE space_id = $1 AND key = wanted.name LIMIT 1) w`

// Workflows finds workflows by key or ID.
func (r Reader) Workflows(ctx context.Context, refs []string) (map[string]*blueprint.Workflow, error) {
	return byRef(ctx, r, id.Workflow, workflowFields, workflowsByRef, refs)
}

// WorkflowFilter narrows a list of workflows. Empty fields do not.
type WorkflowFilter struct {
	Statuses []string
	Search   string
	// Only, unless it is nil, has the workflows to choose among.
	Only []uuid.UUID
}

const (
	filteredWorkflows = `
FROM workflow WHERE space_id = $1 AND (coalesce(cardinality($2::text[]), 0) = 0 OR status = ANY ($2))
AND ($3 = '' OR strpos(key, $3) > 0 OR strpos(lower(name), $3) > 0) AND ($4::uuid[] IS NULL OR id = ANY ($4))`
	pageOfWorkflows = `SELECT ` + workflowColumns + filteredWorkflows + ` AND key > $5 ORDER BY key LIMIT $6`
	countWorkflows  = `SELECT count(*)` + filteredWorkflows
)

// WorkflowPage lists workflows after a key.
func (r Reader) WorkflowPage(ctx context.Context, filter WorkflowFilter, after string, limit int) ([]*blueprint.Workflow, error) {
	return list(ctx, r, func(rows pgx.Rows) (*blueprint.Workflow, error) {
		var w blueprint.Workflow
		return &w, rows.Scan(workflowFields(&w)...)
	}, pageOfWorkflows, filter.Statuses, filter.Search, idsOrNull(filter.Only), after, limit)
}

// CountWorkflows counts the workflows that pass a filter.
func (r Reader) CountWorkflows(ctx context.Context, filter WorkflowFilter) (int, error) {
	return one(ctx, r, scalar[int], countWorkflows, filter.Statuses, filter.Search, idsOrNull(filter.Only))
}

const publishedTargeting = `SELECT key FROM workflow WHERE space_id = $1 AND status = 'PUBLISHED' AND $2 = ANY (targets) ORDER BY key LIMIT 10`

// PublishedTargeting lists the keys of some published workflows that target the member.
func (r Reader) PublishedTargeting(ctx context.Context, memberID uuid.UUID) ([]string, error) {
	return list(ctx, r, scalar[string], publishedTargeting, memberID)
}

const (
	saveWorkflow = `
INSERT INTO workflow (space_id, ` + revisedColumns + `, targets) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
ON CONFLICT (space_id, id) DO UPDATE SET
    name = excluded.name, description = excluded.description, status = excluded.status,
    revision = excluded.revision, updated_at = excluded.updated_at, targets = excluded.targets`
	insertRevision = `
INSERT INTO revision (space_id, workflow_id, number, name, description, status, definition, plan, created_by, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`
)

// SaveWorkflow inserts or updates a workflow and appends its newest revision. It leaves its access alone. Taken tells whether the key was in use.
func (t *CatalogTx) SaveWorkflow(ctx context.Context, w *blueprint.Workflow, text string, plan *definition.Plan, authorID uuid.UUID) error {
	stored, err := plan.Encode()
	if err != nil {
		return err
	}
	targets := column(plan.Steps, func(step *definition.Step) uuid.UUID { return step.TargetID })
	if err := t.exec(ctx, saveWorkflow, w.ID, w.Key, w.Name, w.Description, w.Status, w.RevisionNumber, w.CreatedByID, w.CreatedAt, w.UpdatedAt, targets); err != nil {
		return err
	}
	return t.exec(ctx, insertRevision, w.ID, w.RevisionNumber, w.Name, w.Description, w.Status, text, string(stored), authorID, w.UpdatedAt)
}

const (
	wantedRevisions = `SELECT wanted.*, r.* FROM unnest($2::uuid[], $3::int[]) AS wanted(workflow_id, number), LATERAL (SELECT `
	fromRevision    = ` FROM revision WHERE space_id = $1 AND workflow_id = wanted.workflow_id AND number = wanted.number LIMIT 1) r`

	revisionsByKey   = wantedRevisions + `name, description, status, created_by, created_at` + fromRevision
	definitionsByKey = wantedRevisions + `definition` + fromRevision
	plansByKey       = wantedRevisions + `plan::text` + fromRevision
)

func readRevisions[V any](ctx context.Context, r Reader, sql string, keys []blueprint.RevisionKey, scan func(pgx.Rows) (blueprint.RevisionKey, V, error)) (map[blueprint.RevisionKey]V, error) {
	return keyed(ctx, r, scan, sql,
		column(keys, func(k blueprint.RevisionKey) uuid.UUID { return k.WorkflowID }),
		column(keys, func(k blueprint.RevisionKey) int { return k.Number }))
}

// Revisions finds revisions of workflows.
func (r Reader) Revisions(ctx context.Context, keys []blueprint.RevisionKey) (map[blueprint.RevisionKey]*blueprint.Revision, error) {
	return readRevisions(ctx, r, revisionsByKey, keys, func(rows pgx.Rows) (blueprint.RevisionKey, *blueprint.Revision, error) {
		var v blueprint.Revision
		err := rows.Scan(intoID(&v.WorkflowID), &v.Number, &v.Name, &v.Description, &v.Status, intoID(&v.CreatedByID), &v.CreatedAt)
		return v.RevisionKey, &v, err
	})
}

func scanRevisionText(rows pgx.Rows) (key blueprint.RevisionKey, text string, err error) {
	err = rows.Scan(intoID(&key.WorkflowID), &key.Number, &text)
	return key, text, err
}

// Definitions finds the text of revisions.
func (r Reader) Definitions(ctx context.Context, keys []blueprint.RevisionKey) (map[blueprint.RevisionKey]string, error) {
	return readRevisions(ctx, r, definitionsByKey, keys, scanRevisionText)
}

// StoredPlan is a revision's compiled plan, or the reason why it cannot be read. One that is damaged does not spoil the rest.
type StoredPlan struct {
	Plan   *definition.Plan
	Damage error
}

// Plans finds the compiled plans of revisions. It must not be asked for one that is not committed yet.
func (r Reader) Plans(ctx context.Context, keys []blueprint.RevisionKey) (map[blueprint.RevisionKey]StoredPlan, error) {
	damaged := map[blueprint.RevisionKey]StoredPlan{} // Never cached, so a repair takes effect at once.
	plans, err := readThrough(r, r.store.plans, keys, func(keys []blueprint.RevisionKey) (map[blueprint.RevisionKey]weighed[StoredPlan], error) {
		texts, err := readRevisions(ctx, r, plansByKey, keys, scanRevisionText)
		if err != nil {
			return nil, err
		}
		plans := make(map[blueprint.RevisionKey]weighed[StoredPlan], len(texts))
		for key, text := range texts {
			if plan, err := definition.Decode([]byte(text)); err != nil {
				damaged[key] = StoredPlan{Damage: fmt.Errorf("revision %s: %w", id.Revision.Format(key.WorkflowID, key.Number), err)}
			} else {
				plans[key] = weighed[StoredPlan]{StoredPlan{Plan: plan}, 2048 + 2*len(text)}
			}
		}
		return plans, nil
	})
	maps.Copy(plans, damaged)
	return plans, err
}

// CachedPlan returns a revision's plan if it needs no statement.
func (r Reader) CachedPlan(key blueprint.RevisionKey) (StoredPlan, bool) {
	return r.store.plans.Get(inSpace[blueprint.RevisionKey]{r.spaceID, key})
}
