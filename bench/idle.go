package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	// settleTime lets a new server finish starting.
	settleTime = 2 * time.Second
	starters   = 4
)

// reviewWithin is a workflow that waits for ana, and fails after a timeout.
func reviewWithin(timeout string) string {
	return "steps: [{step_id: review, type: review, seats: [{role: reviewer, member: ana}], timeout: " + timeout + "}]"
}

// idleCost is what a server with no callers uses. CPU is in percent of a core.
type idleCost struct {
	megabytes, serverCPU, postgresCPU, statementsPerSecond float64
}

func idle(ctx context.Context, l *lab) (r result, err error) {
	empty, err := l.emptySite(ctx)
	if err != nil {
		return r, err
	}
	waiting, err := l.siteWithWaitingRuns(ctx)
	if err != nil {
		return r, err
	}
	sites := []*site{empty, waiting}
	replicas, counters := make([]*server, len(sites)), make([]*proxy, len(sites))
	for i, s := range sites {
		if replicas[i], counters[i], err = l.addCountedReplica(ctx, s); err != nil {
			return r, err
		}
	}
	costs := make([]idleCost, len(sites))
	err = together(ctx, len(sites), func(ctx context.Context, i int) (err error) {
		costs[i], err = l.watchIdle(ctx, sites[i].database, replicas[i], counters[i])
		return err
	})
	if err != nil {
		return r, err
	}
	lateness, err := timerLateness(ctx, waiting, l.timersToMeasure)
	if err != nil {
		return r, err
	}

	r.Table = table{{"waiting runs", "memory", "server's CPU", "PostgreSQL's CPU", "statements a second"}}
	for i, count := range []int{0, l.waitingRuns} {
		c := costs[i]
		r.Table.add(whole(count), fmt.Sprintf("%.0f MB", c.megabytes), fmt.Sprintf("%.1f%%", c.serverCPU), fmt.Sprintf("%.1f%%", c.postgresCPU), fmt.Sprintf("%.1f", c.statementsPerSecond))
	}
	none, many := costs[0], costs[1]
	extraCPU := many.serverCPU + many.postgresCPU - none.serverCPU - none.postgresCPU
	r.judge("An idle server", "under 50 MB and 1% of a core", none.megabytes < 50 && none.serverCPU < 1, "%.0f MB, %.1f%%", none.megabytes, none.serverCPU)
	r.judge(whole(l.waitingRuns)+" waiting runs", "no polling work: within a statement a second and 0.5% of a core of having none",
		many.statementsPerSecond < none.statementsPerSecond+1 && extraCPU < 0.5, "%+.1f statements, %+.1f%%", many.statementsPerSecond-none.statementsPerSecond, extraCPU)
	worst := percentile(lateness, 100)
	r.judge("A timer on an idle server", "at most 250 ms late", worst <= 250*time.Millisecond, "median %s, worst %s", millis(median(lateness)), millis(worst))
	return r, nil
}

// siteWithWaitingRuns has no server left running, and nothing left for autovacuum to do.
func (l *lab) siteWithWaitingRuns(ctx context.Context) (*site, error) {
	s, err := l.newSite(ctx, 1)
	if err != nil {
		return nil, err
	}
	_, usersErr := s.newUsers("ana")
	workflowID, workflowErr := s.publish("Waiting", reviewWithin("30d"))
	if err := errors.Join(usersErr, workflowErr); err != nil {
		return nil, err
	}
	err = together(ctx, starters, func(_ context.Context, i int) error {
		_, err := s.admin.startMany(workflowID, (l.waitingRuns+i)/starters)
		return err
	})
	if err = errors.Join(err, s.admin.expectRuns(object{"status": "RUNNING"}, l.waitingRuns)); err != nil {
		return nil, err
	}
	s.servers[0].stop()
	s.servers = nil
	_, err = s.database.pool.Exec(ctx, `VACUUM ANALYZE`)
	return s, err
}

func (l *lab) watchIdle(ctx context.Context, d *database, replica *server, counter *proxy) (idleCost, error) {
	if err := pause(ctx, settleTime); err != nil {
		return idleCost{}, err
	}
	before, beforeErr := l.usageOfReplica(ctx, d, replica)
	sql := counter.count()
	if err := errors.Join(beforeErr, pause(ctx, l.idleFor)); err != nil {
		return idleCost{}, err
	}
	statements := counter.since(sql).statements
	after, afterErr := l.usageOfReplica(ctx, d, replica)
	resident, memoryErr := replica.residentBytes()
	used := after.minus(before)
	return idleCost{
		megabytes: float64(resident) / 1e6, statementsPerSecond: float64(statements) / l.idleFor.Seconds(),
		serverCPU: 100 * ratio(used.server, l.idleFor), postgresCPU: 100 * ratio(used.postgres, l.idleFor),
	}, errors.Join(afterErr, memoryErr)
}

// usageOfReplica counts, of PostgreSQL, only the processes that serve the replica.
func (l *lab) usageOfReplica(ctx context.Context, d *database, replica *server) (usage, error) {
	u, err := usageSoFar([]*server{replica}, 0)
	if err != nil || l.cluster.postmaster == 0 {
		return u, err
	}
	rows, _ := l.cluster.admin.Query(ctx, `SELECT pid FROM pg_stat_activity WHERE datname = $1 AND application_name = 'quorate'`, d.name)
	backends, err := pgx.CollectRows(rows, pgx.RowTo[int])
	for _, pid := range backends {
		if stat, err := statOf(pid); err == nil {
			u.postgres += cpuOf(stat)
		}
	}
	return u, err
}

// timerLateness lets reviews time out one at a time, and measures from each deadline until a subscriber hears.
// The short timeout is over before the server next looks for timers, which is its worst case.
func timerLateness(ctx context.Context, s *site, timers int) ([]time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout+time.Duration(timers)*time.Second)
	defer cancel()
	short, shortErr := s.publish("Short", reviewWithin("10ms"))
	long, longErr := s.publish("Long", reviewWithin("300ms"))
	if err := errors.Join(shortErr, longErr); err != nil {
		return nil, err
	}
	watcher, err := s.admin.dial(ctx)
	if err != nil {
		return nil, err
	}
	defer watcher.close()

	var lateness []time.Duration
	for i := range timers {
		started, err := s.admin.call(`mutation($workflow: ID!) { startRun(input: {workflowId: $workflow}) { run { id steps { deadlineAt } } } }`,
			object{"workflow": []string{short, long}[i%2]})
		if err != nil {
			return nil, err
		}
		deadline, err := time.Parse(time.RFC3339Nano, started.Get("startRun.run.steps.0.deadlineAt").Str)
		if err != nil {
			return nil, err
		}
		if err := watcher.subscribe(ctx, i, `subscription($run: ID!) { runStatus(runId: $run) { status } }`, object{"run": started.Get("startRun.run.id").Str}); err != nil {
			return nil, err
		}
		for failed := false; !failed; {
			_, data, err := watcher.next(ctx)
			if err != nil {
				return nil, err
			}
			failed = data.Get("runStatus.status").Str == "FAILED"
		}
		lateness = append(lateness, time.Since(deadline))
	}
	return lateness, nil
}
