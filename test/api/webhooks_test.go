package api

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/notice"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

func allowLoopback(config *app.Config) {
	config.Outbox.Allow, config.Outbox.PublicURL = []string{"127.0.0.1"}, "https://quorate.example"
}

// nextFrom waits for a value.
func nextFrom[T any](t *testing.T, values <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-values:
	case <-time.After(servertest.Patience):
		t.Fatalf("no %T arrived", value)
	}
	return value
}

// readsAs waits until read gives the wanted text.
func readsAs(t *testing.T, want string, read func() string) {
	t.Helper()
	for deadline := time.Now().Add(servertest.Patience); ; time.Sleep(20 * time.Millisecond) {
		if got := read(); got == want {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}

type hookPost struct {
	header http.Header
	body   gjson.Result
}

func (p hookPost) verify(secret string) error {
	verifier, err := standardwebhooks.NewWebhook(secret)
	if err != nil {
		return err
	}
	return verifier.Verify([]byte(p.body.Raw), p.header)
}

// hookReceiver is a webhook with a listener on loopback.
type hookReceiver struct {
	t               *testing.T
	admin           *Client
	id, url, secret string
	posts           chan hookPost
}

const secretPath = "/hooks/s3cret-path"

// addWebhook subscribes a new listener. It answers 200 unless answer, which may be nil, does otherwise.
func addWebhook(t *testing.T, admin *Client, input Vars, answer http.HandlerFunc) *hookReceiver {
	t.Helper()
	r := &hookReceiver{t: t, admin: admin, posts: make(chan hookPost, 1000)}
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		if r.posts <- (hookPost{request.Header, gjson.ParseBytes(body)}); answer != nil {
			answer(w, request)
		}
	}))
	t.Cleanup(listener.Close)
	r.url = listener.URL + secretPath
	input["url"] = r.url
	created := admin.Mutate("createWebhook", input, "secret webhook { id }")
	r.id, r.secret = created.Get("webhook.id").Str, created.Get("secret").Str
	return r
}

func (r *hookReceiver) next() hookPost { r.t.Helper(); return nextFrom(r.t, r.posts) }

func (r *hookReceiver) read(selection string) gjson.Result {
	r.t.Helper()
	return r.admin.Do(`query($id: ID!) { node(id: $id) { ... on Webhook { `+selection+` } } }`, Vars{"id": r.id}).Get("node")
}

// await waits until a path in the list of deliveries has a value.
func (r *hookReceiver) await(path, want string) {
	r.t.Helper()
	readsAs(r.t, want, func() string {
		return r.read("deliveries { nodes { id type status attempts errorMessage } }").Get("deliveries.nodes." + path).String()
	})
}

func on(types ...notice.Type) Vars { return Vars{"types": types} }

