package main

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/client"
)

var (
	badKeyInAList = reply{http.StatusBadRequest, `[{"error": {"code": 400, "message": "API key not valid.", "status": "INVALID_ARGUMENT"}}]`}
	noCredit      = reply{http.StatusBadRequest, `{"type": "error", "error": {"type": "invalid_request_error", "message": "Your credit balance is too low."}}`}
)

func (s shell) requireUnclaimed(run string) {
	s.Helper()
	if step := s.requireRun(run, client.RunRunning).Steps[0]; step.Status != client.StepReady || !step.StartedAt.IsZero() {
		s.Errorf("the step is %s, started at %s", step.Status, step.StartedAt)
	}
}

func TestBrokenEndpointClaimsNothing(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	run := s.startJob("")
	for message, answer := range map[string]reply{
		"401: Unauthorized":                   {http.StatusUnauthorized, `{"error": "Unauthorized"}`},
		"400: API key not valid.":             badKeyInAList,
		"400: Your credit balance is too low": noCredit,
		"403: Forbidden":                      {http.StatusForbidden, ""},
		"502: <h1>Bad gateway</h1>":           {http.StatusBadGateway, "<h1>Bad gateway</h1>"},
		"200: not a chat completion: <html>":  {http.StatusOK, "<html>"},
	} {
		worker, _ := s.model(inTurn(answer))
		worker.exits(exitFailed, "no task was claimed", message)
	}
	s.requireUnclaimed(run)
}

func TestUntrustedCertificateClaimsNothing(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	run := s.startJob("")
	endpoint, _ := s.standIn(inTurn(says("OK", "stop")))
	endpoint.StartTLS()
	s.modelAt(endpoint).exits(exitFailed, "cannot reach the model's endpoint", "certificate")
	s.requireUnclaimed(run)
}

func TestCreditThatRunsOutFailsNoRun(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	first, second, third := s.startJob(""), s.startJob(""), s.startJob("")
	worker, _ := s.model(inTurn(says("OK", "stop"), says("Done.", "stop"), noCredit), "--max-tasks", "3")
	worker.exits(exitFailed, "credit balance")
	s.requireRun(first, client.RunSucceeded)
	s.requireRun(second, client.RunRunning)
	s.requireUnclaimed(third)
}

func TestOutageIsWaitedOut(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	run := s.startJob("")
	outage := slices.Repeat([]reply{{http.StatusServiceUnavailable, "upstream connect error"}}, 12)
	worker, _ := s.model(inTurn(slices.Concat([]reply{says("OK", "stop")}, outage, []reply{says("Done.", "stop")})...))
	worker.exits(0, "endpoint is down; waiting", run+" work")
	s.requireRun(run, client.RunSucceeded)
}

func TestWorkerOutlivesFlaggedInputsButNotAStreak(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	var runs []string
	for range 7 {
		runs = append(runs, s.startJob(""))
	}
	worker, _ := s.model(healthy(inTurn(flagged, flagged, says("Done.", "stop"), flagged)), "--max-tasks", "7")
	worker.exits(exitFailed, "3 tasks in a row failed alike")
	for i, want := range []client.RunStatus{client.RunFailed, client.RunFailed, client.RunSucceeded, client.RunFailed, client.RunFailed, client.RunRunning} {
		s.requireRun(runs[i], want)
	}
	s.requireUnclaimed(runs[6])
}

func TestEndpointThatTakesOnlyStrictFormats(t *testing.T) {
	for name, test := range map[string]struct {
		definition, answer string
		requests           int
	}{
		"a review":       {botReviews, `{"verdict": "approved", "comment": ""}`, 1},
		"an open object": {schemaStep, "```json\n{\"n\": 1}\n```", 2},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShell(t)
			s.publish(test.definition)
			run := s.startJob("1")
			worker, requests := s.model(healthy(func(request gjson.Result) reply {
				if format := request.Get("response_format"); format.Exists() && !format.Get("json_schema.strict").Bool() {
					return reply{http.StatusBadRequest, `{"error": {"message": "response_format.json_schema.strict: Input should be True"}}`}
				}
				return says(test.answer, "stop")
			}))
			worker.exits(0)
			s.requireRun(run, client.RunSucceeded)
			if len(requests) != test.requests {
				t.Errorf("%d requests, want %d", len(requests), test.requests)
			}
		})
	}
}

func TestBoundGoesByTheNameThatTheEndpointTakes(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	s.startJob("")
	worker, requests := s.model(func(request gjson.Result) reply {
		if request.Get("max_tokens").Exists() {
			return apiError(http.StatusBadRequest, "unsupported_parameter")
		}
		return says("Done.", "stop")
	})
	worker.exits(0)
	requireText(t, <-requests, `"max_completion_tokens":16`)
}

func TestReviewerThatSawHalfDoesNotApprove(t *testing.T) {
	s := newShell(t)
	s.publish(botReviews)
	input, err := json.Marshal(strings.Repeat("The parties agree to the terms set out below. ", 500))
	s.check(err)
	having := func(promptTokens int) reply {
		return reply{http.StatusOK, `{"usage": {"prompt_tokens": ` + strconv.Itoa(promptTokens) + `},
			"choices": [{"finish_reason": "stop", "message": {"content": "{\"verdict\": \"approved\"}"}}]}`}
	}
	whole := s.startJob(string(input))
	worker, _ := s.askModel(having(5100))
	worker.exits(0)
	s.requireRun(whole, client.RunSucceeded)

	cut := s.startJob(string(input))
	worker, _ = s.askModel(having(2050))
	worker.exits(exitFailed, "the endpoint cut the prompt: the model read 2050 tokens")
	s.requireRun(cut, client.RunRunning)
}

func TestModelWithNoSystemRoleFailsNoRun(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	run := s.startJob("")
	worker, _ := s.model(func(request gjson.Result) reply {
		if request.Get("messages.0.role").Str == "system" {
			return reply{http.StatusBadRequest, `{"message": "System role not supported"}`}
		}
		return says("OK", "stop")
	})
	worker.exits(exitFailed, "System role not supported")
	s.requireRun(run, client.RunRunning)
}

func TestEndpointThatSpoilsEveryAnswerDoesNotDrainTheQueue(t *testing.T) {
	for name, answer := range map[string]reply{
		"cut prompts":   {http.StatusOK, `{"usage": {"prompt_tokens": 512}, "choices": [{"finish_reason": "stop", "message": {"content": "Done."}}]}`},
		"empty answers": says("", "stop"),
	} {
		t.Run(name, func(t *testing.T) {
			s := newShell(t)
			s.publish(textStep)
			var runs []string
			for i := range 4 {
				runs = append(runs, s.startJob(`"`+strings.Repeat("word ", 1000+i)+`"`))
			}
			worker, _ := s.model(healthy(inTurn(answer)), "--max-tasks", "4")
			worker.exits(exitFailed, "3 tasks in a row failed alike")
			s.requireRun(runs[2], client.RunRunning)
			s.requireUnclaimed(runs[3])
		})
	}
}
