//go:build unix

package main

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/mattn/go-runewidth"

	"github.com/quorate-project/quorate/client"
)

const columns = 100

// onTerminal starts a command on a terminal, and returns what it writes there and a function that waits for its exit code.
func (s shell) onTerminal(args ...string) (*transcript, func() int) {
	s.Helper()
	cmd := s.command(args...)
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 30, Cols: columns})
	s.check(err)
	screen, copied := newTranscript(s), make(chan struct{})
	go func() {
		_, _ = io.Copy(screen, terminal) // Linux ends a terminal with an error.
		close(copied)
	}()
	return screen, func() int {
		_ = cmd.Wait()
		<-copied
		s.check(terminal.Close())
		return cmd.ProcessState.ExitCode()
	}
}

func TestControlCharactersNeverReachTheTerminal(t *testing.T) {
	s := newShell(t)
	const odd = "odd\x1b]0;title\a\u009b2J\r\u202e"
	s.publish("steps: [{step_id: work, target: bot, prompt: Work.}, {step_id: check, type: review, seats: [{role: reviewer, member: ana}]}]")
	run := strings.TrimSpace(s.ok("run", "job", "-q", "--title", odd, "--input-text", odd))
	own := regexp.MustCompile("\x1b\\[([0-9]*m|\\?7[lh]|[0-9]+A\x1b\\[J)|\r\n|\r\x1b\\[[0-9]+A\x1b\\[J")
	requireHarmless := func(user shell, args ...string) {
		t.Helper()
		screen, wait := user.onTerminal(args...)
		wait()
		text := own.ReplaceAllString(screen.String(), "")
		if !strings.Contains(text, "odd") || strings.ContainsAny(text, "\x1b\a\u009b\r\u202e") {
			t.Errorf("%q wrote %q", args, text)
		}
	}
	requireHarmless(s.as("bot"), "worker", "--max-tasks", "1", "--", "sh", "-c", `printf %s "$0"; printf %s "$0" >&2`, odd)
	ana := s.as("ana")
	step := ana.waiting()
	requireHarmless(ana, "inbox")
	requireHarmless(ana, "reject", step, "-m", odd)
	for _, args := range [][]string{
		{"runs"}, {"runs", "--json"}, {"show", run}, {"show", run, "--json"}, {"show", step}, {"watch", run},
		{"check", s.write("odd.yaml", "steps: []\nodd\u202e: 1\n")}, {"apply", odd},
	} {
		requireHarmless(s, args...)
	}
	if title := decode[client.Run](t, s.ok("show", run, "--json")).Title; title != odd {
		t.Errorf("JSON gave the title %q", title)
	}
}

func TestShowSpellsOutHiddenCharactersAndSaysSo(t *testing.T) {
	s := newShell(t)
	s.publish(reviewOnly)
	s.ok("run", "job", "--input-text", "Refund \u202e0001\u202c U\u200bSD\U000e0041 שלום")
	requireText(t, s.ok("show", s.as("ana").waiting()), `Refund \u202e0001\u202c U\u200bSD\U000e0041 שלום`, "direction characters, 4 in all")
}

func TestShowTellsAStringFromTheValueThatItSpells(t *testing.T) {
	s := newShell(t)
	s.publish(reviewOnly)
	for flag, want := range map[string]string{"--input-text": "Input\n  \"100\"\n", "--input": "Input\n  100\n"} {
		requireText(t, s.ok("show", strings.TrimSpace(s.ok("run", "job", "-q", flag, "100"))), want)
	}
}

func TestShowKeepsANullThatIsUnderReview(t *testing.T) {
	s := newShell(t)
	s.publish("steps: [{step_id: check, type: review, seats: [{role: reviewer, member: ana}], bindings: [{name: limit, from_input: /limit}]}]")
	s.ok("run", "job", "--input", `{"limit": null}`)
	requireText(t, s.ok("show", s.as("ana").waiting()), "Context: limit\n  null\n")
}

func TestTablesFitTheTerminalAndKeepIDsWhole(t *testing.T) {
	s := newShell(t)
	s.publish(reviewOnly)
	run := strings.TrimSpace(s.ok("run", "job", "-q", "--title", strings.Repeat("日本 ", 30)))
	ana := s.as("ana").with("NO_COLOR=1")
	for command, row := range map[string]string{"runs": run + "  running", "inbox": ana.waiting() + "  decide"} {
		screen, wait := ana.onTerminal(command)
		wait()
		requireText(t, screen.String(), "TITLE", row, "…", " ago")
		for line := range strings.SplitSeq(screen.String(), "\r\n") {
			if runewidth.StringWidth(line) > columns || strings.Contains(line, "\x1b") {
				t.Errorf("the line %q is too wide, or coloured", line)
			}
		}
	}
}

func TestWatchShowsTheStepsLiveOnATerminal(t *testing.T) {
	s := newShell(t)
	s.publish(reviewOnly)
	run := s.requireRun(s.startJob("1"), client.RunRunning)
	screen, wait := s.onTerminal("watch", run.ID)
	screen.await("check  \x1b[33mwaiting\x1b[0m  " + run.WaitingOn[0].Message)
	s.as("ana").ok("approve", run.Steps[0].ID)
	if code := wait(); code != 0 {
		t.Errorf("exit code %d", code)
	}
	if drawn, erased := strings.Count(screen.String(), "\x1b[?7h"), strings.Count(screen.String(), "\x1b[J"); drawn != erased {
		t.Errorf("the steps were drawn %d times and erased %d", drawn, erased)
	}
}
