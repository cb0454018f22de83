package api

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/notice"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
	"github.com/quorate-project/quorate/internal/store"
)

// postTo sends a body with pairs of headers, from any goroutine. The answer is its JSON under "body", beside "status".
func postTo(t *testing.T, address, body string, headers ...string) gjson.Result {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, address, strings.NewReader(body))
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Error(err)
		return gjson.Result{}
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	return gjson.Parse(fmt.Sprintf(`{"status": %d, "body": [%s]}`, response.StatusCode, answer)).Get(`{status,"body":body.0}`)
}

func setSecret(editor *Client, key, name string) (path, secret string) {
	set := editor.Mutate("setTriggerSecret", Vars{"workflowId": key, "name": name}, "secret trigger { path }")
	return set.Get("trigger.path").Str, set.Get("secret").Str
}

func firstTrigger(viewer *Client) gjson.Result {
	return viewer.Do(`{ workflow(id: "flow") { triggers { kind nextAt path hasSecret
		firings { at message run { id input trigger scheduledAt createdBy { handle } } } } } }`, nil).Get("workflow.triggers.0")
}

func editFlow(admin *Client, field string, value any) {
	revision := admin.Do(`{ workflow(id: "flow") { revisionNumber } }`, nil).Get("workflow.revisionNumber").Int()
	admin.Mutate("updateWorkflow", Vars{"workflowId": "flow", "expectedRevision": revision, field: value}, "__typename")
}

func githubHeaders(secret, body, event, deliveryID string) []string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(body))
	return []string{"X-Hub-Signature-256", "sha256=" + hex.EncodeToString(mac.Sum(nil)), "X-GitHub-Event", event, "X-GitHub-Delivery", deliveryID}
}

const githubFlow = `triggers:
- {name: ticket, as: publisher, webhook: github, from_body: /issue, when: 'headers["x-github-event"] == "issues" && body.action == "labeled"'}
input_schema: {type: object, required: [number]}
` + oneStep

