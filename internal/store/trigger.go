package store

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
)

const statesOfTriggers = `
SELECT wanted, t.* FROM unnest($2::uuid[]) AS wanted,
LATERAL (SELECT name, secret, next_at FROM trigger_state WHERE space_id = $1 AND workflow_id = wanted OFFSET 0) t`

// TriggerStates finds the state of each workflow's triggers, by name. A trigger with no secret and no tick may have none.
func (r Reader) TriggerStates(ctx context.Context, workflowIDs []uuid.UUID) (map[uuid.UUID]map[string]blueprint.TriggerState, error) {
	found := map[uuid.UUID]map[string]blueprint.TriggerState{}
	err := r.each(ctx, func(rows pgx.Rows) error {
		var key blueprint.TriggerKey
		var state blueprint.TriggerState
		err := rows.Scan(intoID(&key.WorkflowID), &key.Name, &state.Secret, intoTime(&state.NextAt))
		if found[key.WorkflowID] == nil {
			found[key.WorkflowID] = map[string]blueprint.TriggerState{}
		}
		found[key.WorkflowID][key.Name] = state
		return err
	}, statesOfTriggers, workflowIDs)
	return found, err
}

// Trigger finds a trigger of a workflow's newest revision, or returns nil.
func (r Reader) Trigger(ctx context.Context, flow *blueprint.Workflow, name string) (*blueprint.Trigger, error) {
	plans, err := r.Plans(ctx, []blueprint.RevisionKey{flow.Newest()})
	if err != nil {
		return nil, err
	}
	stored := plans[flow.Newest()]
	if stored.Plan == nil || stored.Plan.Trigger(name) == nil {
		return nil, stored.Damage
	}
	states, err := r.TriggerStates(ctx, []uuid.UUID{flow.ID})
	return blueprint.NewTrigger(flow, stored.Plan.Trigger(name), states[flow.ID][name]), err
}

const (
	saveTriggerSecret = `
INSERT INTO trigger_state (space_id, workflow_id, name, secret) VALUES ($1, $2, $3, $4)
ON CONFLICT (space_id, workflow_id, name) DO UPDATE SET secret = excluded.secret`
	// startSchedule leaves the next tick of a schedule that has not changed, so that saving a revision loses no tick that is due.
	startSchedule = `
INSERT INTO trigger_state AS t (space_id, workflow_id, name, schedule, next_at) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (space_id, workflow_id, name) DO UPDATE SET schedule = excluded.schedule, next_at = excluded.next_at WHERE t.schedule <> excluded.schedule`
	stopSchedules = `UPDATE trigger_state SET schedule = '', next_at = NULL WHERE space_id = $1 AND workflow_id = $2 AND schedule <> '' AND name <> ALL ($3::text[])`
)

// SaveTriggerSecret replaces a trigger's secret.
func (t *CatalogTx) SaveTriggerSecret(ctx context.Context, key blueprint.TriggerKey, secret string) error {
	return t.exec(ctx, saveTriggerSecret, key.WorkflowID, key.Name, secret)
}

// SetSchedules has exactly the schedules among these triggers tick for the workflow.
func (t *CatalogTx) SetSchedules(ctx context.Context, workflowID uuid.UUID, triggers []definition.Trigger) error {
	ticking := []string{}
	for _, trigger := range triggers {
		if schedule := trigger.Schedule; schedule != nil {
			ticking = append(ticking, trigger.Name)
			if err := t.exec(ctx, startSchedule, workflowID, trigger.Name, schedule.String(), timeOrNull(schedule.After(t.Now))); err != nil {
				return err
			}
		}
	}
	return t.exec(ctx, stopSchedules, workflowID, ticking)
}

// DueSchedule is a trigger, in any space, whose tick has come.
type DueSchedule struct {
	SpaceID uuid.UUID
	blueprint.TriggerKey
}

const dueSchedules = `SELECT space_id, workflow_id, name FROM trigger_state WHERE next_at <= now() ORDER BY next_at LIMIT 2000`

// DueSchedules lists the longest overdue schedules.
func (s *Store) DueSchedules(ctx context.Context) (due []DueSchedule, err error) {
	err = s.each(ctx, s.pool, func(rows pgx.Rows) error {
		var schedule DueSchedule
		err := rows.Scan(intoID(&schedule.SpaceID), intoID(&schedule.WorkflowID), &schedule.Name)
		due = append(due, schedule)
		return err
	}, dueSchedules)
	return due, err
}

// ScheduleState is where a schedule stands.
type ScheduleState struct {
	NextAt time.Time
	// LastRunID is the last run that it started, and LastRunOpen says that this, or a retry of it, has not ended.
	LastRunID   uuid.UUID
	LastRunOpen bool
}

const (
	lockSchedules = `
SELECT wanted.*, t.*, (
    WITH RECURSIVE chain(id, ended_at) AS (
        SELECT id, ended_at FROM run WHERE space_id = $1 AND id = t.last_run_id
        UNION ALL
        SELECT retry.* FROM chain, LATERAL (SELECT id, ended_at FROM run WHERE space_id = $1 AND retry_of = chain.id LIMIT 1) retry)
    SELECT count(*) > 0 FROM chain WHERE ended_at IS NULL)
FROM unnest($2::uuid[], $3::text[]) AS wanted(workflow_id, name),
LATERAL (SELECT next_at, last_run_id FROM trigger_state WHERE space_id = $1 AND workflow_id = wanted.workflow_id AND name = wanted.name FOR UPDATE SKIP LOCKED) t`
	advanceSchedule = `UPDATE trigger_state SET next_at = $4, last_run_id = $5 WHERE space_id = $1 AND workflow_id = $2 AND name = $3`
)

