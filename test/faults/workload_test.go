package faults

import (
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/internal/service"
)

const (
	// release has tasks that may be lost any number of times, a vote, and for some runs a timer.
	release = `
x-retry: &retry {max_attempts: 100, max_lost: 100, backoff: 10ms, max_backoff: 100ms}
steps:
  - {step_id: draft, target: writer, prompt: Draft., retry: *retry}
  - step_id: review
    type: review
    seats: [{role: reviewer, member: ana}, {role: reviewer, member: ben}, {role: reviewer, member: cleo}]
    quorum: {role: reviewer, need: 2}
  - step_id: cool-off
    type: review
    when: input.coolOff
    seats: [{role: approver, member: dana}]
    timeout: 200ms
    on_timeout: approve
  - {step_id: publish, target: publisher, prompt: Publish., retry: *retry}`

	runFields    = "id status version"
	leaseSeconds = 2
)

// workload is the clients of TestFaults.
type workload struct {
	*witness
	admin *client
	// crew is the workers and reviewers, who take no more work once hiring ends.
	crew    sync.WaitGroup
	hiring  context.Context
	dismiss context.CancelFunc
}

func newWorkload(t *testing.T, ctx context.Context, replicas []*replica) *workload {
	w := &workload{witness: newWitness(t, ctx, replicas[0].URL, replicas[1].URL, replicas[2].URL), admin: replicas[0].admin(t)}
	w.hiring, w.dismiss = context.WithCancel(ctx)
	agents := []*client{w.admin.AddAgent("writer"), w.admin.AddAgent("publisher")}
	reviewers := map[string]*client{}
	for _, handle := range []string{"ana", "ben", "cleo"} {
		reviewers[handle] = w.admin.AddUser(handle, "MEMBER")
	}
	w.admin.AddUser("dana", "MEMBER")
	w.admin.Publish("release", release)
	for _, agent := range slices.Repeat(agents, 4) {
		w.crew.Go(func() { w.work(agent) })
	}
	for handle, reviewer := range reviewers {
		w.crew.Go(func() { w.review(handle, reviewer) })
	}
	return w
}

// finish waits until every request has had its answer.
func (w *workload) finish() {
	w.dismiss()
	w.crew.Wait()
}

// roll is a number below 100 that depends on the seed and the occasion alone.
func roll(occasion ...any) int {
	hash := fnv.New64a()
	_, _ = fmt.Fprintln(hash, occasion...)
	return rand.New(rand.NewPCG(*seed, hash.Sum64())).IntN(100)
}

// drive starts the nth run and watches it to its end. A few it cancels.
func (w *workload) drive(n int) {
	started, _ := w.mutate(w.admin, "startRun", vars{
		"workflowId": "release", "title": fmt.Sprint(n), "idempotencyKey": fmt.Sprint(n), "input": vars{"coolOff": roll("cool off", n) < 20},
	}, "created run { "+runFields+" }")
	if !started.Exists() {
		return
	}
	if !started.Get("created").Bool() {
		w.ledger.tally("starts that a repeat found done")
	}
	w.ledger.saw(started.Get("run"), 0)
	runID := started.Get("run.id").Str
	var watchers sync.WaitGroup
	defer watchers.Wait()
	watchers.Go(func() { w.watchEvents(runID) })
	if roll("watch status", n) < 25 {
		watchers.Go(func() { w.watchStatus(runID) })
	}
	if roll("cancel", n) < 5 && service.Sleep(w.ctx, time.Duration(roll("cancel after", n))*5*time.Millisecond) {
		floor := w.ledger.floor(runID)
		if canceled, _ := w.mutate(w.admin, "cancelRun", vars{"runId": runID}, "run { "+runFields+" }", "INVALID_STATE"); canceled.Exists() {
			w.ledger.saw(canceled.Get("run"), floor)
			w.ledger.note(runID, func(run *told) { run.canceled = true })
		}
	}
}

