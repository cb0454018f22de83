//go:build unix

package main

import (
	"net/http"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/client"
)

func TestStandardErrorReachesTheRunOnlyWithLogs(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	const script = `echo thinking >&2; printf 'one\ntwo\n' >"$QUORATE_PROGRESS_FILE"; echo answer`
	private := s.startJob("")
	s.once(script).exits(0, private+" work | thinking")
	if got := s.reportOf(private); got != (attemptReport{Progress: "two"}) {
		t.Errorf("without --logs: %+v", got)
	}
	shared := s.startJob("")
	s.once(script, "--logs").exits(0, shared+" work | thinking")
	if got := s.reportOf(shared).Log; got != "thinking\n" {
		t.Errorf("with --logs: %q", got)
	}
}

func TestUsageFile(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	const two = `echo '{"inputTokens": 100, "costUsd": 0.5}' >>"$QUORATE_USAGE_FILE"; echo '{"inputTokens": 20, "outputTokens": 7}' >>"$QUORATE_USAGE_FILE"; `
	for _, test := range []struct {
		script, warning string
		exit            int
	}{
		{two, "", 0},
		{two + "exit 1", "", exitFailed},
		{two + `echo '{"input_tokens": 1}' >>"$QUORATE_USAGE_FILE"`, "QUORATE_USAGE_FILE: entry 3 is not like", 0},
		{two + `echo '{"costUsd": -1}' >>"$QUORATE_USAGE_FILE"`, "an amount is negative", 0},
		{two + `mkfifo "$QUORATE_PROGRESS_FILE"`, "QUORATE_PROGRESS_FILE: it is not a regular file", 0},
	} {
		run := s.startJob("")
		s.once(test.script).exits(test.exit, test.warning)
		if got := s.reportOf(run); got.Usage != (client.Usage{InputTokens: 120, OutputTokens: 7, CostUSD: 0.5}) || !strings.Contains(got.Log, test.warning) {
			t.Errorf("%s reported %+v", test.script, got)
		}
	}
}

func TestModelReportsReasoningAndTokens(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	ending := func(reason string) provider {
		return inTurn(reply{http.StatusOK, `{"usage": {"prompt_tokens": 30, "completion_tokens": 12, "cost": 0.25},
			"choices": [{"finish_reason": "` + reason + `", "message": {"content": "<think>Be kind.</think>\n\nHello."}}]}`})
	}
	usage := client.Usage{InputTokens: 30, OutputTokens: 12, CostUSD: 0.25}
	run := s.startJob("")
	worker, _ := s.model(ending("stop"))
	worker.exits(0)
	if got, result := s.reportOf(run), string(s.requireRun(run, client.RunSucceeded).Result); result != `"Hello."` ||
		got != (attemptReport{Log: "Be kind.\n[small read 30 tokens and wrote 12.]\n", Usage: usage}) {
		t.Errorf("got %s and %+v", result, got)
	}

	run = s.startJob("")
	worker, _ = s.model(ending("length"), "--logs=false")
	worker.exits(exitFailed)
	if got := s.reportOf(run); got != (attemptReport{Usage: usage}) {
		t.Errorf("a failed attempt with no logs reported %+v", got)
	}
}
