package httpapi_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/auth"
	"github.com/quorate-project/quorate/internal/auth/oidctest"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// api calls the whole server, with the real schema and database.
type api struct {
	t          testing.TB
	client     *http.Client
	url, token string
}

type result struct {
	Data   json.RawMessage
	Errors []struct {
		Message    string
		Extensions struct{ Code, Limit, Field string }
	}
}

// startAPI publishes the workflow "note", whose one step is the agent writer's, and acts as the admin.
func startAPI(t testing.TB, changes ...func(*app.Config)) api {
	server := servertest.Start(t, changes...)
	admin := api{t, &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1000}}, server.URL + "/graphql", server.AdminToken}
	t.Cleanup(admin.client.CloseIdleConnections)
	admin.data(`mutation($d: String!) {
		createAgent(input: {handle: "writer"}) { agent { id } }
		createWorkflow(input: {name: "Note", key: "note", status: PUBLISHED, definition: $d}) { workflow { id } }
	}`, map[string]any{"d": `{"steps": [{"step_id": "write", "target": "writer", "prompt": "Write."}]}`})
	return admin
}

func (a api) as(token string) api { return api{a.t, a.client, a.url, token} }

func (a api) call(query string, variables map[string]any) (got result) {
	a.t.Helper()
	body, _ := json.Marshal(map[string]any{"query": query, "variables": variables})
	request, _ := http.NewRequestWithContext(a.t.Context(), http.MethodPost, a.url, bytes.NewReader(body))
	request.Header = http.Header{"Content-Type": {"application/json"}, "Authorization": {"Bearer " + a.token}}
	response, err := a.client.Do(request)
	if err != nil {
		a.t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&got); err != nil {
		a.t.Fatal(err)
	}
	return got
}

func (a api) data(query string, variables map[string]any) string {
	a.t.Helper()
	got := a.call(query, variables)
	if len(got.Errors) > 0 {
		a.t.Fatalf("%.100s: %+v", query, got.Errors)
	}
	return string(got.Data)
}

// text returns the first string under the given key.
func text(data, key string) string {
	_, rest, _ := strings.Cut(data, `"`+key+`":"`)
	value, _, _ := strings.Cut(rest, `"`)
	return value
}

func TestOrdinaryWorkFitsTheDefaultCost(t *testing.T) {
	t.Parallel()
	admin := startAPI(t)
	writer := admin.as(text(admin.data(`mutation { createToken(input: {memberId: "writer"}) { secret } }`, nil), "secret"))
	const (
		member  = `{ __typename id handle name }`
		step    = `__typename id stepId type status round startedAt endedAt outputSummary runner ` + member
		ballots = `{ __typename seatId role holder ` + member + ` decision { id verdict comment } }`
	)
	runs := make([]any, 500)
	for i := range runs {
		runs[i] = map[string]any{"workflowId": "note"}
	}
	admin.data(`mutation($runs: [StartRunInput!]!) { startRuns(input: {runs: $runs}) { results { created run { id steps { `+step+` } } } } }`,
		map[string]any{"runs": runs})
	if n := strings.Count(admin.data(`{ runs(first: 500) { edges { cursor node { id title steps { `+step+` } } } } }`, nil), "stepId"); n != 500 {
		t.Errorf("got %d steps", n)
	}
	admin.data(`{ runs(first: 100) { totalCount nodes { id status createdBy `+member+` steps { `+step+`
		seats { id role scope holder `+member+` } decisions { id verdict comment decider `+member+` }
		quorum { outcome excluded `+ballots+` rules { need required approvals met ballots `+ballots+` pending `+ballots+` } } } } } }`, nil)
	claimed := writer.data(`mutation { completeTasks(input: {completions: [], claim: {max: 100}}) {
		refusals { code } tasks { taskRunId message context { name value } stepRun { `+step+` run { id steps { `+step+` } } } } } }`, nil)
	if n := strings.Count(claimed, "taskRunId"); n != 100 {
		t.Errorf("claimed %d tasks", n)
	}
}

func TestRefusalsOfTheRealSchema(t *testing.T) {
	t.Parallel()
	admin := startAPI(t, func(c *app.Config) { c.HTTP.MaxAnswerBytes = 1 << 20 })
	const start = `mutation($j: JSON) { startRun(input: {workflowId: "note", input: $j}) { run { id } } }`
	deep := func(n int) map[string]any {
		return map[string]any{"j": json.RawMessage(strings.Repeat("[", n) + strings.Repeat("]", n))}
	}
	admin.data(start, deep(128))
	admin.data(start, map[string]any{"j": strings.Repeat("x", 600_000)})
	for _, test := range []struct {
		query       string
		variables   map[string]any
		code, limit string
	}{
		{start, deep(129), "LIMIT_EXCEEDED", "max-json-depth"},
		{`{ runs(first: 1000000000) { nodes { id } } }`, nil, "LIMIT_EXCEEDED", "max-page-size"},
		{`{ runs(first: 500) { nodes { events(first: 500) { nodes { id } } } } }`, nil, "LIMIT_EXCEEDED", "max-query-cost"},
		{`{ runs { nodes { a: input b: input } } }`, nil, "LIMIT_EXCEEDED", "max-answer-bytes"},
		{`{ runs { nodes { a: inputText b: inputText } } }`, nil, "LIMIT_EXCEEDED", "max-answer-bytes"},
		{`{ runs(filter: {createdAfter: "yesterday"}) { totalCount } }`, nil, "INVALID_INPUT", ""},
		{`{ runs(filter: {createdAfter: 1.5}) { totalCount } }`, nil, "INVALID_INPUT", ""},
		{`query($o: RunOrder!) { runs(order: $o) { totalCount } }`, map[string]any{"o": "oldest_first"}, "GRAPHQL_VALIDATION_FAILED", ""},
	} {
		got := admin.call(test.query, test.variables)
		if len(got.Errors) != 1 || got.Errors[0].Extensions.Code != test.code || got.Errors[0].Extensions.Limit != test.limit {
			t.Errorf("%s: got %+v", test.query, got.Errors)
		}
	}
}

