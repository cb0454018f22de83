package store

import (
	"context"
	"encoding/json"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/quorate-project/quorate/internal/workflow"
)

// maxEventsInRow bounds what a read of one event has to decode.
const maxEventsInRow = 16

// eventRow is consecutive events of one run, with one time and one actor.
type eventRow []*workflow.Event

func (row eventRow) takes(event *workflow.Event) bool {
	first := row[0]
	return len(row) < maxEventsInRow && first.RunID == event.RunID && first.At.Equal(event.At) && first.ActorID == event.ActorID
}

// eventRows gathers a batch's events. Each run's must come together and in order.
type eventRows []eventRow

func (rows *eventRows) add(event *workflow.Event) {
	if last := len(*rows) - 1; last >= 0 && (*rows)[last].takes(event) {
		(*rows)[last] = append((*rows)[last], event)
	} else {
		*rows = append(*rows, append(make(eventRow, 0, 4), event))
	}
}

const insertEvents = `
INSERT INTO event (space_id, run_id, at, actor_id, number, body)
SELECT $1, * FROM unnest($2::uuid[], $3::timestamptz[], $4::uuid[], $5::int[], $6::text[])`

func (rows eventRows) write(batch *pipeline) {
	if len(rows) > 0 {
		batch.add(insertEvents,
			column(rows, func(row eventRow) uuid.UUID { return row[0].RunID }),
			column(rows, func(row eventRow) time.Time { return row[0].At }),
			column(rows, func(row eventRow) pgtype.UUID { return idOrNull(row[0].ActorID) }),
			column(rows, func(row eventRow) int32 { return int32(row[0].Seq) }),
			column(rows, func(row eventRow) string { return body(row) }))
	}
}

// EventRange is the events of a run with After < seq <= Through.
type EventRange struct {
	RunID          uuid.UUID
	After, Through int
}

// eventsInRanges starts from the row that holds a range's first event.
const eventsInRanges = `
SELECT wanted.n, e.* FROM unnest($2::uuid[], $3::int[], $4::int[]) WITH ORDINALITY AS wanted(run_id, after, through, n),
LATERAL (SELECT number FROM event WHERE space_id = $1 AND run_id = wanted.run_id AND number <= wanted.after + 1::bigint
         ORDER BY number DESC LIMIT 1) first,
LATERAL (SELECT number, at, actor_id, body FROM event
         WHERE space_id = $1 AND run_id = wanted.run_id AND number >= first.number AND number <= wanted.through ORDER BY number OFFSET 0) e`

// Events lists the events in each range, oldest first.
func (r Reader) Events(ctx context.Context, ranges []EventRange) (map[EventRange][]*workflow.Event, error) {
	found := map[EventRange][]*workflow.Event{}
	err := r.each(ctx, func(rows pgx.Rows) error {
		var ordinal int
		row, err := scanEventRow(rows, &ordinal)
		for _, event := range row {
			wanted := ranges[ordinal-1]
			if event.RunID = wanted.RunID; wanted.After < event.Seq && event.Seq <= wanted.Through {
				found[wanted] = append(found[wanted], event)
			}
		}
		return err
	}, eventsInRanges,
		column(ranges, func(e EventRange) uuid.UUID { return e.RunID }),
		column(ranges, func(e EventRange) int { return e.After }),
		column(ranges, func(e EventRange) int { return e.Through }))
	return found, err
}

// EventsByKey finds single events.
func (r Reader) EventsByKey(ctx context.Context, keys []workflow.Key) (map[workflow.Key]*workflow.Event, error) {
	ranges, err := r.Events(ctx, column(keys, func(key workflow.Key) EventRange { return EventRange{key.RunID, key.Number - 1, key.Number} }))
	found := make(map[workflow.Key]*workflow.Event, len(ranges))
	for wanted, events := range ranges {
		found[workflow.Key{RunID: wanted.RunID, Number: wanted.Through}] = events[0]
	}
	return found, err
}

// scanEventRow reads a row's number, at, actor_id and body, which follow the leading columns. The caller sets each event's RunID.
func scanEventRow(rows pgx.Rows, leading ...any) (row eventRow, err error) {
	var number int
	var at time.Time
	var actorID uuid.UUID
	var body []byte
	if err := rows.Scan(append(leading, &number, &at, intoID(&actorID), &body)...); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(body, &row); err != nil {
		return nil, err
	}
	for i, event := range row {
		event.Seq, event.At, event.ActorID = number+i, at.UTC(), actorID
	}
	return row, nil
}
