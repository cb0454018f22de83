package main

import (
	"os"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/client"
)

func TestLogsAreFollowedAcrossAttempts(t *testing.T) {
	s := newShell(t)
	s.publish(`steps:
- {step_id: build, target: bot, prompt: Build., retry: {max_attempts: 2, backoff: 1ms}}
- {step_id: ship, target: bot, prompt: Ship.}`)
	run, bot := s.startJob(""), s.clientOf("bot")
	report := func(task client.Task, in client.ReportTaskInput) {
		in.TaskRunID = task.TaskRunID
		s.check(bot.ReportTask(s.ctx, in))
	}
	build := s.requireRun(run, client.RunRunning).Steps[0].ID
	whole, oneStep := s.start("logs", run, "--follow"), s.start("logs", build, "-fq")

	first := s.claim(bot)
	report(first, client.ReportTaskInput{Log: "one\n\tindented é", Progress: new("3 of 9"), Usage: client.Usage{InputTokens: 1200, OutputTokens: 30, CostUSD: 0.0042}})
	whole.stdout.await("build bot #1 | one\n")
	whole.stderr.await("progress: 3 of 9")
	s.start("show", run).exits(0, "At work\nbuild  bot #1  running  1200 tokens in, 30 out, $0.0042  3 of 9\n")
	interrupted := s.start("logs", run, "-f")
	interrupted.stdout.await("one")
	s.check(interrupted.cmd.Process.Signal(os.Interrupt))
	interrupted.exits(exitInterrupted)

	report(first, client.ReportTaskInput{Log: "\x1b[2J"})
	s.check(bot.FailTask(s.ctx, first.TaskRunID, "Out of memory", true))
	second := s.claim(bot)
	report(second, client.ReportTaskInput{Log: "two\n", Usage: client.Usage{CostUSD: 1}})
	s.check(bot.CompleteTask(s.ctx, client.CompleteTaskInput{TaskRunID: second.TaskRunID}))
	if got := oneStep.exits(0); got != "one\n\tindented é\\x1b[2J\ntwo\n" {
		t.Errorf("the step's log is %q", got)
	}
	last := s.claim(bot)
	report(last, client.ReportTaskInput{Log: "three\n"})
	s.check(bot.CompleteTask(s.ctx, client.CompleteTaskInput{TaskRunID: last.TaskRunID}))

	const want = "build bot #1 | one\nbuild bot #1 | \tindented é\\x1b[2J\nbuild bot #2 | two\nship bot #1 | three\n"
	for _, got := range []string{whole.exits(0), s.ok("logs", run), s.ok("logs", run, "-f")} {
		if got != want {
			t.Errorf("the run's log is %q", got)
		}
	}
	if chunk := decode[client.LogChunk](t, strings.Split(s.ok("logs", build, "--json"), "\n")[0]); chunk.Text != "one\n\tindented é\x1b[2J" {
		t.Errorf("in JSON: %+v", chunk)
	}
	s.start("show", run).exits(0, "Usage\n  1200 tokens in, 30 out, $1.0042\n")
	s.start("show", build).exits(0, "Attempts\nbot #1  failed", "Out of memory", "bot #2  succeeded  $1.00\n")
	s.start("logs", "nothing").exits(exitFailed, "no run or step run")
}

func TestQuestionsAreShownAndAnswered(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	run, bot, ana := s.startJob(""), s.clientOf("bot"), s.as("ana")
	step := s.requireRun(run, client.RunRunning).Steps[0].ID
	ask := func(text, schema string) string {
		question, err := bot.AskQuestion(s.ctx, client.AskQuestionInput{TaskRunID: s.claim(bot).TaskRunID, ToID: "ana", Text: text, AnswerSchema: []byte(schema)})
		s.check(err)
		return question.ID
	}
	ana.start("answer", step, "--answer-text", "Early").exits(exitFailed, "no question has been asked")
	ana.start("answer", "nothing", "--answer-text", "Lost").exits(exitFailed, "no step run or question")

	first := ask("Which\u202e account?", "")
	ana.start("inbox").exits(0, step+"\tanswer\twork", `Which\u202e account?`)
	ana.start("inbox", "--json").exits(0, `"question":{"id":"`+first)
	ana.start("show", run).exits(0, "Question from bot to ana at work", "quorate answer "+first+" --answer-text")
	ana.start("answer", step).exits(exitUsage, "answer-text")
	ana.start("answer", ana.waiting(), "--answer-text", "The EU one").exits(0, "Answered bot's question")

	second := ask("How much?", `{"type": "number"}`)
	ana.ok("answer", first, "--answer-text", "The EU one") // A repeat does not reach the next question.
	ana.start("show", step).exits(0, "Answer\n  The EU one\n", "How much?", "Answer schema", "quorate answer "+second+" --answer JSON", "Hidden characters")
	ana.start("answer", step, "--answer-text", "Lots").exits(exitFailed, "INVALID_INPUT")
	ana.ok("answer", second, "--answer", longNumber)
	task := s.claim(bot)
	if answers := task.Answers(); len(answers) != 2 || string(answers[1].Answer) != longNumber {
		t.Errorf("the agent got %s", answers)
	}
}

func TestRetryTaskFreesAReviewingAgent(t *testing.T) {
	s := newShell(t)
	s.publish(botReviews)
	run, bot := s.startJob("1"), s.clientOf("bot")
	step := s.requireRun(run, client.RunRunning).Steps[0].ID
	s.start("retry-task", step).exits(exitFailed, "no reviewing agent is out of attempts")
	for _, args := range [][]string{{"retry-task", step}, {"retry-task", step, "bot"}} {
		s.check(bot.FailTask(s.ctx, s.claim(bot).TaskRunID, "Broken", false))
		s.start("show", run).exits(0, "Out of attempts at check: bot", "quorate retry-task "+step)
		s.as("ana").start("retry-task", step, "bot").exits(exitFailed, "FORBIDDEN")
		s.start(args...).exits(0, "check: waiting")
	}
	s.check(bot.CompleteTask(s.ctx, client.CompleteTaskInput{TaskRunID: s.claim(bot).TaskRunID, Output: []byte(`{"verdict": "approved", "comment": ""}`)}))
	s.requireRun(run, client.RunSucceeded)
}
