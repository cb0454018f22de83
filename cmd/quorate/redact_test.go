package main

import (
	"strings"
	"testing"

	"github.com/quorate-project/quorate/client"
)

func (s shell) requireRedacted(want bool, runs ...string) {
	s.Helper()
	for _, id := range runs {
		run, err := s.admin.RunSummary(s.ctx, id)
		if s.check(err); run.RedactedAt.IsZero() == want {
			s.Fatalf("%s was redacted at %v", id, run.RedactedAt)
		}
	}
}

func TestRedactAsksFirstAndFollowsRetries(t *testing.T) {
	s := newShell(t)
	s.publish(withTypo)
	failed := s.failedAfterApproval(2)
	first, bystander := failed[0], failed[1]
	second := s.id("retry", first)
	s.ok("apply", s.write("job.yaml", mended))
	third := s.id("retry", second, "--revision", "latest")

	redact := []string{"redact", second, "--reason", "Request 114"}
	s.start("redact", second).exits(exitUsage, "--reason is missing")
	s.start(redact...).exits(exitFailed, "let it end or cancel it", "linked by a retry to "+third, "3 refused")
	s.ok("cancel", third)

	s.start("redact", second, "--dry-run").exits(0, "3 runs: 3 previewed.")
	s.start(redact...).exits(exitUsage, first, third, "Erase the content of 3 runs", "a script gives --yes")
	s.feeding("no\n").start(redact...).exits(exitFailed, "nothing was erased")
	s.feeding("\n").start(redact...).exits(exitFailed, "nothing was erased")
	s.as("ana").start(append(redact, "--yes")...).exits(exitFailed, "3 refused")
	s.requireRedacted(false, first, second, third)

	if got := s.feeding("yes\n").ok(redact...); got != first+"\tredacted\t\n"+third+"\tredacted\t\n"+second+"\tredacted\t\n" {
		t.Errorf("the chosen run must go last:\n%s", got)
	}
	s.requireRedacted(true, first, second, third)
	s.requireRedacted(false, bystander)
	s.start(redact...).exits(0, "3 runs: 3 skipped.")
	if shown := s.start("show", third).exits(0, "Redacted"); strings.Contains(shown, "amount") {
		t.Errorf("the input is still shown:\n%s", shown)
	}
	s.start("audit", "--csv").exits(0, "Request 114")
	s.start("retry", third).exits(exitFailed, "redacted")

	key := s.write("quorate.pem", s.ok("keys"))
	for _, run := range []string{first, third} {
		s.start("verify", "--run", run, "--key", key, "--step", "check").exits(0, "ana: approved", "was redacted")
	}
}

func TestRedactTakesAChildOnlyWithItsRoot(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	s.ok("apply", s.write("batch.yaml", batch), s.write("item.yaml", item), "--publish")
	root, bot := s.id("run", "batch", "--input", `{"items": ["acme", "globex"]}`, "--title", "For acme and others"), s.clientOf("bot")
	for range 2 {
		s.check(bot.CompleteTask(s.ctx, client.CompleteTaskInput{TaskRunID: s.claim(bot).TaskRunID}))
	}
	s.ok("watch", root)
	family := append(strings.Fields(s.id("children", root)), root)

	s.start("redact", "--label", "item=acme", "--reason", "Asked", "--yes").exits(exitFailed, "redact "+root+", which takes all its children")
	s.requireRedacted(false, family...)
	s.start("redact", "--search", "acme", "--reason", "Asked", "--yes").exits(0, "it goes with its root", "2 runs: 1 redacted, 1 skipped.")
	s.requireRedacted(true, family...)
	s.start("redact", "--search", "acme", "--reason", "Asked").exits(0, "No run fits.")
}
