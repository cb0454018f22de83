package api

import (
	"slices"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/servertest"
)

// probe is one root field. Its $names stand for the IDs of a fixture that is made for each caller.
type probe struct {
	// least is the lowest access that is not FORBIDDEN, for a caller who has no part in the run.
	least string
	field string
	// foreign is what an admin of another space gets: an error's code, or else the field's exact value.
	foreign string
}

// own marks a field that names nothing, and so acts in the caller's own space. It must still show nothing of ours.
const own = ""

const (
	aRun   = `{ run { id title } }`
	aStep  = `{ stepRun { id } }`
	aFlow  = `{ workflow { id } }`
	noRuns = `{"totalCount":0,"nodes":[]}`
)

var probes = map[string][]probe{
	"query": {
		{"VIEWER", `node(id: $run) { id }`, "null"},
		{"VIEWER", `nodes(ids: $nodes) { id }`, "[null,null,null,null,null,null,null,null,null,null,null]"},
		{"VIEWER", `viewer { member { id } space { id } inbox { nodes { id } } }`, own},
		{"VIEWER", `member(id: $member) { id }`, "null"},
		{"VIEWER", `members { nodes { id } }`, own},
		{"VIEWER", `groups { name }`, "[]"},
		{"ADMIN", `tokens(memberId: $member) { id }`, "NOT_FOUND"},
		{"VIEWER", `workflow(id: $workflow) { id }`, "null"},
		{"VIEWER", `workflows { totalCount nodes { id } }`, noRuns},
		{"VIEWER", `checkDefinition(definition: $definition) { valid }`, `{"valid":false}`},
		{"VIEWER", `run(id: $run) { id }`, "null"},
		{"VIEWER", `runs(filter: {workflowId: $workflow}) { totalCount nodes { id } }`, noRuns},
		{"VIEWER", `runs(filter: {issueId: "ours"}) { totalCount nodes { id } }`, noRuns},
		{"VIEWER", `runs(filter: {participantId: $member}) { totalCount nodes { id } }`, noRuns},
		{"VIEWER", `runs(filter: {search: "our"}) { totalCount nodes { id } }`, noRuns},
		{"VIEWER", `runs(filter: {workflowId: $workflow, revisionNumber: 1, atStep: "review"}) { totalCount nodes { id } }`, noRuns},
		{"VIEWER", `runs { totalCount nodes { id } }`, noRuns},
		{"VIEWER", `previewRetry(runId: $run) { kept }`, "NOT_FOUND"},
		{"VIEWER", `stepRun(id: $review) { id }`, "null"},
		{"VIEWER", `stepRunByTask(taskId: $task) { id }`, "null"},
		{"VIEWER", `stepRunByTaskRun(taskRunId: $attempt) { id }`, "null"},
		{"VIEWER", `seat(id: $seat) { id }`, "null"},
		{"VIEWER", `decision(id: $decision) { id }`, "null"},
		{"VIEWER", `decisions { totalCount nodes { id } }`, noRuns},
		{"VIEWER", `decisions(filter: {deciderId: $member}) { totalCount nodes { id } }`, noRuns},
		{"ADMIN", `auditLog { nodes { subjectId actor { id } statement } }`, own},
		{"ADMIN", `auditLog(filter: {subjectId: $member}) { totalCount nodes { id } }`, noRuns},
		{"ADMIN", `auditCheckpoint`, own},
		{"ADMIN", `webhooks { id }`, "[]"},
		{"VIEWER", `nodes(ids: [$webhook, $delivery]) { id }`, "[null,null]"},
		{"VIEWER", `signingKeys { id }`, own},
		{"ADMIN", `dueRuns { id }`, "[]"},
	},
	"subscription": {
		{"VIEWER", `runStatus(runId: $run) { id }`, "NOT_FOUND"},
		{"VIEWER", `runEvents(runId: $run) { id }`, "NOT_FOUND"},
		{"VIEWER", `attemptLog(taskRunId: $attempt) { text }`, "NOT_FOUND"},
		{"VIEWER", `runsChanged(workflowId: $workflow) { id }`, "NOT_FOUND"},
		{"VIEWER", `inboxChanged { inbox { totalCount nodes { id } } }`, `{"inbox":` + noRuns + `}`},
	},
	"mutation": {
		{"ADMIN", `createSpace(input: {slug: "third"}) { adminToken }`, "FORBIDDEN"},
		{"ADMIN", `createUser(input: {handle: "new-user"}) { user { id } }`, own},
		{"EDITOR", `createAgent(input: {handle: "new-agent"}) { agent { id } }`, own},
		{"EDITOR", `updateAgent(input: {agentId: $agent, expectedRevision: 1}) { agent { id } }`, "NOT_FOUND"},
		{"ADMIN", `updateMember(input: {memberId: $member, name: "Ana"}) { member { id } }`, "NOT_FOUND"},
		{"ADMIN", `setAway(input: {memberId: $member}) { member { id } }`, "NOT_FOUND"},
		{"MEMBER", `setAway(input: {}) { member { id } }`, own},
		{"ADMIN", `linkMember(input: {memberId: $member, subject: "42"}) { member { id } }`, "NOT_FOUND"},
		{"ADMIN", `unlinkMember(input: {memberId: $member}) { member { id } }`, "NOT_FOUND"},
		{"ADMIN", `setAgentOwners(input: {agentId: $agent}) { agent { id } }`, "NOT_FOUND"},
		{"ADMIN", `setWorkflowAccess(input: {workflowId: $workflow}) ` + aFlow, "NOT_FOUND"},
		{"ADMIN", `createToken(input: {memberId: $member}) { secret }`, "NOT_FOUND"},
		{"ADMIN", `revokeToken(input: {tokenId: $token}) { token { id } }`, "NOT_FOUND"},
		{"EDITOR", `createWorkflow(input: {name: "copy", definition: $definition}) ` + aFlow, "INVALID_DEFINITION"},
		{"EDITOR", `updateWorkflow(input: {workflowId: $workflow, expectedRevision: 1}) ` + aFlow, "NOT_FOUND"},
		{"EDITOR", `restoreRevision(input: {workflowId: $workflow, expectedRevision: 1, number: 1}) ` + aFlow, "NOT_FOUND"},
		{"EDITOR", `setTemplateSeat(input: {workflowId: $workflow, expectedRevision: 1, stepId: "review", role: APPROVER, holderId: $member}) ` + aFlow, "NOT_FOUND"},
		{"EDITOR", `removeTemplateSeat(input: {workflowId: $workflow, expectedRevision: 1, stepId: "review", role: WATCHER, holderId: $member}) ` + aFlow, "NOT_FOUND"},
		{"ADMIN", `createWebhook(input: {url: $url, types: [RUN_FAILED], workflowId: $workflow}) { secret }`, "NOT_FOUND"},
		{"ADMIN", `updateWebhook(input: {webhookId: $webhook, rotateSecret: true}) { secret }`, "NOT_FOUND"},
		{"ADMIN", `redeliver(input: {deliveryId: $delivery}) { delivery { id } }`, "NOT_FOUND"},
		{"ADMIN", `deleteWebhook(input: {webhookId: $webhook}) { webhookId }`, "NOT_FOUND"},
		{"EDITOR", `setTriggerSecret(input: {workflowId: $workflow, name: "posted"}) { secret }`, "NOT_FOUND"},
		{"VIEWER", `setMailTypes(input: {types: []}) { viewer { id } }`, own},
		{"MEMBER", `startRun(input: {workflowId: $workflow, hold: true}) ` + aRun, "NOT_FOUND"},
		{"MEMBER", `startRuns(input: {runs: [{workflowId: $workflow, hold: true}]}) { results ` + aRun + ` }`, "NOT_FOUND"},
		{"EDITOR", `transitionRun(input: {runId: $run, expectedStatus: PENDING, newStatus: RUNNING}) ` + aRun, "NOT_FOUND"},
		{"EDITOR", `transitionStepRun(input: {stepRunId: $chore, expectedStatus: READY, newStatus: RUNNING}) ` + aStep, "NOT_FOUND"},
		{"AGENT", `claimTasks { tasks { taskId } }`, "FORBIDDEN"},
		{"NOBODY", `heartbeatTask(input: {taskRunId: $attempt}) { leaseExpiresAt }`, "NOT_FOUND"},
		{"NOBODY", `reportTask(input: {taskRunId: $attempt, log: "x"}) { attempt { log } }`, "NOT_FOUND"},
		{"NOBODY", `completeTask(input: {taskRunId: $attempt}) ` + aStep, "NOT_FOUND"},
		{"NOBODY", `failTask(input: {taskRunId: $attempt, errorMessage: "x"}) ` + aStep, "NOT_FOUND"},
		{"NOBODY", `askQuestion(input: {taskRunId: $attempt, text: "x"}) { question { id } }`, "NOT_FOUND"},
		{"EDITOR", `answerQuestion(input: {questionId: $question, answer: "Yes."}) { question { id } }`, "NOT_FOUND"},
		{"EDITOR", `retryTask(input: {stepRunId: $review, agentId: $agent}) ` + aStep, "NOT_FOUND"},
		{"MEMBER", `completeTasks(input: {completions: [{taskRunId: $attempt}]}) { refusals { code } }`, `{"refusals":[{"code":"NOT_FOUND"}]}`},
		{"NOBODY", `submitStep(input: {stepRunId: $chore}) ` + aStep, "NOT_FOUND"},
		{"MEMBER", `signalRun(input: {runId: $run, stepId: "chore"}) ` + aStep, "NOT_FOUND"},
		{"MEMBER", `recordDecision(input: {stepRunId: $review, verdict: APPROVED}) ` + aStep, "NOT_FOUND"},
		{"NOBODY", `withdrawDecision(input: {decisionId: $decision}) ` + aStep, "NOT_FOUND"},
		{"EDITOR", `addSeat(input: {runId: $run, role: WATCHER, holderId: $member}) { seat { id } }`, "NOT_FOUND"},
		{"EDITOR", `ensureRoleSeat(input: {runId: $run, role: WATCHER, holderId: $member}) { seat { id } }`, "NOT_FOUND"},
		{"EDITOR", `reassignSeat(input: {seatId: $seat, holderId: "cleo"}) { seat { id } }`, "NOT_FOUND"},
		{"EDITOR", `removeSeat(input: {seatId: $seat}) ` + aRun, "NOT_FOUND"},
		{"EDITOR", `setRunner(input: {runId: $run, stepId: "chore", holderId: $member}) ` + aStep, "NOT_FOUND"},
		{"EDITOR", `clearRunner(input: {runId: $run, stepId: "chore"}) ` + aStep, "NOT_FOUND"},
		{"ADMIN", `claimRunLease(input: {runId: $run, owner: "o"}) ` + aRun, "NOT_FOUND"},
		{"ADMIN", `renewRunLease(input: {runId: $run, owner: "o"}) ` + aRun, "NOT_FOUND"},
		{"ADMIN", `releaseRunLease(input: {runId: $run, owner: "o"}) ` + aRun, "NOT_FOUND"},
		{"ADMIN", `reconcileRun(input: {runId: $run}) ` + aRun, "NOT_FOUND"},
		{"EDITOR", `supersedeDecisions(input: {runId: $run}) ` + aRun, "NOT_FOUND"},
		{"ADMIN", `clearDecisions(input: {stepRunId: $review}) ` + aRun, "NOT_FOUND"},
		{"ADMIN", `overrideReview(input: {stepRunId: $review, verdict: APPROVED, reason: "x"}) ` + aStep, "NOT_FOUND"},
		{"EDITOR", `requestRework(input: {stepRunId: $draft, comment: "x"}) ` + aRun, "NOT_FOUND"},
		{"EDITOR", `cancelRun(input: {runId: $run}) ` + aRun, "NOT_FOUND"},
		{"EDITOR", `retryRun(input: {runId: $run}) ` + aRun, "NOT_FOUND"},
		{"ADMIN", `redactRun(input: {runId: $run, reason: "x"}) ` + aRun, "NOT_FOUND"},
	},
}

