package store

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/quorate-project/quorate/internal/workflow"
)

type inboxRow struct {
	workflow.InboxItem
	workflowID uuid.UUID
	review     bool
}

func inboxRows(run *workflow.Run, index int) []inboxRow {
	step := run.Latest[index]
	return column(step.Inbox, func(entry workflow.InboxEntry) inboxRow {
		ref := workflow.StepRef{RunID: run.ID, StepKey: step.Key()}
		return inboxRow{workflow.InboxItem{InboxEntry: entry, Step: ref, DueAt: step.DeadlineAt}, run.WorkflowID, step.Digest != ""}
	})
}

const (
	inboxArrays = `unnest($2::uuid[], $3::text[], $4::timestamptz[], $5::uuid[], $6::int[], $7::int[], $8::uuid[], $9::timestamptz[], $10::boolean[])`
	insertInbox = `INSERT INTO inbox (space_id, member_id, kind, since, run_id, step, round, workflow_id, due_at, review) SELECT $1, * FROM ` + inboxArrays
	deleteInbox = `
DELETE FROM inbox USING (
    SELECT (SELECT ctid FROM inbox WHERE space_id = $1 AND member_id = gone.member_id AND kind = gone.kind AND since = gone.since
                                   AND run_id = gone.run_id AND step = gone.step AND workflow_id = gone.workflow_id) AS place
    FROM ` + inboxArrays + ` AS gone(member_id, kind, since, run_id, step, round, workflow_id)` + everyRow + `) found
WHERE space_id = $1 AND ctid = found.place`
)

// writeInbox returns the members who will see a difference.
func writeInbox(batch *pipeline, inbox difference[inboxRow]) []uuid.UUID {
	changed := map[uuid.UUID]bool{}
	inbox.write(batch, deleteInbox, insertInbox, func(rows []inboxRow) []any {
		for _, row := range rows {
			if row.Kind != "" {
				changed[row.MemberID] = true
			}
		}
		return []any{
			column(rows, func(i inboxRow) uuid.UUID { return i.MemberID }),
			column(rows, func(i inboxRow) string { return string(i.Kind) }),
			column(rows, func(i inboxRow) time.Time { return i.Since }),
			column(rows, func(i inboxRow) uuid.UUID { return i.Step.RunID }),
			column(rows, func(i inboxRow) int { return i.Step.Index }),
			column(rows, func(i inboxRow) int { return i.Step.Round }),
			column(rows, func(i inboxRow) uuid.UUID { return i.workflowID }),
			column(rows, func(i inboxRow) pgtype.Timestamptz { return timeOrNull(i.DueAt) }),
			column(rows, func(i inboxRow) bool { return i.review }),
		}
	})
	return slices.Collect(maps.Keys(changed))
}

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
