package faults

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strconv"
	"sync"
	"sync/atomic"
)

// runState is a run on hold with one step. Empty statuses are PENDING.
type runState struct{ run, step, taskRunID string }

func (s runState) statuses() (run, step string) {
	return cmp.Or(s.run, "PENDING"), cmp.Or(s.step, "PENDING")
}

func (s runState) answer(applied bool) (string, runState) {
	run, step := s.statuses()
	return fmt.Sprint("ok ", applied, " ", run, " ", step), s
}

func guardedRun(members team, n int) (*client, func(*rand.Rand) call[runState]) {
	runID := members.admin.Mutate("startRun", vars{"workflowId": "one-task", "hold": true}, "run { id }").Get("run.id").Str
	stepRunID := members.admin.StepRunID(runID, "work")
	moveRun := func(from, to, stepBecomes string) call[runState] {
		return call[runState]{"run " + from + " to " + to, func(s runState) (string, runState) {
			if run, _ := s.statuses(); run != from {
				return s.answer(false)
			}
			return runState{to, stepBecomes, s.taskRunID}.answer(true)
		}, func(c *client) string {
			return outcome(c.TryMutate("transitionRun", vars{"runId": runID, "expectedStatus": from, "newStatus": to}, "applied run { status steps { status } }"),
				"transitionRun.applied", "transitionRun.run.status", "transitionRun.run.steps.0.status")
		}}
	}
	// The run of one step has the status that its step moves to.
	moveStep := func(from, to, taskRunID string) call[runState] {
		return call[runState]{"step " + from + " to " + to + " as " + taskRunID, func(s runState) (string, runState) {
			if s.step != from || from == "RUNNING" && s.taskRunID != taskRunID {
				return s.answer(false)
			}
			return runState{to, to, taskRunID}.answer(true)
		}, func(c *client) string {
			input := vars{"stepRunId": stepRunID, "expectedStatus": from, "newStatus": to, "taskRunId": taskRunID}
			return outcome(c.TryMutate("transitionStepRun", input, "applied stepRun { status run { status } }"),
				"transitionStepRun.applied", "transitionStepRun.stepRun.run.status", "transitionStepRun.stepRun.status")
		}}
	}
	read := call[runState]{"read", func(s runState) (string, runState) {
		run, step := s.statuses()
		return "ok " + run + " " + step, s
	}, func(c *client) string {
		return outcome(c.Try(`query($id: ID!) { run(id: $id) { status steps { status } } }`, vars{"id": runID}), "run.status", "run.steps.0.status")
	}}
	return members.admin, func(random *rand.Rand) call[runState] {
		executor := fmt.Sprint("executor-", n, "-", random.IntN(3))
		switch dice := random.IntN(20); {
		case dice < 4:
			return moveRun("PENDING", "RUNNING", "READY")
		case dice < 5:
			return moveRun("RUNNING", "CANCELED", "CANCELED")
		case dice < 10:
			return moveStep("READY", "RUNNING", executor)
		case dice < 13:
			return moveStep("RUNNING", "SUCCEEDED", executor)
		case dice < 15:
			return moveStep("RUNNING", "FAILED", executor)
		}
		return read
	}
}

type workflowState struct {
	saves       int
	description string
}

func revisedWorkflow(members team, n int) (*client, func(*rand.Rand) call[workflowState]) {
	key := fmt.Sprint("revised-", n)
	members.admin.Publish(key, oneTask)
	var saves atomic.Int64
	show := func(s workflowState) (string, workflowState) {
		return fmt.Sprint("ok ", s.saves+1, " ", s.description), s
	}
	return members.admin, func(random *rand.Rand) call[workflowState] {
		if random.IntN(3) == 0 {
			return call[workflowState]{"read", show, func(c *client) string {
				return outcome(c.Try(`query($id: ID!) { workflow(id: $id) { revisionNumber description } }`, vars{"id": key}), "workflow.revisionNumber", "workflow.description")
			}}
		}
		expected, description := int(saves.Load())+1, fmt.Sprint(random.Int64())
		return call[workflowState]{fmt.Sprint("save ", description, " over ", expected), func(s workflowState) (string, workflowState) {
			if expected != s.saves+1 {
				return fmt.Sprint("REVISION_CONFLICT", s.saves+1), s
			}
			return show(workflowState{expected, description})
		}, func(c *client) string {
			answer := c.TryMutate("updateWorkflow", vars{"workflowId": key, "expectedRevision": expected, "description": description}, "workflow { revisionNumber description }")
			if answer.Code() == "" {
				saves.Add(1)
			}
			return outcome(answer, "updateWorkflow.workflow.revisionNumber", "updateWorkflow.workflow.description") + answer.Get("errors.0.extensions.currentRevision").String()
		}}
	}
}

