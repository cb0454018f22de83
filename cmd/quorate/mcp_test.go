package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/client"
)

// host is the SDK's client, connected to quorate mcp.
type host struct {
	shell
	session *mcp.ClientSession
}

func (s shell) connectMCP(flags ...string) host {
	s.Helper()
	transport := &mcp.CommandTransport{Command: s.command(append([]string{"mcp"}, flags...)...)}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(s.ctx, transport, nil)
	s.check(err)
	s.Cleanup(func() { _ = session.Close() })
	return host{s, session}
}

func (h host) call(tool, arguments string, wantError bool) string {
	h.Helper()
	result, err := h.session.CallTool(h.ctx, &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	h.check(err)
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError != wantError || (result.StructuredContent == nil) != wantError {
		h.Fatalf("%s(%s) answered %s", tool, arguments, text)
	}
	return text
}

func (h host) offers(name string) bool {
	h.Helper()
	list, err := h.session.ListTools(h.ctx, nil)
	h.check(err)
	return slices.ContainsFunc(list.Tools, func(tool *mcp.Tool) bool { return tool.Name == name })
}

type attemptReport struct {
	Log, Progress string
	Usage         client.Usage
}

// reportOf returns what the first attempt at a run's first step has reported.
func (s shell) reportOf(run string) attemptReport {
	s.Helper()
	var data struct {
		Run struct {
			Steps []struct{ Attempts []attemptReport }
		}
	}
	s.check(s.admin.Do(s.ctx, `query($id: ID!) { run(id: $id) { steps { attempts { log progress usage { inputTokens outputTokens costUsd } } } } }`,
		map[string]any{"id": run}, &data))
	return data.Run.Steps[0].Attempts[0]
}

func TestMCPAsAnAgent(t *testing.T) {
	s := newShell(t)
	s.publish(`
input_schema: {type: number}
steps:
  - {step_id: work, target: bot, prompt: Count., output_schema: {type: object}, retry: {max_attempts: 2, backoff: 1ms}}
  - {step_id: check, type: review, exclude: [], seats: [{role: reviewer, member: bot}]}
result: {from_step: work}`)
	bot := s.as("bot").connectMCP()
	requireText(t, bot.call("list_workflows", `{}`, false), `"key":"job"`, `"inputSchema":{"type":"number"}`)
	requireText(t, bot.call("start_run", `{}`, true), "workflowId")
	run := decode[client.Run](t, bot.call("start_run", `{"workflowId": "job", "input": `+longNumber+`}`, false))
	requireText(t, bot.call("list_runs", `{"status": "RUNNING"}`, false), run.ID)

	claim := func() (attempt string) {
		answer := bot.call("claim_task", `{"waitSeconds": 60}`, false)
		task := decode[struct{ Tasks []client.Task }](t, answer).Tasks[0]
		if !strings.Contains(task.Message, longNumber) || strings.Count(answer, longNumber) != 1 {
			t.Errorf("the input is not in the message alone: %s", answer)
		}
		return `{"taskRunId": "` + task.TaskRunID + `"`
	}
	first := claim()
	bot.call("heartbeat_task", first+`}`, false)
	bot.call("report_task", first+`, "log": "One."}`, false)
	bot.call("report_task", first+`, "log": "Two.", "progress": "Counting", "usage": {"outputTokens": 2}}`, false)
	if got := s.reportOf(run.ID); got != (attemptReport{"One.\nTwo.\n", "Counting", client.Usage{OutputTokens: 2}}) {
		t.Errorf("the attempt reported %+v", got)
	}
	bot.call("fail_task", first+`, "errorMessage": "Lost count."}`, false)
	requireText(t, bot.call("heartbeat_task", first+`}`, true), "LEASE_LOST")
	second := claim()
	requireText(t, bot.call("complete_task", second+`, "output": "many"}`, true), "INVALID_INPUT")
	bot.call("complete_task", second+`, "output": {"n": `+longNumber+`}}`, false)

	review := `{"stepRunId": "` + run.Steps[1].ID + `"`
	requireText(t, bot.call("get_step_run", review+`}`, false), `{"n":`+longNumber+`}`)
	bot.call("decide", review+`, "verdict": "APPROVED"}`, false)
	requireText(t, bot.call("get_run", `{"runId": "`+run.ID+`"}`, false), `"status":"SUCCEEDED"`, `"result":{"n":`+longNumber+`}`, "DECISION_RECORDED")
	s.check(bot.session.Close())
}

func TestMCPDecidesForAPersonOnlyIfAllowed(t *testing.T) {
	s := newShell(t)
	s.publish("steps: [{step_id: check, type: review, seats: [{role: reviewer, member: ana}]}, {step_id: file, type: human_task, target: ana, prompt: File it.}]")
	run := s.requireRun(s.startJob("1"), client.RunRunning)
	approval := `{"stepRunId": "` + run.Steps[0].ID + `", "verdict": "APPROVED"}`

	careful := s.as("ana").connectMCP()
	requireText(t, careful.call("list_inbox", `{}`, false), run.Steps[0].ID)
	if careful.offers("decide") || careful.offers("submit_step") || careful.offers("signal_run") || careful.offers("claim_task") || careful.offers("answer_question") {
		t.Error("a person's model is offered a tool that acts in their name")
	}
	if _, err := careful.session.CallTool(s.ctx, &mcp.CallToolParams{Name: "decide", Arguments: json.RawMessage(approval)}); err == nil {
		t.Error("decide was accepted")
	}
	s.requireRun(run.ID, client.RunRunning)

	trusted := s.as("ana").connectMCP("--allow-decisions")
	trusted.call("decide", approval, false)
	trusted.call("submit_step", `{"stepRunId": "`+run.Steps[1].ID+`", "output": "Filed."}`, false)
	s.requireRun(run.ID, client.RunSucceeded)
}

func TestMCPArgumentsHaveTypesThatEveryClientTakes(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	for _, h := range []host{s.as("bot").connectMCP(), s.connectMCP("--allow-decisions")} {
		list, err := h.session.ListTools(s.ctx, nil)
		s.check(err)
		for _, tool := range list.Tools {
			schema, err := json.Marshal(tool.InputSchema)
			s.check(err)
			for name, property := range gjson.GetBytes(schema, "properties").Map() {
				choices := property.Get("anyOf").Array()
				if len(choices) == 0 {
					choices = []gjson.Result{property}
				}
				for _, choice := range choices {
					if kind := choice.Get("type").Str; kind == "" || (kind == "array" && !choice.Get("items").IsObject()) {
						t.Errorf("%s.%s is %s", tool.Name, name, property.Raw)
					}
				}
			}
		}
	}
}

func TestMCPStartsWhileTheServerIsAway(t *testing.T) {
	s := newShell(t)
	s.publish("steps: [{step_id: check, type: review, seats: [{role: reviewer, member: ana}]}]")
	run := s.requireRun(s.startJob("1"), client.RunRunning)
	approval := `{"stepRunId": "` + run.Steps[0].ID + `", "verdict": "APPROVED"}`
	down := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }))
	defer down.Close()

	bot := s.as("bot").with("QUORATE_URL").connectMCP()
	requireText(t, bot.call("claim_task", `{}`, true), "no server is running")
	s.write("server-url", down.URL)
	ana := s.as("ana").with("QUORATE_URL").connectMCP()
	requireText(t, ana.call("decide", approval, true), "UNAVAILABLE")

	s.write("server-url", s.server.URL)
	requireText(t, bot.call("claim_task", `{}`, false), `"tasks":[]`)
	if _, err := ana.session.CallTool(s.ctx, &mcp.CallToolParams{Name: "decide", Arguments: json.RawMessage(approval)}); err == nil {
		t.Error("decide was accepted without --allow-decisions")
	}
	s.requireRun(run.ID, client.RunRunning)
	requireText(t, ana.call("list_inbox", `{}`, false), run.Steps[0].ID)
	s.with("QUORATE_TOKEN=wrong").start("mcp").exits(exitFailed, "UNAUTHENTICATED")
}