func TestEachDeliveryGetsItsAnswerAndItsFiring(t *testing.T) {
	tm := newTeam(t, func(config *app.Config) { config.HTTP.MaxRequestBytes, config.Limits.PayloadBytes = 100_000, 1000 })
	tm.admin.Publish("flow", githubFlow)
	const labeled = `{ "action": "labeled", "issue": {"number": 12345678901234567890} }`
	expect(t, postTo(t, tm.URL+firstTrigger(tm.ana).Get("path").Str, labeled, githubHeaders("", labeled, "issues", "0")...), "status", "401")
	path, secret := setSecret(tm.admin, "flow", "ticket")
	expect(t, firstTrigger(tm.ana), "[kind,path,hasSecret,nextAt]", `["WEBHOOK","/hooks/default/flow/ticket",true,null]`)

	large := func(bytes int) string { return `{"action": "labeled", "issue": "` + strings.Repeat("x", bytes) + `"}` }
	for _, address := range []string{"/hooks/other/flow/ticket", "/hooks/default/other/ticket", "/hooks/default/flow/other", "/hooks/%00/%00/%00", "/hooks/default"} {
		expect(t, postTo(t, tm.URL+address, labeled, githubHeaders(secret, labeled, "issues", "0")...), "status", "401")
	}
	for _, body := range []string{labeled + " ", large(200_000)} {
		expect(t, postTo(t, tm.URL+path, body, githubHeaders(secret, labeled, "issues", "0")...), "status", "401")
	}
	expect(t, firstTrigger(tm.admin), "firings", "[]")

	for i, c := range []struct{ event, body, status, reason string }{
		{"issues", labeled, "202", ""},
		{"issues", "payload=" + url.QueryEscape(labeled), "202", ""},
		{"ping", `{"zen": "Hello."}`, "204", "ping"},
		{"issues", `{"action": "opened"}`, "204", "was false"},
		{"issues", `{"action": "labeled"} x`, "400", "not JSON"},
		{"issues", "\"\xff\"", "400", "UTF-8"},
		{"issues", large(2000), "413", "max-payload-bytes"},
		{"issues", large(200_000), "413", "max-request-bytes"},
		{"issues", strings.Repeat("[", 200) + strings.Repeat("]", 200), "413", "max-json-depth"},
		{"issues", `{}`, "422", "no such key: action; correct the name or, if only some deliveries have it"},
		{"issues", `{"action": "labeled"}`, "422", "/issue"},
		{"issues", `{"action": "labeled", "issue": {"\u0000": 1}}`, "422", "input_schema"},
	} {
		answer := postTo(t, tm.URL+path, c.body, githubHeaders(secret, c.body, c.event, strconv.Itoa(i))...)
		expect(t, answer, "status", c.status)
		firings := firstTrigger(tm.admin).Get("firings")
		expect(t, firings, "#", strconv.Itoa(i+1))
		if c.status == "202" {
			expect(t, firings, "0.run.[id,input,trigger,scheduledAt,createdBy.handle]", `[`+answer.Get("body.runId").Raw+`,{"number":12345678901234567890},"ticket",null,"publisher"]`)
		} else if reason := firings.Get("0.message").Str; !strings.Contains(reason, c.reason) || (c.status != "204" && answer.Get("body.message").Str != reason) {
			t.Errorf("%.50s answered %s, and its firing says %q", c.body, answer.Raw, reason)
		}
	}
	expect(t, firstTrigger(tm.ana), "firings", "[]")

	deliver := func(deliveryID string) gjson.Result {
		return postTo(t, tm.URL+path, labeled, githubHeaders(secret, labeled, "issues", deliveryID)...)
	}
	editFlow(tm.admin, "status", "DRAFT")
	expect(t, deliver("later"), "[status,body.code]", `[409,"INVALID_STATE"]`)
	expect(t, deliver("0"), "status", "200")
	editFlow(tm.admin, "status", "PUBLISHED")
	tm.admin.Mutate("setWorkflowAccess", Vars{"workflowId": "flow", "starters": []string{"editors"}}, "__typename")
	expect(t, deliver("later"), "[status,body.code]", `[409,"FORBIDDEN"]`)
	tm.admin.Mutate("updateMember", Vars{"memberId": "publisher", "groups": []string{"editors"}}, "__typename")
	expect(t, deliver("later"), "status", "202")
	setSecret(tm.admin, "flow", "ticket")
	expect(t, deliver("after"), "status", "401")
}

func TestADeliveryStartsOneRunAcrossReplicas(t *testing.T) {
	tm := newTeam(t)
	servers := []*servertest.Server{tm.Server, tm.Replica(t)}
	tm.admin.Publish("flow", "triggers: [{name: a, as: publisher, webhook: token}, {name: b, as: publisher, webhook: token}]\n"+oneStep)
	path, secret := setSecret(tm.admin, "flow", "a")
	tm.cleo.Mutate("startRun", Vars{"workflowId": "flow", "idempotencyKey": "0"}, "__typename")
	const deliveries = 60
	for key := range deliveries {
		var calls []func() servertest.Answer
		for _, server := range slices.Repeat(servers, 2) {
			calls = append(calls, func() servertest.Answer {
				return servertest.Answer{Result: postTo(t, server.URL+path, "{}", "Authorization", "Bearer "+secret, "Idempotency-Key", strconv.Itoa(key))}
			})
		}
		var statuses, runs []string
		for _, answer := range together(calls...) {
			statuses, runs = append(statuses, answer.Get("status").Raw), append(runs, answer.Get("body.runId").Str)
		}
		if slices.Sort(statuses); strings.Join(statuses, " ") != "200 200 200 202" || len(slices.Compact(runs)) != 1 {
			t.Fatalf("the answers were %v, with the runs %v", statuses, runs)
		}
	}
	if kept := pgtest.SQL(t, tm.DatabaseURL, "SELECT count(*) FROM trigger_firing"); kept != "50" {
		t.Errorf("%s firings are kept", kept)
	}
	otherPath, otherSecret := setSecret(tm.admin, "flow", "b")
	expect(t, postTo(t, tm.URL+otherPath, "{}", "Authorization", "Bearer "+secret), "status", "401")
	for _, key := range []string{"0", "", ""} {
		expect(t, postTo(t, tm.URL+otherPath, "{}", "Authorization", "Bearer "+otherSecret, "Idempotency-Key", key), "status", "202")
	}
	expect(t, tm.admin.Do("{ runs { totalCount } }", nil), "runs.totalCount", strconv.Itoa(deliveries+4))
}

