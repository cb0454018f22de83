package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	seedRuns = 1000
	// copyGap is how much older each copy of the seed is than the next.
	copyGap = time.Hour
	// epic is the one issue that the copies share.
	epic = "EPIC-1"
	// seedSerial begins the number in each title of the seed. In a copy it is the copy's age, so that each run is found by a number of its own.
	seedSerial = "000"
)

// archive is a site with many runs: a varied seed made through the API, and older copies of it made with SQL.
type archive struct {
	*site
	// ana may read every run. The others are restricted: see restrict.
	ana, nonReader, starter, guest member
	// middle is a time that half of the runs precede.
	middle time.Time
}

func (l *lab) newArchive(ctx context.Context, runs int) (*archive, error) {
	s, err := l.newSite(ctx, 1)
	if err != nil {
		return nil, err
	}
	copies := max(runs/seedRuns, 2) - 1
	a := &archive{site: s, middle: time.Now().Add(-time.Duration(copies)*copyGap/2 - copyGap/4)}
	if err := a.seed(); err != nil {
		return nil, err
	}
	if err := a.multiply(ctx, copies); err != nil {
		return nil, err
	}
	return a, a.admin.expectRuns(nil, (copies+1)*seedRuns)
}

// The seed's titles read like "Invoice 000042 for Müller", and each run has a region as a label.
var (
	documents = []string{"Invoice", "Invoice", "Refund", "Order"}
	regions   = []string{"north", "south", "east", "west", "overseas"}
	customers = []string{"Acme", "Müller", "Globex", "Initech", "Umbrella", "Hooli", "Stark", "Wayne", "Wonka", "Tyrell"}
)

// seedKind is a workflow of the seed, and what happens to its runs.
type seedKind struct {
	key, step string
	// weight is its share of the runs, in twentieths.
	weight int
	hold   bool
	then   func(runID string) error
}

