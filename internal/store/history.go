package store

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Events, attempts, payloads, seats and decisions are all keyed by a run and a number.
const (
	wantedParts = `SELECT wanted.*, part.body FROM unnest($2::uuid[], $3::int[]) AS wanted(run_id, number), LATERAL (SELECT body FROM `
	byNumber    = ` WHERE space_id = $1 AND run_id = wanted.run_id AND number = wanted.number LIMIT 1) part`

	payloadsByKey  = wantedParts + `payload` + byNumber
	attemptsByKey  = wantedParts + `attempt` + byNumber
	seatsByKey     = wantedParts + `seat` + byNumber
	decisionsByKey = wantedParts + `decision` + byNumber

	wantedRuns = `SELECT wanted, part.* FROM unnest($2::uuid[]) AS wanted, LATERAL (SELECT number, body FROM `
	inOrder    = ` WHERE space_id = $1 AND run_id = wanted ORDER BY number OFFSET 0) part`

	attemptsOfRuns  = wantedRuns + `attempt` + inOrder
	decisionsOfRuns = wantedRuns + `decision` + inOrder
)

// part decodes a row of a run ID, a number and a body. locate copies the key to the fields that the body leaves out.
func part[T any](locate func(*T, workflow.Key)) func(pgx.Rows) (workflow.Key, *T, error) {
	return func(rows pgx.Rows) (key workflow.Key, item *T, err error) {
		var body []byte
		if err := rows.Scan(intoID(&key.RunID), &key.Number, &body); err != nil {
			return key, nil, err
		}
		item = new(T)
		err = json.Unmarshal(body, item)
		locate(item, key)
		return key, item, err
	}
}

func locateSeat(seat *workflow.Seat, key workflow.Key) { seat.RunID = key.RunID }

func locateDecision(decision *workflow.Decision, key workflow.Key) { decision.RunID = key.RunID }

func located[T any](*T, workflow.Key) {}

func partsByKey[V any](ctx context.Context, r Reader, scan func(pgx.Rows) (workflow.Key, V, error), sql string, keys []workflow.Key) (map[workflow.Key]V, error) {
	return keyed(ctx, r, scan, sql,
		column(keys, func(k workflow.Key) uuid.UUID { return k.RunID }),
		column(keys, func(k workflow.Key) int { return k.Number }))
}

// grouped collects parts under a key of the caller's, in the statement's order.
func grouped[G comparable, T any](ctx context.Context, r Reader, locate func(*T, workflow.Key), group func(workflow.Key, *T) G, sql string, args ...any) (map[G][]*T, error) {
	found, scan := map[G][]*T{}, part(locate)
	err := r.each(ctx, func(rows pgx.Rows) error {
		key, item, err := scan(rows)
		if err == nil {
			found[group(key, item)] = append(found[group(key, item)], item)
		}
		return err
	}, sql, args...)
	return found, err
}

func byRun[T any](key workflow.Key, _ *T) uuid.UUID { return key.RunID }

// Payloads finds large inputs and outputs.
func (r Reader) Payloads(ctx context.Context, keys []workflow.Key) (map[workflow.Key]jsontext.Value, error) {
	return partsByKey(ctx, r, func(rows pgx.Rows) (key workflow.Key, text jsontext.Value, err error) {
		err = rows.Scan(intoID(&key.RunID), &key.Number, (*[]byte)(&text))
		return key, text, err
	}, payloadsByKey, keys)
}

// EndedAttempts finds attempts that are no longer running.
func (r Reader) EndedAttempts(ctx context.Context, keys []workflow.Key) (map[workflow.Key]*workflow.Attempt, error) {
	return partsByKey(ctx, r, part(located[workflow.Attempt]), attemptsByKey, keys)
}

// EndedAttemptsOf lists each run's ended attempts, oldest first.
func (r Reader) EndedAttemptsOf(ctx context.Context, runIDs []uuid.UUID) (map[uuid.UUID][]*workflow.Attempt, error) {
	return grouped(ctx, r, located[workflow.Attempt], byRun, attemptsOfRuns, runIDs)
}

// Seats finds seats, removed or not.
func (r Reader) Seats(ctx context.Context, keys []workflow.Key) (map[workflow.Key]*workflow.Seat, error) {
	return partsByKey(ctx, r, part(locateSeat), seatsByKey, keys)
}

