package main

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/quorate-project/quorate/client"
)

const stockCount = "name: Stock count, café\ndescription: Monthly.\nsteps:\n  - {step_id: count, type: human_task, target: admin, prompt: Count.}\n"

func TestApplyMakesARevisionOnlyForAChange(t *testing.T) {
	s := newShell(t)
	file := s.write("count.yaml", stockCount)
	first := decode[client.Workflow](t, s.ok("apply", file, "--json"))
	if first.Name != "Stock count, café" || first.Description != "Monthly." || first.Definition != stockCount || first.Status != client.WorkflowDraft {
		t.Fatalf("created %+v", first)
	}
	s.start("apply", file).exits(0, first.Key+" unchanged: revision 1, draft")
	s.start("apply", file, "--publish").exits(0, "updated: revision 2, published")

	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(stockCount)
	s.check(err)
	s.start("apply", s.write("windows.yaml", utf16)).exits(0, "unchanged: revision 2, published")

	last := decode[client.Workflow](t, s.feeding(strings.Replace(stockCount, "description: Monthly.\n", "", 1)).ok("apply", "-", "--json"))
	if last.ID != first.ID || last.RevisionNumber != 3 || last.Description != "" || last.Status != client.WorkflowPublished {
		t.Errorf("updated to %+v", last)
	}
}

func TestApplyFindsAWorkflowWhoseKeyTheServerMade(t *testing.T) {
	s := newShell(t)
	_, steps, _ := strings.Cut(stockCount, "Monthly.\n")
	for _, name := range []string{"Release notes", "Café  réunion (v2.1)", "snake_case.name", "发布说明", "रिलीज़ नोट्स"} {
		definition := "name: " + name + "\n" + steps
		made, err := s.admin.CreateWorkflow(s.ctx, client.CreateWorkflowInput{Name: name, Definition: definition})
		s.check(err)
		s.feeding(definition).start("apply", "-").exits(0, made.Key+" unchanged")
	}
	s.start("apply", s.write("No Name.yaml", steps)).exits(0, "no-name created")
	s.feeding(steps).start("apply", "-").exits(exitFailed, "give --key")
	s.feeding(steps).start("apply", "-", "--key", "chosen").exits(0, "chosen created")
	s.start("workflows").exits(0, "chosen\tdraft\t1\tchosen\t\n")
}

func TestApplyReadsTheNameAsTheServerDoes(t *testing.T) {
	s := newShell(t)
	const steps = `"steps": [{"step_id": "a", "target": "admin", "prompt": "A."}]`
	for key, text := range map[string]string{
		"directive": "%YAML 1.2\n---\nname: Directive\n" + steps,
		"commented": "// A note.\n{\"name\": \"Commented\", " + steps + ",}",
		"merged":    "x-base: &base {Name: Merged}\n<<: *base\n" + steps,
		"1-10":      "name: 1.10\r" + steps,
	} {
		s.start("apply", s.write("file.yaml", text)).exits(0, key+" created")
	}
}

func TestApplyNeverReplacesAWorkflowOfAnotherName(t *testing.T) {
	s := newShell(t)
	_, steps, _ := strings.Cut(stockCount, "Monthly.\n")
	named := func(name string) string { return s.write("review.yaml", "name: "+name+"\n"+steps) }
	s.start("apply", named("C++ review"), "--publish").exits(0, "c-review created")
	s.start("apply", named("C# review")).exits(exitFailed, `belongs to the workflow "C++ review"; give --key`)
	s.start("apply", s.write("C# review.yaml", steps)).exits(exitFailed, "give --key")
	s.start("workflows").exits(0, "c-review\tpublished\t1\tC++ review")
	s.start("apply", named("C# review"), "--key", "c-sharp").exits(0, "c-sharp created")
	s.start("apply", named("c++ Review")).exits(0, "c-review updated")
	s.start("apply", named("C# review"), "--key", "c-review").exits(0, "c-review updated")

	// A workflow that was renamed elsewhere is still its file's.
	for _, file := range []string{named("Notes"), s.write("unnamed.yaml", steps)} {
		made := decode[client.Workflow](t, s.ok("apply", file, "--json"))
		_, err := s.admin.UpdateWorkflow(s.ctx, client.UpdateWorkflowInput{WorkflowID: made.ID, ExpectedRevision: 1, Name: "Renamed"})
		s.check(err)
		s.start("apply", file, "--publish").exits(0, made.Key+" updated")
	}
}

func TestCheckShowsEachProblemInItsLine(t *testing.T) {
	s := newShell(t)
	file := s.write("bad.yaml", "steps:\r\n  - {step_id: 日本, prompt: A., target: nobody}\r\n  - step_id: b\r\n    promt: B.\r\n")
	s.start("check", file).exits(exitFailed,
		"bad.yaml:2:39: error: ", "    2 |   - {step_id: 日本, prompt: A., target: nobody}\n      | "+strings.Repeat(" ", 40)+"^\n",
		"bad.yaml:4:5: error: ", "    4 |     promt: B.\n      |     ^\n")
	if check := decode[client.DefinitionCheck](t, s.start("check", file, "--json").exits(exitFailed)); check.Valid || len(check.Problems) < 2 {
		t.Errorf("in JSON: %+v", check)
	}
	s.start("apply", file).exits(exitFailed, "bad.yaml:4:5: error: ")
	if workflows := s.ok("workflows", "--json"); workflows != "[]\n" {
		t.Errorf("something was saved: %s", workflows)
	}
	s.start("check", s.write("warned.yaml", "steps: [{step_id: a, prompt: A.}]")).exits(0, "warning: ", "warned.yaml is valid")
	s.start("check", s.write("latin1.yaml", "steps:\n  - prompt: caf\xe9\n")).exits(exitFailed, "latin1.yaml: line 2 is not UTF-8")
}
