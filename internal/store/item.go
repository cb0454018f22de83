package store

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/quorate-project/quorate/internal/workflow"
)

const (
	upsertItems = `
INSERT INTO item (space_id, run_id, step, round, number, child_id, running, body)
SELECT $1, * FROM unnest($2::uuid[], $3::int[], $4::int[], $5::int[], $6::uuid[], $7::boolean[], $8::text[])
ON CONFLICT (space_id, run_id, step, round, number) DO UPDATE SET child_id = excluded.child_id, running = excluded.running, body = excluded.body`

	itemsOfStep = ` FROM item WHERE space_id = $1 AND run_id = wanted.run_id AND step = wanted.step AND round = wanted.round`
	stepsWanted = `unnest($2::uuid[], $3::int[], $4::int[]) AS wanted(run_id, step, round)`

	itemsByKey = `
SELECT wanted.*, i.body FROM unnest($2::uuid[], $3::int[], $4::int[], $5::int[]) AS wanted(run_id, step, round, number),
LATERAL (SELECT body` + itemsOfStep + ` AND number = wanted.number LIMIT 1) i`
	itemsOfSteps = `SELECT wanted.*, i.* FROM ` + stepsWanted + `, LATERAL (SELECT number, body` + itemsOfStep + ` ORDER BY number OFFSET 0) i`
	childPages   = `
SELECT wanted.*, i.child_id FROM ` + stepsWanted + `,
LATERAL (SELECT child_id` + itemsOfStep + ` AND number >= $5 AND number < $5 + $6 AND child_id IS NOT NULL ORDER BY number OFFSET 0) i`
)

func itemColumns(keys []workflow.ItemKey) []any {
	return append(stepColumns(column(keys, func(k workflow.ItemKey) workflow.StepRef { return k.Step })),
		column(keys, func(k workflow.ItemKey) int { return k.Number }))
}

func writeItems(batch *pipeline, items map[workflow.ItemKey]*workflow.Item) {
	if keys := slices.Collect(maps.Keys(items)); len(keys) > 0 {
		batch.add(upsertItems, append(itemColumns(keys),
			column(keys, func(k workflow.ItemKey) pgtype.UUID { return idOrNull(items[k].ChildID) }),
			column(keys, func(k workflow.ItemKey) bool { return items[k].Running() }),
			column(keys, func(k workflow.ItemKey) string { return body(items[k]) }))...)
	}
}

func scanItem(rows pgx.Rows) (workflow.ItemKey, *workflow.Item, error) {
	var item workflow.Item
	var text []byte
	err := rows.Scan(intoID(&item.Step.RunID), &item.Step.Index, &item.Step.Round, &item.Number, &text)
	if err == nil {
		err = json.Unmarshal(text, &item)
	}
	return item.ItemKey, &item, err
}

// Items finds items of workflow steps.
func (r Reader) Items(ctx context.Context, keys []workflow.ItemKey) (map[workflow.ItemKey]*workflow.Item, error) {
	return keyed(ctx, r, scanItem, itemsByKey, itemColumns(keys)...)
}

// ItemsOf lists each step run's items, in order.
func (r Reader) ItemsOf(ctx context.Context, steps []workflow.StepRef) (map[workflow.StepRef][]*workflow.Item, error) {
	found := map[workflow.StepRef][]*workflow.Item{}
	return found, r.each(ctx, func(rows pgx.Rows) error {
		key, item, err := scanItem(rows)
		found[key.Step] = append(found[key.Step], item)
		return err
	}, itemsOfSteps, stepColumns(steps)...)
}

// Children lists the children of each step run's items from a number on, in order.
func (r Reader) Children(ctx context.Context, steps []workflow.StepRef, from, limit int) (map[workflow.StepRef][]uuid.UUID, error) {
	found := map[workflow.StepRef][]uuid.UUID{}
	return found, r.each(ctx, func(rows pgx.Rows) error {
		var step workflow.StepRef
		var childID uuid.UUID
		err := rows.Scan(intoID(&step.RunID), &step.Index, &step.Round, intoID(&childID))
		found[step] = append(found[step], childID)
		return err
	}, childPages, append(stepColumns(steps), from, limit)...)
}