// This test counts the process's allocations, and so does not run in parallel.
func TestCopiesOfOneValueAreCountedBeforeTheyAreMade(t *testing.T) {
	admin := startAPI(t, func(c *app.Config) { c.HTTP.MaxAnswerBytes = 1 << 20 })
	admin.data(`mutation($j: JSON) { startRun(input: {workflowId: "note", input: $j}) { created } }`, map[string]any{"j": strings.Repeat("x", 500_000)})
	var aliases strings.Builder
	for i := range 500 {
		fmt.Fprintf(&aliases, "a%d: inputText ", i)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := admin.call(`{ runs { nodes { `+aliases.String()+` } } }`, nil)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 50<<20 || len(got.Errors) != 1 || got.Errors[0].Extensions.Limit != "max-answer-bytes" {
		t.Errorf("allocated %d bytes for %+v", allocated, got.Errors)
	}
}

func TestJSONLiteralIsStoredExactly(t *testing.T) {
	t.Parallel()
	got := startAPI(t).data(`mutation($tag: String!) {
		startRun(input: {workflowId: "note", input: {n: 123456789012345678901234567890, f: 1.10, none: [], tags: [$tag]}}) { run { input } }
	}`, map[string]any{"tag": "a\x00<b>"})
	if want := `{"f":1.10,"n":123456789012345678901234567890,"none":[],"tags":["a\u0000<b>"]}`; !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestSignInWithOpenIDConnect(t *testing.T) {
	t.Parallel()
	issuer := oidctest.Start(t)
	admin := startAPI(t, func(c *app.Config) {
		c.OIDC = auth.OIDCConfig{Issuer: issuer.URL, Audience: oidctest.Audience, GroupsClaim: "groups"}
	})
	const me = `{ viewer { member { id handle access groups } } }`
	signIn := func(subject string, claims oidctest.Claims) string {
		return admin.as(issuer.Token(subject, claims)).data(me, nil)
	}

	first := signIn("1", oidctest.Claims{"preferred_username": "admin", "groups": []string{"Legal"}})
	if text(first, "handle") == "admin" || text(first, "id") == text(admin.data(me, nil), "id") || !strings.Contains(first, `"access":"MEMBER","groups":["legal"]`) {
		t.Errorf("someone named admin became %s", first)
	}
	issuer.Rotate()
	if renamed := signIn("1", oidctest.Claims{"preferred_username": "ana"}); text(renamed, "id") != text(first, "id") || !strings.Contains(renamed, `"groups":[]`) {
		t.Errorf("%s came back as %s", first, renamed)
	}
	for i, name := range []string{"admin", "Zoë O'Neil\x00", strings.Repeat("x", 1000), "山田"} {
		other := signIn(fmt.Sprint("auth0|", i), oidctest.Claims{"preferred_username": name, "groups": []string{"/Sales Team/EU"}})
		if text(other, "id") == text(first, "id") {
			t.Errorf("another subject became %s", other)
		}
	}

	member := admin.as(issuer.Token("1", nil))
	member.data(me, nil)
	admin.data(`mutation($id: ID!) { updateMember(input: {memberId: $id, active: false}) { member { id } } }`, map[string]any{"id": text(first, "id")})
	if got := member.call(`mutation { startRun(input: {workflowId: "note"}) { created } }`, nil); len(got.Errors) == 0 || got.Errors[0].Extensions.Code != "UNAUTHENTICATED" {
		t.Errorf("an inactive member got %+v", got)
	}
}

// BenchmarkRound starts, claims and completes one run, with many at once, on the whole server.
func BenchmarkRound(b *testing.B) {
	admin := startAPI(b)
	writer := admin.as(text(admin.data(`mutation { createToken(input: {memberId: "writer"}) { secret } }`, nil), "secret"))
	b.SetParallelism(32)
	b.ReportAllocs()
	b.ResetTimer()
	b.RunParallel(func(rounds *testing.PB) {
		for rounds.Next() {
			admin.data(`mutation Start($input: StartRunInput!) { startRun(input: $input) { run { id } } }`,
				map[string]any{"input": map[string]any{"workflowId": "note", "input": map[string]any{"n": 1}}})
			claimed := writer.data(`mutation Claim { claimTasks(input: {waitSeconds: 30}) { tasks { taskRunId } } }`, nil)
			writer.data(`mutation Complete($input: CompleteTaskInput!) { completeTask(input: $input) { stepRun { status } } }`,
				map[string]any{"input": map[string]any{"taskRunId": text(claimed, "taskRunId"), "output": "done"}})
		}
	})
}
