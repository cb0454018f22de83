package main

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"
)

// leadIn is unmeasured load at the start of each round, which refills pools and caches.
const leadIn = 300 * time.Millisecond

// system executes runs.
type system interface {
	// wake starts what the system polls with, and rest stops it, so that it takes nothing from the others' rounds.
	wake(ctx context.Context) (rest func(), err error)
	drive(ctx context.Context, l *load) error
	// verify checks that the database holds this many runs, all of them done right.
	verify(ctx context.Context, runs int) error
}

// entrant is a system in a race, and what its rounds measured.
type entrant struct {
	key, label string
	system
	servers []*server

	started atomic.Int64
	rounds  []*load
	cpu     usage
}

func (e *entrant) newLoad(inFlight int, length time.Duration) *load {
	return &load{inFlight: inFlight, length: length, began: time.Now(), started: &e.started}
}

// race warms each entrant up, gives them rounds in turn, and verifies what they stored.
func (l *lab) race(ctx context.Context, entrants []*entrant, inFlight int, length time.Duration) error {
	for round := range l.rounds {
		for turn := range entrants {
			e, warmUp := entrants[(round+turn)%len(entrants)], min(leadIn, l.warmUp)
			if round == 0 {
				warmUp = l.warmUp
			}
			if err := l.playRound(ctx, e, inFlight, warmUp, length); err != nil {
				return fmt.Errorf("%s: %w", e.label, err)
			}
		}
	}
	return together(ctx, len(entrants), func(ctx context.Context, i int) error {
		if err := entrants[i].verify(ctx, int(entrants[i].started.Load())); err != nil {
			return fmt.Errorf("%s: %w", entrants[i].label, err)
		}
		return nil
	})
}

func (l *lab) playRound(ctx context.Context, e *entrant, inFlight int, warmUp, length time.Duration) error {
	rest, err := e.wake(ctx)
	if err != nil {
		return err
	}
	defer rest()
	if err := e.drive(ctx, e.newLoad(inFlight, warmUp)); err != nil {
		return err
	}
	before, err := usageSoFar(e.servers, l.cluster.postmaster)
	if err != nil {
		return err
	}
	round := e.newLoad(inFlight, length)
	if err := e.drive(ctx, round); err != nil {
		return err
	}
	if len(round.finishes) == 0 {
		return errors.New("the round was too short for any run")
	}
	after, err := usageSoFar(e.servers, l.cluster.postmaster)
	e.rounds, e.cpu = append(e.rounds, round), e.cpu.plus(after.minus(before))
	return err
}

// rate is the units of work a second, where a run has perRun of them.
func (e *entrant) rate(perRun int) spread {
	var rates []float64
	for _, round := range e.rounds {
		rates = append(rates, float64(perRun)*round.runsPerSecond())
	}
	return spreadOf(rates)
}

// rateTable lists each entrant's rate and its CPU for one unit of work.
func rateTable(entrants []*entrant, unit string, perRun int) table {
	t := table{{"system", unit + "s/s", "range", "CPU µs a " + unit, "harness", "server", "PostgreSQL"}}
	for _, e := range entrants {
		units := 0
		for _, round := range e.rounds {
			units += perRun * len(round.finishes)
		}
		each := func(cpu time.Duration) string {
			if cpu == 0 {
				return "–"
			}
			return whole(ratio(cpu, time.Microsecond) / float64(units))
		}
		rate := e.rate(perRun)
		t.add(e.label, whole(rate.Median), rate.span(),
			each(e.cpu.harness+e.cpu.server+e.cpu.postgres), each(e.cpu.harness), each(e.cpu.server), each(e.cpu.postgres))
	}
	return t
}

// addColumn puts one more cell in each entrant's row.
func (t table) addColumn(header string, cell func(row int) string) {
	t[0] = append(t[0], header)
	for i := range t[1:] {
		t[i+1] = append(t[i+1], cell(i))
	}
}
