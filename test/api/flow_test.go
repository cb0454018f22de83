package api

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/internal/servertest"
)

// labelIssue delivers an event to the deploy example as GitHub would, and returns the run that it starts.
func labelIssue(t *testing.T, tm *team, event string) string {
	hook := tm.admin.Mutate("setTriggerSecret", Vars{"workflowId": "deploy", "name": "ticket"}, "secret trigger { path }")
	signature := hmac.New(sha256.New, []byte(hook.Get("secret").Str))
	signature.Write([]byte(event))
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, strings.TrimSuffix(tm.URL, "/graphql")+hook.Get("trigger.path").Str, strings.NewReader(event))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-Hub-Signature-256", "sha256="+hex.EncodeToString(signature.Sum(nil)))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	answer, _ := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusAccepted {
		t.Fatalf("the delivery got %s: %s", response.Status, answer)
	}
	return gjson.GetBytes(answer, "runId").Str
}

func TestDeployRollsBackWhenItFails(t *testing.T) {
	tm := newTeam(t)
	coder, tests, ci, deployer := tm.admin.AddAgent("coder"), tm.admin.AddAgent("tests"), tm.admin.AddAgent("ci"), tm.admin.AddAgent("deployer")
	maintainer, owner := tm.admin.AddUser("mia", "MEMBER", "maintainers"), tm.admin.AddUser("olga", "MEMBER", "payments")
	tm.admin.AddAgent("tracker")
	// The test must pass at any hour.
	tm.admin.Publish("deploy", strings.Replace(example(t, "deploy.yaml"), "* 9-16 * * MON-THU", "* * * * *", 1))
	run := labelIssue(t, tm, `{"action": "labeled", "label": {"name": "agent"}, "issue": {"title": "Fix the rounding", "number": 7}}`)
	expect(t, tm.ana.Run(run, "trigger labels { name value }"), "@values", `["ticket",[{"name":"ticket","value":"7"}]]`)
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

func TestEachOfTheNightsInvoicesGetsARun(t *testing.T) {
	tm := newTeam(t)
	reader, payments, scheduler := tm.admin.AddAgent("reader"), tm.admin.AddAgent("payments"), tm.admin.AddAgent("scheduler")
	manager := tm.admin.AddUser("mia", "MEMBER", "managers")
	tm.admin.Publish("invoice", example(t, "invoice.yaml"))
	tm.admin.Publish("invoices", example(t, "invoices.yaml"))
	run := scheduler.StartRun("invoices", nil)
	invoice := func(number string) Vars {
		return Vars{"number": number, "text": "Desks", "submitter": "ben", "manager": "mia"}
	}
	reader.Work([]Vars{invoice("A-1"), invoice("A-2"), {"number": "A-3"}}, "")
	reader.Work(Vars{"amount": 12}, "")
	large := reader.Work(Vars{"amount": 4200}, "stepRun { run { id title priority } }").Get("stepRun.run")
	expect(t, large, "[title,priority]", `["Invoice A-2","LOW"]`)
	payments.Work("paid", "")
	manager.Decide(large.Get("id").Str, "approve", "REJECTED", "")
	expect(t, reader.Work("One was paid.", "context { value }"), "context.0.value.#.status", `["SUCCEEDED","FAILED","FAILED"]`)
	expect(t, tm.ana.Run(run, "result"), "result", "One was paid.")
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

func TestATriggerRefusesGET(t *testing.T) {
	tm := newTeam(t)
	response, err := http.Get(strings.TrimSuffix(tm.URL, "/graphql") + "/hooks/default/deploy/ticket")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusMethodNotAllowed {
		t.Errorf("GET got %s", response.Status)
	}
}
