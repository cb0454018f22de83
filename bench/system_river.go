package main

import (
	"context"
	"strconv"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

type stepJob struct{ value }

func (stepJob) Kind() string { return "step" }

// chain is River, running in this process. A run is three jobs: each completes and inserts the next in one transaction.
type chain struct {
	river.WorkerDefaults[stepJob]
	database *database
	pool     *pgxpool.Pool
	client   *river.Client[pgx.Tx]
	arrivals
}

func enterRiver(ctx context.Context, l *lab) (_ *entrant, err error) {
	c := &chain{}
	if c.database, err = l.newDatabase(ctx); err != nil {
		return nil, err
	}
	if c.pool, err = pgxpool.New(ctx, c.database.urlWith(map[string]string{"pool_max_conns": strconv.Itoa(l.rivalPool)})); err != nil {
		return nil, err
	}
	l.onClose(c.pool.Close)
	migrator, err := rivermigrate.New(riverpgxv5.New(c.pool), &rivermigrate.Config{Logger: rivalLogger()})
	if err != nil {
		return nil, err
	}
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return nil, err
	}
	workers := river.NewWorkers()
	river.AddWorker(workers, c)
	c.client, err = river.NewClient(riverpgxv5.New(c.pool), &river.Config{
		Workers: workers, Logger: rivalLogger(), FetchCooldown: rivalPoll, FetchPollInterval: rivalPoll,
		Queues: map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 2 * l.inFlight}},
	})
	return &entrant{label: "River, chained jobs", system: c}, err
}

// Work does one step.
func (c *chain) Work(ctx context.Context, job *river.Job[stepJob]) error {
	output := job.Args.next()
	if err := river.RecordOutput(ctx, output); err != nil {
		return err
	}
	err := pgx.BeginFunc(ctx, c.pool, func(tx pgx.Tx) error {
		_, err := river.JobCompleteTx[*riverpgxv5.Driver](ctx, tx, job)
		if err == nil && !output.final() {
			_, err = c.client.InsertTx(ctx, tx, stepJob{output}, nil)
		}
		return err
	})
	if err == nil {
		c.announce(output)
	}
	return err
}

func (c *chain) wake(ctx context.Context) (func(), error) {
	return func() { _ = c.client.Stop(context.WithoutCancel(ctx)) }, c.client.Start(ctx)
}

func (c *chain) drive(ctx context.Context, l *load) error {
	return l.eachRun(ctx, func(ctx context.Context, _ int, input value) error {
		arrived := c.expect(input)
		if _, err := c.client.Insert(ctx, stepJob{input}, nil); err != nil {
			return err
		}
		return await(ctx, arrived)
	})
}

func (c *chain) verify(ctx context.Context, runs int) error {
	return verifySteps(ctx, c.database, runs, `SELECT (metadata -> 'output' ->> 'n')::bigint AS n, state = 'completed' AS done FROM river_job`)
}
