package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
)

// requestsInRound is how many requests a wide case gets in each round.
const requestsInRound = 100

// wideCase is one kind of request at two sizes.
type wideCase struct {
	work         string
	small, large int
	// setUp makes the members and workflow for a size, and returns what readies each round.
	setUp func(s *site, size int) (ready func() (wideRound, error), err error)
}

// wideRound is the requests that are measured, and the runs that they act on.
type wideRound struct {
	requests []probe
	runIDs   []string
}

// width compares the CPU of a request in a wide run with that in one a tenth as wide.
func width(ctx context.Context, l *lab) (r result, err error) {
	r.Table = table{{"request", "size", "server's CPU", "PostgreSQL's CPU", "ratio"}}
	for _, c := range []wideCase{
		{"A heartbeat among parallel steps", 50, 500, amongParallelSteps(false)},
		{"A completion among parallel steps", 50, 500, amongParallelSteps(true)},
		{"A vote among seats", 100, 1000, voteAmongSeats},
		{"A start that casts 3 from a group", 500, 5000, castFromGroup},
	} {
		used, err := l.measureWide(ctx, c)
		if err != nil {
			return r, fmt.Errorf("%s: %w", c.work, err)
		}
		each := func(small, large time.Duration) string {
			count := time.Duration(l.rounds * requestsInRound)
			return millis(small/count) + " → " + millis(large/count)
		}
		slower := ratio(used[1].server+used[1].postgres, used[0].server+used[0].postgres)
		r.Table.add(c.work, whole(c.small)+" → "+whole(c.large), each(used[0].server, used[1].server), each(used[0].postgres, used[1].postgres), times(slower))
		r.judge(fmt.Sprintf("%s, %s against %s", c.work, whole(c.large), whole(c.small)), "within 2× the CPU", slower <= 2, "%s", times(slower))
	}
	return r, nil
}

// measureWide gives the two sizes rounds in turn, after one each that is not counted.
func (l *lab) measureWide(ctx context.Context, c wideCase) (used [2]usage, err error) {
	s, err := l.newSite(ctx, 1)
	if err != nil {
		return used, err
	}
	defer s.servers[0].stop()
	small, smallErr := c.setUp(s, c.small)
	large, largeErr := c.setUp(s, c.large)
	err = errors.Join(smallErr, largeErr)
	for round := -1; round < l.rounds && err == nil; round++ {
		for i, ready := range []func() (wideRound, error){small, large} {
			cpu, roundErr := l.playWide(s, ready)
			if err = errors.Join(err, roundErr, ctx.Err()); round >= 0 {
				used[i] = used[i].plus(cpu)
			}
		}
	}
	return used, err
}

func (l *lab) playWide(s *site, ready func() (wideRound, error)) (usage, error) {
	round, err := ready()
	if err != nil {
		return usage{}, err
	}
	before, beforeErr := usageSoFar(s.servers, l.cluster.postmaster)
	for _, request := range round.requests {
		if _, err := request(); err != nil {
			return usage{}, err
		}
	}
	after, afterErr := usageSoFar(s.servers, l.cluster.postmaster)
	for _, runID := range round.runIDs {
		if _, err := s.admin.call(`mutation($id: ID!) { cancelRun(input: {runId: $id}) { __typename } }`, object{"id": runID}); err != nil {
			return usage{}, err
		}
	}
	return after.minus(before), errors.Join(beforeErr, afterErr)
}

