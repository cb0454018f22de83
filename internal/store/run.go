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

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/workflow"
)

// runsByID is one statement, so each run's row, steps, seats and decisions come from one instant.
// It leaves them out where the caller already holds the state with the run's stamp.
const runsByID = `
SELECT wanted.n, r.stamp, changed.*, clock_timestamp(), (SELECT catalog_stamp FROM space WHERE id = $1)
FROM unnest($2::uuid[], $3::bigint[]) WITH ORDINALITY AS wanted(id, stamp, n),
LATERAL (SELECT stamp, body FROM run WHERE space_id = $1 AND id = wanted.id LIMIT 1) r
LEFT JOIN LATERAL (
    SELECT r.body,
           ARRAY(SELECT body FROM step_run WHERE space_id = $1 AND run_id = wanted.id AND past_round = 0),
           ARRAY(SELECT body FROM seat WHERE space_id = $1 AND run_id = wanted.id AND slot IS NOT NULL),
           ARRAY(SELECT body FROM decision WHERE space_id = $1 AND run_id = wanted.id AND slot IS NOT NULL),
           ARRAY(` + inboxesApart + `)
    WHERE r.stamp <> wanted.stamp OFFSET 0) changed ON true`

// noStamp stands for a run that is not cached. Real stamps are never negative.
const noStamp = -1

type stampedRun struct {
	run   *workflow.Run
	stamp int64
}

// ErrDamaged marks the error for a run that is stored but cannot be read.
var ErrDamaged = errors.New("is damaged")

func (s *Store) damaged(runID uuid.UUID, cause error) error {
	err := fmt.Errorf("%s %w: %w", id.Run.Format(runID), ErrDamaged, cause)
	s.outages.reportDamage(err)
	return err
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
	held := column(ids, func(runID uuid.UUID) stampedRun {
		if cached, found := r.store.runs.Get(inSpace[uuid.UUID]{r.spaceID, runID}); found && !r.uncached {
			return cached
		}
		return stampedRun{stamp: noStamp}
	})
	found := Snapshots{Runs: make(map[uuid.UUID]*workflow.Run, len(ids)), Damaged: map[uuid.UUID]error{}}
	var read []stampedRun
	var stored storedRun
	var ordinal int
	var catalogStamp uuid.UUID
	fields := []any{&ordinal, &stored.stamp, &stored.body, &stored.steps, &stored.seats, &stored.decisions, &stored.inboxes, &stored.asOf, intoID(&catalogStamp)}
	err := r.each(ctx, func(rows pgx.Rows) error {
		if err := rows.Scan(fields...); err != nil {
			return err
		}
		if stored.id = ids[ordinal-1]; stored.stamp == held[ordinal-1].stamp {
			run := *held[ordinal-1].run
			run.AsOf, found.Runs[run.ID] = stored.asOf.UTC(), &run
		} else if run, err := stored.decode(); err != nil {
			found.Damaged[stored.id] = r.store.damaged(stored.id, err)
		} else {
			read = append(read, stampedRun{run, stored.stamp})
		}
		return nil
	}, runsByID, ids, column(held, func(cached stampedRun) int64 { return cached.stamp }))
	if err != nil || catalogStamp == uuid.Nil {
		return found, err
	}
	found.Catalog = r.store.catalogAt(r.spaceID, catalogStamp)
	return found, r.complete(ctx, read, found)
}

// complete gives the runs that were read their plans, and remembers them.
func (r Reader) complete(ctx context.Context, read []stampedRun, found Snapshots) error {
	plans, err := r.Plans(ctx, column(read, func(s stampedRun) blueprint.RevisionKey { return s.run.RevisionKey() }))
	if err != nil {
		return err
	}
	for _, stamped := range read {
		run := stamped.run
		if err := plans[run.RevisionKey()].fit(run); err != nil {
			found.Damaged[run.ID] = r.store.damaged(run.ID, err)
			continue
		}
		found.Runs[run.ID] = run
		if !r.uncached {
			r.store.runs.Put(inSpace[uuid.UUID]{r.spaceID, run.ID}, stamped, weigh(run))
		}
	}
	return nil
}

// fit gives a run its plan, unless the plan cannot be read or lacks one of the run's steps.
func (p StoredPlan) fit(run *workflow.Run) error {
	switch {
	case p.Plan == nil:
		return cmp.Or(p.Damage, errors.New("its revision is missing"))
	case slices.ContainsFunc(run.Latest, func(step *workflow.Step) bool { return step.Index < 0 || step.Index >= len(p.Plan.Steps) }):
		return errors.New("it has a step that its plan does not")
	}
	run.SetPlan(p.Plan)
	return nil
}

type storedRun struct {
	id                               uuid.UUID
	stamp                            int64
	body                             []byte
	steps, seats, decisions, inboxes []string
	asOf                             time.Time
}

func (s *storedRun) decode() (*workflow.Run, error) {
	run := &workflow.Run{ID: s.id, AsOf: s.asOf.UTC()}
	err := errors.Join(json.Unmarshal(s.body, run), decodeAll(s.steps, &run.Latest))
	err = errors.Join(err,
		decodeAll(s.seats, &run.LiveSeats),
		decodeAll(s.decisions, &run.ActiveDecisions),
		restoreInboxes(run.Latest, s.inboxes),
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
		weight += 768 + 256*(len(step.Given)+len(step.Tasks)+len(step.Inbox)+4*len(step.Questions)) + len(step.Summary) + len(step.Output.Text)
	}
	for _, decision := range run.ActiveDecisions {
		weight += 512 + len(decision.Comment) + len(decision.Note)
	}
	return weight
}

// requestsByKey takes a row lock that blocks no command. The lock gives a repeated call something to commit,
// so the repeat waits for a synchronous standby, as the first call had to, before it reports the run.
// A redacted run has only its key's hash.
const requestsByKey = `
SELECT wanted, r.* FROM unnest($2::text[]) AS wanted,
LATERAL (SELECT request_digest, id, workflow_id, created_by FROM run WHERE space_id = $1 AND id = coalesce(
             (SELECT id FROM run WHERE space_id = $1 AND idempotency_key = wanted LIMIT 1),
             (SELECT id FROM run WHERE space_id = $1 AND idempotency_hash = sha256(convert_to(wanted, 'UTF8')) LIMIT 1))
         LIMIT 1 FOR KEY SHARE) r`

// Requests finds the calls that used these idempotency keys.
func (r Reader) Requests(ctx context.Context, keys []string) (map[string]*workflow.Request, error) {
	return keyed(ctx, r, func(rows pgx.Rows) (string, *workflow.Request, error) {
		var request workflow.Request
		err := rows.Scan(&request.Key, &request.Digest, intoID(&request.RunID), intoID(&request.WorkflowID), intoID(&request.StarterID))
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
