package main

import (
	"os"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/client"
)

const (
	reviewOnly = "steps: [{step_id: check, type: review, prompt: Good?, seats: [{role: reviewer, member: ana}]}]"
	reviewed   = `
steps:
  - {step_id: draft, type: human_task, target: admin, prompt: Draft it.}
  - {step_id: check, type: review, prompt: Good?, seats: [{role: reviewer, member: ana}]}
result: {from_step: draft}`
	longNumber = "123456789012345678901234567890.000000000000000000001"

	textStep   = "steps: [{step_id: work, target: bot, prompt: Say hello.}]"
	schemaStep = "steps: [{step_id: work, target: bot, prompt: Count., output_schema: {type: object, required: [n]}}]"
	botReviews = "steps: [{step_id: check, type: review, prompt: Good?, seats: [{role: reviewer, member: bot}]}]"
)

// waiting returns the step run that is first in the user's inbox.
func (s shell) waiting() string {
	s.Helper()
	return strings.TrimSpace(s.ok("inbox", "-q"))
}

func TestReviewWithReworkWhileWatching(t *testing.T) {
	s := newShell(t)
	s.publish(reviewed)
	ana := s.as("ana")
	if inbox := ana.ok("inbox", "--json"); inbox != "[]\n" {
		t.Errorf("an empty inbox is %q", inbox)
	}
	watcher := s.start("run", "job", "--title", "Notes", "--issue", "N-1", "--input", `{"n": `+longNumber+`}`, "--watch")
	watcher.stdout.await("     ...  ")

	s.start("submit", s.waiting(), "--output-text", "First try").exits(0, "Notes, draft: succeeded")
	firstRound := ana.waiting()
	ana.start("show", firstRound).exits(0, "Good?", "Context: draft\n  First try\n", longNumber)
	ana.start("request-changes", firstRound, "-m", "Add the number").exits(0, "changes requested", "check: returned")

	s.start("show", s.waiting()).exits(0, "draft (round 2)", "Add the number")
	s.feeding(longNumber).ok("submit", s.waiting(), "--output", "@-")
	ana.start("approve", firstRound).exits(exitFailed, "STEP_CLOSED")
	item := decode[[]client.InboxItem](t, ana.ok("inbox", "--json"))[0]
	if item.Kind != "DECIDE" || item.StepRun.Round != 2 {
		t.Errorf("in the inbox: %+v", item)
	}
	ana.start("approve", item.StepRun.ID, "--note", "Checked", "--json").exits(0, `"verdict":"APPROVED"`, `"note":"Checked"`)

	progress := watcher.exits(0, "Result\n  "+longNumber)
	shown := decode[struct {
		client.Run
		Events []client.Event
	}](t, s.ok("show", item.StepRun.Run.ID, "--json"))
	if string(shown.Result) != longNumber || len(shown.Events) != shown.Version || shown.IssueID != "N-1" {
		t.Errorf("shown: %+v", shown)
	}
	timeline := s.start("show", shown.ID).exits(0, "Timeline")
	for _, event := range shown.Events {
		requireText(t, progress, event.Message)
		requireText(t, timeline, event.Message)
	}
}

func TestWatchFailsUnlessTheRunSucceeds(t *testing.T) {
	s := newShell(t)
	s.publish(reviewOnly)
	rejected := s.startJob("1")
	watcher := s.start("watch", rejected, "--json")
	watcher.stdout.await(`"reason":"DECISIONS"`)
	s.as("ana").ok("reject", s.as("ana").waiting(), "-m", "No")
	states := strings.Split(strings.TrimSpace(watcher.exits(exitFailed, "ended as failed")), "\n")
	if last := decode[client.Run](t, states[len(states)-1]); last.Status != client.RunFailed {
		t.Errorf("the last state is %s", last.Status)
	}

	canceled := s.startJob("2")
	s.ok("cancel", canceled)
	retried := strings.TrimSpace(s.ok("retry", canceled, "-q"))
	watcher = s.start("watch", retried)
	watcher.stdout.await("     ...  ")
	s.check(watcher.cmd.Process.Signal(os.Interrupt))
	watcher.exits(exitInterrupted)
	s.requireRun(retried, client.RunRunning)

	s.start("cancel", retried, "--reason", "Not needed").exits(0, "canceled")
	s.start("watch", retried).exits(exitFailed, "ended as canceled", "Not needed")
	s.start("cancel", rejected).exits(exitFailed)
}

func TestRunsAreListedAndFiltered(t *testing.T) {
	s := newShell(t)
	s.publish(reviewOnly)
	start := []string{"run", "job", "-q", "--issue", "A", "--idempotency-key", "once", "--input", "@" + s.write("in.json", "\uFEFF[1]\r\n")}
	first := s.ok(start...)
	second := s.ok("run", "job", "-q", "--input-text", "@@ana")
	if input := s.requireRun(strings.TrimSpace(second), client.RunRunning).Input; string(input) != `"@ana"` {
		t.Errorf("the input is %s", input)
	}
	s.ok("cancel", strings.TrimSpace(second))
	for want, args := range map[*string][]string{
		new(first):          start,
		new(second + first): {"runs", "-q", "--workflow", "job"},
		new(second):         {"runs", "-q", "--limit", "1"},
		new(second):         {"runs", "-q", "--status", "canceled"},
		new(first):          {"runs", "-q", "--issue", "A"},
		new(""):             {"runs", "-q", "--stuck"},
	} {
		if got := s.ok(args...); got != *want {
			t.Errorf("%q printed %q, want %q", args, got, *want)
		}
	}
	s.start("runs", "--workflow", "jbo").exits(exitFailed, `no workflow "jbo"`)
}
