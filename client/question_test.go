package client_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/quorate-project/quorate/client"
)

func TestWorkerAsksAndGoesOnFromItsCheckpoint(t *testing.T) {
	// The binding has the name of the answers, and must not be taken for them.
	f := newFixture(t, "steps: [{step_id: work, target: bot, prompt: Work., bindings: [{name: answers, from_input: \"\"}]}]")
	var lost atomic.Bool
	f.makeTrouble(func(w http.ResponseWriter, r request, forward func(http.ResponseWriter)) {
		if r.OperationName == "askQuestion" && lost.CompareAndSwap(false, true) {
			loseAnswer(forward)
		}
		forward(w)
	})
	worker := f.work(client.WorkOptions{}, func(_ context.Context, task *client.Task) (any, error) {
		if answers := task.Answers(); len(answers) > 0 {
			return fmt.Sprintf("%s %s %s by %s", task.Checkpoint(), answers[0].Question, answers[0].Answer, answers[0].By), nil
		}
		task.AddUsage(client.Usage{InputTokens: 9})
		return nil, fmt.Errorf("counting: %w", client.Ask(client.AskQuestionInput{
			Text: "How many?", AnswerSchema: json.RawMessage(`{"type": "integer"}`), Checkpoint: json.RawMessage(`[1,2]`),
		}))
	})
	run := f.start(`[{"question": "Decoy?"}]`)
	if err := receive(f, worker.finished); !errors.Is(err, client.ErrAsked) {
		t.Fatalf("the attempt ended with %v", err)
	}
	questions := must(f.admin.Questions(f.ctx, run.Steps[0].ID))(t)
	if len(questions) != 1 || questions[0].AskedBy.Handle != "bot" {
		t.Fatalf("the questions are %+v", questions)
	}
	if _, err := f.admin.AnswerQuestion(f.ctx, questions[0].ID, json.RawMessage(`"three"`)); client.CodeOf(err) != client.CodeInvalidInput {
		t.Errorf("an answer against the schema got %v", err)
	}
	must(f.admin.AnswerQuestion(f.ctx, questions[0].ID, json.RawMessage("3")))(t)
	run = f.ended(run, client.RunSucceeded)
	if want := `"[1,2] How many? 3 by ` + questions[0].AskedOf.Handle + `"`; string(run.Result) != want {
		t.Errorf("the result is %s, want %s", run.Result, want)
	}
	if got := f.attempts(run); !slices.Equal(got, []string{"ASKED", "SUCCEEDED"}) || f.reports(run)[0].Usage.InputTokens != 9 {
		t.Errorf("the attempts are %v, and reported %+v", got, f.reports(run))
	}
}

func TestRefusedQuestionFailsTheAttempt(t *testing.T) {
	f := newFixture(t, oneStep)
	f.work(client.WorkOptions{}, func(context.Context, *client.Task) (any, error) {
		return nil, client.Ask(client.AskQuestionInput{Text: "Which?", ToID: "bot"})
	})
	if message := f.ended(f.start(""), client.RunFailed).Steps[0].ErrorMessage; !strings.Contains(message, "the question was refused") {
		t.Errorf("the error is %q", message)
	}
}
