//go:build unix

package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/client"
)

// answerLatest answers, as the admin, the latest question of a run's first step.
func (s shell) answerLatest(run, answer string) client.Question {
	s.Helper()
	questions, err := s.admin.Questions(s.ctx, s.requireRun(run, client.RunRunning).Steps[0].ID)
	s.check(err)
	latest := questions[len(questions)-1]
	_, err = s.admin.AnswerQuestion(s.ctx, latest.ID, json.RawMessage(answer))
	s.check(err)
	return latest
}

func TestCommandAsks(t *testing.T) {
	s := newShell(t)
	s.publish(schemaStep)
	run := s.startJob("")
	s.once(`echo 'Which currency?' >"$QUORATE_QUESTION_FILE"; echo not JSON`).exits(0, "asked")
	if question := s.answerLatest(run, `"euros"`); question.Text != "Which currency?" {
		t.Errorf("the question is %+v", question)
	}
	s.once(`printf '{"text": "How many %s?", "toId": "ana", "answerSchema": {"type": "number"}, "checkpoint": "half"}' "$(cat "$QUORATE_ANSWER_FILE")" >"$QUORATE_QUESTION_FILE"`,
		"--json").exits(0, `"asked":true`, `"errorMessage":null`)
	if question := s.answerLatest(run, longNumber); question.Text != "How many euros?" || question.AskedOf.Handle != "ana" {
		t.Errorf("the question is %+v", question)
	}
	s.once(`cp "$QUORATE_ANSWERS_FILE" answers; printf '{"n": %s, "from": "%s"}' "$(cat "$QUORATE_ANSWER_FILE")" "$(cat "$QUORATE_CHECKPOINT_FILE")"`).exits(0, "completed")
	requireText(t, string(s.requireRun(run, client.RunSucceeded).Result), `"n":`+longNumber, `"from":"half"`)
	requireText(t, s.read("answers"), "Which currency?", "How many euros?")
}

func TestDocumentedQuestion(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	run := s.startJob("")
	script := blockOf(t, "docs/agents.md", "### Asking a person.*?```sh\n(.*?)```")
	s.once(script).exits(0, "asked")
	s.answerLatest(run, `"staging"`)
	s.once(script).exits(0, "completed")
	requireText(t, string(s.requireRun(run, client.RunSucceeded).Result), "staging")
}

func TestQuestionThatCannotBeAsked(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	for question, message := range map[string]string{
		`{"txt": "Which?"}`:                    `unknown field "txt"`,
		`{"text": "Which?"} {"text": "Why?"}`:  "something follows the object",
		`{"text": "Which?", "toId": "nobody"}`: "the question was refused",
	} {
		run := s.startJob("")
		s.once(`echo '`+question+`' >"$QUORATE_QUESTION_FILE"`).exits(exitFailed, message)
		s.requireRun(run, client.RunFailed)
	}
}

func TestRetriesKeepTheKeyAndLearnTheError(t *testing.T) {
	s := newShell(t)
	s.publish("steps: [{step_id: pay, target: bot, prompt: Pay., retry: {max_attempts: 2, backoff: 1ms}}]")
	run := s.startJob("")
	const pay = `echo "$QUORATE_IDEMPOTENCY_KEY" >>keys; cat "${QUORATE_PREVIOUS_ERROR_FILE:-/dev/null}" >>errors; echo the bank timed out >&2; exit 1`
	s.with("QUORATE_PREVIOUS_ERROR_FILE=keys").once(pay).exits(exitFailed)
	s.once(pay).exits(exitFailed)
	if got := s.read("errors"); got != "sh: exit status 1: the bank timed out" {
		t.Errorf("the previous errors were %q", got)
	}
	s.ok("retry", run)
	s.once(pay).exits(exitFailed)
	if keys := strings.Fields(s.read("keys")); len(keys) != 3 || keys[0] != keys[1] || keys[0] != keys[2] {
		t.Errorf("the keys were %q", keys)
	}
}