const probedFlow = `triggers: {name: posted, as: publisher, webhook: token}
steps:
- {step_id: draft, target: writer, prompt: Draft.}
- {step_id: review, type: review, ` + twoApprovers + `}
- {step_id: chore, needs: [], target: ben, prompt: Do.}`

// fixture is a run in the middle of its review, and the text that stands for each $name.
type fixture struct {
	*team
	run   string
	names *strings.Replacer
	ids   []string
}

func newFixture(t *testing.T) *fixture {
	tm := newTeam(t)
	tm.admin.Publish("flow", probedFlow)
	hook := addWebhook(t, tm.admin, Vars{"types": "RUN_STARTED"}, nil)
	run := tm.cleo.Mutate("startRun", Vars{"workflowId": "flow", "issueId": "ours"}, "run { id }").Get("run.id").Str
	question := tm.writer.Mutate("askQuestion", Vars{"taskRunId": tm.writer.Claim("").Get("taskRunId").Str, "text": "May I?"}, "question { id }").Get("question.id").Str
	tm.cleo.Mutate("answerQuestion", Vars{"questionId": question, "answer": "Yes."}, "__typename")
	task := tm.writer.Claim("taskId agentRevision { id agent { id } }")
	tm.writer.Mutate("reportTask", Vars{"taskRunId": task.Get("taskRunId").Str, "log": "drafting"}, "__typename")
	tm.writer.Mutate("completeTask", Vars{"taskRunId": task.Get("taskRunId").Str, "output": "text"}, "__typename")
	decision := tm.ana.Decide(run, "review", "APPROVED", "")
	token := tm.ana.Mutate("createToken", Vars{}, "token { id }").Get("token.id").Str
	state := tm.ana.Run(run, "workflow { id space { id } } revision { id } steps { id } seats { id holder { id } } events { nodes { id } }")
	at := func(path string) string { return state.Get(path).Str }
	ids := []string{
		at("workflow.space.id"), at("seats.0.holder.id"), task.Get("agentRevision.id").Str, token, at("workflow.id"), at("revision.id"),
		run, at("steps.1.id"), at("seats.0.id"), decision, at("events.nodes.0.id"),
	}
	pairs := []string{"$nodes", `["` + strings.Join(ids, `","`) + `"]`, "$definition", `"""` + probedFlow + `"""`}
	for name, value := range map[string]string{
		"$run": run, "$member": at("seats.0.holder.id"), "$agent": task.Get("agentRevision.agent.id").Str, "$token": token, "$workflow": at("workflow.id"),
		"$draft": at("steps.0.id"), "$review": at("steps.1.id"), "$chore": at("steps.2.id"), "$seat": at("seats.0.id"), "$decision": decision,
		"$task": task.Get("taskId").Str, "$attempt": task.Get("taskRunId").Str,
		"$webhook": hook.id, "$url": hook.url, "$delivery": hook.read("deliveries { nodes { id } }").Get("deliveries.nodes.0.id").Str, "$question": question,
	} {
		pairs = append(pairs, name, `"`+value+`"`)
	}
	return &fixture{tm, run, strings.NewReplacer(pairs...), ids}
}

