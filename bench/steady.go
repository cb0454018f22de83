package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
)

const (
	// minWindows leaves room for a first, one before the snapshot, the one with it, and one after.
	minWindows = 4
	// steadyReadBack keeps verification to seconds.
	steadyReadBack = 20_000
)

func steady(ctx context.Context, l *lab) (r result, err error) {
	windows := int(l.steadyFor / l.window)
	if windows < minWindows {
		return r, fmt.Errorf("-steady must be at least %d times -window", minWindows)
	}
	q, err := newQuorate(ctx, l, 1)
	if err != nil {
		return r, err
	}
	// With none idle the tasks pass through the queue, whose dead rows an old snapshot keeps.
	q.readBack, q.noneIdle = steadyReadBack, true
	e := &entrant{system: q}
	if err := e.drive(ctx, e.newLoad(l.inFlight, l.warmUp)); err != nil {
		return r, err
	}

	held := windows / 2
	long := e.newLoad(l.inFlight, time.Duration(windows)*l.window)
	group, running := errgroup.WithContext(ctx)
	group.Go(func() error { return e.drive(running, long) })
	group.Go(func() error {
		return errors.Join(pause(running, time.Duration(held)*l.window), holdSnapshot(running, q.site.database, l.window))
	})
	if err := group.Wait(); err != nil {
		return r, err
	}
	if err := e.verify(ctx, int(e.started.Load())); err != nil {
		return r, err
	}

	rates := make([]float64, windows)
	r.Table = table{{"from", "steps/s", "to the first", "old snapshot"}}
	for i := range rates {
		from := time.Duration(i) * l.window
		rates[i] = stepsInRun * long.runsPerSecondIn(from, from+l.window)
		r.Table.add(from.String(), whole(rates[i]), times(rates[i]/rates[0]), map[int]string{held: "held", held + 1: "released"}[i])
	}
	last, recovered := rates[windows-1]/rates[0], rates[held+1]/rates[held-1]
	r.judge("Ten minutes of steady load", "the last minute within 15% of the first", math.Abs(last-1) <= 0.15, "%s", times(last))
	during := rates[held] / rates[held-1]
	r.judge("A minute with an old snapshot held", "at least 0.7× the minute before", during >= 0.7, "%s", times(during))
	r.judge("A minute with an old snapshot, then released", "full recovery: the minute after at least 0.9× the minute before", recovered >= 0.9, "%s", times(recovered))
	return r, nil
}

// holdSnapshot keeps vacuum from removing any row that dies meanwhile, as a long report or a dump would.
func holdSnapshot(ctx context.Context, d *database, length time.Duration) error {
	return pgx.BeginTxFunc(ctx, d.pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead}, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT count(*) FROM space`); err != nil {
			return err
		}
		return pause(ctx, length)
	})
}
