package store

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/workflow"
)

func body(value any) string { return string(jsontext.Must(value)) }

// runRows gathers a batch's rows for each table.
type runRows struct {
	steps, attempts, payloads        partRows
	events                           eventRows
	seats                            partRows
	decisions                        []decisionRow
	deletedDecisions, copiedPayloads partRows
	outsideIDs                       []workflow.OutsideID
	queue                            difference[workflow.QueuedTask]
	inbox                            difference[inboxRow]
	participants                     difference[participantRow]
	slots                            difference[workflow.SlotEntry]
	items                            map[workflow.ItemKey]*workflow.Item
	due                              dueRows
	change                           Change
}

// partRows are columns of a table that is keyed by a run and a number. Each table uses those that it has.
type partRows struct {
	runIDs, sources []uuid.UUID
	numbers         []int32
	rounds          []int32
	slots           []pgtype.Text
	bodies          []string
}

func (p *partRows) add(runID uuid.UUID, number int, body string) {
	p.runIDs, p.numbers, p.bodies = append(p.runIDs, runID), append(p.numbers, int32(number)), append(p.bodies, body)
}

func (r *runRows) collect(write *RunWrite) {
	before, after := write.before(), write.Run()
	var deleted []int
	for _, writes := range write.Writes {
		deleted = append(deleted, writes.DeletedDecisions...)
	}
	for _, writes := range write.Writes {
		r.collectHistory(writes, deleted)
	}
	for _, index := range workflow.ChangedSteps(before, after) {
		r.addStep(after.ID, after.Latest[index])
		r.queue.compare(before.AppendQueuedTasks(nil, index), after.AppendQueuedTasks(nil, index))
		r.inbox.compare(inboxRows(before, after, index))
	}
	for _, seat := range workflow.NewOrReplaced(before.LiveSeats, after.LiveSeats) {
		r.addSeat(seat)
	}
	for _, decision := range workflow.NewOrReplaced(before.ActiveDecisions, after.ActiveDecisions) {
		r.decisions = append(r.decisions, decisionRow{decision, after.WorkflowID})
	}
	if write.Writes[0].New {
		r.participants.compare(nil, participantRows(after))
	} else if after.Version != before.Version {
		r.participants.compare(participantRows(before), participantRows(after))
	}
	r.slots.compare(slotRows(before), slotRows(after))
	r.due.collect(write)
	if after.Version != before.Version {
		r.change.RunIDs = append(r.change.RunIDs, after.ID)
	}
}

// collectHistory leaves out the decisions that a later command of the batch has deleted.
func (r *runRows) collectHistory(writes *workflow.Writes, deleted []int) {
	run := writes.Run
	for i := range writes.Events {
		r.events.add(&writes.Events[i])
	}
	for _, step := range writes.PastSteps {
		r.addStep(run.ID, step)
	}
	for _, attempt := range writes.EndedAttempts {
		r.attempts.add(run.ID, attempt.Serial, body(attempt))
	}
	for _, payload := range writes.Payloads {
		r.payloads.add(run.ID, payload.Number, string(payload.Text))
	}
	for _, number := range writes.CopiedPayloads {
		r.copiedPayloads.add(run.ID, number, "")
		r.copiedPayloads.sources = append(r.copiedPayloads.sources, run.RetryOfID)
	}
	for _, seat := range writes.RemovedSeats {
		r.addSeat(seat)
	}
	for _, decision := range writes.SupersededDecisions {
		if !slices.Contains(deleted, decision.Number) {
			r.decisions = append(r.decisions, decisionRow{decision, run.WorkflowID})
		}
	}
	for _, number := range writes.DeletedDecisions {
		r.deletedDecisions.add(run.ID, number, "")
	}
	r.outsideIDs = append(r.outsideIDs, writes.OutsideIDs...)
	if r.items == nil && writes.Items != nil {
		r.items = map[workflow.ItemKey]*workflow.Item{}
	}
	maps.Copy(r.items, writes.Items)
}