func TestAWebhookHearsOfEverythingSignedAndWithoutContent(t *testing.T) {
	tm := newTeam(t, allowLoopback)
	tm.admin.Publish("flow", `steps:
- {step_id: draft, target: writer, prompt: Draft.}
- {step_id: review, type: review, quorum: {need: any}, seats: [{role: approver, member: ana}, {role: approver, member: publisher}]}`)
	tm.admin.Publish("stuck", "steps: [{step_id: task, prompt: Nobody runs this.}]")
	all := addWebhook(t, tm.admin, on(notice.Types()...), nil)
	narrow := addWebhook(t, tm.admin, Vars{"types": []string{"RUN_CANCELED", "RUN_SUCCEEDED"}, "workflowId": "stuck"}, nil)

	run := tm.cleo.Mutate("startRun", Vars{"workflowId": "flow", "title": "Notes", "input": "private"}, "run { id }").Get("run.id").Str
	tm.writer.Work("private", "")
	tm.ana.Decide(run, "review", "CHANGES_REQUESTED", "private")
	tm.writer.Work("private", "")
	tm.ana.Decide(run, "review", "APPROVED", "private")
	stuck := tm.cleo.StartRun("stuck", nil)
	tm.cleo.Mutate("cancelRun", Vars{"runId": stuck}, "__typename")
	rejected := tm.cleo.StartRun("flow", nil)
	tm.writer.Work("private", "")
	tm.ana.Decide(rejected, "review", "REJECTED", "private")

	byRun := map[string][]gjson.Result{}
	for range all.read("deliveries { totalCount }").Get("deliveries.totalCount").Int() {
		post := all.next()
		if err := post.verify(all.secret); err != nil || post.verify(narrow.secret) == nil || strings.Contains(post.body.Raw, "private") {
			t.Errorf("%s: %v", post.body.Raw, err)
		}
		byRun[post.body.Get("data.runId").Str] = append(byRun[post.body.Get("data.runId").Str], post.body)
	}
	for runID, want := range map[string]string{
		run:      "run.started, inbox.added ana DECIDE, review.closed CHANGES_REQUESTED, inbox.added ana DECIDE, review.closed APPROVED, run.succeeded",
		stuck:    "run.started, run.stuck, run.canceled",
		rejected: "run.started, inbox.added ana DECIDE, review.closed REJECTED, run.failed",
	} {
		slices.SortFunc(byRun[runID], func(a, b gjson.Result) int { return int(a.Get("data.seq").Int() - b.Get("data.seq").Int()) })
		var told []string
		for _, body := range byRun[runID] {
			told = append(told, strings.Join(stringsOf(body.Get("[type,data.member,data.kind,data.outcome]")), " "))
		}
		if got := strings.Join(told, ", "); got != want {
			t.Fatalf("got %s\nwant %s", got, want)
		}
	}
	review := tm.ana.StepRunID(run, "review")
	expect(t, byRun[run][3], "data.[workflow,title,stepId,stepRunId,url]", fmt.Sprintf(`["flow","Notes","review",%q,"https://quorate.example/inbox/%[1]s"]`, review))
	expect(t, byRun[run][5], "data.seq", tm.ana.Run(run, "version").Get("version").Raw)
	all.await(`#(status!="DELIVERED")#`, "[]")
	narrow.await("#.type", `["RUN_CANCELED"]`)

	var paged []string
	for after, more := "", true; more; {
		page := all.read(fmt.Sprintf("deliveries(first: 4, after: %q) { nodes { id } pageInfo { hasNextPage endCursor } }", after)).Get("deliveries")
		paged, after, more = append(paged, stringsOf(page.Get("nodes.#.id"))...), page.Get("pageInfo.endCursor").Str, page.Get("pageInfo.hasNextPage").Bool()
	}
	if slices.Reverse(paged); len(slices.Compact(paged)) != 13 || !slices.IsSorted(paged) {
		t.Errorf("the pages held %v", paged)
	}
}

func TestNothingIsStoredWithNothingConfiguredOrForARefusal(t *testing.T) {
	tm := newTeam(t, allowLoopback)
	tm.admin.Publish("flow", reviewThenPublish(twoApprovers))
	tm.admin.Mutate("updateMember", Vars{"memberId": "ana", "email": "ana@example.com"}, "__typename")
	tm.cleo.StartRun("flow", nil)
	addWebhook(t, tm.admin, on(notice.RunStarted), nil)
	refused(t, tm.cleo.TryMutate("startRuns", Vars{"runs": []Vars{{"workflowId": "flow"}, {"workflowId": "none"}}}, "__typename"), "NOT_FOUND")
	if count := pgtest.SQL(t, tm.DatabaseURL, "SELECT count(*) FROM delivery"); count != "0" {
		t.Errorf("%s deliveries were stored", count)
	}
	expect(t, tm.ana.Do("{ viewer { receivesMail } }", nil), "viewer.receivesMail", "false")
}