func (h host) claim() client.Task {
	h.Helper()
	return decode[struct{ Tasks []client.Task }](h, h.call("claim_task", `{"waitSeconds": 60}`, false)).Tasks[0]
}

func TestMCPAsksAndAnswers(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	s.startJob("")
	bot, ana := s.as("bot").connectMCP(), s.as("ana").connectMCP("--allow-decisions")
	task := bot.claim()
	bot.call("ask_question", `{"taskRunId": "`+task.TaskRunID+`", "text": "To whom?", "toId": "ana", "answerSchema": {"type": "array"}, "checkpoint": "I chose a greeting."}`, false)

	requireText(t, ana.call("list_inbox", `{}`, false), "ANSWER", task.StepRun.ID)
	question := decode[struct{ Questions []client.Question }](t, ana.call("get_step_run", `{"stepRunId": "`+task.StepRun.ID+`"}`, false)).Questions[0]
	requireText(t, ana.call("answer_question", `{"questionId": "`+question.ID+`", "answer": "all"}`, true), "INVALID_INPUT")
	ana.call("answer_question", `{"questionId": "`+question.ID+`", "answer": ["the whole team"]}`, false)
	again := bot.claim()
	if requireText(t, again.Message, "the whole team", "I chose a greeting."); again.TaskID != task.TaskID || again.IdempotencyKey == "" {
		t.Errorf("the task came back as %+v", again)
	}
}

func TestMCPLetsAnEditorRetryAReviewer(t *testing.T) {
	s := newShell(t)
	s.publish(botReviews)
	run := s.startJob("1")
	bot := s.as("bot").connectMCP()
	task := bot.claim()
	bot.call("fail_task", `{"taskRunId": "`+task.TaskRunID+`", "errorMessage": "No disk.", "retryable": false}`, false)
	if bot.offers("retry_task") {
		t.Error("retry_task is offered to a member who is no editor")
	}
	s.connectMCP().call("retry_task", `{"stepRunId": "`+task.StepRun.ID+`", "agentId": "bot"}`, false)
	bot.call("complete_task", `{"taskRunId": "`+bot.claim().TaskRunID+`", "output": {"verdict": "approved"}}`, false)
	s.requireRun(run, client.RunSucceeded)
}
