package main

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	idleSpaces = 1000
	// longestWait is the server's own limit, less the time that the client allows for the answer.
	longestWait = requestTimeout - 5*time.Second
)

// waitingClaims watches a server with a claim waiting in each of many idle spaces, and before that with none.
// The count is taken while they wait. Each claim also looks once, when it arrives.
func waitingClaims(ctx context.Context, l *lab) (r result, err error) {
	s, err := l.newSite(ctx, 1)
	if err != nil {
		return r, err
	}
	agents := make([]member, idleSpaces)
	for i := range agents {
		made, err := s.admin.call(`mutation($slug: String!) { createSpace(input: {slug: $slug}) { adminToken } }`, object{"slug": fmt.Sprint("space-", i)})
		if err != nil {
			return r, err
		}
		space := &site{admin: newClient(s.servers[0], made.Get("createSpace.adminToken").Str)}
		if agents[i], err = space.newAgent("worker"); err != nil {
			return r, err
		}
	}
	s.servers[0].stop()
	replica, counter, err := l.addCountedReplica(ctx, s)
	if err != nil {
		return r, err
	}
	none, err := l.watchIdle(ctx, s.database, replica, counter)
	if err != nil {
		return r, err
	}
	claims := make(chan error, 1)
	go func() {
		claims <- together(ctx, len(agents), func(_ context.Context, i int) error {
			_, err := agents[i].through(replica).call(`mutation($wait: Int!) { claimTasks(input: {waitSeconds: $wait}) { tasks { taskId } } }`, object{"wait": longestWait.Seconds()})
			return err
		})
	}()
	arrivalErr := pause(ctx, 2*settleTime)
	many, err := l.watchIdle(ctx, s.database, replica, counter)
	replica.stop() // The claims return at once.
	r.Table = table{{"waiting claims", "server's CPU", "statements a second"}}
	for i, c := range []idleCost{none, many} {
		r.Table.add(whole(i*idleSpaces), fmt.Sprintf("%.1f%%", c.serverCPU), fmt.Sprintf("%.1f", c.statementsPerSecond))
	}
	more := many.statementsPerSecond - none.statementsPerSecond
	r.judge("1,000 waiting claims in 1,000 idle spaces", "within a statement a second of having none", more < 1, "%+.1f statements", more)
	return r, errors.Join(arrivalErr, err, <-claims)
}