func TestAFailedDeliveryIsRetriedUnderItsID(t *testing.T) {
	tm := newTeam(t, allowLoopback)
	tm.admin.Publish("flow", oneStep)
	var calls atomic.Int32
	flaky := addWebhook(t, tm.admin, on(notice.RunStarted), func(w http.ResponseWriter, _ *http.Request) {
		if calls.Add(1) == 1 {
			w.WriteHeader(http.StatusInternalServerError)
		}
	})
	busy := addWebhook(t, tm.admin, on(notice.RunStarted), func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "7200")
		http.Error(w, secretPath, http.StatusTooManyRequests)
	})
	moved := addWebhook(t, tm.admin, on(notice.RunStarted), func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, flaky.url, http.StatusTemporaryRedirect)
	})
	tm.cleo.StartRun("flow", nil)

	deliveryID := flaky.next().header.Get("webhook-id")
	flaky.await("0.[id,status,attempts,errorMessage]", `["`+deliveryID+`","DELIVERED",2,null]`)
	rotated := tm.admin.Mutate("updateWebhook", Vars{"webhookId": flaky.id, "rotateSecret": true}, "secret").Get("secret").Str
	tm.admin.Mutate("redeliver", Vars{"deliveryId": deliveryID}, "__typename")
	if second, third := flaky.next(), flaky.next(); second.header.Get("webhook-id") != deliveryID || third.header.Get("webhook-id") != deliveryID ||
		third.verify(rotated) != nil || third.verify(flaky.secret) != nil || second.verify(rotated) == nil {
		t.Errorf("the later attempts were %v and %v", second.header, third.header)
	}
	flaky.await("0.[status,attempts]", `["DELIVERED",3]`)
	pgtest.SQL(t, tm.DatabaseURL, "UPDATE webhook SET old_secret_until = now() - interval '1 minute'")
	tm.admin.Mutate("redeliver", Vars{"deliveryId": deliveryID}, "__typename")
	if late := flaky.next(); late.verify(rotated) != nil || late.verify(flaky.secret) == nil {
		t.Error("after a day, the new secret must sign alone")
	}

	busy.await("0.[status,attempts,errorMessage]", `["PENDING",1,"the receiver answered 429 Too Many Requests"]`)
	times := busy.read("deliveries(status: PENDING) { nodes { createdAt nextAttemptAt } }").Get("deliveries.nodes.0")
	if wait := times.Get("nextAttemptAt").Time().Sub(times.Get("createdAt").Time()); wait < 2*time.Hour {
		t.Errorf("Retry-After gave a wait of %s", wait)
	}
	moved.await(`#(errorMessage%"*no redirect is followed*").status`, "PENDING")
}

func TestAReceiverThatIsGoneIsDeactivated(t *testing.T) {
	tm := newTeam(t, allowLoopback)
	tm.admin.Publish("flow", oneStep)
	gone := addWebhook(t, tm.admin, on(notice.RunStarted), func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusGone) })
	tm.cleo.StartRun("flow", nil)
	gone.await("0.status", "FAILED")
	tm.cleo.StartRun("flow", nil)
	expect(t, gone.read("active deliveries { totalCount }"), "[active,deliveries.totalCount]", "[false,1]")
	deliveryID := gone.next().header.Get("webhook-id")
	refused(t, tm.admin.TryMutate("redeliver", Vars{"deliveryId": deliveryID}, "__typename"), "INVALID_STATE", "not active")

	tm.admin.Mutate("updateWebhook", Vars{"webhookId": gone.id, "url": gone.url + "2", "rotateSecret": true}, "__typename")
	tm.admin.Mutate("updateWebhook", Vars{"webhookId": gone.id, "active": false}, "__typename")
	tm.admin.Mutate("deleteWebhook", Vars{"webhookId": gone.id}, "__typename")
	log := tm.admin.Do(`query($id: ID!) { auditLog(filter: {subjectId: $id}) { nodes { action statement } } }`, Vars{"id": gone.id})
	expect(t, log, "auditLog.nodes.#.action", `["deleteWebhook","updateWebhook","retireWebhook","createWebhook"]`)
	if strings.Contains(log.Raw, secretPath) || strings.Contains(log.Raw, "whsec_") {
		t.Errorf("the audit log holds a secret: %s", log.Raw)
	}
	expect(t, tm.admin.Do(`query($id: ID!) { node(id: $id) { id } webhooks { id } }`, Vars{"id": deliveryID}), "[node,webhooks]", "[null,[]]")
}