// amongParallelSteps claims every step of each run, and then acts on a tenth of them.
func amongParallelSteps(complete bool) func(*site, int) (func() (wideRound, error), error) {
	request := prepare(`mutation($id: String!) { heartbeatTask(input: {taskRunId: $id}) { leaseExpiresAt } }`)
	if complete {
		request = prepare(`mutation($id: String!) { completeTask(input: {taskRunId: $id, output: 1}) { stepRun { status } } }`)
	}
	return func(s *site, steps int) (func() (wideRound, error), error) {
		name := fmt.Sprint("wide-", steps)
		worker, agentErr := s.newAgent(name)
		var definition strings.Builder
		for i := range steps {
			fmt.Fprintf(&definition, "  - {step_id: task-%d, needs: [], target: %s, prompt: Do it.}\n", i, name)
		}
		workflowID, err := s.publish(name, "steps:\n"+definition.String())
		return func() (round wideRound, err error) {
			round.runIDs, err = s.admin.startMany(workflowID, 10*requestsInRound/steps)
			for err == nil && len(round.requests) < requestsInRound {
				claimed, claimErr := worker.call(`mutation { claimTasks(input: {max: 100}) { tasks { taskRunId } } }`, nil)
				tasks := claimed.Get("claimTasks.tasks.#.taskRunId").Array()
				if err = claimErr; len(tasks) < maxBatch {
					return round, errors.Join(err, errors.New("a claim found too few tasks"))
				}
				for i := 0; i < len(tasks); i += 10 {
					round.requests = append(round.requests, worker.probe(request.with(`{"id":"%s"}`, tasks[i].Str)))
				}
			}
			return round, err
		}, errors.Join(agentErr, err)
	}
}

// newGroup makes a group of users, and returns their handles.
func (s *site) newGroup(name string, size int) (handles []string, err error) {
	for i := 0; i < size && err == nil; i++ {
		handles = append(handles, fmt.Sprint(name, "-", i))
		_, err = s.admin.call(`mutation($handle: String!, $group: String!) { createUser(input: {handle: $handle, groups: [$group]}) { __typename } }`,
			object{"handle": handles[i], "group": name})
	}
	return handles, err
}

// voteAmongSeats has twenty of a review's members approve, in each of five runs.
func voteAmongSeats(s *site, seats int) (func() (wideRound, error), error) {
	group := fmt.Sprint("jury-", seats)
	handles, err := s.newGroup(group, seats)
	if err != nil {
		return nil, err
	}
	voters := make([]*client, 20)
	for i := range voters {
		token, err := s.admin.call(`mutation($id: ID!) { createToken(input: {memberId: $id}) { secret } }`, object{"id": handles[i]})
		if err != nil {
			return nil, err
		}
		voters[i] = newClient(s.admin.server, token.Get("createToken.secret").Str)
	}
	workflowID, err := s.publish(group, "steps: [{step_id: review, type: review, quorum: {need: all, group: "+group+"}}]")
	return func() (round wideRound, err error) {
		round.runIDs, err = s.admin.startMany(workflowID, requestsInRound/len(voters))
		for _, runID := range round.runIDs {
			found, findErr := s.admin.call(`query($id: ID!) { run(id: $id) { steps { id } } }`, object{"id": runID})
			err = errors.Join(err, findErr)
			for _, voter := range voters {
				round.requests = append(round.requests, voter.probe(requestBody(recordDecision, object{"step": found.Get("run.steps.0.id").Str, "verdict": "APPROVED"})))
			}
		}
		return round, err
	}, err
}

// castFromGroup leaves its reviews open until the round ends, so casting has to pass over up to 300 members who already have one.
func castFromGroup(s *site, members int) (func() (wideRound, error), error) {
	group := fmt.Sprint("pool-", members)
	if _, err := s.newGroup(group, members); err != nil {
		return nil, err
	}
	workflowID, err := s.publish(group, "steps: [{step_id: review, type: review, quorum: {need: any, cast: 3, group: "+group+"}}]")
	start := newWorkerAPI().start.with(`{"run":{"workflowId":"%s"}}`, workflowID)
	return func() (round wideRound, err error) {
		round.runIDs = make([]string, requestsInRound)
		for i := range round.runIDs {
			round.requests = append(round.requests, func() (time.Duration, error) {
				started, took, err := s.admin.timedPost(start)
				round.runIDs[i] = started.Get("startRun.run.id").Str
				return took, err
			})
		}
		return round, nil
	}, err
}
