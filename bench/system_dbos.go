package main

import (
	"context"
	"fmt"
	"log/slog"
	"strconv"
	"time"

	"github.com/dbos-inc/dbos-transact-golang/dbos"
)

const (
	// rivalPoll is how often DBOS's queue and River look for work. Both default to far longer.
	rivalPoll = time.Millisecond
	// resultPoll applies only once a queued workflow's function has returned, so that waiting adds no load.
	resultPoll = 100 * time.Microsecond
)

// rivalLogger is silent, since stopping between rounds logs errors. Real ones fail a run or its verification.
func rivalLogger() *slog.Logger { return slog.New(slog.DiscardHandler) }

// transact is DBOS Transact, running in this process.
type transact struct {
	database *database
	poolSize int
	queued   bool
	arrivals

	runtime dbos.Context
	options []dbos.WorkflowOption
}

func enterDBOS(ctx context.Context, l *lab, queued bool) (*entrant, error) {
	d, err := l.newDatabase(ctx)
	e := &entrant{label: "DBOS, direct", system: &transact{database: d, poolSize: l.rivalPool, queued: queued}}
	if queued {
		e.label = "DBOS, through its queue"
	}
	return e, err
}

func (t *transact) workflow(ctx dbos.Context, v value) (_ value, err error) {
	for range stepsInRun {
		input := v
		if v, err = dbos.RunAsStep(ctx, func(context.Context) (value, error) { return input.next(), nil }); err != nil {
			return v, err
		}
	}
	t.announce(v)
	return v, nil
}

func (t *transact) wake(ctx context.Context) (rest func(), err error) {
	t.runtime, err = dbos.NewContext(ctx, dbos.Config{
		AppName: "bench", ApplicationVersion: "1", Logger: rivalLogger(),
		DatabaseURL: t.database.urlWith(map[string]string{"pool_max_conns": strconv.Itoa(t.poolSize)}),
	})
	if err != nil {
		return nil, err
	}
	rest = func() { _ = dbos.Shutdown(t.runtime, 10*time.Second) }
	dbos.RegisterWorkflow(t.runtime, t.workflow)
	if t.queued {
		var queue dbos.Queue
		queue, err = dbos.RegisterQueue(t.runtime, "runs", dbos.WithQueueBasePollingInterval(rivalPoll))
		t.options = []dbos.WorkflowOption{dbos.WithQueue(queue)}
	}
	if err == nil {
		err = dbos.Launch(t.runtime)
	}
	if err != nil {
		rest()
	}
	return rest, err
}

func (t *transact) drive(ctx context.Context, l *load) error {
	return l.eachRun(ctx, func(ctx context.Context, _ int, input value) error {
		var arrived <-chan struct{}
		if t.queued {
			arrived = t.expect(input)
		}
		handle, err := dbos.RunWorkflow(t.runtime, t.workflow, input, t.options...)
		if err == nil && t.queued {
			err = await(ctx, arrived)
		}
		if err != nil {
			return err
		}
		output, err := handle.GetResult(dbos.WithHandlePollingInterval(resultPoll))
		if err == nil && output.N != input.N+stepsInRun {
			err = fmt.Errorf("the run with input %d returned %d", input.N, output.N)
		}
		return err
	})
}

func (t *transact) verify(ctx context.Context, runs int) error {
	return verifySteps(ctx, t.database, runs, `
		SELECT (convert_from(decode(step.output, 'base64'), 'UTF8')::json ->> 'n')::bigint AS n,
		       run.status = 'SUCCESS' AS done
		FROM dbos.operation_outputs step JOIN dbos.workflow_status run USING (workflow_uuid)`)
}

// verifySteps checks that a query for each stored step's output, n, finds the outputs of these runs once each, all done.
func verifySteps(ctx context.Context, d *database, runs int, steps string) error {
	var stored, right int
	err := d.pool.QueryRow(ctx, `
		SELECT count(*), count(DISTINCT n) FILTER (WHERE done AND n / 10 BETWEEN 1 AND $1 AND n % 10 BETWEEN 1 AND $2)
		FROM (`+steps+`) step`, runs, stepsInRun).Scan(&stored, &right)
	if want := runs * stepsInRun; err == nil && (stored != want || right != want) {
		err = fmt.Errorf("%d steps are stored and %d are right, of %d", stored, right, want)
	}
	return err
}