func TestLoopbackIsRefusedUnlessAllowed(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", oneStep)
	local := addWebhook(t, tm.admin, on(notice.RunStarted), nil)
	tm.cleo.StartRun("flow", nil)
	local.await("0.errorMessage", "127.0.0.1 is not a public address, and the server's webhook-allow does not list it")
	if len(local.posts) > 0 {
		t.Error("the listener was reached")
	}
	// What one replica could not send, another does.
	tm.Stop()
	tm.Replica(t, allowLoopback)
	expect(t, local.next().body, "type", "run.started")
}

func TestAHangingReceiverDelaysNoOtherAndReplicasShareTheWork(t *testing.T) {
	tm := newTeam(t, allowLoopback)
	replica := tm.Replica(t, allowLoopback)
	tm.admin.Publish("flow", oneStep)
	release := make(chan struct{})
	defer close(release)
	hanging := addWebhook(t, tm.admin, on(notice.RunStarted), func(http.ResponseWriter, *http.Request) { <-release })
	healthy := addWebhook(t, tm.admin, on(notice.RunStarted), nil)
	for _, starter := range []*Client{tm.cleo, tm.cleo.At(replica)} {
		starter.Mutate("startRuns", Vars{"runs": slices.Repeat([]Vars{{"workflowId": "flow"}}, 150)}, "__typename")
	}
	heard := map[string]bool{}
	for len(heard) < 300 {
		heard[healthy.next().body.Get("data.runId").Str] = true
	}
	if open := len(hanging.posts); open == 300 {
		t.Errorf("%d requests were opened to the receiver that never answers", open)
	}
	response, err := http.Get(tm.URL + "/metrics")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if metrics, _ := io.ReadAll(response.Body); !strings.Contains(string(metrics), `quorate_outbox_depth{channel="webhook"} 3`) {
		t.Errorf("the metrics lack the 300 or so deliveries that wait:\n%s", metrics)
	}
}

func TestChatGetsOneLineInOrder(t *testing.T) {
	tm := newTeam(t, allowLoopback)
	tm.admin.Publish("flow", reviewThenPublish("seats: {role: approver, member: ana}"))
	chat := addWebhook(t, tm.admin, Vars{"format": "SLACK", "types": []string{"RUN_STARTED", "INBOX_ADDED"}}, nil)
	run := tm.cleo.Mutate("startRun", Vars{"workflowId": "flow", "title": "R&D <!channel>"}, "run { id }").Get("run.id").Str
	expect(t, chat.next().body, "text", "“R&amp;D &lt;!channel&gt;” started. <https://quorate.example/runs/"+run+"|Open it>")
	if text := chat.next().body.Get("text").Str; !strings.Contains(text, "waits for ana to decide at “review”") || chat.secret != "" {
		t.Errorf("got %q, and the secret %q", text, chat.secret)
	}
	refused(t, tm.admin.TryMutate("updateWebhook", Vars{"webhookId": chat.id, "rotateSecret": true}, "secret"), "INVALID_INPUT", "not signed")
}

