package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// The systems, as -systems names them.
const (
	keySingle      = "single"
	keyBatched     = "batched"
	keySingleBusy  = "single-busy"
	keyBatchedBusy = "batched-busy"
	keyDBOSDirect  = "dbos"
	keyDBOSQueue   = "dbos-queue"
	keyRiver       = "river"
)

func systemKeys() []string {
	return []string{keySingle, keyBatched, keySingleBusy, keyBatchedBusy, keyDBOSDirect, keyDBOSQueue, keyRiver}
}

// enter sets up those of the systems that -systems allows, each in a database of its own.
func (l *lab) enter(ctx context.Context, replicas int, keys ...string) ([]*entrant, error) {
	var entrants []*entrant
	for _, key := range keys {
		if l.systems != nil && !slices.Contains(l.systems, key) {
			continue
		}
		var e *entrant
		var err error
		switch key {
		case keySingle, keyBatched, keySingleBusy, keyBatchedBusy:
			e, err = enterQuorate(ctx, l, replicas, key)
		case keyDBOSDirect, keyDBOSQueue:
			e, err = enterDBOS(ctx, l, key == keyDBOSQueue)
		case keyRiver:
			e, err = enterRiver(ctx, l)
		}
		if err != nil {
			return nil, fmt.Errorf("set up %s: %w", key, err)
		}
		e.key = key
		entrants = append(entrants, e)
	}
	if entrants == nil {
		return nil, errors.New("-systems leaves this scenario nothing to measure")
	}
	return entrants, nil
}

func find(entrants []*entrant, key string) *entrant {
	for _, e := range entrants {
		if e.key == key {
			return e
		}
	}
	return nil
}

func throughput(ctx context.Context, l *lab) (r result, err error) {
	entrants, err := l.enter(ctx, 1, systemKeys()...)
	if err != nil {
		return r, err
	}
	if err := l.race(ctx, entrants, l.inFlight, l.round); err != nil {
		return r, err
	}
	r.Table = rateTable(entrants, "step", stepsInRun)
	for _, e := range entrants {
		r.Bars = append(r.Bars, bar{e.label, e.servers != nil, e.rate(stepsInRun)})
	}
	baseline := find(entrants, keyDBOSDirect)
	if baseline == nil {
		return r, nil
	}
	against := func(e *entrant) float64 { return e.rate(1).Median / baseline.rate(1).Median }
	r.Table.addColumn("to DBOS direct", func(row int) string { return times(against(entrants[row])) })
	for _, target := range []struct {
		key, work string
		least     float64
	}{
		{keySingle, "Three-step runs, a request for each start, claim and completion", 2},
		{keySingleBusy, "The same with no worker idle", 1.6},
		{keyBatched, "Three-step runs with `startRuns` and `completeTasks`", 5},
		{keyBatchedBusy, "The same batches with no worker idle", 4},
	} {
		if e := find(entrants, target.key); e != nil {
			r.judge(target.work, fmt.Sprintf("%g× DBOS direct", target.least), against(e) >= target.least, "%s", times(against(e)))
		}
	}
	return r, nil
}

func alone(ctx context.Context, l *lab) (r result, err error) {
	entrants, err := l.enter(ctx, 1, keySingle, keySingleBusy, keyDBOSDirect, keyDBOSQueue, keyRiver)
	if err != nil {
		return r, err
	}
	if err := l.race(ctx, entrants, 1, l.round/5); err != nil {
		return r, err
	}
	r.Table = table{{"system", "p50", "range of the rounds' p50", "p99"}}
	p50 := map[string]time.Duration{}
	for _, e := range entrants {
		var all, medians []time.Duration
		for _, round := range e.rounds {
			all, medians = append(all, round.gaps()...), append(medians, median(round.gaps()))
		}
		p50[e.key] = median(all)
		r.Table.add(e.label, millis(median(all)), millis(slices.Min(medians))+" to "+millis(slices.Max(medians)), millis(percentile(all, 99)))
	}
	if ours, theirs := p50[keySingleBusy], p50[keyDBOSQueue]; ours > 0 && theirs > 0 {
		r.judge("One such run alone, with one worker", "p50 no worse than DBOS through its queue", ours <= theirs, "%s its time", times(ratio(ours, theirs)))
	}
	return r, nil
}

func replicas(ctx context.Context, l *lab) (r result, err error) {
	one, err := l.enter(ctx, 1, keySingle, keyBatched)
	if err != nil {
		return r, err
	}
	two, err := l.enter(ctx, 2, keySingle, keyBatched)
	if err != nil {
		return r, err
	}
	entrants := slices.Concat(one, two)
	if err := l.race(ctx, entrants, l.inFlight, l.round/2); err != nil {
		return r, err
	}
	r.Table = rateTable(entrants, "step", stepsInRun)
	r.Table.addColumn("replicas", func(row int) string { return whole(len(entrants[row].servers)) })
	r.Table.addColumn("to one replica", func(row int) string {
		return times(entrants[row].rate(1).Median / one[row%len(one)].rate(1).Median)
	})
	return r, nil
}
