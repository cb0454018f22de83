package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tidwall/gjson"
)

const (
	watchStatus = `subscription($run: ID!) { runStatus(runId: $run) { status version steps { stepId status } seats(role: WATCHER) { holder { name } } } }`
	watchEvents = `subscription($run: ID!, $after: Int!) { runEvents(runId: $run, afterSeq: $after) { seq type message actor { name } } }`

	dialsAtOnce        = 16
	changesAtOnce      = 16
	gatheredInATimeout = 10_000
)

var errUndelivered = errors.New("some subscribers were not told in time")

// receipt says that a subscriber has seen its run's next change.
type receipt struct {
	run int
	at  time.Time
}

// audience is a crowd at its runs. Half watch the run, and half its events. A change seats one more watcher.
type audience struct {
	crowd
	runIDs []string
	// firstSeq is the last event of a new run. Each subscriber starts with that, or with the run as it is.
	firstSeq int
	receipts chan receipt
	delays   []time.Duration
}

func newAudience(admin *client, workflowID string, c crowd) (*audience, error) {
	runIDs, err := admin.startMany(workflowID, c.runs)
	if err != nil {
		return nil, err
	}
	run, err := admin.call(`query($id: ID!) { run(id: $id) { events { totalCount } } }`, object{"id": runIDs[0]})
	return &audience{crowd: c, runIDs: runIDs, firstSeq: int(run.Get("run.events.totalCount").Int()), receipts: make(chan receipt, c.subscribers)}, err
}

// watchesEvents alternates among neighbours, and among the subscribers of one run.
func (a *audience) watchesEvents(subscriber int) bool {
	return (subscriber/a.runs+subscriber%a.runs)%2 == 1
}

// gather returns once every subscriber has its first message. They listen until ctx ends, and a failure goes to fail.
func (a *audience) gather(ctx context.Context, fail func(error), viewers []*client) error {
	err := together(ctx, dialsAtOnce, func(_ context.Context, dialer int) error {
		for n := dialer; n < a.sockets(); n += dialsAtOnce {
			s, err := viewers[n%len(viewers)].dial(ctx)
			if err != nil {
				return err
			}
			go func() { fail(a.listen(ctx, s)) }()
			for subscriber := n * a.perSocket; subscriber < min((n+1)*a.perSocket, a.subscribers); subscriber++ {
				document, variables := watchStatus, object{"run": a.runIDs[subscriber%a.runs]}
				if a.watchesEvents(subscriber) {
					document, variables["after"] = watchEvents, a.firstSeq-1
				}
				if err := s.subscribe(ctx, subscriber, document, variables); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err != nil {
		return errors.Join(err, context.Cause(ctx))
	}
	// Each new subscription reads the database, so a large crowd takes longer to gather. That time is not measured.
	return a.collect(ctx, requestTimeout*time.Duration(1+a.subscribers/gatheredInATimeout), func(receipt) {})
}

// listen checks that each of a socket's subscribers sees each change once, in order.
func (a *audience) listen(ctx context.Context, s *socket) error {
	defer s.close()
	seen := map[int]int{}
	for {
		subscriber, data, err := s.next(ctx)
		if err != nil {
			return err
		}
		if got := a.changesIn(subscriber, data); got != seen[subscriber] {
			return fmt.Errorf("subscriber %d was due change %d, and got %s", subscriber, seen[subscriber], data.Raw)
		}
		seen[subscriber]++
		select {
		case a.receipts <- receipt{subscriber % a.runs, time.Now()}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (a *audience) changesIn(subscriber int, data gjson.Result) int {
	if a.watchesEvents(subscriber) {
		return int(data.Get("runEvents.seq").Int()) - a.firstSeq
	}
	return int(data.Get("runStatus.seats.#").Int())
}

// collect takes a receipt from every subscriber.
func (a *audience) collect(ctx context.Context, patience time.Duration, visit func(receipt)) error {
	late := time.After(patience)
	for range a.subscribers {
		select {
		case r := <-a.receipts:
			visit(r)
		case <-late:
			return errUndelivered
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

// change seats a member at every run, and notes each subscriber's delay from the moment that its run's request was sent.
func (a *audience) change(ctx context.Context, admin *client, memberID string) error {
	addSeat := prepare(`mutation($run: ID!, $holder: ID!) { addSeat(input: {runId: $run, role: WATCHER, holderId: $holder}) { created } }`)
	sent := make([]time.Time, a.runs)
	err := together(ctx, changesAtOnce, func(_ context.Context, writer int) error {
		for run := writer; run < a.runs; run += changesAtOnce {
			sent[run] = time.Now()
			if _, err := admin.post(addSeat.with(`{"run":"%s","holder":"%s"}`, a.runIDs[run], memberID)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return a.collect(ctx, requestTimeout, func(r receipt) { a.delays = append(a.delays, r.at.Sub(sent[r.run])) })
}
