package store

import (
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/quorate-project/quorate/internal/workflow"
)

// maxInboxInBody is the most entries that a step's body holds. A longer inbox is stored only in its
// rows, so that a vote at a review with many seats does not write every member again.
const maxInboxInBody = 50

func inboxIsApart(step *workflow.Step) bool { return len(step.Inbox) > maxInboxInBody }

func stepBody(step *workflow.Step) string {
	if inboxIsApart(step) {
		lighter := *step
		lighter.Inbox, step = nil, &lighter
	}
	return body(step)
}

// inboxesApart is the part of runsByID that reads the entries which their steps' bodies leave out.
const inboxesApart = `SELECT json_build_object('step', step, 'member', member_id, 'kind', kind, 'since', since)::text
                 FROM inbox WHERE space_id = $1 AND run_id = wanted.id AND apart`

// restoreInboxes gives steps the entries that inboxesApart has read. They replace those in a body of the first release.
func restoreInboxes(steps []*workflow.Step, bodies []string) error {
	var rows []*struct {
		workflow.InboxEntry
		Step int `json:"step"`
	}
	if err := decodeAll(bodies, &rows); err != nil || len(rows) == 0 {
		return err
	}
	entries := map[int][]workflow.InboxEntry{}
	for _, row := range rows {
		row.Since = row.Since.UTC()
		entries[row.Step] = append(entries[row.Step], row.InboxEntry)
	}
	for _, step := range steps {
		if apart := entries[step.Index]; apart != nil {
			step.Inbox = apart
		}
	}
	return nil
}

// inboxStep is what the rows of one step have in common.
type inboxStep struct {
	workflow.StepRef
	workflowID    uuid.UUID
	dueAt         time.Time
	review, apart bool
}

type inboxRow struct {
	workflow.InboxEntry
	step inboxStep
}

func inboxStepOf(run *workflow.Run, index int) inboxStep {
	step := run.Latest[index]
	return inboxStep{workflow.StepRef{RunID: run.ID, StepKey: step.Key()}, run.WorkflowID, step.DeadlineAt, step.Digest != "", inboxIsApart(step)}
}

func (s inboxStep) rows(entries []workflow.InboxEntry) []inboxRow {
	return column(entries, func(entry workflow.InboxEntry) inboxRow { return inboxRow{entry, s} })
}

// inboxRows returns a step's rows in two states of its run, without those that plainly stay.
func inboxRows(before, after *workflow.Run, index int) (old, present []inboxRow) {
	was, is := inboxStepOf(before, index), inboxStepOf(after, index)
	oldEntries, entries := before.Latest[index].Inbox, after.Latest[index].Inbox
	if was == is {
		oldEntries, entries = trimCommonEnds(oldEntries, entries)
	}
	return was.rows(oldEntries), is.rows(entries)
}

const (
	inboxArrays = `unnest($2::uuid[], $3::text[], $4::timestamptz[], $5::uuid[], $6::int[], $7::int[], $8::uuid[], $9::timestamptz[], $10::boolean[], $11::boolean[])`
	insertInbox = `INSERT INTO inbox (space_id, member_id, kind, since, run_id, step, round, workflow_id, due_at, review, apart) SELECT $1, * FROM ` + inboxArrays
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
			column(rows, func(i inboxRow) uuid.UUID { return i.step.RunID }),
			column(rows, func(i inboxRow) int { return i.step.Index }),
			column(rows, func(i inboxRow) int { return i.step.Round }),
			column(rows, func(i inboxRow) uuid.UUID { return i.step.workflowID }),
			column(rows, func(i inboxRow) pgtype.Timestamptz { return timeOrNull(i.step.dueAt) }),
			column(rows, func(i inboxRow) bool { return i.step.review }),
			column(rows, func(i inboxRow) bool { return i.step.apart }),
		}
	})
	return slices.Collect(maps.Keys(changed))
}
