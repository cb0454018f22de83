package api

import (
	"maps"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/servertest"
)

func TestDeployRollsBackWhenItFails(t *testing.T) {
	tm := newTeam(t)
	coder, tests, ci, deployer := tm.admin.AddAgent("coder"), tm.admin.AddAgent("tests"), tm.admin.AddAgent("ci"), tm.admin.AddAgent("deployer")
	maintainer, owner := tm.admin.AddUser("mia", "MEMBER", "maintainers"), tm.admin.AddUser("olga", "MEMBER", "payments")
	// The test must pass at any hour.
	tm.admin.Publish("deploy", strings.Replace(example(t, "deploy.yaml"), "* 9-16 * * MON-THU", "* * * * *", 1))
	run := tm.ana.StartRun("deploy", Vars{"title": "Fix the rounding", "number": 7})
	change := Vars{"patch": "--- a/x\n+++ b/x\n", "owners": []string{"payments"}}
	signal := func(extra Vars) servertest.Answer {
		input := Vars{"runId": run, "stepId": "build", "payload": Vars{"image": "v2"}}
		maps.Copy(input, extra)
		return ci.TryMutate("signalRun", input, "stepRun { status round }")
	}

	coder.Work(change, "")
	expect(t, signal(nil).Result, "data.signalRun.stepRun", `{"status":"PENDING","round":1}`)
	tests.Work(Vars{"verdict": "changes_requested", "comment": "One test fails."}, "")
	coder.Work(change, "")
	tests.Work(Vars{"verdict": "approved"}, "")
	maintainer.Decide(run, "sign-off", "APPROVED", "")
	expect(t, tm.ana.Run(run, "title waitingOn { members { handle } }"), "[title,waitingOn.0.members.#.handle]", `["Fix the rounding",["olga"]]`)
	owner.Decide(run, "sign-off", "APPROVED", "")

	expect(t, tm.ana.Run(run, "waitingOn { reason members { handle } }"), "waitingOn", `[{"reason":"SIGNAL","members":[{"handle":"ci"}]}]`)
	refused(t, signal(nil), "INVALID_INPUT", "round 2")
	refused(t, signal(Vars{"round": 1}), "STEP_CLOSED")
	for range 2 {
		expect(t, signal(Vars{"round": 2}).Result, "data.signalRun.stepRun", `{"status":"SUCCEEDED","round":2}`)
	}

	deployer.Mutate("failTask", Vars{"taskRunId": deployer.Claim("").Get("taskRunId").Str, "errorMessage": "It crashed.", "retryable": false}, "__typename")
	expect(t, tm.ana.Run(run, "status outcome"), "[status,outcome]", `["RUNNING","FAILED"]`)
	expect(t, deployer.Work(nil, "stepRun { definition { stepId final undoes } }"), "stepRun.definition", `{"stepId":"roll-back","final":true,"undoes":"deploy"}`)
	coder.Work("Explained.", "")
	expect(t, tm.ana.Run(run, "status outcome errorMessage"), "[status,outcome,errorMessage]", `["FAILED","FAILED","step \"deploy\" failed: It crashed."]`)

	retry := tm.admin.Mutate("retryRun", Vars{"runId": run}, "run { id }").Get("run.id").Str
	deployer.Work("deployed", "")
	expect(t, tm.ana.Run(retry, "status result steps { status }"), "[status,result,steps.6.status,steps.7.status]", `["SUCCEEDED","deployed","SKIPPED","SKIPPED"]`)
}

func TestALargeInvoiceGoesToItsSubmittersManager(t *testing.T) {
	tm := newTeam(t)
	reader, payments := tm.admin.AddAgent("reader"), tm.admin.AddAgent("payments")
	manager, submitter := tm.admin.AddUser("mia", "MEMBER", "managers"), tm.admin.AddUser("sam", "MEMBER", "managers")
	tm.admin.Publish("invoice", example(t, "invoice.yaml"))
	start := func(managerName string, amount int) string {
		run := tm.ana.StartRun("invoice", Vars{"number": "A-2", "text": "Desks", "submitter": "sam", "manager": managerName})
		reader.Work(Vars{"amount": amount}, "")
		return run
	}
	run := start("mia", 4200)
	expect(t, tm.ana.Run(run, "title waitingOn { members { handle } }"), "[title,waitingOn.0.members.#.handle]", `["Invoice A-2",["mia"]]`)
	refused(t, approving(submitter, tm.ana.StepRunID(run, "approve"))(), "SELF_REVIEW", "exclude_from")
	expect(t, manager.Do("{ viewer { inbox { totalCount } } }", nil), "viewer.inbox.totalCount", "1")
	manager.Decide(run, "approve", "APPROVED", "")
	expect(t, payments.Work("paid", "context { value }"), "context.0.value", `{"amount":4200}`)
	expect(t, tm.ana.Run(run, "status"), "status", "SUCCEEDED")

	expect(t, tm.ana.Run(start("nobody", 4200), "errorMessage"), "errorMessage", "step \"approve\" failed: its `member_from` names \"nobody\", who is not a member")
}

func TestDelaysAndClaimTimeoutsFireByThemselves(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", `
steps:
  - {step_id: pause, type: delay, for: 100ms}
  - {step_id: work, target: writer, prompt: Work., claim_timeout: 100ms}
finally:
  - {step_id: tidy, target: ben, prompt: Tidy.}`)
	run := tm.ana.StartRun("flow", nil)
	tm.ana.Subscribe(`subscription($id: ID!) { runStatus(runId: $id) { outcome } }`, Vars{"id": run}).Until("data.runStatus.outcome", "FAILED")
	refused(t, tm.ana.TryMutate("cancelRun", Vars{"runId": run, "force": true}, "__typename"), "FORBIDDEN")
	ended := tm.admin.Mutate("cancelRun", Vars{"runId": run, "force": true}, "run { status steps { status } }")
	expect(t, ended, "[run.status,run.steps.#.status]", `["FAILED",["SUCCEEDED","FAILED","CANCELED"]]`)
}

func TestWhoCanSignalAndForce(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", `
steps:
  - {step_id: check, type: review, seats: [{role: approver, member: ben}]}
  - {step_id: open, type: signal}
  - {step_id: targeted, type: signal, target: ben, output_schema: {type: object}}
finally:
  - {step_id: tidy, target: ben, prompt: Tidy.}`)
	run := tm.ana.StartRun("flow", nil)
	can := func(caller *Client, want string) {
		t.Helper()
		expect(t, caller.Run(run, "viewerCanForceCancel steps { viewerCanSignal }"), "[viewerCanForceCancel,steps.#.viewerCanSignal]", want)
	}
	can(tm.admin, `[true,[false,true,false,false]]`)
	can(tm.ana, `[false,[false,true,false,false]]`)
	can(tm.ben, `[false,[false,false,true,false]]`)
	expect(t, tm.ben.Run(run, "steps { verdictForecast(verdict: REJECTED) { failsRun } }"), "steps.0.verdictForecast.failsRun", "true")

	tm.ben.Mutate("signalRun", Vars{"runId": run, "stepId": "targeted", "payload": Vars{}}, "__typename")
	can(tm.ben, `[false,[false,false,false,false]]`)
	tm.ana.Mutate("cancelRun", Vars{"runId": run}, "__typename")
	can(tm.admin, `[true,[false,false,false,false]]`)
}
