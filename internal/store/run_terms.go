package store

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/quorate-project/quorate/internal/search"
	"github.com/quorate-project/quorate/internal/workflow"
)

// This file writes what runs are found by. run_find.go reads it.

func termsOf(run *workflow.Run) search.Terms {
	texts, tags := []string{run.Title, string(run.IssueID)}, []search.Term{search.Revision(run.WorkflowID, run.Revision)}
	for _, label := range run.Labels {
		texts, tags = append(texts, label.Value), append(tags, search.Label(label.Name, label.Value))
	}
	return search.Join(append(search.WordTerms(texts...), tags...)...)
}

func spanOf(run *workflow.Run) pgtype.Int2 {
	if run.EndedAt.IsZero() {
		return pgtype.Int2{}
	}
	return pgtype.Int2{Int16: int16(search.SpanOf(run.ID, run.EndedAt)), Valid: true}
}

// openStepsOf writes the IDs of a run's open steps as an array literal, since a parameter cannot be an array of arrays of differing lengths.
// No step's ID has a character that needs escaping.
func openStepsOf(run *workflow.Run) string {
	var open []string
	for _, step := range run.Latest {
		if step.Status.Open() {
			open = append(open, `"`+run.StepRun(step).StepID()+`"`)
		}
	}
	return "{" + strings.Join(open, ",") + "}"
}

// termRows are rows of run_term.
type termRows struct {
	runIDs []uuid.UUID
	keys   [][]byte
}

func (t *termRows) add(runID uuid.UUID, keys []search.Key) {
	for _, key := range keys {
		t.runIDs, t.keys = append(t.runIDs, runID), append(t.keys, []byte(key))
	}
}

const (
	insertTerms = `INSERT INTO run_term (space_id, run_id, key) SELECT $1, * FROM unnest($2::uuid[], $3::bytea[])`
	deleteTerms = `
DELETE FROM run_term USING (
    SELECT (SELECT ctid FROM run_term WHERE space_id = $1 AND key = gone.key AND run_id = gone.run_id) AS place
    FROM unnest($2::uuid[], $3::bytea[]) AS gone(run_id, key)` + everyRow + `) found
WHERE space_id = $1 AND ctid = found.place`

	termsOfRuns = `
SELECT wanted, r.terms FROM unnest($2::uuid[]) AS wanted, LATERAL (SELECT terms FROM run WHERE space_id = $1 AND id = wanted LIMIT 1) r`
)

// indexNewRuns writes the runs' rows of run_term, and returns their column of terms.
func indexNewRuns(batch *pipeline, created []*RunWrite) []string {
	var rows termRows
	stored := column(created, func(w *RunWrite) string {
		terms := termsOf(w.Run())
		rows.add(w.Run().ID, terms.Keys())
		return string(terms)
	})
	batch.add(insertTerms, rows.runIDs, rows.keys)
	return stored
}

// terms reads what runs are indexed under. Their bodies would not do, since Unicode's tables change with the version of Go.
func (r Reader) terms(ctx context.Context, runIDs []uuid.UUID) (map[uuid.UUID]search.Terms, error) {
	return keyed(ctx, r, func(rows pgx.Rows) (runID uuid.UUID, terms search.Terms, err error) {
		err = rows.Scan(intoID(&runID), (*string)(&terms))
		return runID, terms, err
	}, termsOfRuns, runIDs)
}

// unindex deletes the runs' rows of run_term, except for those of the terms that keep returns.
func unindex(batch *pipeline, indexed map[uuid.UUID]search.Terms, keep func(search.Terms) search.Terms) {
	var rows termRows
	for runID, terms := range indexed {
		kept := keep(terms).Keys()
		rows.add(runID, slices.DeleteFunc(terms.Keys(), func(key search.Key) bool { return slices.Contains(kept, key) }))
	}
	if len(rows.keys) > 0 {
		batch.add(deleteTerms, rows.runIDs, rows.keys)
	}
}
