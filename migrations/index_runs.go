package migrations

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/search"
)

// indexRunsFile has the SQL of migration 14, in two parts with indexRunsMark between them.
const (
	indexRunsFile = "00014_finding_runs.sql"
	indexRunsMark = "-- The stored runs are indexed here."
	// runsAtOnce bounds the memory that the migration takes.
	runsAtOnce = 1000
)

const (
	// A run's body has its revision and title before its input and error, and a step's begins with its index, round and status.
	runsToIndex = `
SELECT space_id, id, workflow_id, ended_at, coalesce(issue_id, ''),
       coalesce(substring(body FROM '^\{"workflow":"[^"]*","revision":(\d{1,9}),')::int, 0),
       coalesce(substring(body FROM '"version":\d+,"title":("(?:[^"\\]|\\.)*")'), '""'),
       array_to_json(ARRAY(SELECT step FROM step_run WHERE run.status = 'RUNNING' AND space_id = run.space_id AND run_id = run.id AND past_round = 0
                           AND body ~ '^\{"index":\d+,"round":\d+,"status":"(READY|RUNNING|WAITING)"' ORDER BY step))::text
FROM (SELECT * FROM run WHERE (space_id, id) > ($1, $2) ORDER BY space_id, id LIMIT $3) run ORDER BY space_id, id`
	planOfRun = `SELECT plan::text FROM revision WHERE space_id = $1 AND workflow_id = $2 AND number = $3`

	fillRuns = `
UPDATE run SET terms = filled.terms, open_steps = coalesce(filled.open_steps, '{}'), span = filled.span
FROM json_to_recordset($1::json) AS filled(space_id uuid, id uuid, terms text, open_steps text[], span smallint)
WHERE run.space_id = filled.space_id AND run.id = filled.id`
	fillTerms = `INSERT INTO run_term (space_id, run_id, key) SELECT * FROM unnest($1::uuid[], $2::uuid[], $3::bytea[])`
)

// indexedRun is a row of fillRuns.
type indexedRun struct {
	SpaceID   uuid.UUID    `json:"space_id"`
	ID        uuid.UUID    `json:"id"`
	Terms     search.Terms `json:"terms"`
	OpenSteps []string     `json:"open_steps"`
	Span      *int         `json:"span"`

	revision    revisionKey
	openIndexes []int
}

type revisionKey struct {
	spaceID, workflowID uuid.UUID
	number              int
}

// indexRuns is migration 14. Folding words takes Go. A run or plan that is damaged
// is indexed by what can be read of it, so that it does not stop the upgrade.
func indexRuns(ctx context.Context, tx *sql.Tx) error {
	text, _ := files.ReadFile(indexRunsFile) // It is embedded.
	before, after, _ := strings.Cut(string(text), indexRunsMark)
	// Without these settings a batch might scan a whole table, or be compiled, each time.
	if _, err := tx.ExecContext(ctx, before+`SET LOCAL enable_seqscan = off; SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off; SET LOCAL jit = off`); err != nil {
		return err
	}
	progress, err := newProgress(ctx, tx, "indexing the stored runs for search")
	if err != nil {
		return err
	}
	for last := (&indexedRun{}); ; {
		runs, err := readRunsAfter(ctx, tx, last)
		if err != nil {
			return err
		}
		if len(runs) == 0 {
			_, err := tx.ExecContext(ctx, after)
			return err
		}
		if err := nameOpenSteps(ctx, tx, runs); err != nil {
			return err
		}
		if err := storeIndexed(ctx, tx, runs); err != nil {
			return err
		}
		last = runs[len(runs)-1]
		progress.add(len(runs))
	}
}

func readRunsAfter(ctx context.Context, tx *sql.Tx, last *indexedRun) (runs []*indexedRun, err error) {
	rows, err := tx.QueryContext(ctx, runsToIndex, last.SpaceID, last.ID, runsAtOnce)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Err(), rows.Close()) }()
	for rows.Next() {
		run := &indexedRun{}
		var endedAt *time.Time
		var issue, title string
		var quotedTitle, openIndexes []byte
		if err := rows.Scan(&run.SpaceID, &run.ID, &run.revision.workflowID, &endedAt, &issue, &run.revision.number, &quotedTitle, &openIndexes); err != nil {
			return nil, err
		}
		_ = json.Unmarshal(quotedTitle, &title)
		_ = json.Unmarshal(openIndexes, &run.openIndexes)
		run.revision.spaceID = run.SpaceID
		run.Terms = search.Join(append(search.WordTerms(title, issue), search.Revision(run.revision.workflowID, run.revision.number))...)
		if endedAt != nil {
			run.Span = new(search.SpanOf(run.ID, *endedAt))
		}
		runs = append(runs, run)
	}
	return runs, nil
}

// nameOpenSteps reads each plan that the runs need once, and holds one at a time.
func nameOpenSteps(ctx context.Context, tx *sql.Tx, runs []*indexedRun) error {
	byRevision := map[revisionKey][]*indexedRun{}
	for _, run := range runs {
		if len(run.openIndexes) > 0 {
			byRevision[run.revision] = append(byRevision[run.revision], run)
		}
	}
	for key, open := range byRevision {
		var stored []byte
		if err := tx.QueryRowContext(ctx, planOfRun, key.spaceID, key.workflowID, key.number).Scan(&stored); err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		var plan struct{ Steps []struct{ ID string } }
		_ = json.Unmarshal(stored, &plan)
		for _, run := range open {
			for _, index := range run.openIndexes {
				if index >= 0 && index < len(plan.Steps) {
					run.OpenSteps = append(run.OpenSteps, plan.Steps[index].ID)
				}
			}
		}
	}
	return nil
}

func storeIndexed(ctx context.Context, tx *sql.Tx, runs []*indexedRun) error {
	filled, err := json.Marshal(runs)
	if err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, fillRuns, string(filled)); err != nil {
		return err
	}
	var spaceIDs, runIDs []string
	var keys [][]byte
	for _, run := range runs {
		spaceID, runID := run.SpaceID.String(), run.ID.String()
		for _, key := range run.Terms.Keys() {
			spaceIDs, runIDs, keys = append(spaceIDs, spaceID), append(runIDs, runID), append(keys, []byte(key))
		}
	}
	_, err = tx.ExecContext(ctx, fillTerms, spaceIDs, runIDs, keys)
	return err
}
