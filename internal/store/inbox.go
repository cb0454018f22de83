package store

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/workflow"
)

// InboxFilter picks one member's items. An empty Kind or WorkflowID is any.
type InboxFilter struct {
	MemberID, WorkflowID uuid.UUID
	Kind                 workflow.InboxKind
}

// InboxPosition is a place in the order of an inbox. The zero position is its start.
type InboxPosition struct {
	Since time.Time
	RunID uuid.UUID
	Step  int
}

// Each kind is a range of an index, and a page merges the heads of the ranges.
const (
	inboxOfMember = ` FROM inbox WHERE space_id = $1 AND member_id = $2 AND kind = wanted AND $4::uuid IS NULL`
	// The member and the workflow are compared as one value, so that the planner cannot take the primary key and check the workflow row by row.
	inboxOfWorkflow = ` FROM inbox WHERE space_id = $1 AND kind = wanted AND uuid_send(member_id) || uuid_send(workflow_id) = uuid_send($2) || uuid_send($4)`

	inboxPageStart = `SELECT item.* FROM unnest($3::text[]) AS wanted, LATERAL (SELECT member_id, kind, since, run_id, step, round, due_at`
	inboxPageEnd   = ` AND (since, run_id, step) > ($5, $6, $7) ORDER BY since, run_id, step LIMIT $8) item ORDER BY since, run_id, step LIMIT $8`

	inboxCountStart = `SELECT sum(item.count)::bigint FROM unnest($3::text[]) AS wanted, LATERAL (SELECT count(*)`
	inboxCountEnd   = `) item`
)

func (f InboxFilter) source() (string, []any) {
	kinds := []string{string(workflow.ToDecide), string(workflow.ToSubmit), string(workflow.ToAnswer)}
	if f.Kind != "" {
		kinds = []string{string(f.Kind)}
	}
	args := []any{f.MemberID, kinds, idOrNull(f.WorkflowID)}
	if f.WorkflowID == uuid.Nil {
		return inboxOfMember, args
	}
	return inboxOfWorkflow, args
}

// InboxPage lists what waits for a member, oldest first.
func (r Reader) InboxPage(ctx context.Context, filter InboxFilter, after InboxPosition, limit int) ([]*workflow.InboxItem, error) {
	source, args := filter.source()
	return list(ctx, r, func(rows pgx.Rows) (*workflow.InboxItem, error) {
		var i workflow.InboxItem
		return &i, rows.Scan(intoID(&i.MemberID), &i.Kind, &i.Since, intoID(&i.Step.RunID), &i.Step.Index, &i.Step.Round, intoTime(&i.DueAt))
	}, inboxPageStart+source+inboxPageEnd, append(args, after.Since, after.RunID, after.Step, limit)...)
}

// CountInbox counts what waits for a member.
func (r Reader) CountInbox(ctx context.Context, filter InboxFilter) (int, error) {
	source, args := filter.source()
	return one(ctx, r, scalar[int], inboxCountStart+source+inboxCountEnd, args...)
}