func (r *runRows) addStep(runID uuid.UUID, step *workflow.Step) {
	pastRound := 0
	if step.Superseded {
		pastRound = step.Round
	}
	r.steps.add(runID, step.Index, stepBody(step))
	r.steps.rounds = append(r.steps.rounds, int32(pastRound))
}

func (r *runRows) addSeat(seat *workflow.Seat) {
	slot := fmt.Sprint(seat.Scope, " ", seat.StepIndex, " ", seat.Role)
	switch {
	case !seat.RemovedAt.IsZero():
		slot = ""
	case seat.Provenance == workflow.Escalation:
		slot += " escalation"
	case seat.Role != definition.Runner:
		slot += " " + seat.HolderID.String()
	}
	r.seats.add(seat.RunID, seat.Number, body(seat))
	r.seats.slots = append(r.seats.slots, textOrNull(slot))
}

const (
	numberedBodies = ` (space_id, run_id, number, body) SELECT $1, * FROM unnest($2::uuid[], $3::int[], $4::text[])`
	insertAttempts = `INSERT INTO attempt` + numberedBodies
	insertPayloads = `INSERT INTO payload` + numberedBodies

	copyPayloads = `
INSERT INTO payload (space_id, run_id, number, body)
SELECT $1, copy.run_id, copy.number, (SELECT body FROM payload WHERE space_id = $1 AND run_id = copy.source AND number = copy.number)
FROM unnest($2::uuid[], $3::int[], $4::uuid[]) AS copy(run_id, number, source)`

	upsertSteps = `
INSERT INTO step_run (space_id, run_id, step, past_round, body) SELECT $1, * FROM unnest($2::uuid[], $3::int[], $4::int[], $5::text[])
ON CONFLICT (space_id, run_id, past_round, step) DO UPDATE SET body = excluded.body`

	upsertSeats = `
INSERT INTO seat (space_id, run_id, number, slot, body) SELECT $1, * FROM unnest($2::uuid[], $3::int[], $4::text[], $5::text[])
ON CONFLICT (space_id, run_id, number) DO UPDATE SET slot = excluded.slot, body = excluded.body`

	deleteDecisions = `
DELETE FROM decision USING (
    SELECT (SELECT ctid FROM decision WHERE space_id = $1 AND run_id = gone.run_id AND number = gone.number) AS place
    FROM unnest($2::uuid[], $3::int[]) AS gone(run_id, number)` + everyRow + `) found
WHERE space_id = $1 AND ctid = found.place`

	insertOutsideID = `INSERT INTO outside_id (space_id, kind, value, run_id, step, round, attempt) VALUES ($1, $2, $3, $4, $5, $6, $7)`
)

func (r *runRows) write(batch *pipeline) {
	add := func(sql string, rows *partRows, rest ...any) {
		if len(rows.runIDs) > 0 {
			batch.add(sql, append([]any{rows.runIDs, rows.numbers}, rest...)...)
		}
	}
	add(upsertSteps, &r.steps, r.steps.rounds, r.steps.bodies)
	r.events.write(batch)
	add(insertAttempts, &r.attempts, r.attempts.bodies)
	add(insertPayloads, &r.payloads, r.payloads.bodies)
	add(copyPayloads, &r.copiedPayloads, r.copiedPayloads.sources)
	add(upsertSeats, &r.seats, r.seats.slots, r.seats.bodies)
	add(deleteDecisions, &r.deletedDecisions)
	writeDecisions(batch, r.decisions)
	writeItems(batch, r.items)
	slices.SortFunc(r.outsideIDs, func(a, b workflow.OutsideID) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Value, b.Value))
	})
	for _, o := range r.outsideIDs {
		batch.add(insertOutsideID, o.Kind, o.Value, o.Step.RunID, o.Step.Index, o.Step.Round, o.Attempt)
	}
	r.change.AgentIDs = writeQueue(batch, r.queue)
	r.change.InboxIDs = writeInbox(batch, r.inbox)
	writeParticipants(batch, r.participants)
	r.due.write(batch)
}