// Decisions finds decisions, superseded or not.
func (r Reader) Decisions(ctx context.Context, keys []workflow.Key) (map[workflow.Key]*workflow.Decision, error) {
	return partsByKey(ctx, r, part(locateDecision), decisionsByKey, keys)
}

// DecisionsOf lists all of each run's decisions, oldest first.
func (r Reader) DecisionsOf(ctx context.Context, runIDs []uuid.UUID) (map[uuid.UUID][]*workflow.Decision, error) {
	return grouped(ctx, r, locateDecision, byRun, decisionsOfRuns, runIDs)
}

const (
	wantedSteps     = `SELECT wanted.run_id, part.* FROM unnest($2::uuid[], $3::int[], $4::int[]) AS wanted(run_id, step, round), `
	decisionsAtStep = wantedSteps + `
LATERAL (SELECT number, body FROM decision
         WHERE space_id = $1 AND run_id = wanted.run_id AND step = wanted.step AND round = wanted.round ORDER BY number OFFSET 0) part`
	pastStepsByKey = wantedSteps + `
LATERAL (SELECT step, body FROM step_run
         WHERE space_id = $1 AND run_id = wanted.run_id AND past_round = wanted.round AND step = wanted.step LIMIT 1) part`
	pastStepsOfRuns = `
SELECT wanted, part.* FROM unnest($2::uuid[]) AS wanted,
LATERAL (SELECT step, body FROM step_run WHERE space_id = $1 AND run_id = wanted AND past_round > 0 ORDER BY past_round OFFSET 0) part`
)

func stepColumns(refs []workflow.StepRef) []any {
	return []any{
		column(refs, func(ref workflow.StepRef) uuid.UUID { return ref.RunID }),
		column(refs, func(ref workflow.StepRef) int { return ref.Index }),
		column(refs, func(ref workflow.StepRef) int { return ref.Round }),
	}
}

// DecisionsAt lists all of each step run's decisions, oldest first.
func (r Reader) DecisionsAt(ctx context.Context, refs []workflow.StepRef) (map[workflow.StepRef][]*workflow.Decision, error) {
	return grouped(ctx, r, locateDecision, func(key workflow.Key, decision *workflow.Decision) workflow.StepRef {
		return workflow.StepRef{RunID: key.RunID, StepKey: decision.Step}
	}, decisionsAtStep, stepColumns(refs)...)
}

// PastSteps finds rounds that later ones replaced.
func (r Reader) PastSteps(ctx context.Context, refs []workflow.StepRef) (map[workflow.StepRef]*workflow.Step, error) {
	scan := part(located[workflow.Step])
	return keyed(ctx, r, func(rows pgx.Rows) (workflow.StepRef, *workflow.Step, error) {
		key, step, err := scan(rows)
		if err != nil {
			return workflow.StepRef{}, nil, err
		}
		return workflow.StepRef{RunID: key.RunID, StepKey: step.Key()}, step, nil
	}, pastStepsByKey, stepColumns(refs)...)
}

// PastStepsOf lists each run's replaced rounds, earliest round first.
func (r Reader) PastStepsOf(ctx context.Context, runIDs []uuid.UUID) (map[uuid.UUID][]*workflow.Step, error) {
	return grouped(ctx, r, located[workflow.Step], byRun, pastStepsOfRuns, runIDs)
}

const outsideIDsByKey = `
SELECT wanted.*, o.* FROM unnest($2::text[], $3::text[]) AS wanted(kind, value),
LATERAL (SELECT run_id, step, round, attempt FROM outside_id WHERE space_id = $1 AND kind = wanted.kind AND value = wanted.value LIMIT 1) o`

// OutsideIDs finds who uses outside executors' IDs.
func (r Reader) OutsideIDs(ctx context.Context, keys []workflow.OutsideKey) (map[workflow.OutsideKey]*workflow.OutsideID, error) {
	return keyed(ctx, r, func(rows pgx.Rows) (workflow.OutsideKey, *workflow.OutsideID, error) {
		var o workflow.OutsideID
		err := rows.Scan(&o.Kind, &o.Value, intoID(&o.Step.RunID), &o.Step.Index, &o.Step.Round, &o.Attempt)
		return o.OutsideKey, &o, err
	}, outsideIDsByKey,
		column(keys, func(k workflow.OutsideKey) string { return string(k.Kind) }),
		column(keys, func(k workflow.OutsideKey) string { return k.Value }))
}
