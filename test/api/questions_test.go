package api

import (
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/servertest"
)

func TestAQuestionParksItsTaskUntilItIsAnswered(t *testing.T) {
	tm := newTeam(t)
	viewer := tm.admin.AddUser("vic", "VIEWER")
	tm.admin.Publish("flow", "steps: [{step_id: work, target: writer, prompt: Work., bindings: [{name: answers, from_input: ''}]}]")
	run := tm.ana.StartRun("flow", "mine")
	first := tm.writer.Claim("idempotencyKey")
	ask := func(extra Vars) servertest.Answer {
		extra["taskRunId"], extra["text"] = first.Get("taskRunId").Str, "How many?"
		return tm.writer.TryMutate("askQuestion", extra, "question { id askedOf { handle } stepRun { status attempts { status } } }")
	}
	refused(t, ask(Vars{"toId": "publisher"}), "INVALID_INPUT", "only a person")
	refused(t, ask(Vars{"toId": "nobody"}), "INVALID_INPUT", "can read this run")
	refused(t, ask(Vars{"answerSchema": Vars{"type": "count"}}), "INVALID_INPUT", "answerSchema")
	var question string
	for range 2 {
		asked := ask(Vars{"toId": "vic", "answerSchema": Vars{"type": "integer"}, "checkpoint": Vars{"page": 3}, "usage": Vars{"costUsd": 1}}).Data("askQuestion.question")
		expect(t, asked, "[askedOf.handle,stepRun]", `["vic",{"status":"WAITING","attempts":[{"status":"ASKED"}]}]`)
		question = asked.Get("id").Str
	}
	expect(t, tm.ana.Run(run, "usage { costUsd } waitingOn { reason message }"), "[usage.costUsd,waitingOn.0.reason,waitingOn.0.message]",
		`[1,"ANSWER","\"work\" waits for vic to answer a question"]`)
	expect(t, viewer.Do("{ viewer { inbox { nodes { kind stepRun { questions { text viewerCanAnswer } } } } } }", nil), "viewer.inbox.nodes",
		`[{"kind":"ANSWER","stepRun":{"questions":[{"text":"How many?","viewerCanAnswer":true}]}}]`)

	answer := func(caller *Client, value any) servertest.Answer {
		return caller.TryMutate("answerQuestion", Vars{"questionId": question, "answer": value}, "question { answer }")
	}
	refused(t, answer(tm.ben, 3), "FORBIDDEN")
	refused(t, answer(viewer, "three"), "INVALID_INPUT", "schema")
	for range 2 {
		expect(t, answer(viewer, 3).Result, "data.answerQuestion.question.answer", "3")
	}
	refused(t, answer(tm.admin, 4), "INVALID_STATE", "vic has already answered")
	second := tm.writer.Work("done", "attempt idempotencyKey context { name source value }")
	expect(t, second, "context", `[{"name":"answers","source":"INPUT","value":"mine"},{"name":"checkpoint","source":"CHECKPOINT","value":{"page":3}},`+
		`{"name":"answers_","source":"ANSWERS","value":[{"question":"How many?","answer":3,"by":"vic"}]}]`)
	expect(t, second, "[attempt,idempotencyKey]", `[2,`+first.Get("idempotencyKey").Raw+`]`)
}

func TestAReviewerThatIsOutOfAttemptsGetsMore(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", "steps: [{step_id: work, target: writer, prompt: Work.}, {step_id: test, type: review, seats: [{role: reviewer, member: publisher}]}]")
	run := tm.ana.StartRun("flow", nil)
	tm.writer.Work("patch", "")
	failNext(tm.publisher, "No test runner.")
	review := tm.admin.Step(run, "test", "id retryableAgents { handle } waitingOn { message }")
	if expect(t, review, "retryableAgents.#.handle", `["publisher"]`); !strings.Contains(review.Get("waitingOn.message").Str, "retryTask") {
		t.Errorf("the wait does not advise retryTask: %s", review.Raw)
	}
	tm.admin.Mutate("retryTask", Vars{"stepRunId": review.Get("id").Str, "agentId": "publisher"}, "__typename")
	task := tm.publisher.Work(Vars{"verdict": "changes_requested", "comment": strings.Repeat("x", 112<<10)}, "attempt previousError message")
	if expect(t, task, "[attempt,previousError]", `[2,"No test runner."]`); !strings.HasSuffix(task.Get("message").Str, "```\nNo test runner.\n```") {
		t.Errorf("the message is %q", task.Get("message").Str)
	}
	if comment := tm.writer.Claim("context { value }").Get("context.0.value.0.comment").Str; len(comment) != 64<<10 {
		t.Errorf("the feedback has %d bytes of the comment", len(comment))
	}
}