func (w *workload) work(agent *client) {
	for w.hiring.Err() == nil {
		claimed, _ := w.mutate(agent, "claimTasks", vars{"max": 4, "waitSeconds": 1, "leaseSeconds": leaseSeconds},
			"tasks { taskRunId attempt leaseExpiresAt stepRun { stepId round run { title "+runFields+" } } }")
		for _, task := range claimed.Get("tasks").Array() {
			w.ledger.saw(task.Get("stepRun.run"), 0)
			w.crew.Go(func() { w.perform(agent, task) })
		}
	}
}

// perform mostly completes a task, with an output that names the attempt. Some tasks it fails,
// some it answers after their lease, and some while a heartbeat races the answer.
func (w *workload) perform(agent *client, task gjson.Result) {
	runID, taskRunID := task.Get("stepRun.run.id").Str, task.Get("taskRunId").Str
	w.ledger.note(runID, func(run *told) { run.claims[taskRunID] = true })
	answer := func(field string, input vars) (accepted bool) {
		floor := w.ledger.floor(runID)
		input["taskRunId"] = taskRunID
		payload, _ := w.mutate(agent, field, input, "stepRun { run { "+runFields+" } }", "LEASE_LOST")
		if payload.Exists() {
			w.ledger.saw(payload.Get("stepRun.run"), floor)
		}
		return payload.Exists()
	}
	complete := func() bool {
		accepted := answer("completeTask", vars{"output": taskRunID})
		w.ledger.note(runID, func(run *told) { run.completions[taskRunID] = accepted })
		return accepted
	}
	switch dice := roll("task", task.Get("[stepRun.run.title,stepRun.stepId,stepRun.round,attempt]").Raw); {
	case dice < 4:
		accepted := answer("failTask", vars{"errorMessage": "it broke"})
		w.ledger.note(runID, func(run *told) { run.failures[taskRunID] = accepted })
	case dice < 6:
		// The database shares this clock.
		service.Sleep(w.ctx, time.Until(task.Get("leaseExpiresAt").Time())+time.Duration(1+rand.IntN(30))*time.Millisecond)
		if complete() {
			w.ledger.report("late answer accepted", "%s was completed after its lease had expired", taskRunID)
		} else {
			w.ledger.tally("late answers refused")
		}
	case dice < 30:
		w.crew.Go(func() {
			w.mutate(agent, "heartbeatTask", vars{"taskRunId": taskRunID, "leaseSeconds": leaseSeconds}, "leaseExpiresAt", "LEASE_LOST")
		})
		complete()
	default:
		complete()
	}
}

func (w *workload) review(handle string, reviewer *client) {
	var deciding sync.Map
	for service.Sleep(w.hiring, retryPause) {
		inbox, _ := w.ask(reviewer, `{ viewer { inbox(first: 100) { nodes { stepRun { id round run { id title } } } } } }`, nil)
		for _, step := range inbox.Get("viewer.inbox.nodes.#.stepRun").Array() {
			if _, begun := deciding.LoadOrStore(step.Get("id").Str, true); !begun {
				w.crew.Go(func() { w.decide(handle, reviewer, step) })
			}
		}
	}
}

func (w *workload) decide(handle string, reviewer *client, step gjson.Result) {
	runID, verdict := step.Get("run.id").Str, "APPROVED"
	if dice := roll("verdict", handle, step.Get("[run.title,round]").Raw); dice < 1 {
		verdict = "REJECTED"
	} else if dice < 10 {
		verdict = "CHANGES_REQUESTED"
	}
	floor := w.ledger.floor(runID)
	decided, _ := w.mutate(reviewer, "recordDecision", vars{"stepRunId": step.Get("id").Str, "verdict": verdict, "comment": "Read it."},
		"decision { id } stepRun { run { "+runFields+" } }", "STEP_CLOSED")
	if decided.Exists() {
		w.ledger.saw(decided.Get("stepRun.run"), floor)
		w.ledger.note(runID, func(run *told) { run.verdicts[decided.Get("decision.id").Str] = verdict })
	}
}
