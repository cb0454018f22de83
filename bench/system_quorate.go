package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
)

const threeSteps = `
steps:
  - {step_id: one, target: worker, prompt: Add one.}
  - {step_id: two, target: worker, prompt: Add one., bindings: [{name: input, from_step: one}]}
  - {step_id: three, target: worker, prompt: Add one., bindings: [{name: input, from_step: two}]}
`

// taskFields are what a worker needs: the task's ID, the fencing token and the context.
const taskFields = `tasks { taskId taskRunId context { name value } }`

// workerAPI is the requests of a worker, encoded ahead.
type workerAPI struct {
	start, claim, complete, startBatch, exchange operation
}

func newWorkerAPI() workerAPI {
	return workerAPI{
		start:      prepare(`mutation($run: StartRunInput!) { startRun(input: $run) { run { id } } }`),
		complete:   prepare(`mutation($done: CompleteTaskInput!) { completeTask(input: $done) { stepRun { status } } }`),
		startBatch: prepare(`mutation($runs: [StartRunInput!]!) { startRuns(input: {runs: $runs}) { results { run { id } } } }`),
		exchange: prepare(`mutation($done: [CompleteTaskInput!]!, $claim: ClaimTasksInput) {
			completeTasks(input: {completions: $done, claim: $claim}) { refusals { message } ` + taskFields + ` } }`),
		claim: prepare(`mutation($claim: ClaimTasksInput!) { claimTasks(input: $claim) { ` + taskFields + ` } }`),
	}
}

// quorate drives a site's replicas, with its workers dealt out among them.
type quorate struct {
	workerAPI
	site              *site
	workflowID        string
	starters, workers []*client
	// batchWorkers is 0 for a request for each start, claim and completion.
	batchWorkers int
	// noneIdle has only as many workers as the runs keep busy.
	noneIdle bool
	// readBack is how many of the newest runs verify reads. It counts them all.
	readBack int
	// working are the workers. One may outlast its load by a claim's wait, and then serves the next.
	working sync.WaitGroup
	shift   atomic.Pointer[shift]
}

func enterQuorate(ctx context.Context, l *lab, replicas int, key string) (*entrant, error) {
	q, err := newQuorate(ctx, l, replicas)
	if err != nil {
		return nil, err
	}
	e := &entrant{label: "Quorate, a request for each", system: q, servers: q.site.servers}
	if key == keyBatched || key == keyBatchedBusy {
		e.label, q.batchWorkers = "Quorate, batched", l.batchWorkers
	}
	if key == keySingleBusy || key == keyBatchedBusy {
		e.label, q.noneIdle = e.label+", none idle", true
	}
	return e, nil
}

func newQuorate(ctx context.Context, l *lab, replicas int) (*quorate, error) {
	s, err := l.newSite(ctx, replicas)
	if err != nil {
		return nil, err
	}
	worker, err := s.newAgent("worker")
	if err != nil {
		return nil, err
	}
	q := &quorate{workerAPI: newWorkerAPI(), site: s, readBack: math.MaxInt}
	for _, replica := range s.servers {
		q.starters, q.workers = append(q.starters, s.admin.through(replica)), append(q.workers, worker.through(replica))
	}
	q.workflowID, err = s.publish("Three steps", threeSteps)
	return q, err
}

func (q *quorate) verify(ctx context.Context, runs int) error {
	admin := q.site.admin
	if err := errors.Join(admin.expectRuns(nil, runs), admin.expectRuns(object{"status": "SUCCEEDED"}, runs)); err != nil {
		return err
	}
	seen := map[int64]bool{}
	for variables := (object{}); len(seen) < min(runs, q.readBack) && ctx.Err() == nil; {
		page, err := admin.call(`query($after: String) { runs(first: 500, after: $after) { nodes { input steps { output } } pageInfo { endCursor } } }`, variables)
		if err != nil {
			return err
		}
		nodes := page.Get("runs.nodes").Array()
		if len(nodes) == 0 {
			return fmt.Errorf("the list of runs ends after %d of %d", len(seen), runs)
		}
		for _, run := range nodes {
			n := run.Get("input.n").Int()
			if seen[n] || run.Get("steps.#.output.n").Raw != fmt.Sprintf("[%d,%d,%d]", n+1, n+2, n+3) {
				return fmt.Errorf("a stored run is wrong or doubled: %s", run.Raw)
			}
			seen[n] = true
		}
		variables["after"] = page.Get("runs.pageInfo.endCursor").Str
	}
	return ctx.Err()
}
