package main

import (
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/client"
)

// reply is one answer of the stand-in for a Chat Completions endpoint.
type reply struct {
	status int
	body   any
}

func says(content, finishReason string) reply {
	return reply{http.StatusOK, map[string]any{
		"id": "chatcmpl-1", "object": "chat.completion", "usage": map[string]int{"completion_tokens": 16},
		"choices": []any{map[string]any{"index": 0, "finish_reason": finishReason, "message": map[string]string{"role": "assistant", "content": content}}},
	}}
}

func apiError(status int, code string) reply {
	return reply{status, map[string]any{"error": map[string]string{"message": "because of " + code, "type": code, "code": code}}}
}

// trialPrompt is the message by which a stand-in knows the worker's trial requests.
const trialPrompt = "Reply with the word OK."

// provider answers a request, given its body.
type provider func(request gjson.Result) reply

func isTrial(request gjson.Result) bool {
	return request.Get(`messages.#(role=="user").content`).Str == trialPrompt
}

// inTurn gives the replies in turn, and then repeats the last.
func inTurn(replies ...reply) provider {
	var count atomic.Int64
	return func(gjson.Result) reply { return replies[min(int(count.Add(1)), len(replies))-1] }
}

// healthy answers every trial request, and leaves the others to forTasks.
func healthy(forTasks provider) provider {
	return func(request gjson.Result) reply {
		if isTrial(request) {
			return says("OK", "stop")
		}
		return forTasks(request)
	}
}

// standIn makes an endpoint on loopback, not yet started. It records the requests that are not trials.
func (s shell) standIn(answer provider) (endpoint *httptest.Server, requests chan string) {
	requests = make(chan string, 100)
	endpoint = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/v1/chat/completions" || r.Header.Get("Authorization") != "Bearer stand-in" {
			s.Errorf("a request for %s with %q", r.URL, r.Header.Get("Authorization"))
		}
		body, _ := io.ReadAll(r.Body)
		request := gjson.ParseBytes(body)
		if !isTrial(request) {
			requests <- string(body)
		}
		next := answer(request)
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(next.status)
		if text, ok := next.body.(string); ok {
			_, _ = io.WriteString(w, text)
		} else {
			_ = json.NewEncoder(w).Encode(next.body)
		}
	}))
	endpoint.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	s.Cleanup(endpoint.Close)
	return endpoint, requests
}

func (s shell) modelAt(endpoint *httptest.Server, flags ...string) *process {
	// Both name the stand-in, so that no fault in either can lead to the SDK's default endpoint.
	user := s.as("bot").with("OPENAI_API_KEY=stand-in", "OPENAI_BASE_URL="+endpoint.URL+"/overridden")
	return user.start(append([]string{"worker", "--max-tasks", "1", "--model", "small", "--max-output-tokens", "16", "--base-url", endpoint.URL + "/v1"}, flags...)...)
}

// model starts a worker for one task of bot's, unless the flags say otherwise, against a stand-in.
func (s shell) model(answer provider, flags ...string) (worker *process, requests chan string) {
	endpoint, requests := s.standIn(answer)
	endpoint.Start()
	return s.modelAt(endpoint, flags...), requests
}

func (s shell) askModel(replies ...reply) (worker *process, requests chan string) {
	return s.model(healthy(inTurn(replies...)))
}

func TestModelGetsInstructionsAsTheSystemMessage(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	run := s.startJob(`"world"`)
	worker, requests := s.askModel(says("Hello.", "stop"))
	worker.exits(0)
	request := decode[struct {
		Model          string
		Messages       []struct{ Role, Content string }
		MaxTokens      int `json:"max_tokens"`
		ResponseFormat any `json:"response_format"`
	}](t, <-requests)
	if request.Model != "small" || request.MaxTokens != 16 || request.ResponseFormat != nil || len(request.Messages) != 2 {
		t.Fatalf("the request is %+v", request)
	}
	if system, user := request.Messages[0], request.Messages[1]; system.Role != "system" || system.Content != "Be brief." || user.Role != "user" || strings.Contains(user.Content, "Be brief.") {
		t.Errorf("the messages are %+v", request.Messages)
	}
	requireText(t, request.Messages[1].Content, "Say hello.", "world")
	requireText(t, string(s.requireRun(run, client.RunSucceeded).Result), `"Hello."`)
}