func TestRemindersGoToThoseWhoHaveYetToAct(t *testing.T) {
	tm := newTeam(t, allowLoopback)
	tm.admin.Publish("flow", reviewThenPublish(twoApprovers+", remind: 1s"))
	run := tm.cleo.StartRun("flow", nil)
	tm.ana.Decide(run, "review", "APPROVED", "")
	version := tm.ana.Run(run, "version").Raw
	reminders := addWebhook(t, tm.admin, on(notice.InboxReminded), nil)
	first, second := reminders.next().body, reminders.next().body
	expect(t, first, "[type,data.member]", `["inbox.reminded","ben"]`)
	expect(t, second, "data.member", "ben")
	if gap := second.Get("timestamp").Time().Sub(first.Get("timestamp").Time()).Abs(); gap < time.Second {
		t.Errorf("two reminders were %s apart", gap)
	}
	expect(t, tm.ana.Run(run, "version"), "@this", version)
	tm.ben.Decide(run, "review", "APPROVED", "")
	readsAs(t, "0", func() string { return pgtest.SQL(t, tm.DatabaseURL, "SELECT count(due_at) FROM run_due") })
}

func TestBadWebhooksAreRefused(t *testing.T) {
	tm := newTeam(t)
	hook := addWebhook(t, tm.admin, on(notice.RunFailed), nil)
	update := func(field string, value any) servertest.Answer {
		return tm.admin.TryMutate("updateWebhook", Vars{"webhookId": hook.id, field: value}, "__typename")
	}
	for _, url := range []string{"", secretPath, "ftp" + strings.TrimPrefix(hook.url, "http"), hook.url + " x", hook.url + "\x00", hook.url + "%zz"} {
		if answer := update("url", url); answer.Code() != "INVALID_INPUT" || strings.Contains(answer.Raw, secretPath) {
			t.Errorf("%q answered %s", url, answer.Raw)
		}
	}
	refused(t, update("url", hook.url+strings.Repeat("x", 2048)), "LIMIT_EXCEEDED", "2048")
	refused(t, update("types", []string{}), "INVALID_INPUT", "empty")
	refused(t, update("description", strings.Repeat("x", 256)), "LIMIT_EXCEEDED")
	another := Vars{"url": hook.url, "types": "RUN_FAILED"}
	for range 49 {
		tm.admin.Mutate("createWebhook", another, "__typename")
	}
	refused(t, tm.admin.TryMutate("createWebhook", another, "__typename"), "LIMIT_EXCEEDED", "50")
	expect(t, tm.ana.Do(`query($id: ID!) { node(id: $id) { id } }`, Vars{"id": hook.id}), "node", "null")
}

// A receiver's backlog can be large, so no statement may read more of it than it needs, even with a plan that was made for an empty table.
func TestTheOutboxIsReachedByItsIndexes(t *testing.T) {
	statements := &writeRecorder{}
	tm := newTeam(t, allowLoopback, func(config *app.Config) { config.QueryTracer = statements })
	tm.admin.Publish("flow", oneStep)
	hook := addWebhook(t, tm.admin, on(notice.RunStarted), nil)
	ran := statements.during(func() {
		tm.cleo.StartRun("flow", nil)
		hook.await("0.status", "DELIVERED")
	})
	conn := connect(t, tm.DatabaseURL)
	for _, before := range []string{"SELECT", "VACUUM ANALYZE", "TRUNCATE delivery", "VACUUM ANALYZE"} {
		pgtest.SQL(t, tm.DatabaseURL, before)
		for words, index := range map[string]string{
			"ORDER BY next_attempt_at": "delivery_due", "SET attempts": "delivery_pkey", "SET status = $4": "delivery_pkey", "ORDER BY page.id": "delivery_by_webhook",
		} {
			statement := ran[slices.IndexFunc(ran, func(s pgx.TraceQueryStartData) bool { return strings.Contains(s.SQL, words) })]
			if plan := genericPlan(t, conn, statement); !strings.Contains(plan, `Index Name: "`+index+`"`) {
				t.Errorf("after %s, %s does not use %s:\n%s", before, statement.SQL, index, plan)
			}
		}
	}
}
