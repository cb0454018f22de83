package store

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/workflow"
)

// RunWrite is all that one transaction did to one run.
type RunWrite struct {
	// Outcomes are in the order in which they were decided. There is at least one.
	Outcomes []*workflow.Outcome
	// Request is set for a new run that has an idempotency key.
	Request Request

	stamp int64
}

func (w *RunWrite) before() *workflow.Run { return w.Outcomes[0].Before }

// Run is the state after the last outcome.
func (w *RunWrite) Run() *workflow.Run { return w.Outcomes[len(w.Outcomes)-1].Run }

// Committed is what a commit learned.
type Committed struct {
	Change Change
	// NextReady is how long until each agent that was asked about has a ready task; absent if none is queued.
	NextReady map[uuid.UUID]time.Duration
}

// Commit stores the writes in one round trip, and reads the queues of the idle agents as the writes leave them.
// The change is worth announcing even with an error, since the commit may have landed.
func (t *RunTx) Commit(ctx context.Context, writes []*RunWrite, idleAgents []uuid.UUID) (Committed, error) {
	// Two transactions that insert the same keys then wait for each other in one order only.
	slices.SortStableFunc(writes, func(a, b *RunWrite) int { return cmp.Compare(a.Request.Key, b.Request.Key) })
	rows := &runRows{change: Change{SpaceID: t.spaceID}}
	for _, write := range writes {
		write.stamp = rand.Int64()
		rows.collect(write)
	}
	batch := &pipeline{spaceID: t.spaceID}
	if len(writes) > 0 {
		t.writeRuns(batch, writes)
		rows.write(batch)
		t.store.logChange(batch, rows.change)
	}
	committed := Committed{Change: rows.change, NextReady: readNextReady(batch, idleAgents)}
	if err := t.commit(ctx, batch); err != nil {
		return Committed{Change: rows.change}, err
	}
	t.store.churn.Add(int64(len(rows.queue.removed) + len(rows.inbox.removed)))
	for _, write := range writes {
		if run, key := write.Run(), (inSpace[uuid.UUID]{t.spaceID, write.Run().ID}); run.Status.Ended() {
			t.store.runs.Remove(key)
		} else {
			t.store.runs.Put(key, stampedRun{run, write.stamp}, weigh(run))
		}
	}
	return committed, nil
}

const (
	insertRuns = `
INSERT INTO run (space_id, position, id, workflow_id, created_by, issue_id, retry_of, idempotency_key, request_digest, stamp, ended_at, stuck, status, body)
SELECT $1, r.id, r.* FROM unnest($2::uuid[], $3::uuid[], $4::uuid[], $5::text[], $6::uuid[], $7::text[], $8::text[],
                                 $9::bigint[], $10::timestamptz[], $11::boolean[], $12::text[], $13::text[]) AS r(id)`

	// updateRuns compares the space in a way that no index can, so that the rows are always fetched by their places.
	updateRuns = `
UPDATE run SET stamp = w.stamp, ended_at = w.ended_at, stuck = w.stuck, status = w.status, body = w.body
FROM unnest($2::tid[], $3::bigint[], $4::timestamptz[], $5::boolean[], $6::text[], $7::text[]) AS w(place, stamp, ended_at, stuck, status, body)
WHERE run.ctid = w.place AND run.space_id IS NOT DISTINCT FROM $1`
)

func (t *RunTx) writeRuns(batch *pipeline, writes []*RunWrite) {
	var created, changed []*RunWrite
	for _, write := range writes {
		if write.Outcomes[0].New {
			created = append(created, write)
		} else {
			changed = append(changed, write)
		}
	}
	if len(created) > 0 {
		batch.add(insertRuns, append([]any{
			column(created, func(w *RunWrite) uuid.UUID { return w.Run().ID }),
			column(created, func(w *RunWrite) uuid.UUID { return w.Run().WorkflowID }),
			column(created, func(w *RunWrite) uuid.UUID { return w.Run().CreatedByID }),
			column(created, func(w *RunWrite) pgtype.Text { return textOrNull(w.Run().IssueID) }),
			column(created, func(w *RunWrite) pgtype.UUID { return idOrNull(w.Run().RetryOfID) }),
			column(created, func(w *RunWrite) pgtype.Text { return textOrNull(w.Request.Key) }),
			column(created, func(w *RunWrite) pgtype.Text { return textOrNull(w.Request.Digest) }),
		}, changingColumns(created)...)...)
	}
	if len(changed) > 0 {
		places := column(changed, func(w *RunWrite) pgtype.TID { return t.places[w.Run().ID] })
		batch.add(updateRuns, append([]any{pgtype.FlatArray[pgtype.TID](places)}, changingColumns(changed)...)...)
	}
}