// LockSchedules locks and reads schedules. It leaves out those that another transaction holds.
func (t *RunTx) LockSchedules(ctx context.Context, keys []blueprint.TriggerKey) (map[blueprint.TriggerKey]ScheduleState, error) {
	return keyed(ctx, t.Reader, func(rows pgx.Rows) (key blueprint.TriggerKey, state ScheduleState, err error) {
		err = rows.Scan(intoID(&key.WorkflowID), &key.Name, intoTime(&state.NextAt), intoID(&state.LastRunID), &state.LastRunOpen)
		return key, state, err
	}, lockSchedules,
		column(keys, func(k blueprint.TriggerKey) uuid.UUID { return k.WorkflowID }),
		column(keys, func(k blueprint.TriggerKey) string { return k.Name }))
}

const (
	runsByTriggerKey = `
SELECT wanted, k.* FROM unnest($2::text[]) AS wanted, LATERAL (SELECT run_id FROM trigger_key WHERE space_id = $1 AND key = wanted LIMIT 1 FOR KEY SHARE) k`
	insertTriggerKey = `INSERT INTO trigger_key (space_id, key, run_id, used_at) VALUES ($1, $2, $3, $4)`
)

// RunsByTriggerKey finds the runs that deliveries started. It takes a lock for the reason that Requests does.
func (t *RunTx) RunsByTriggerKey(ctx context.Context, keys []string) (map[string]uuid.UUID, error) {
	return keyed(ctx, t.Reader, func(rows pgx.Rows) (key string, runID uuid.UUID, err error) {
		err = rows.Scan(&key, intoID(&runID))
		return key, runID, err
	}, runsByTriggerKey, keys)
}

const (
	firingsOfWorkflows = `
SELECT wanted, f.* FROM unnest($2::uuid[]) AS wanted,
LATERAL (SELECT name, position, at, run_id, message FROM trigger_firing WHERE space_id = $1 AND workflow_id = wanted OFFSET 0) f ORDER BY f.position DESC`
	insertFiring = `INSERT INTO trigger_firing (space_id, workflow_id, name, position, at, run_id, message) VALUES ($1, $2, $3, $4, $5, $6, $7)`
	ofTrigger    = ` FROM trigger_firing WHERE space_id = $1 AND workflow_id = $2 AND name = $3`
	// trimFirings skips the rows that another replica is deleting, so that deliveries to one trigger do not wait for each other.
	trimFirings = `
DELETE` + ofTrigger + ` AND position = ANY (ARRAY(
    SELECT position` + ofTrigger + ` AND position <= (SELECT position` + ofTrigger + ` ORDER BY position DESC OFFSET $4 LIMIT 1) FOR UPDATE SKIP LOCKED))`
)

// Firings lists the latest firings of each workflow's triggers, by name, newest first.
func (r Reader) Firings(ctx context.Context, workflowIDs []uuid.UUID) (map[uuid.UUID]map[string][]*blueprint.Firing, error) {
	found := map[uuid.UUID]map[string][]*blueprint.Firing{}
	err := r.each(ctx, func(rows pgx.Rows) error {
		var key blueprint.TriggerKey
		var firing blueprint.Firing
		err := rows.Scan(intoID(&key.WorkflowID), &key.Name, nil, &firing.At, intoID(&firing.RunID), &firing.Message)
		if found[key.WorkflowID] == nil {
			found[key.WorkflowID] = map[string][]*blueprint.Firing{}
		}
		if byName := found[key.WorkflowID]; len(byName[key.Name]) < blueprint.FiringsKept {
			byName[key.Name] = append(byName[key.Name], &firing)
		}
		return err
	}, firingsOfWorkflows, workflowIDs)
	return found, err
}

// TriggerWrites is what a batch's ticks and deliveries change besides their runs.
type TriggerWrites struct {
	// Schedules must have been locked.
	Schedules map[blueprint.TriggerKey]ScheduleState
	// Keys have the run that each delivery started. If another transaction has used one, the commit fails as Taken.
	Keys map[string]uuid.UUID
	// Firings are oldest first.
	Firings map[blueprint.TriggerKey][]blueprint.Firing
}

// WriteTriggers returns empty writes, which Commit stores as they are by then.
func (t *RunTx) WriteTriggers() *TriggerWrites {
	w := &TriggerWrites{map[blueprint.TriggerKey]ScheduleState{}, map[string]uuid.UUID{}, map[blueprint.TriggerKey][]blueprint.Firing{}}
	t.records = append(t.records, func(batch *pipeline) {
		for key, state := range w.Schedules {
			batch.add(advanceSchedule, key.WorkflowID, key.Name, timeOrNull(state.NextAt), idOrNull(state.LastRunID))
		}
		for _, key := range slices.Sorted(maps.Keys(w.Keys)) {
			batch.add(insertTriggerKey, key, w.Keys[key], t.Now)
		}
		for key, firings := range w.Firings {
			for i, firing := range firings[max(len(firings)-blueprint.FiringsKept, 0):] {
				batch.add(insertFiring, key.WorkflowID, key.Name, id.At(t.Now, i), firing.At, idOrNull(firing.RunID), firing.Message)
			}
			batch.add(trimFirings, key.WorkflowID, key.Name, blueprint.FiringsKept)
		}
	})
	return w
}
