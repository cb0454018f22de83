package store

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/workflow"
)

// participantRow is a row of run_member, which lists each member's runs.
type participantRow struct {
	memberID, runID, workflowID uuid.UUID
	status                      workflow.RunStatus
}

func participantRows(run *workflow.Run) []participantRow {
	return column(run.Participants(), func(memberID uuid.UUID) participantRow {
		return participantRow{memberID, run.ID, run.WorkflowID, run.Status}
	})
}

const (
	participantArrays  = `unnest($2::uuid[], $3::text[], $4::uuid[], $5::uuid[])`
	insertParticipants = `INSERT INTO run_member (space_id, member_id, status, run_id, workflow_id) SELECT $1, * FROM ` + participantArrays
	deleteParticipants = `
DELETE FROM run_member USING (
    SELECT (SELECT ctid FROM run_member WHERE space_id = $1 AND member_id = gone.member_id AND status = gone.status AND run_id = gone.run_id) AS place
    FROM ` + participantArrays + ` AS gone(member_id, status, run_id)` + everyRow + `) found
WHERE space_id = $1 AND ctid = found.place`
)

func writeParticipants(batch *pipeline, participants difference[participantRow]) {
	participants.write(batch, deleteParticipants, insertParticipants, func(rows []participantRow) []any {
		return []any{
			column(rows, func(p participantRow) uuid.UUID { return p.memberID }),
			column(rows, func(p participantRow) string { return string(p.status) }),
			column(rows, func(p participantRow) uuid.UUID { return p.runID }),
			column(rows, func(p participantRow) uuid.UUID { return p.workflowID }),
		}
	})
}
