//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/client"
)

// blockOf returns what the pattern's group matches in a page of the project.
func blockOf(t *testing.T, page, pattern string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("../..", page))
	match := regexp.MustCompile("(?s)" + pattern).FindSubmatch(text)
	if match == nil {
		t.Fatalf("%s has nothing like %q: %v", page, pattern, err)
	}
	return string(match[1])
}

// inRepository runs lines in dir, with a Git history of its own, so that the tests also work in an unpacked archive.
func (s shell) inRepository(dir, lines string) {
	s.Helper()
	const history = "git init -q && git -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m 'Export invoices as CSV'\n"
	script := exec.CommandContext(s.ctx, "sh", "-ec", history+lines)
	script.Dir, script.Env = dir, s.env
	if output, err := script.CombinedOutput(); err != nil {
		s.Fatalf("%v:\n%s", err, output)
	}
}

// TestReadmeWalkthrough runs the README's lines as a reader would: with the built program,
// in a checkout, finding the local server by its data directory.
func TestReadmeWalkthrough(t *testing.T) {
	walkthrough := blockOf(t, "README.md", "<!-- walkthrough -->\\s*```sh\n(.*?)```")
	checkout := t.TempDir()
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-o", filepath.Join(checkout, "bin", "quorate"), ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}

	s := newShell(t).with("QUORATE_URL", "QUORATE_TOKEN", asProgram)
	s.write("server-url", s.server.URL+"\n")
	s.write("admin-token", s.server.AdminToken+"\n")
	s.check(os.CopyFS(filepath.Join(checkout, "examples"), os.DirFS("../../examples")))
	s.inRepository(checkout, walkthrough)

	run := s.requireRun(strings.TrimSpace(s.with(asProgram+"=1").ok("runs", "-q", "--workflow", "release-notes")), client.RunSucceeded)
	requireText(t, string(run.Result), "- Export invoices as CSV")
}

func TestDocumentedWrapperForACodingAgent(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	run := s.startJob("")
	s.write("coder.sh", blockOf(t, "docs/agents.md", "```sh\n(#!/bin/sh\n.*?)```"))
	s.write("my-agent", "#!/bin/sh\ncat >PROMPT.txt\n")
	s.inRepository(s.dir, "chmod +x coder.sh my-agent")
	s.as("bot").with("PATH="+s.dir+":"+os.Getenv("PATH")).ok("worker", "--max-tasks", "1", "--", "./coder.sh")
	requireText(t, string(s.requireRun(run, client.RunSucceeded).Result), "+++ b/PROMPT.txt", "Be brief.", "Say hello.")
}