func TestAStandardSenderIsVerified(t *testing.T) {
	tm := newTeam(t, allowLoopback)
	tm.admin.Publish("flow", "triggers: {name: told, as: publisher, webhook: standard}\n"+oneStep)
	path, secret := setSecret(tm.admin, "flow", "told")
	signer, _ := standardwebhooks.NewWebhook(secret)
	for _, c := range []struct {
		signedID, sentID string
		age              time.Duration
		status           string
	}{{"1", "1", 0, "202"}, {"1", "1", time.Minute, "200"}, {"1", "2", 0, "401"}, {"3", "3", time.Hour, "401"}, {"4", "4", -time.Hour, "401"}} {
		at := time.Now().Add(-c.age)
		signature, _ := signer.Sign(c.signedID, at, []byte("[1]"))
		answer := postTo(t, tm.URL+path, "[1]", "webhook-id", c.sentID, "webhook-timestamp", fmt.Sprint(at.Unix()), "webhook-signature", "v1,AAAA "+signature, "Idempotency-Key", at.String())
		expect(t, answer, "status", c.status)
	}
	for _, chosen := range []string{"short", "this is not base64, but long", strings.Repeat("A", 256)} {
		if answer := tm.admin.TryMutate("setTriggerSecret", Vars{"workflowId": "flow", "name": "told", "secret": chosen}, "secret"); answer.Code() != "INVALID_INPUT" || strings.Contains(answer.Raw, chosen) {
			t.Errorf("%q answered %s", chosen, answer.Raw)
		}
	}
	refused(t, tm.admin.TryMutate("setTriggerSecret", Vars{"workflowId": "flow", "name": "other"}, "secret"), "NOT_FOUND", "other")
	if log := pgtest.SQL(t, tm.DatabaseURL, "SELECT statement FROM audit_entry"); !strings.Contains(log, "setTriggerSecret") || strings.Contains(log, secret) {
		t.Errorf("the audit log is %s", log)
	}
}

func TestATriggersAgentMustBeAllowed(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", oneStep)
	save := func() servertest.Answer {
		return tm.admin.TryMutate("updateWorkflow", Vars{"workflowId": "flow", "expectedRevision": 1, "definition": githubFlow}, "__typename")
	}
	tm.admin.Mutate("setAgentOwners", Vars{"agentId": "publisher", "owners": "release"}, "__typename")
	refused(t, save(), "INVALID_DEFINITION", "release")
	tm.admin.Mutate("setWorkflowAccess", Vars{"workflowId": "flow", "owners": "release", "starters": []string{}}, "__typename")
	refused(t, save(), "INVALID_DEFINITION", "may start")
	tm.admin.Mutate("updateMember", Vars{"memberId": "publisher", "groups": []string{"release"}}, "__typename")
	refused(t, save(), "")
	refused(t, tm.admin.AddUser("ed", "EDITOR").TryMutate("setTriggerSecret", Vars{"workflowId": "flow", "name": "ticket"}, "secret"), "FORBIDDEN")
}

