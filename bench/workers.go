package main

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/tidwall/gjson"
)

// claimWait is short, so that the workers are soon gone after a round.
const claimWait = 1

// minIdleWorkers keeps a worker waiting even with one run in flight.
const minIdleWorkers = 3

// shift is Quorate's workers on one load. Whoever finishes a run starts the next.
type shift struct {
	*load
	// share is how many tasks a worker takes at once.
	share int
	// running counts the places in the load that have not been given up for lack of time.
	running atomic.Int64
	end     context.CancelCauseFunc
}

func (q *quorate) wake(context.Context) (func(), error) { return q.working.Wait, nil }

// drive has twice the workers that the runs can keep busy, so that some wait for work as in a deployment that keeps up, unless noneIdle is set.
func (q *quorate) drive(ctx context.Context, l *load) error {
	busy := l.inFlight
	if q.batchWorkers > 0 {
		busy = min(max(q.batchWorkers, (l.inFlight+maxBatch-1)/maxBatch), l.inFlight)
	}
	onDuty, end := context.WithCancelCause(ctx)
	defer end(nil)
	s := &shift{load: l, share: (l.inFlight + busy - 1) / busy, end: end}
	s.running.Store(int64(l.inFlight))
	q.shift.Store(s)
	workers := busy
	if !q.noneIdle {
		workers += max(busy, minIdleWorkers)
	}
	for index := range workers {
		q.working.Go(func() {
			replica := index % len(q.workers)
			var err error
			if index < busy {
				err = q.startRuns(replica, (l.inFlight+index)/busy)
			}
			for err == nil && onDuty.Err() == nil {
				err = q.work(replica, s.share)
			}
			if err != nil {
				q.shift.Load().end(err)
			}
		})
	}
	<-onDuty.Done()
	if s.running.Load() > 0 {
		return context.Cause(onDuty)
	}
	return nil
}

// work waits for tasks, and does them and any that their completions bring.
func (q *quorate) work(replica, share int) error {
	claimed, err := q.workers[replica].post(q.claim.with(`{"claim":{"max":%d,"waitSeconds":%d}}`, share, claimWait))
	for tasks := claimed.Get("claimTasks.tasks").Array(); err == nil && len(tasks) > 0; {
		var finished int
		if tasks, finished, err = q.handIn(replica, tasks); err == nil && finished > 0 {
			for range finished {
				q.shift.Load().finish()
			}
			err = q.startRuns(replica, finished)
		}
	}
	return err
}

// handIn completes tasks. In a batch it also claims one for each of their runs that is still going.
func (q *quorate) handIn(replica int, tasks []gjson.Result) (claimed []gjson.Result, finished int, err error) {
	completions := make([]string, len(tasks))
	for i, task := range tasks {
		output := value{task.Get("context.0.value.n").Int()}.next()
		completions[i] = fmt.Sprintf(`{"taskRunId":"%s","output":{"n":%d}}`, task.Get("taskRunId").Str, output.N)
		if output.final() {
			finished++
		}
	}
	if q.batchWorkers == 0 {
		_, err = q.workers[replica].post(q.complete.with(`{"done":%s}`, completions[0]))
		return nil, finished, err
	}
	claim := "null"
	if going := len(tasks) - finished; going > 0 {
		claim = fmt.Sprintf(`{"max":%d}`, going)
	}
	answer, err := q.workers[replica].post(q.exchange.with(`{"done":[%s],"claim":%s}`, strings.Join(completions, ","), claim))
	if refusal := answer.Get("completeTasks.refusals.0"); refusal.Exists() {
		err = fmt.Errorf("a completion was refused: %s", refusal.Raw)
	}
	return answer.Get("completeTasks.tasks").Array(), finished, err
}

// startRuns fills places in the load while there is time, and ends the shift once all are given up.
func (q *quorate) startRuns(replica, places int) (err error) {
	s := q.shift.Load()
	var runs []string
	for range places {
		if input, ok := s.admit(); ok {
			runs = append(runs, fmt.Sprintf(`{"workflowId":"%s","input":{"n":%d}}`, q.workflowID, input.N))
		} else if s.running.Add(-1) == 0 {
			s.end(nil)
		}
	}
	switch {
	case runs == nil:
	case q.batchWorkers == 0:
		_, err = q.starters[replica].post(q.start.with(`{"run":%s}`, runs[0]))
	default:
		_, err = q.starters[replica].post(q.startBatch.with(`{"runs":[%s]}`, strings.Join(runs, ",")))
	}
	return err
}