func (a *archive) seed() error {
	users, usersErr := a.newUsers("ana", "ben", "cleo", "dana", "guest", "non-reader")
	worker, agentErr := a.newAgent("worker")
	if err := errors.Join(usersErr, agentErr); err != nil {
		return err
	}
	a.ana, a.starter, a.guest, a.nonReader = users[0], users[3], users[4], users[5]
	const task, review = `{step_id: task, target: worker, prompt: Do it.}`, `{step_id: review, type: review, seats: [{role: reviewer, member: ana}]}`
	var deck []seedKind
	for _, kind := range []seedKind{
		{key: "routine", step: task, weight: 11},
		{key: "approved", step: review, weight: 2, then: func(run string) error { return a.ana.decide(run, "APPROVED") }},
		{key: "rejected", step: review, weight: 1, then: func(run string) error { return a.ana.decide(run, "REJECTED") }},
		{key: "canceled", step: review, weight: 1, then: func(run string) error {
			_, err := a.admin.call(`mutation($run: ID!) { cancelRun(input: {runId: $run}) { run { id } } }`, object{"run": run})
			return err
		}},
		{key: "open", step: review, weight: 2},
		{key: "manual", step: `{step_id: task, type: human_task, target: ana, prompt: Do it.}`, weight: 1},
		{key: "unassigned", step: `{step_id: task, prompt: Do it.}`, weight: 1},
		{key: "held", step: task, weight: 1, hold: true},
	} {
		if _, err := a.publish(kind.key, "steps: ["+kind.step+"]"); err != nil {
			return err
		}
		for range kind.weight {
			deck = append(deck, kind)
		}
	}

	random := rand.New(rand.NewPCG(1, 1))
	for batch := range seedRuns / len(deck) {
		if batch == 10 {
			if _, err := a.admin.call(`mutation { updateWorkflow(input: {workflowId: "routine", expectedRevision: 1, description: "Again."}) { __typename } }`, nil); err != nil {
				return err
			}
		}
		random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		inputs := make([]object, len(deck))
		for i, kind := range deck {
			inputs[i] = object{"workflowId": kind.key, "hold": kind.hold, "issueId": fmt.Sprint("BUG-", random.IntN(seedRuns/4))}
			inputs[i]["title"] = fmt.Sprintf("%s %s%03d for %s", documents[i%len(documents)], seedSerial, batch*len(deck)+i, customers[batch%len(customers)])
			inputs[i]["labels"] = []object{{"name": "region", "value": regions[i%len(regions)]}}
			if i%10 == 0 {
				inputs[i]["issueId"] = epic
			}
		}
		starter := users[1+batch%3] // Ana starts none.
		if batch == 0 {
			starter = a.guest
		}
		runIDs, err := starter.startAll(inputs)
		for i := 0; err == nil && i < len(deck); i++ {
			if deck[i].then != nil {
				err = deck[i].then(runIDs[i])
			}
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(worker.doAllTasks(), a.restrict())
}

// restrict leaves ana as the only reader of three workflows, and makes the guest one.
func (a *archive) restrict() error {
	_, err := a.admin.call(`mutation {
		ana: updateMember(input: {memberId: "ana", groups: ["staff"]}) { __typename }
		guest: updateMember(input: {memberId: "guest", guest: true}) { __typename }
		routine: setWorkflowAccess(input: {workflowId: "routine", readers: ["staff"]}) { __typename }
		approved: setWorkflowAccess(input: {workflowId: "approved", readers: ["staff"]}) { __typename }
		unassigned: setWorkflowAccess(input: {workflowId: "unassigned", readers: ["staff"]}) { __typename }
	}`, nil)
	return err
}

// multiply copies the rows that lists and their runs' pages read.
func (a *archive) multiply(ctx context.Context, copies int) error {
	tables := []string{"run", "step_run", "seat", "decision", "inbox", "run_member", "run_term"}
	err := together(ctx, len(tables), func(ctx context.Context, i int) error {
		table := tables[i]
		rows, _ := a.database.pool.Query(ctx, `SELECT attname FROM pg_attribute WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum`, table)
		columns, err := pgx.CollectRows(rows, pgx.RowTo[string])
		if err != nil {
			return err
		}
		for i, column := range columns {
			columns[i] = copiedColumn(column)
		}
		onConflict := ""
		if table == "run_term" {
			onConflict = ` ON CONFLICT DO NOTHING` // A copy's number may begin as its issue's does.
		}
		for _, statement := range []string{
			// Skipping the log makes the copy quick, and changes nothing for reads.
			`ALTER TABLE ` + table + ` SET UNLOGGED, SET (autovacuum_enabled = false)`,
			fmt.Sprintf(`WITH seed AS MATERIALIZED (SELECT * FROM %[1]s) INSERT INTO %[1]s SELECT copy.* FROM generate_series(%d, 1, -1) AS age, LATERAL (SELECT %s FROM seed OFFSET 0) copy%s`,
				table, copies, strings.Join(columns, ", "), onConflict),
		} {
			if _, err := a.database.pool.Exec(ctx, statement); err != nil {
				return fmt.Errorf("multiply %s: %w", table, err)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	// While any copy is still open, a vacuum cannot mark the others' pages as visible to all.
	return together(ctx, len(tables), func(ctx context.Context, i int) error {
		_, err := a.database.pool.Exec(ctx, `VACUUM ANALYZE `+tables[i])
		return err
	})
}

// copiedColumn is a column's value in the copy of a given age. A run's ID starts with its creation time in milliseconds.
func copiedColumn(name string) string {
	const copySerial = `to_char(age % 1000, 'FM000')`
	quoted := pgx.Identifier{name}.Sanitize()
	switch name {
	case "id", "position", "run_id":
		return fmt.Sprintf(`encode(substr(int8send(('x' || encode(substr(uuid_send(%[1]s), 1, 6), 'hex'))::bit(48)::bigint - age * %[2]d::bigint), 3)
			|| substr(uuid_send(%[1]s), 7), 'hex')::uuid`, quoted, copyGap.Milliseconds())
	case "since", "decided_at", "ended_at":
		return fmt.Sprintf(`%s - age * interval '%d ms'`, quoted, copyGap.Milliseconds())
	case "terms":
		return `replace(terms, ' ` + seedSerial + `', ' ' || ` + copySerial + `)`
	case "key":
		// A key of run_term is one byte and then the beginning of a word.
		return `CASE substr(key, 2, 3) WHEN '` + seedSerial + `' THEN overlay(key PLACING convert_to(` + copySerial + `, 'UTF8') FROM 2) ELSE key END`
	case "issue_id":
		return `CASE issue_id WHEN '` + epic + `' THEN issue_id ELSE issue_id || '-' || age END`
	}
	return quoted
}