func (p probe) name() string {
	return p.field[:strings.IndexAny(p.field+" ", "( ")]
}

// tryAll gives check the first answer to each probe.
func (f *fixture) tryAll(caller *Client, check func(p probe, answer servertest.Answer)) {
	for _, operation := range []string{"query", "subscription", "mutation"} {
		for _, p := range probes[operation] {
			document := operation + " { " + f.names.Replace(p.field) + " }"
			if operation != "subscription" {
				check(p, caller.Try(document, nil))
				continue
			}
			stream := caller.Subscribe(document, nil)
			if p.name() == "runsChanged" {
				f.cleo.Mutate("startRun", Vars{"workflowId": "flow", "hold": true}, "created")
			}
			answer, _ := stream.Next()
			stream.Close()
			check(p, answer)
		}
	}
}

func TestEveryRootFieldIsProbed(t *testing.T) {
	tm := newTeam(t)
	schema := tm.admin.As("").Do("{ __schema { query: queryType { fields { name } } mutation: mutationType { fields { name } } subscription: subscriptionType { fields { name } } } }", nil)
	for operation, probed := range probes {
		fields := schema.Get("__schema." + operation + ".fields.#.name").Array()
		for _, field := range fields {
			if !slices.ContainsFunc(probed, func(p probe) bool { return p.name() == field.Str }) {
				t.Errorf("%s %s has no probe, so nobody has checked who may use it", operation, field.Str)
			}
		}
		if len(fields) == 0 {
			t.Errorf("the schema has no %s fields", operation)
		}
	}
}