func changingColumns(writes []*RunWrite) []any {
	return []any{
		column(writes, func(w *RunWrite) int64 { return w.stamp }),
		column(writes, func(w *RunWrite) pgtype.Timestamptz { return timeOrNull(w.Run().EndedAt) }),
		column(writes, func(w *RunWrite) bool { return w.Run().WasStuck }),
		column(writes, func(w *RunWrite) string { return string(w.Run().Status) }),
		column(writes, func(w *RunWrite) string { return body(w.Run()) }),
	}
}

func body(value any) string { return string(jsontext.Must(value)) }

// runRows gathers a batch's rows for each table.
type runRows struct {
	steps, attempts, payloads        partRows
	events                           eventRows
	seats                            partRows
	decisions                        []decisionRow
	deletedDecisions, copiedPayloads partRows
	outsideIDs                       []workflow.OutsideID
	queue                            difference[queueRow]
	inbox                            difference[inboxRow]
	participants                     difference[participantRow]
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
	for _, outcome := range write.Outcomes {
		r.collectHistory(outcome)
	}
	for _, index := range workflow.ChangedSteps(before, after) {
		r.addStep(after.ID, after.Latest[index])
		r.queue.compare(queueRows(before, index), queueRows(after, index))
		r.inbox.compare(inboxRows(before, index), inboxRows(after, index))
	}
	for _, seat := range workflow.NewOrReplaced(before.LiveSeats, after.LiveSeats) {
		r.addSeat(seat)
	}
	for _, decision := range workflow.NewOrReplaced(before.ActiveDecisions, after.ActiveDecisions) {
		r.decisions = append(r.decisions, decisionRow{decision, after.WorkflowID})
	}
	if write.Outcomes[0].New {
		r.participants.compare(nil, participantRows(after))
	} else if after.Version != before.Version {
		r.participants.compare(participantRows(before), participantRows(after))
	}
	r.due.collect(write)
	if after.Version != before.Version {
		r.change.RunIDs = append(r.change.RunIDs, after.ID)
	}
}

func (r *runRows) collectHistory(outcome *workflow.Outcome) {
	run := outcome.Run
	for i := range outcome.Events {
		r.events.add(&outcome.Events[i])
	}
	for _, step := range outcome.PastSteps {
		r.addStep(run.ID, step)
	}
	for _, attempt := range outcome.EndedAttempts {
		r.attempts.add(run.ID, attempt.Serial, body(attempt))
	}
	for _, payload := range outcome.Payloads {
		r.payloads.add(run.ID, payload.Number, string(payload.Text))
	}
	for _, number := range outcome.CopiedPayloads {
		r.copiedPayloads.add(run.ID, number, "")
		r.copiedPayloads.sources = append(r.copiedPayloads.sources, run.RetryOfID)
	}
	for _, seat := range outcome.RemovedSeats {
		r.addSeat(seat)
	}
	for _, decision := range outcome.SupersededDecisions {
		r.decisions = append(r.decisions, decisionRow{decision, run.WorkflowID})
	}
	for _, number := range outcome.DeletedDecisions {
		r.deletedDecisions.add(run.ID, number, "")
	}
	r.outsideIDs = append(r.outsideIDs, outcome.OutsideIDs...)
}

func (r *runRows) addStep(runID uuid.UUID, step *workflow.Step) {
	pastRound := 0
	if step.Superseded {
		pastRound = step.Round
	}
	r.steps.add(runID, step.Index, body(step))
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
DELETE FROM decision WHERE ctid = ANY (ARRAY(
    SELECT (SELECT ctid FROM decision WHERE space_id = $1 AND run_id = gone.run_id AND number = gone.number)
    FROM unnest($2::uuid[], $3::int[]) AS gone(run_id, number)))`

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