func TestModelAnswersInTheSchema(t *testing.T) {
	withSchema := func(schema string) string {
		return "steps: [{step_id: work, target: bot, prompt: Count., output_schema: " + schema + "}]"
	}
	for name, test := range map[string]struct {
		definition, answer, result string
		inRequest                  []string
	}{
		"open object": {schemaStep, `{"n": ` + longNumber + `}`, longNumber, []string{`"type":"json_schema"`, `"strict":false`, `"required":["n"]`, `must meet this JSON Schema:\n{`}},
		"closed object": {withSchema("{type: object, required: [n], additionalProperties: false, properties: {n: {type: integer}}}"),
			`{"n": 1}`, `{"n":1}`, []string{`"strict":true`}},
		"array":  {withSchema("{type: array, items: {type: number, maximum: 99999999999999999999}}"), `{"output": [1, 2]}`, "[1,2]", []string{`"required":["output"]`, "99999999999999999999"}},
		"review": {botReviews, `{"verdict": "approved", "comment": "Fine."}`, `"outcome":"approved"`, []string{"changes_requested", `"strict":true`}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShell(t)
			s.publish(test.definition)
			run := s.startJob("1")
			worker, requests := s.askModel(says(test.answer, "stop"))
			worker.exits(0)
			requireText(t, <-requests, test.inRequest...)
			requireText(t, string(s.requireRun(run, client.RunSucceeded).Result), test.result)
		})
	}
}

var flagged = reply{http.StatusForbidden, `{"error": {"code": 403, "message": "Your input was flagged", "metadata": {"reasons": ["violence"]}}}`}

func TestModelTrouble(t *testing.T) {
	limited := apiError(http.StatusTooManyRequests, "rate_limit_exceeded")
	refusal := reply{http.StatusOK, map[string]any{"choices": []any{map[string]any{"finish_reason": "stop", "message": map[string]string{"refusal": "I cannot."}}}}}
	const handedBack, retried, failed = "handed back", "retried", "failed"
	for name, test := range map[string]struct {
		replies       []reply
		requests      int
		fate, message string
	}{
		"a long rate limit":            {[]reply{limited, limited, limited, limited, limited, limited, says("Done.", "stop")}, 7, "", "rate limited; waiting"},
		"a passing outage":             {[]reply{apiError(http.StatusServiceUnavailable, "overloaded"), says("Done.", "stop")}, 2, "", "completed"},
		"a fault for this input":       {[]reply{apiError(http.StatusInternalServerError, "server_error")}, 10, retried, "answered 500"},
		"cut off":                      {[]reply{says("Half a sen", "length")}, 1, retried, "cut off after 16 tokens"},
		"aborted":                      {[]reply{says("Half a sen", "abort")}, 1, retried, `finish_reason "abort"`},
		"a rate limit in plain words":  {append(slices.Repeat([]reply{{429, `{"error": "Slow down"}`}}, 5), says("Done.", "stop")), 6, "", "rate limited; waiting"},
		"an error under status 200":    {[]reply{{200, `{"error": {"code": 402, "message": "No credits"}}`}}, 1, handedBack, "answered 402: No credits"},
		"a flagged input":              {[]reply{flagged}, 1, failed, "answered 403: Your input was flagged"},
		"an error that is a string":    {[]reply{{401, `{"error": "Unauthorized"}`}}, 1, handedBack, "answered 401: Unauthorized"},
		"an error that quotes the key": {[]reply{{422, `{"detail": "stand-in may not"}`}}, 1, failed, "422: [OPENAI_API_KEY] may not"},
		"empty":                        {[]reply{says("", "stop")}, 1, retried, "empty"},
		"filtered":                     {[]reply{says("Half", "content_filter")}, 1, failed, "content filter"},
		"refused":                      {[]reply{refusal}, 1, failed, "the model refused: I cannot."},
		"too long":                     {[]reply{apiError(http.StatusBadRequest, "context_length_exceeded")}, 1, failed, "because of context_length_exceeded"},
		"quota spent":                  {[]reply{apiError(http.StatusTooManyRequests, "insufficient_quota")}, 1, handedBack, "because of insufficient_quota"},
		"wrong key":                    {[]reply{apiError(http.StatusUnauthorized, "invalid_api_key")}, 1, handedBack, "answered 401"},
		"wrong path":                   {[]reply{{http.StatusNotFound, "no such page"}}, 1, handedBack, "answered 404"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShell(t)
			s.publish("steps: [{step_id: work, target: bot, prompt: Work., retry: {max_attempts: 2, backoff: 1h, max_backoff: 1h}}]")
			id := s.startJob("")
			worker, requests := s.askModel(test.replies...)
			switch test.fate {
			case "":
				worker.exits(0, test.message)
				s.requireRun(id, client.RunSucceeded)
			case failed:
				worker.exits(exitFailed, test.message)
				s.requireRun(id, client.RunFailed)
			case retried:
				worker.exits(exitFailed, test.message)
				s.start("show", id, "--json").exits(0, "RETRY_BACKOFF")
			case handedBack:
				worker.exits(exitFailed, test.message)
				// A failure would have to wait out the hour of backoff.
				next, _ := s.askModel(says("Done.", "stop"))
				next.exits(0, "attempt 2")
			}
			if len(requests) != test.requests {
				t.Errorf("%d requests, want %d", len(requests), test.requests)
			}
		})
	}
}
