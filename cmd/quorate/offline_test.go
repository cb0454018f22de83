package main

import (
	"strings"
	"testing"
)

// offlineShell has no server to find.
func offlineShell(t *testing.T) shell {
	t.Helper()
	return newShell(t).with("QUORATE_URL", "QUORATE_TOKEN")
}

const gatedJob = `steps:
  - {step_id: draft, target: nobody-yet, prompt: Write.}
  - {step_id: gate, type: review, quorum: {need: any, group: legal}, timeout: 2d}
`

func TestCheckOffline(t *testing.T) {
	s := offlineShell(t)
	valid := s.write("Gated job.yaml", gatedJob)
	s.start("check", valid).exits(exitUsage, "no server is running")
	requireText(t, s.ok("check", "--offline", valid), "is valid")
	requireText(t, s.ok("check", "--offline", "--json", valid), `"valid":true`, `"problems":[]`, `"key":"gated-job"`)
	broken := s.write("broken.yaml", strings.Replace(gatedJob, "2d", "2", 1))
	requireText(t, s.start("check", "--offline", broken).exits(exitFailed, "has errors"), "broken.yaml:3:79: error: timeout")
}

func TestTestFiles(t *testing.T) {
	s := offlineShell(t)
	s.write("job.yaml", gatedJob)
	const file = `workflow: job.yaml
members: {nobody-yet: {agent: true}, ana: {groups: [legal]}}
cases:
  - name: "It times \e[31mout"
    script:
      - {complete: draft}
      - {wait: 3d}
      - expect: {run: FAILED}
`
	passing, failing := s.write("good.test.yaml", file), s.write("bad.test.yaml", strings.Replace(file, "FAILED", "SUCCEEDED", 1))
	requireText(t, s.ok("test", passing), "ok", "1 case passed")

	printed := s.start("test", failing, passing, "missing.yaml").exits(exitFailed, "2 of 3 test files failed")
	requireText(t, printed, "bad.test.yaml:8:23: error: expected the run to be SUCCEEDED, but it is FAILED", "- expect: {run: SUCCEEDED}",
		`+2d  "gate" failed: timed out after 48h`, "good.test.yaml: It times", "missing.yaml")
	if strings.Contains(printed, "\x1b") {
		t.Errorf("a case's name reached the terminal as it is: %q", printed)
	}

	reports := decode[[]testReport](t, s.start("test", "--json", failing, passing).exits(exitFailed))
	if len(reports) != 2 || reports[0].Passed || !reports[1].Passed || reports[0].Cases[0].Failures[0].Line != 8 || len(reports[0].Cases[0].Timeline) == 0 {
		t.Errorf("got %+v", reports)
	}
}
