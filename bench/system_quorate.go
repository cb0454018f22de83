package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/tidwall/gjson"
)

const threeSteps = `
steps:
  - {step_id: one, target: worker, prompt: Add one.}
  - {step_id: two, target: worker, prompt: Add one., bindings: [{name: input, from_step: one}]}
  - {step_id: three, target: worker, prompt: Add one., bindings: [{name: input, from_step: two}]}
`

// taskFields are what a real worker needs: the idempotency key, the fencing token and the context.
const taskFields = `tasks { taskId taskRunId context { name value } }`

var errNoTask = errors.New("a claim found no task, though one was ready")

// workerAPI is the requests of a worker, encoded ahead.
type workerAPI struct {
	start, complete, startBatch, exchange operation
	claim                                 []byte
}

func newWorkerAPI() workerAPI {
	return workerAPI{
		start:      prepare(`mutation($workflow: ID!, $input: JSON) { startRun(input: {workflowId: $workflow, input: $input}) { run { id } } }`),
		complete:   prepare(`mutation($attempt: String!, $output: JSON) { completeTask(input: {taskRunId: $attempt, output: $output}) { stepRun { status } } }`),
		startBatch: prepare(`mutation($runs: [StartRunInput!]!) { startRuns(input: {runs: $runs}) { results { run { id } } } }`),
		exchange: prepare(`mutation($done: [CompleteTaskInput!]!, $claim: ClaimTasksInput) {
			completeTasks(input: {completions: $done, claim: $claim}) { refusals { message } ` + taskFields + ` } }`),
		claim: requestBody(`mutation { claimTasks(input: {waitSeconds: 30}) { `+taskFields+` } }`, nil),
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
	// readBack is how many of the newest runs verify reads. It counts them all.
	readBack int
}

func enterQuorate(ctx context.Context, l *lab, replicas int, batched bool) (*entrant, error) {
	q, err := newQuorate(ctx, l, replicas)
	if err != nil {
		return nil, err
	}
	e := &entrant{label: "Quorate, a request for each", system: q, servers: q.site.servers}
	if batched {
		e.label, q.batchWorkers = "Quorate, batched", l.batchWorkers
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

func (q *quorate) wake(context.Context) (func(), error) { return func() {}, nil }

func (q *quorate) drive(ctx context.Context, l *load) error {
	if q.batchWorkers == 0 {
		return l.eachRun(ctx, q.workSingly)
	}
	workers := min(max(q.batchWorkers, (l.inFlight+maxBatch-1)/maxBatch), l.inFlight)
	return together(ctx, workers, func(ctx context.Context, index int) error {
		return q.workInBatches(ctx, l, index%len(q.workers), (l.inFlight+index)/workers)
	})
}

// workSingly starts a run, and then does tasks, of any run, until it has finished one.
func (q *quorate) workSingly(ctx context.Context, slot int, input value) error {
	starter, worker := q.starters[slot%len(q.starters)], q.workers[slot%len(q.workers)]
	if _, err := starter.post(q.start.with(`{"workflow":"%s","input":{"n":%d}}`, q.workflowID, input.N)); err != nil {
		return err
	}
	for ctx.Err() == nil {
		claimed, err := worker.post(q.claim)
		if err != nil {
			return err
		}
		task := claimed.Get("claimTasks.tasks.0")
		if !task.Exists() {
			return errNoTask
		}
		attempt, output := doTask(task)
		if _, err := worker.post(q.complete.with(`{"attempt":"%s","output":{"n":%d}}`, attempt, output.N)); err != nil || output.final() {
			return err
		}
	}
	return ctx.Err()
}

func doTask(task gjson.Result) (attempt string, output value) {
	return task.Get("taskRunId").Str, value{task.Get("context.0.value.n").Int()}.next()
}

// workInBatches keeps a share of the runs in flight: it starts one for each that it has seen finish.
func (q *quorate) workInBatches(ctx context.Context, l *load, replica, share int) error {
	var tasks []gjson.Result
	for finished := share; ctx.Err() == nil; {
		started, err := q.startUpTo(l, replica, finished)
		if share -= finished - started; err != nil || share == 0 {
			return err
		}
		if tasks, finished, err = q.exchangeTasks(replica, tasks, share); err != nil {
			return err
		}
		for range finished {
			l.finish()
		}
	}
	return ctx.Err()
}

func (q *quorate) startUpTo(l *load, replica, count int) (started int, err error) {
	var runs []string
	for range count {
		if input, ok := l.admit(); ok {
			runs = append(runs, fmt.Sprintf(`{"workflowId":"%s","input":{"n":%d}}`, q.workflowID, input.N))
		}
	}
	if runs != nil {
		_, err = q.starters[replica].post(q.startBatch.with(`{"runs":[%s]}`, strings.Join(runs, ",")))
	}
	return len(runs), err
}

// exchangeTasks completes tasks, and claims one for each run of the share that is then still going.
func (q *quorate) exchangeTasks(replica int, tasks []gjson.Result, share int) (claimed []gjson.Result, finished int, err error) {
	completions := make([]string, len(tasks))
	for i, task := range tasks {
		attempt, output := doTask(task)
		completions[i] = fmt.Sprintf(`{"taskRunId":"%s","output":{"n":%d}}`, attempt, output.N)
		if output.final() {
			finished++
		}
	}
	claim := "null"
	if share > finished {
		claim = fmt.Sprintf(`{"max":%d,"waitSeconds":30}`, share-finished)
	}
	answer, err := q.workers[replica].post(q.exchange.with(`{"done":[%s],"claim":%s}`, strings.Join(completions, ","), claim))
	if err != nil {
		return nil, 0, err
	}
	if refusal := answer.Get("completeTasks.refusals.0"); refusal.Exists() {
		return nil, 0, fmt.Errorf("a completion was refused: %s", refusal.Raw)
	}
	if claimed = answer.Get("completeTasks.tasks").Array(); len(claimed) == 0 && share > finished {
		return nil, 0, errNoTask
	}
	return claimed, finished, nil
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
