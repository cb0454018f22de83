package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/workflow"
)

// runsByID is one statement, so each run's row, steps, seats and decisions come from one instant.
const runsByID = `
SELECT wanted, r.body,
       ARRAY(SELECT body FROM step_run WHERE space_id = $1 AND run_id = wanted AND past_round = 0),
       ARRAY(SELECT body FROM seat WHERE space_id = $1 AND run_id = wanted AND slot IS NOT NULL),
       ARRAY(SELECT body FROM decision WHERE space_id = $1 AND run_id = wanted AND slot IS NOT NULL),
       clock_timestamp(), (SELECT stamp FROM space WHERE id = $1)
FROM unnest($2::uuid[]) AS wanted,
LATERAL (SELECT body FROM run WHERE space_id = $1 AND id = wanted LIMIT 1) r`

type stampedRun struct {
	run   *workflow.Run
	stamp int64
}

// Snapshots are runs as of one instant.
type Snapshots struct {
	Runs map[uuid.UUID]*workflow.Run
	// Damaged are the runs that are stored but cannot be read. One does not spoil the rest.
	Damaged map[uuid.UUID]error
	// Catalog is as of the same instant, and nil if no run was found.
	Catalog *Catalog
}

// Runs reads the live state of runs.
func (r Reader) Runs(ctx context.Context, ids []uuid.UUID) (Snapshots, error) {
	found := Snapshots{Runs: make(map[uuid.UUID]*workflow.Run, len(ids)), Damaged: map[uuid.UUID]error{}}
	var catalogStamp uuid.UUID
	err := r.each(ctx, func(rows pgx.Rows) error {
		var stored storedRun
		if err := rows.Scan(intoID(&stored.id), &stored.body, &stored.steps, &stored.seats, &stored.decisions, &stored.asOf, intoID(&catalogStamp)); err != nil {
			return err
		}
		if run, err := stored.decode(); err != nil {
			found.Damaged[stored.id] = fmt.Errorf("read run %s: %w", stored.id, err)
		} else {
			found.Runs[stored.id] = run
		}
		return nil
	}, runsByID, ids)
	if err != nil || len(found.Runs) == 0 {
		return found, err
	}
	found.Catalog = r.store.catalogAt(r.spaceID, catalogStamp)
	return found, r.attachPlans(ctx, found)
}

func (r Reader) attachPlans(ctx context.Context, found Snapshots) error {
	var keys []workflow.RevisionKey
	for _, run := range found.Runs {
		keys = append(keys, run.RevisionKey())
	}
	plans, err := r.Plans(ctx, keys)
	if err != nil {
		return err
	}
	for runID, run := range found.Runs {
		if plan := plans[run.RevisionKey()]; plan != nil {
			run.SetPlan(plan)
		} else {
			delete(found.Runs, runID)
			found.Damaged[runID] = fmt.Errorf("read run %s: its revision is missing", runID)
		}
	}
	return nil
}

type storedRun struct {
	id                      uuid.UUID
	body                    []byte
	steps, seats, decisions []string
	asOf                    time.Time
}

func (s *storedRun) decode() (*workflow.Run, error) {
	run := &workflow.Run{ID: s.id, AsOf: s.asOf.UTC()}
	err := errors.Join(
		json.Unmarshal(s.body, run),
		decodeAll(s.steps, &run.Latest),
		decodeAll(s.seats, &run.LiveSeats),
		decodeAll(s.decisions, &run.ActiveDecisions),
	)
	for _, seat := range run.LiveSeats {
		seat.RunID = s.id
	}
	for _, decision := range run.ActiveDecisions {
		decision.RunID = s.id
	}
	slices.SortFunc(run.LiveSeats, func(a, b *workflow.Seat) int { return cmp.Compare(a.Number, b.Number) })
	slices.SortFunc(run.ActiveDecisions, func(a, b *workflow.Decision) int { return cmp.Compare(a.Number, b.Number) })
	return run, err
}

func decodeAll[T any](bodies []string, into *[]*T) error {
	for _, body := range bodies {
		item := new(T)
		if err := json.Unmarshal([]byte(body), item); err != nil {
			return err
		}
		*into = append(*into, item)
	}
	return nil
}

// weigh estimates the memory that a run's live state holds.
func weigh(run *workflow.Run) int {
	weight := 1024 + len(run.ErrorMessage) + 256*len(run.LiveSeats)
	for _, step := range run.Latest {
		weight += 768 + 256*(len(step.Given)+len(step.Tasks)+len(step.Inbox)) + len(step.Summary) + len(step.Output.Text)
	}
	for _, decision := range run.ActiveDecisions {
		weight += 512 + len(decision.Comment) + len(decision.Note)
	}
	return weight
}

// Request is the call that created a run under an idempotency key.
type Request struct {
	Key    string
	Digest string
	RunID  uuid.UUID
}

// requestsByKey takes a lock that blocks no command. That gives a repeat something to commit,
// so it waits for a synchronous standby as the call that it vouches for had to.
const requestsByKey = `
SELECT wanted, r.* FROM unnest($2::text[]) AS wanted,
LATERAL (SELECT request_digest, id FROM run WHERE space_id = $1 AND idempotency_key = wanted LIMIT 1 FOR KEY SHARE) r`

// Requests finds the calls that used these idempotency keys.
func (r Reader) Requests(ctx context.Context, keys []string) (map[string]*Request, error) {
	return keyed(ctx, r, func(rows pgx.Rows) (string, *Request, error) {
		var request Request
		err := rows.Scan(&request.Key, &request.Digest, intoID(&request.RunID))
		return request.Key, &request, err
	}, requestsByKey, keys)
}

const retriesOf = `
SELECT wanted, r.id FROM unnest($2::uuid[]) AS wanted,
LATERAL (SELECT id FROM run WHERE space_id = $1 AND retry_of = wanted LIMIT 1) r`

// Retries finds the run that retries each of these.
func (r Reader) Retries(ctx context.Context, runIDs []uuid.UUID) (map[uuid.UUID]uuid.UUID, error) {
	return keyed(ctx, r, func(rows pgx.Rows) (old, retry uuid.UUID, err error) {
		err = rows.Scan(intoID(&old), intoID(&retry))
		return old, retry, err
	}, retriesOf, runIDs)
}