func TestAScheduleStartsOneRunForItsLatestTick(t *testing.T) {
	tm := newTeam(t)
	tm.Replica(t)
	tm.Replica(t)
	// The yearly tick is half a year away, so the test decides when ticks are due.
	month := (time.Now().Month()+5)%12 + 1
	yearly := func(more string) string {
		return fmt.Sprintf("triggers: {name: yearly, as: publisher, schedule: '0 0 1 %d *', input: {n: 1}%s}\n%s", month, more, oneStep)
	}
	tm.admin.Publish("flow", yearly(""))
	next := firstTrigger(tm.ana).Get("nextAt").Time()
	if next.Month() != month || !next.After(time.Now()) {
		t.Fatalf("the next tick is %s", next)
	}
	goBack := func(years int) gjson.Result {
		pgtest.SQL(t, tm.DatabaseURL, "UPDATE trigger_state SET next_at = '"+next.AddDate(-years, 0, 0).Format(time.RFC3339)+"'")
		readsAs(t, next.String(), func() string { return firstTrigger(tm.ana).Get("nextAt").Time().String() })
		return firstTrigger(tm.admin).Get("firings")
	}
	tick := func(yearsAgo int) string {
		return next.AddDate(-yearsAgo, 0, 0).Format(`"2006-01-02T15:04:05.000000Z"`)
	}

	firings := goBack(3)
	expect(t, firings, "#.at", "["+tick(1)+","+tick(2)+","+tick(3)+"]")
	expect(t, firings, "0.run.[input,trigger,scheduledAt,createdBy.handle]", `[{"n":1},"yearly",`+tick(1)+`,"publisher"]`)
	expect(t, firings, `#(message%"missed*")#|#`, "2")
	expect(t, goBack(1), `0.[message]|#(%"skipped*")#|#`, "1")
	last := firings.Get("0.run.id").Str
	for range 2 {
		tm.admin.Mutate("cancelRun", Vars{"runId": last}, "__typename")
		last = retryRun(tm.admin, Vars{"runId": last})
		expect(t, goBack(1), `0.[message]|#(%"skipped*")#|#`, "1")
	}
	tm.writer.Work("done", "")
	expect(t, goBack(1), "0.message", "null")
	editFlow(tm.admin, "definition", yearly(", overlap: allow"))
	expect(t, goBack(1), "0.message", "null")
	tm.admin.Mutate("updateMember", Vars{"memberId": "publisher", "active": false}, "__typename")
	expect(t, goBack(1), `0.[message]|#(%"*deactivated*")#|#`, "1")
	expect(t, tm.admin.Do("{ runs { totalCount } }", nil), "runs.totalCount", "5")

	refused(t, tm.admin.TryMutate("setTriggerSecret", Vars{"workflowId": "flow", "name": "yearly"}, "secret"), "INVALID_INPUT", "schedule")
	editFlow(tm.admin, "status", "ARCHIVED")
	expect(t, firstTrigger(tm.ana), "[kind,nextAt,path]", `["SCHEDULE",null,null]`)
}

func TestOldDeliveriesAndKeysAreTrimmed(t *testing.T) {
	tm := newTeam(t, allowLoopback)
	tm.admin.Publish("flow", "triggers: {name: a, as: publisher, webhook: token}\n"+oneStep)
	hook := addWebhook(t, tm.admin, on(notice.RunStarted), nil)
	path, secret := setSecret(tm.admin, "flow", "a")
	deliver := func(key string) gjson.Result {
		return postTo(t, tm.URL+path, "{}", "Authorization", "Bearer "+secret, "Idempotency-Key", key)
	}
	deliver("old")
	hook.await("0.status", "DELIVERED")
	pgtest.SQL(t, tm.DatabaseURL, "UPDATE delivery SET queued_at = now() - interval '8 days'; UPDATE trigger_key SET used_at = now() - interval '31 days'")
	deliver("new")
	db, err := store.Open(t.Context(), store.Config{URL: tm.DatabaseURL, PoolSize: 2, Timeout: servertest.Patience})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if err := db.TrimDeliveries(t.Context()); err != nil {
		t.Fatal(err)
	}
	hook.await("#", "1")
	expect(t, deliver("new"), "status", "200")
	expect(t, deliver("old"), "status", "202")
}

// connectStory gives a story a webhook with a delivery, and a trigger with a firing.
func connectStory(t *testing.T, admin *Client, name string) {
	key := name + "-triggered"
	admin.Publish(key, "triggers: {name: posted, as: "+name+"-agent, webhook: token}\nsteps: [{step_id: wait, type: delay, for: 1d}]")
	hook := addWebhook(t, admin, Vars{"types": "RUN_STARTED", "workflowId": key}, nil)
	path, secret := setSecret(admin, key, "posted")
	expect(t, postTo(t, admin.URL+path, "{}", "Authorization", "Bearer "+secret), "status", "202")
	hook.await("0.status", "DELIVERED")
}
