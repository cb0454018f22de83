package main

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	maxBytesEach = 60_000
	// maxBytesEachOfMany is for the largest crowd, in which the replica's fixed costs count for little.
	maxBytesEachOfMany = 20_000
	maxDelay           = 100 * time.Millisecond
)

// crowd is a way to arrange subscribers.
type crowd struct{ subscribers, runs, perSocket int }

// delivery is what a crowd cost.
type delivery struct {
	delays              []time.Duration
	expected            int
	statementsPerChange float64
	// pollingPerChange is how many of those an idle replica would have run in the same time.
	pollingPerChange float64
	bytesEach        int
}

func subscriptions(ctx context.Context, l *lab) (r result, err error) {
	s, err := l.newSite(ctx, 1)
	if err != nil {
		return r, err
	}
	handles := make([]string, l.changes)
	for i := range handles {
		handles[i] = fmt.Sprint("watcher-", i)
	}
	watchers, usersErr := s.newUsers(handles...)
	_, agentErr := s.newAgent("worker")
	workflowID, workflowErr := s.publish("Three steps", threeSteps)
	if err := errors.Join(usersErr, agentErr, workflowErr); err != nil {
		return r, err
	}

	// Each full crowd follows a tenth of it on the same number of runs, to show what the statements grow with.
	tenth, runs := max(l.subscriptions/10, 1), min(l.spreadOver, l.subscriptions)
	crowds := []crowd{
		{tenth, 1, l.perSocket}, {l.subscriptions, 1, l.perSocket},
		{max(tenth, runs), runs, l.perSocket}, {l.subscriptions, runs, l.perSocket},
		{l.subscriptions, 1, 1}, {l.manySubscriptions, 1, l.perSocket},
	}
	costs := make([]delivery, len(crowds))
	r.Table = table{{"subscriptions", "runs", "connections", "delivered", "statements a change", "KB each", "p50 delay", "p99 delay"}}
	for i, c := range crowds {
		if costs[i], err = l.measureCrowd(ctx, s, workflowID, watchers, c); err != nil {
			return r, err
		}
		cost := costs[i]
		r.Table.add(whole(c.subscribers), whole(c.runs), whole(c.sockets()), whole(len(cost.delays))+" of "+whole(cost.expected),
			fmt.Sprintf("%.1f", cost.statementsPerChange), whole(cost.bytesEach/1000), millis(median(cost.delays)), millis(percentile(cost.delays, 99)))
	}
	for i, where := range []string{"on one run", "over " + whole(runs) + " runs"} {
		few, all := costs[2*i], costs[2*i+1]
		complete, flat := len(all.delays) == all.expected, all.statementsPerChange-all.pollingPerChange <= 2*few.statementsPerChange
		r.judge(whole(l.subscriptions)+" subscriptions "+where, "all delivered; statements grow with the changes, not the subscribers; under 60 KB each",
			complete && flat && all.bytesEach < maxBytesEach, "%.0f%%; %.1f a change, against %.1f for a tenth of them; %d KB",
			float64(100*len(all.delays)/all.expected), all.statementsPerChange, few.statementsPerChange, all.bytesEach/1000)
	}
	delay, many := percentile(costs[1].delays, 99), costs[len(costs)-1]
	r.judge("A change to a run with "+whole(l.subscriptions)+" subscribers", "p99 delay under 100 ms", delay < maxDelay, "%s", millis(delay))
	r.judge(whole(l.manySubscriptions)+" subscriptions on one replica, "+whole(l.perSocket)+" to a socket", "all delivered; under 20 KB each",
		len(many.delays) == many.expected && many.bytesEach < maxBytesEachOfMany, "%d%%; %d KB", 100*len(many.delays)/many.expected, many.bytesEach/1000)
	return r, nil
}

func (c crowd) sockets() int { return (c.subscribers + c.perSocket - 1) / c.perSocket }

// measureCrowd subscribes on a new replica and makes the changes through another, so that what the first does is all for its subscribers.
func (l *lab) measureCrowd(ctx context.Context, s *site, workflowID string, watchers []member, c crowd) (d delivery, err error) {
	replica, counter, err := l.addCountedReplica(ctx, s)
	if err != nil {
		return d, err
	}
	defer replica.stop()
	a, err := newAudience(s.admin, workflowID, c)
	if err != nil {
		return d, err
	}
	emptyBytes, err := replica.residentBytes()
	if err != nil {
		return d, err
	}
	listening, hangUp := context.WithCancelCause(ctx)
	defer hangUp(nil)
	viewers := make([]*client, len(watchers))
	for i, watcher := range watchers {
		viewers[i] = watcher.through(replica)
	}
	if err := a.gather(listening, hangUp, viewers); err != nil {
		return d, err
	}

	before := counter.count()
	if err := pause(ctx, time.Second); err != nil {
		return d, err
	}
	idlePerSecond := float64(counter.since(before).statements)
	before, began := counter.count(), time.Now()
	for _, watcher := range watchers {
		if err := a.change(listening, s.admin, watcher.id); errors.Is(err, errUndelivered) && len(a.delays) > 0 {
			break
		} else if err != nil {
			return d, err
		}
	}
	statements, polling := float64(counter.since(before).statements), idlePerSecond*time.Since(began).Seconds()
	changes := float64(c.runs * len(watchers))
	fullBytes, err := replica.residentBytes()
	return delivery{
		delays: a.delays, expected: c.subscribers * len(watchers),
		statementsPerChange: statements / changes, pollingPerChange: polling / changes,
		bytesEach: (fullBytes - emptyBytes) / c.subscribers,
	}, err
}
