package main

import (
	"testing"

	"github.com/quorate-project/quorate/client"
)

const twoSignals = `
steps:
  - {step_id: go, type: signal}
  - {step_id: build, type: signal, target: bot, output_schema: {type: number}}`

func TestSignals(t *testing.T) {
	s := newShell(t)
	s.publish(twoSignals)
	run, bot := s.startJob(""), s.as("bot")
	s.start("show", run).exits(0, "(signal)", "waits for a signal from admin")
	s.start("__complete", "signal", run, "b").exits(0, "build\n")
	s.start("signal", run, "build", "--payload", "1").exits(exitFailed, "FORBIDDEN", "only bot")
	bot.start("signal", run, "build", "--payload-text", "one").exits(exitFailed, "does not meet the schema")
	bot.start("signal", run, "build", "--payload", "1", "--round", "2").exits(exitFailed, "STEP_CLOSED")
	bot.start("signal", run, "build", "--round", "0").exits(exitUsage, "--round counts from 1")
	bot.feeding(longNumber).start("signal", run, "build", "--payload", "@-").exits(0, "kept until the step opens")
	requireText(t, bot.connectMCP().call("signal_run", `{"runId": "`+run+`", "stepId": "build", "payload": 2}`, true), "the first one stands")

	s.start("signal", run, "go").exits(0, "go: succeeded")
	requireText(t, string(s.requireRun(run, client.RunSucceeded).Result), longNumber)
}

const undone = `
steps:
  - {step_id: deploy, type: human_task, target: admin, prompt: Deploy.}
  - {step_id: soak, type: delay, for: 1d}
finally:
  - {step_id: roll-back, undoes: deploy, type: human_task, target: admin, prompt: Roll back.}`

func TestCancelRunsTheFinalStepsUnlessForced(t *testing.T) {
	s := newShell(t)
	s.publish(undone)
	deployed := func() string {
		run := s.startJob("")
		s.ok("submit", s.waiting())
		return run
	}

	run := deployed()
	watcher := s.start("watch", run)
	watcher.stdout.await("waits until")
	s.start("cancel", run).exits(0, "running, to end as canceled", "(delay)", "roll-back (finally, undoes deploy)")
	s.start("runs").exits(0, "to end as canceled")
	if outcome := s.requireRun(run, client.RunRunning).Outcome; outcome != client.RunCanceled {
		t.Errorf("the outcome is %q", outcome)
	}
	s.start("show", s.waiting()).exits(0, "finally, undoes deploy")
	s.ok("submit", s.waiting())
	watcher.exits(exitFailed, "the run ended as canceled")

	run = deployed()
	s.as("ana").start("cancel", run, "--force").exits(exitFailed, "FORBIDDEN")
	s.ok("cancel", run, "--force")
	if step := s.requireRun(run, client.RunCanceled).Steps[2]; !step.StartedAt.IsZero() {
		t.Errorf("%s was opened, and is %s", step.StepID, step.Status)
	}
}