func TestEveryFieldNeedsAToken(t *testing.T) {
	f := newFixture(t)
	for _, token := range []string{"", "qrt_unknown"} {
		f.tryAll(f.admin.As(token), func(_ probe, answer servertest.Answer) { refused(t, answer, "UNAUTHENTICATED") })
	}
}

func TestEveryFieldAtEachAccessLevel(t *testing.T) {
	levels := []string{"VIEWER", "MEMBER", "EDITOR", "ADMIN", "AGENT", "NOBODY"}
	for rank, level := range levels[:4] {
		t.Run(level, func(t *testing.T) {
			f := newFixture(t)
			f.tryAll(f.admin.AddUser("caller", level), func(p probe, answer servertest.Answer) {
				forbidden := rank < slices.Index(levels, p.least)
				if code := answer.Code(); forbidden != (code == "FORBIDDEN") || slices.Contains([]string{"INTERNAL", "NOT_FOUND", "GRAPHQL_VALIDATION_FAILED"}, code) {
					t.Errorf("%s needs %s, and answered %s", p.field, p.least, answer.Raw)
				}
			})
		})
	}
}

func TestNoFieldCrossesSpaces(t *testing.T) {
	f := newFixture(t)
	expect(t, f.admin.Do(f.names.Replace("{ nodes(ids: $nodes) { id } }"), nil), "nodes.#.id", `["`+strings.Join(f.ids, `","`)+`"]`)
	stranger := f.admin.As(f.admin.Mutate("createSpace", Vars{"slug": "other"}, "adminToken").Get("adminToken").Str)
	before := f.ana.Run(f.run, "version").Raw
	changes := stranger.Subscribe("subscription { runsChanged { title } }", nil)

	f.tryAll(stranger, func(p probe, answer servertest.Answer) {
		got := answer.Code()
		if got == "" {
			got = answer.Data(p.name()).Raw
		}
		if (p.foreign == own && answer.Code() != "") || (p.foreign != own && got != p.foreign) {
			t.Errorf("%s answered %s, want %s", p.field, answer.Raw, p.foreign)
		}
		for _, ours := range f.ids {
			if strings.Contains(answer.Get("data").Raw, ours) {
				t.Errorf("%s shows %s", p.field, ours)
			}
		}
	})
	if after := f.ana.Run(f.run, "version").Raw; after != before {
		t.Errorf("the run went from %s to %s", before, after)
	}

	// The same handles, keys and idempotency keys are free there, and lead to its own things.
	theirWriter := stranger.AddAgent("writer")
	stranger.Publish("flow", oneStep)
	f.cleo.Mutate("startRun", Vars{"workflowId": "flow", "idempotencyKey": "k"}, "created")
	expect(t, stranger.Mutate("startRun", Vars{"workflowId": "flow", "idempotencyKey": "k", "title": "theirs"}, "created"), "created", "true")
	expect(t, theirWriter.Mutate("claimTasks", Vars{"max": 9}, "tasks { stepRun { run { title } } }"), "tasks.#.stepRun.run.title", `["theirs"]`)
	first, _ := changes.Next()
	expect(t, first.Result, "data.runsChanged.title", "theirs")
}