// leasedRun has the lease's owner for its state. No lease expires during the test.
func leasedRun(members team, _ int) (*client, func(*rand.Rand) call[string]) {
	runID := members.admin.StartRun("one-task", nil)
	return members.admin, func(random *rand.Rand) call[string] {
		owner := fmt.Sprint("owner-", random.IntN(3))
		input, next := vars{"runId": runID, "owner": owner, "leaseSeconds": 300}, owner
		field := []string{"claimRunLease", "claimRunLease", "renewRunLease", "releaseRunLease", "releaseRunLease", "read"}[random.IntN(6)]
		switch field {
		case "read":
			return call[string]{field, func(holder string) (string, string) { return "ok " + holder, holder }, func(c *client) string {
				return outcome(c.Try(`query($id: ID!) { run(id: $id) { lease { owner } } }`, vars{"id": runID}), "run.lease.owner")
			}}
		case "releaseRunLease":
			input, next = vars{"runId": runID, "owner": owner}, ""
		}
		return call[string]{field + " by " + owner, func(holder string) (string, string) {
			if holder == owner || holder == "" && field == "claimRunLease" {
				return "ok true", next
			}
			return "ok false", holder
		}, func(c *client) string { return outcome(c.TryMutate(field, input, "applied"), field+".applied") }}
	}
}

// taskState is a task's latest attempt. All before it have failed.
type taskState struct {
	attempt int
	status  string
}

func (s taskState) statusOf(attempt int) string {
	if attempt < s.attempt {
		return "FAILED"
	}
	return s.status
}

func leasedTask(members team, n int) (*client, func(*rand.Rand) call[taskState]) {
	name := fmt.Sprint("fenced-", n)
	agent := members.admin.AddAgent(name)
	members.admin.Publish(name, `steps: [{step_id: work, target: `+name+`, prompt: Work., retry: {max_attempts: 100, backoff: 1ms, max_backoff: 1ms}}]`)
	members.admin.StartRun(name, nil)
	var mu sync.Mutex
	taskRunIDs, latest := map[int]string{}, 0

	claim := call[taskState]{"claim", func(s taskState) (string, taskState) {
		if s.status == "RUNNING" || s.status == "SUCCEEDED" {
			return "nothing", s
		}
		return strconv.Itoa(s.attempt + 1), taskState{s.attempt + 1, "RUNNING"}
	}, func(c *client) string {
		answer := c.TryMutate("claimTasks", vars{"leaseSeconds": 3600}, "tasks { attempt taskRunId }")
		task := answer.Data("claimTasks.tasks.0")
		if !task.Exists() {
			return answer.Code() // Finding nothing is always allowed, since the backoff may not have passed.
		}
		mu.Lock()
		defer mu.Unlock()
		attempt := int(task.Get("attempt").Int())
		taskRunIDs[attempt], latest = task.Get("taskRunId").Str, max(latest, attempt)
		return strconv.Itoa(attempt)
	}}
	return agent, func(random *rand.Rand) call[taskState] {
		mu.Lock()
		defer mu.Unlock()
		attempt, dice := latest-random.IntN(4)/3, random.IntN(20)
		input, field, leaves := vars{"taskRunId": taskRunIDs[attempt]}, "heartbeatTask", "RUNNING"
		switch {
		case dice < 7 || taskRunIDs[attempt] == "":
			return claim
		case dice < 12:
			field, leaves, input["errorMessage"] = "failTask", "FAILED", "it broke"
		case dice < 13:
			field, leaves = "completeTask", "SUCCEEDED"
		default:
			input["leaseSeconds"] = 3600
		}
		return call[taskState]{fmt.Sprint(field, " of attempt ", attempt), func(s taskState) (string, taskState) {
			switch s.statusOf(attempt) {
			case "RUNNING":
				return "ok ", taskState{attempt, leaves}
			case leaves:
				return "ok ", s
			}
			return "LEASE_LOST", s
		}, func(c *client) string { return outcome(c.TryMutate(field, input, "__typename")) }}
	}
}
