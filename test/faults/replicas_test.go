package faults

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

const (
	waitingClaims = "quorate_claim_requests_in_flight"
	subscriptions = "quorate_graphql_subscriptions"
)

func TestReplicasStartTogetherOnAnEmptyDatabase(t *testing.T) {
	t.Parallel()
	url := pgtest.NewEmptyDatabase(t)
	replicas, errs := make([]*replica, 5), make([]error, 5)
	for i := range replicas {
		replicas[i] = newReplica(t, url)
	}
	var starting sync.WaitGroup
	for i, r := range replicas {
		starting.Go(func() { errs[i] = r.start() })
	}
	starting.Wait()
	for i, r := range replicas {
		must(t, errs[i])
		r.admin(t).AddUser(fmt.Sprint("user-", i), "MEMBER")
	}
	db := connect(t, url)
	expect(t, "spaces", count(t, db, "SELECT count(*) FROM space"), 1)
	expect(t, "members", count(t, db, "SELECT count(*) FROM member"), 1+len(replicas))
	expect(t, "tokens", count(t, db, "SELECT count(*) FROM token"), 1+len(replicas))
}

func TestWakeUpsCrossReplicas(t *testing.T) {
	t.Parallel()
	here := servertest.Start(t)
	expectWakeUpsToCross(t, here, here.Replica(t))
}

// expectWakeUpsToCross writes on one new replica, while a claim and all four subscriptions wait on another.
func expectWakeUpsToCross(t *testing.T, writer, waiter *servertest.Server) team {
	t.Helper()
	here := newTeam(writer.Admin(t))
	there := here.at(waiter)
	inbox := there.ana.Subscribe(`subscription { inboxChanged { inbox { totalCount } } }`, nil)
	inbox.Until("data.inboxChanged.inbox.totalCount", "0")
	claim := inBackground(t, there.worker, "claimTasks", vars{"waitSeconds": 60}, "tasks { taskRunId }")
	awaitMetric(t, waiter.URL, waitingClaims, 1)
	changes := followChanges(t, here.admin, there.admin)

	runID := here.admin.StartRun("signed-off", nil)
	changes.Until("data.runsChanged.id", runID)
	taskRunID := claim().Data("claimTasks.tasks.0.taskRunId").Str
	status, events := there.admin.Subscribe(statusQuery, vars{"id": runID}), there.admin.Subscribe(eventsQuery, vars{"id": runID, "after": 1})
	status.Until("data.runStatus.status", "RUNNING")

	here.worker.Mutate("completeTask", vars{"taskRunId": taskRunID}, "__typename")
	inbox.Until("data.inboxChanged.inbox.totalCount", "1")
	here.ana.Decide(runID, "review", "APPROVED", "")
	inbox.Until("data.inboxChanged.inbox.totalCount", "0")
	status.Until("data.runStatus.status", "SUCCEEDED")
	changes.Until("data.runsChanged.status", "SUCCEEDED")
	expectWholeHistory(t, here.admin, runID, 1, events)
	return here
}

// followChanges returns a runsChanged stream that is known to have begun. Nothing marks that
// moment, so the writer starts runs on hold until one comes through.
func followChanges(t *testing.T, writer, subscriber *client) *servertest.Subscription {
	t.Helper()
	changes := subscriber.Subscribe(`subscription { runsChanged { id status } }`, nil)
	begun := make(chan struct{})
	var probing sync.WaitGroup
	defer probing.Wait()
	defer close(begun)
	probing.Go(func() {
		for {
			writer.TryMutate("startRun", vars{"workflowId": "one-task", "hold": true}, "created")
			select {
			case <-begun:
				return
			case <-time.After(50 * time.Millisecond):
			}
		}
	})
	changes.Until("data.runsChanged.status", "PENDING")
	return changes
}

func TestWaitingClaimsHoldNoConnection(t *testing.T) {
	t.Parallel()
	const claims = 40
	server := servertest.Start(t, func(config *app.Config) { config.PoolSize = 1 })
	members := newTeam(server.Admin(t))
	var answers []func() servertest.Answer
	for range claims {
		answers = append(answers, inBackground(t, members.worker, "claimTasks", vars{"waitSeconds": 60}, "tasks { taskId }"))
	}
	awaitMetric(t, server.URL, waitingClaims, claims)
	// With one connection in all, these would never start if a claim kept it.
	for range claims {
		members.admin.StartRun("one-task", nil)
	}
	tasks := map[string]bool{}
	for _, answer := range answers {
		tasks[answer().Data("claimTasks.tasks.0.taskId").Str] = true
	}
	delete(tasks, "")
	expect(t, "different tasks claimed", len(tasks), claims)
}

