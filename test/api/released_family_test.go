package api

import (
	"testing"
	"time"
)

// From the second release on, a stored database has another space, whose admin's token is in this file.
const familyTokenFile = "family-token.txt"

func TestAFamilyInFlightGoesOnAtAnotherServer(t *testing.T) {
	tm := newTeam(t)
	token := storeFamily(t, tm)
	finishFamily(t, tm.admin.As(token).At(tm.Replica(t)))
}

// storeFamily leaves a parent in flight: one child has a question and a borrowed slot, and the other waits for that slot.
func storeFamily(t *testing.T, tm *team) (token string) {
	admin := tm.admin.As(tm.admin.Mutate("createSpace", Vars{"slug": "family"}, "adminToken").Get("adminToken").Str)
	worker, ana := admin.AddAgent("worker"), admin.AddUser("ana", "MEMBER")
	admin.AddUser("ben", "MEMBER")
	admin.Publish("child", "concurrency: {key: '\"k\"'}\nsteps: [{step_id: work, target: worker, prompt: Work.}]")
	admin.Publish("parent", `
triggers: [{name: hook, webhook: token, as: worker}]
concurrency: {key: '"k"'}
priority: low
labels: {first: "input[0]"}
steps:
  - {step_id: gate, type: review, seats: [{role: approver, member: ana}]}
  - {step_id: each, type: workflow, workflow: child, for_each: {from_input: ''}}
  - {step_id: built, type: signal}
finally:
  - {step_id: tidy, target: worker, prompt: Tidy.}`)
	admin.Mutate("setTriggerSecret", Vars{"workflowId": "parent", "name": "hook"}, "__typename")
	admin.Mutate("createWebhook", Vars{"url": "https://receiver.invalid", "types": []string{"RUN_FAILED"}}, "__typename")
	admin.Mutate("setAway", Vars{"memberId": "ben", "until": time.Now().Add(time.Hour), "delegateId": "ana"}, "__typename")
	run := admin.StartRun("parent", []string{"a", "b"})
	ana.Decide(run, "gate", "APPROVED", "")
	admin.Mutate("signalRun", Vars{"runId": run, "stepId": "built", "payload": "early"}, "__typename")
	attempt := worker.Claim("").Get("taskRunId").Str
	worker.Mutate("reportTask", Vars{"taskRunId": attempt, "log": "thinking"}, "__typename")
	worker.Mutate("askQuestion", Vars{"taskRunId": attempt, "text": "May I?", "checkpoint": 1, "usage": Vars{"costUsd": 2}}, "__typename")
	await(t, admin, run, "steps { children { nodes { waitingOn { reason } } } }", "steps.1.children.nodes.#.waitingOn.0.reason", `["ANSWER","CONCURRENCY"]`)
	return admin.Token
}

func finishFamily(t *testing.T, admin *Client) {
	stored := admin.Do(`{ webhooks { id } workflow(id: "parent") { triggers { hasSecret } }
		runs(first: 1, filter: {labels: [{name: "first", value: "a"}]}) { nodes { id priority usage { costUsd } steps { receipt { keyId }
			children { nodes { steps { questions { id } attempts { log } } } } } } } }`, nil)
	run := stored.Get("runs.nodes.0")
	asking := run.Get("steps.1.children.nodes.0.steps.0")
	expect(t, stored, "[webhooks.#,workflow.triggers.0.hasSecret]", `[1,true]`)
	expect(t, run, "[priority,usage.costUsd,steps.0.receipt.@keys]", `["LOW",2,["keyId"]]`)
	expect(t, asking, "attempts.0.log", "thinking")

	admin.Mutate("answerQuestion", Vars{"questionId": asking.Get("questions.0.id").Str, "answer": "Yes."}, "__typename")
	worker := admin.SignIn("worker")
	expect(t, worker.Work("A", "context { name }"), "context.#.name", `["input","checkpoint","answers"]`)
	worker.Work("B", "")
	worker.Work("tidied", "")
	expect(t, admin.Run(run.Get("id").Str, "status result steps { output }"), "[status,result,steps.1.output.#.result]", `["SUCCEEDED","early",["A","B"]]`)
}
