package store

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/member"
)

const (
	stampOfSpace       = `SELECT catalog_stamp FROM space WHERE id = $1`
	accessOfWorkflows  = `SELECT id, owners, starters, readers FROM workflow WHERE space_id = $1`
	saveWorkflowAccess = `UPDATE workflow SET owners = $3, starters = $4, readers = $5 WHERE space_id = $1 AND id = $2`
)

// Catalog reads the space's stamp, and returns what this replica remembers for it.
func (r Reader) Catalog(ctx context.Context) (*Catalog, error) {
	var stamp uuid.UUID
	if err := r.each(ctx, func(rows pgx.Rows) error { return rows.Scan(intoID(&stamp)) }, stampOfSpace); err != nil {
		return nil, err
	}
	return r.store.catalogAt(r.spaceID, stamp), nil
}

// AccessByWorkflow has the access of every workflow in a space. It is shared, and never changed.
type AccessByWorkflow map[uuid.UUID]member.WorkflowAccess

// Access returns the access of all the space's workflows. It reads them once for each catalog, which must be current.
func (r Reader) Access(ctx context.Context, catalog *Catalog) (AccessByWorkflow, error) {
	if known := catalog.KnownAccess(); known != nil {
		return known, nil
	}
	found, err := keyed(ctx, r, func(rows pgx.Rows) (workflowID uuid.UUID, access member.WorkflowAccess, err error) {
		err = rows.Scan(intoID(&workflowID), &access.Owners, &access.Starters, &access.Readers)
		return workflowID, access, err
	}, accessOfWorkflows)
	if err != nil {
		return nil, err
	}
	catalog.access.Store(new(AccessByWorkflow(found)))
	return found, nil
}

// KnownAccess returns what Access has read for this catalog, or nil.
func (c *Catalog) KnownAccess() AccessByWorkflow {
	if known := c.access.Load(); known != nil {
		return *known
	}
	return nil
}

// SaveWorkflowAccess replaces a workflow's owners, starters and readers.
func (t *CatalogTx) SaveWorkflowAccess(ctx context.Context, workflowID uuid.UUID, access member.WorkflowAccess) error {
	return t.exec(ctx, saveWorkflowAccess, workflowID, access.Owners, access.Starters, access.Readers)
}
