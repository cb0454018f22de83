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

	"github.com/jackc/pgx/v5"
	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/internal/service"
)

const (
	runFields    = "id status version"
	leaseSeconds = 2
	// slotWorkTime is long enough that two tasks which should not overlap are seen to.
	slotWorkTime = 10 * time.Millisecond
)

// workload is the clients of TestFaults.
type workload struct {
	*witness
	admin *client
	// crew is the workers and reviewers, who take no more work once hiring ends.
	crew    sync.WaitGroup
	hiring  context.Context
	dismiss context.CancelFunc
	// claimsByRoot has a channel for the title of each root run whose driver wants to hear of claims.
	claimsByRoot sync.Map
}

func newWorkload(t *testing.T, ctx context.Context, replicas []*replica) *workload {
	w := &workload{witness: newWitness(t, ctx, replicas[0].URL, replicas[1].URL, replicas[2].URL), admin: replicas[0].admin(t)}
	w.hiring, w.dismiss = context.WithCancel(ctx)
	agents := []*client{w.admin.AddAgent("writer"), w.admin.AddAgent("publisher"), w.admin.AddAgent("operator")}
	reviewers := map[string]*client{}
	for _, handle := range []string{"ana", "ben", "cleo"} {
		reviewers[handle] = w.admin.AddUser(handle, "MEMBER")
	}
	w.admin.AddUser("dana", "MEMBER")
	w.receiveEndings(t)
	w.admin.Publish("release", release)
	w.admin.Publish("deploy", deploy)
	w.admin.Publish("batch", batch)
	w.admin.Publish("rollout", rollout)
	w.admin.Publish("campaign", campaign)
	w.admin.Publish("minutely", minutely())
	w.admin.Mutate("setTriggerSecret", vars{"workflowId": "deploy", "name": "posted", "secret": triggerSecret}, "__typename")
	for _, agent := range slices.Repeat(agents, 3) {
		w.crew.Go(func() { w.work(agent) })
	}
	for handle, reviewer := range reviewers {
		w.crew.Go(func() { w.review(handle, reviewer) })
	}
	return w
}

// finish lets the runs that nobody watches end, and waits until every request has had its answer and the server has no more to send.
// What is still left when it gives up is for the audit to find.
func (w *workload) finish(t *testing.T, db *pgx.Conn) {
	drain := func(rows string, hasten func()) {
		for deadline := time.Now().Add(stallLimit); !t.Failed() && time.Now().Before(deadline) && count(t, db, "SELECT count(*) FROM "+rows) > 0; {
			hasten()
			time.Sleep(4 * retryPause)
		}
	}
	drain("trigger_state WHERE next_at <= now()", func() {})
	w.mutate(w.admin, "updateWorkflow", vars{"workflowId": "minutely", "expectedRevision": 1, "status": "ARCHIVED"}, "__typename", "REVISION_CONFLICT")
	drain("run WHERE ended_at IS NULL", func() {})
	w.dismiss()
	w.crew.Wait()
	drain("mailbox", func() {})
	// This only spares the wait for a retry's time, or for a dead sender's lease.
	var inSpace string
	must(t, db.QueryRow(t.Context(), `SELECT format('space_id = %L', id) FROM space`).Scan(&inSpace))
	drain("delivery WHERE next_attempt_at IS NOT NULL", func() {
		execute(t, db, "UPDATE delivery SET next_attempt_at = now() WHERE "+inSpace+
			" AND ctid IN (SELECT ctid FROM delivery WHERE "+inSpace+" AND next_attempt_at > now() FOR UPDATE SKIP LOCKED)")
	})
}

// roll is a number below 100 that depends on the seed and the occasion alone.
func roll(occasion ...any) int {
	hash := fnv.New64a()
	_, _ = fmt.Fprintln(hash, occasion...)
	return rand.New(rand.NewPCG(*seed, hash.Sum64())).IntN(100)
}

func (w *workload) work(agent *client) {
	for w.hiring.Err() == nil {
		claimed, _ := w.mutate(agent, "claimTasks", vars{"max": 4, "waitSeconds": 1, "leaseSeconds": leaseSeconds},
			"tasks { taskRunId attempt previousError leaseExpiresAt stepRun { stepId round run { title "+runFields+" } } }")
		for _, task := range claimed.Get("tasks").Array() {
			w.ledger.saw(task.Get("stepRun.run"), 0)
			w.crew.Go(func() { w.perform(agent, task) })
		}
	}
}

// perform mostly completes a task, with an output that names the attempt. Some tasks it fails, a few for good,
// some it answers after their lease, and some while a heartbeat races the answer.
func (w *workload) perform(agent *client, task gjson.Result) {
	runID, taskRunID := task.Get("stepRun.run.id").Str, task.Get("taskRunId").Str
	w.ledger.note(runID, func(run *told) { run.claims[taskRunID] = true })
	claimedAt, stepID := time.Now(), task.Get("stepRun.stepId").Str
	w.noteClaim(task.Get("stepRun.run.title").Str)
	if needsSlot("deploy", stepID) {
		service.Sleep(w.ctx, slotWorkTime)
	}
	answer := func(field string, input vars) (accepted bool) {
		floor, sentAt := w.ledger.floor(runID), time.Now()
		input["taskRunId"] = taskRunID
		payload, _ := w.mutate(agent, field, input, "stepRun { run { "+runFields+" } }", "LEASE_LOST")
		if payload.Exists() {
			w.ledger.saw(payload.Get("stepRun.run"), floor)
			w.ledger.note(runID, func(run *told) { run.worked[taskRunID] = period{claimedAt, sentAt} })
		}
		return payload.Exists()
	}
	complete := func() bool {
		accepted := answer("completeTask", vars{"output": taskRunID})
		w.ledger.note(runID, func(run *told) { run.completions[taskRunID] = accepted })
		return accepted
	}
	fail := func(retryable bool) {
		accepted := answer("failTask", vars{"errorMessage": "it broke", "retryable": retryable})
		w.ledger.note(runID, func(run *told) { run.failures[taskRunID] = accepted })
	}
	switch dice := roll("task", task.Get("[stepRun.run.title,stepRun.stepId,stepRun.round,attempt]").Raw); {
	case dice >= 90 && stepID == "verify" && task.Get("previousError").Str == "":
		fail(false)
	case dice < 4:
		fail(true)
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