func TestAWaitingClaimJoinsTheCommitThatMakesItsTask(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	members := newTeam(server.Admin(t))
	// Nothing marks the moment when a claim has looked once and begun to wait.
	servertest.Eventually(t, "a task is claimed at the instant of its run's start", func() bool {
		claim := inBackground(t, members.worker, "claimTasks", vars{"waitSeconds": 60}, "tasks { stepRun { status startedAt run { id createdAt } } }")
		awaitMetric(t, server.URL, waitingClaims, 1)
		runID := members.admin.StartRun("one-task", nil)
		step := claim().Data("claimTasks.tasks.0.stepRun")
		expect(t, "the claimed run", step.Get("run.id").Str, runID)
		expect(t, "the stored status", members.admin.Run(runID, "steps { status }").Get("steps.0.status").Str, "RUNNING")
		return step.Get("startedAt").Str == step.Get("run.createdAt").Str
	})
}

func TestAWaitingClaimWhoseTokenWasRevokedLeavesTheTaskToOthers(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	members := newTeam(server.Admin(t))
	token := members.admin.Mutate("createToken", vars{"memberId": "worker", "name": "doomed"}, "secret token { id }")
	refused := inBackground(t, members.worker.As(token.Get("secret").Str), "claimTasks", vars{"waitSeconds": 60}, "tasks { taskId }")
	awaitMetric(t, server.URL, waitingClaims, 1)
	served := inBackground(t, members.worker, "claimTasks", vars{"waitSeconds": 60}, "tasks { attempt }")
	awaitMetric(t, server.URL, waitingClaims, 2)

	members.admin.Mutate("revokeToken", vars{"tokenId": token.Get("token.id").Str}, "__typename")
	members.admin.StartRun("one-task", nil)
	expect(t, "the revoked claim", refused().Code(), "UNAUTHENTICATED")
	expect(t, "the other claim", served().Data("claimTasks.tasks").Raw, `[{"attempt":1}]`)
}

func TestNothingIsClaimedForACallerWhoHasGone(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	members := newTeam(server.Admin(t))
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	go func() {
		_, _ = members.worker.Send(ctx, `mutation { claimTasks(input: {waitSeconds: 60, worker: "gone"}) { tasks { taskId } } }`, nil)
	}()
	awaitMetric(t, server.URL, waitingClaims, 1)
	hangUp()
	awaitMetric(t, server.URL, waitingClaims, 0)

	members.admin.StartRun("one-task", nil)
	expect(t, "the attempts", members.worker.Claim("stepRun { attempts { number worker } }").Get("stepRun.attempts").Raw, `[{"number":1,"worker":null}]`)
}

func TestAnEndedRunNeverRunsAgain(t *testing.T) {
	t.Parallel()
	first := servertest.Start(t)
	here := newTeam(first.Admin(t))
	there := here.at(first.Replica(t))
	for range 20 {
		runID := here.admin.StartRun("signed-off", nil)
		task := there.worker.Claim("stepRun { id }")
		taskRunID, stepRunID := task.Get("taskRunId").Str, task.Get("stepRun.id").Str
		stir := func() (answers []func() servertest.Answer) {
			send := func(c *client, field string, input vars) {
				answers = append(answers, inBackground(t, c, field, input, "__typename"))
			}
			send(there.worker, "completeTask", vars{"taskRunId": taskRunID})
			send(there.worker, "heartbeatTask", vars{"taskRunId": taskRunID})
			send(there.admin, "reconcileRun", vars{"runId": runID})
			send(there.admin, "requestRework", vars{"stepRunId": stepRunID, "comment": "Again."})
			send(here.admin, "transitionRun", vars{"runId": runID, "expectedStatus": "PENDING", "newStatus": "RUNNING"})
			send(here.admin, "claimRunLease", vars{"runId": runID, "owner": "late"})
			return answers
		}
		const state = "status version endedAt lease { owner } nextReconcileAt steps(history: true) { status }"
		racing := stir()
		canceled := here.admin.Mutate("cancelRun", vars{"runId": runID}, "run { "+state+" }").Get("run")
		for _, answer := range append(racing, stir()...) {
			if code := answer().Code(); !strings.Contains("LEASE_LOST INVALID_STATE STEP_CLOSED", code) {
				t.Fatalf("a write to an ending run answered %s", answer().Raw)
			}
		}
		expect(t, "the status", canceled.Get("status").Str, "CANCELED")
		expect(t, "the run afterwards", there.admin.Run(runID, state).Raw, canceled.Raw)
	}
}
